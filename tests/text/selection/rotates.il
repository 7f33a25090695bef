// Two shifts of one value whose counts add up to its width are a rotation.

//! disasm: --method ByConstant
//! fires: rotate
//! has: ror
//! disasm: --method ByConstant --target linux-arm64
//! has: ror
//! disasm: --method ByConstant --target linux-arm
//! has: ror
.method static uint32 ByConstant(uint32 x) noinlining {
    ldarg.0 ldc.i4.5 shl ldarg.0 ldc.i4.s 27 shr.un or ret
}

//! disasm: --method ByCount
//! fires: rotate
//! has: , cl
.method static uint64 ByCount(uint64 x, int32 n) noinlining {
    ldarg.0 ldarg.1 ldc.i4.s 63 and shl
    ldarg.0 ldc.i4.s 64 ldarg.1 sub ldc.i4.s 63 and shr.un or ret
}

//! disasm: --method Signed
//! holds: rotate
.method static int32 Signed(int32 x) noinlining {
    ldarg.0 ldc.i4.5 shl ldarg.0 ldc.i4.s 27 shr or ret
}

//! disasm: --method Cancels
//! holds: rotate
.method static uint32 Cancels(uint32 x, int32 n) noinlining {
    ldarg.0 ldarg.1 shl ldarg.0 ldarg.1 neg shr.un xor ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4 0x88000001 call uint32 ByConstant(uint32) ldc.i4 0x31 bne.un wrong
    ldc.i8 0x8000000000000001 ldc.i4.s 68 call uint64 ByCount(uint64, int32) ldc.i8 0x18 bne.un wrong
    ldc.i8 5 ldc.i4.0 call uint64 ByCount(uint64, int32) ldc.i8 5 bne.un wrong
    ldc.i4.5 ldc.i4.0 call uint32 Cancels(uint32, int32) brtrue wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
