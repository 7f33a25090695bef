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

.method static int32 IgnoresContext<T>(int32 x) { ldarg.0  ldc.i4.1  add  ret }
.method static int32 KeepsContext<T>(int32 x) noinlining { ldarg.0  ret }

// Shared code looks up the context of its callee. Once that is inlined, the lookup is unused.
//! disasm: --method Shared* --target win-x64 --option disable=inline
//! has: GenericLookup
//! disasm: --method SharedInlining* --target win-x64
//! fires: inline
//! lacks: GenericLookup
//! lacks: rsp
.method static int32 SharedInlining<T>(int32 x) noinlining {
    ldarg.0  call int32 IgnoresContext<!!0[]>(int32)  ldc.i4.1  sub  ret
}

//! disasm: --method SharedCalling* --target win-x64
//! has: sub rsp
//! has: GenericLookup
.method static int32 SharedCalling<T>(int32 x) noinlining {
    ldarg.0  call int32 KeepsContext<!!0[]>(int32)  ret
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
    call int32 SharedInlining<string>(int32)  call int32 SharedCalling<string>(int32)
    ldc.i4.0  dup  dup  dup  dup  dup  dup
    call int32 Jump(int32, int32, int32, int32, int32, int32, int32, int32)
    ret
}
