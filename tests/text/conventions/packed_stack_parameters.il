// Apple packs small arguments on the stack, so a store to one must leave its neighbour intact,
// in the caller and in the callee. The standard convention gives each a slot of its own.

//! disasm: --method Overwrite --target osx-arm64 --opt min
//! has: strb
//! show
.method static int32 Overwrite(int64, int64, int64, int64, int64, int64, int64, int64,
                               int8 first, int8 second, int16 third) noinlining {
    ldc.i4.m1  starg first
    ldarg second  ldc.i4 100  mul  ldarg third  add  ldarg first  add  ret
}

// The store has the width of the parameter, not that of the value.
//! disasm: --method Pass --target osx-arm64
//! has: strb
//! has: [sp, #1]
//! has: strh
//! has: [sp, #2]
//! disasm: --method Pass --target linux-arm64
//! has: [sp, #8]
//! has: [sp, #0x10]
//! lacks: strb
.method static int32 Pass(int64 filler, int32 a, int32 b, int32 c) noinlining {
    ldarg.0  dup  dup  dup  dup  dup  dup  dup  ldarg.1  ldarg.2  ldarg.3
    call int32 Overwrite(int64, int64, int64, int64, int64, int64, int64, int64, int8, int8, int16)
    ldc.i4.1  add  ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i8 0  ldc.i4 0x7705  ldc.i4 0x7702  ldc.i4 0x7777FF9C
    call int32 Pass(int64, int32, int32, int32)
    ret
}
