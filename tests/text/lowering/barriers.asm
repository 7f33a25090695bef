; <Module>::Swap(System.Int32&, System.Int32, System.Int32):System.Int32
; linux-x64/full, 9 bytes
    ; IL_0003
    test     [rdi], al
    mov      eax, edx
    lock cmpxchg [rdi], esi
    ; IL_0008
    ret

; <Module>::Swap(System.Int32&, System.Int32, System.Int32):System.Int32
; linux-arm64/full, 40 bytes
    ; IL_0003
    ldrb     w9, [x0]
    dmb      ish
L1:
    ldxr     w9, [x0]
    cmp      w9, w2
    b.ne     L2
    stxr     w16, w1, [x0]
    cbnz     w16, L1
L2:
    dmb      ish
    ; IL_0008
    mov      w0, w9
    ret

; <Module>::Swap(System.Int32&, System.Int32, System.Int32):System.Int32
; linux-arm/full, 34 bytes
    push     {lr}
    ; IL_0003
    ldrb     r3, [r0]
    dmb      ish
L1:
    ldrex    r3, [r0]
    cmp      r3, r2
    bne      L2
    strex    r12, r1, [r0]
    cmp.w    r12, #0
    bne      L1
L2:
    dmb      ish
    ; IL_0008
    mov      r0, r3
    pop      {pc}

