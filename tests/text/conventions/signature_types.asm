; <Module>::PassNarrow(System.Int64, System.SByte&, System.Byte&):System.Int32
; osx-arm64/full, 80 bytes
    stp      x29, x30, [sp, #-0x10]!
    mov      x29, sp
    sub      sp, sp, #0x10
    ; IL_000b
    ldrb     w2, [x2]
    ; IL_0009
    ldrsb    w1, [x1]
    ; IL_000c
    stp      w1, w2, [sp]
    mov      x1, x0
    mov      x2, x0
    mov      x3, x0
    mov      x4, x0
    mov      x5, x0
    mov      x6, x0
    mov      x7, x0
    adrp     x16, <Module>::Wide(System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int32, System.Int32):System.Int32
    ldr      x16, [x16, :lo12:<Module>::Wide(System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int32, System.Int32):System.Int32]
    blr      x16
    ; IL_0011
    neg      w0, w0
    ; IL_0012
    add      sp, sp, #0x10
    ldp      x29, x30, [sp], #0x10
    ret

