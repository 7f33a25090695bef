; <Module>::Overwrite(System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.Int64, System.SByte, System.SByte, System.Int16):System.Int32
; osx-arm64/min, 84 bytes
    stp      x29, x30, [sp, #-0x50]!
    mov      x29, sp
    ; IL_0000
    str      x0, [x29, #0x10]
    str      x1, [x29, #0x18]
    str      x2, [x29, #0x20]
    str      x3, [x29, #0x28]
    str      x4, [x29, #0x30]
    str      x5, [x29, #0x38]
    str      x6, [x29, #0x40]
    str      x7, [x29, #0x48]
    ; IL_0001
    mov      w9, #-1
    strb     w9, [x29, #0x50]
    ; IL_0005
    ldrsb    w0, [x29, #0x51]
    ; IL_000e
    mov      w9, #0x64
    mul      w0, w0, w9
    ; IL_000f
    ldrsh    w9, [x29, #0x52]
    ; IL_0013
    add      w0, w0, w9
    ; IL_0014
    ldrsb    w9, [x29, #0x50]
    ; IL_0018
    add      w0, w0, w9
    ; IL_0019
    ldp      x29, x30, [sp], #0x50
    ret

