// The outgoing argument area is sized from the calls that survive optimisation.

.method static int32 Many(int32, int32, int32, int32, int32, int32, int32, int32 last) noinlining {
    ldarg last  ret
}

// The call goes, and with it the whole frame.
//! disasm: --method DeadCall --target win-x64
//! lacks: rsp
//! show
//! disasm: --method DeadCall --target win-x64 --opt min
//! has: call
.method static int32 DeadCall(int32 x) {
    .locals init (bool never)
    ldloc.0  brfalse done
    ldarg.0  dup  dup  dup  dup  dup  dup  dup
    call int32 Many(int32, int32, int32, int32, int32, int32, int32, int32)  starg x
  done:
    ldarg.0  ret
}

// A tail call reuses the incoming area.
//! disasm: --method Jump --target win-x64
//! lacks: sub rsp
//! has: jmp
.method static int32 Jump(int32 a, int32, int32, int32, int32, int32, int32, int32) noinlining {
    ldarg.0  dup  dup  dup  dup  dup  dup  dup
    tail. call int32 Many(int32, int32, int32, int32, int32, int32, int32, int32)
    ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4 100  call int32 DeadCall(int32)
    ldc.i4.0  dup  dup  dup  dup  dup  dup
    call int32 Jump(int32, int32, int32, int32, int32, int32, int32, int32)
    ret
}
