; <Module>::DeadCall(System.Int32):System.Int32
; win-x64/full, 3 bytes
    ; IL_0018
    mov      eax, ecx
    ret

