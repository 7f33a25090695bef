// On Arm, arithmetic takes in a shift or a product that nothing else uses.

//! disasm: --method Mix --target linux-arm64
//! fires: fuse-arithmetic
//! has: eor w0, w0, w0, lsr #7
//! disasm: --method Mix --target linux-arm
//! has: lsr #7
//! disasm: --method Mix
//! holds: fuse-arithmetic
.method static int32 Mix(int32 x) noinlining {
    ldarg.0 ldc.i4.7 shr.un ldarg.0 xor ret
}

//! disasm: --method Less --target linux-arm64
//! has: msub
//! disasm: --method Less --target linux-arm
//! has: mls
.method static int32 Less(int32 a, int32 b, int32 c) noinlining {
    ldarg.0 ldarg.1 ldarg.2 mul sub ret
}

//! disasm: --method Reversed --target linux-arm64
//! holds: fuse-arithmetic
.method static int32 Reversed(int32 a, int32 b, int32 c) noinlining {
    ldarg.1 ldarg.2 mul ldarg.0 sub ret
}

//! disasm: --method Element --target linux-arm64
//! has: w1, uxtw #2
.method static int32 Element(int32[] a, int32 i) noinlining {
    ldarg.0 ldarg.1 ldelem.i4 ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4 0x80000000 call int32 Mix(int32) ldc.i4 0x81000000 bne.un wrong
    ldc.i4.1 ldc.i4.2 ldc.i4.3 call int32 Less(int32, int32, int32) ldc.i4.s -5 bne.un wrong
    ldc.i4.1 ldc.i4.2 ldc.i4.3 call int32 Reversed(int32, int32, int32) ldc.i4.5 bne.un wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
