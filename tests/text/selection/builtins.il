// Library functions that are one instruction.

//! disasm: --method Root
//! fires: expand-builtin
//! has: sqrtsd
//! lacks: call
//! disasm: --method Root --target linux-arm64
//! has: fsqrt
//! disasm: --method Root --target linux-arm
//! has: vsqrt.f64
.method static float64 Root(float64 x) noinlining {
    ldarg.0 call float64 [mscorlib]System.Math::Sqrt(float64) ret
}

// VFPv3 has no instruction that rounds to a whole number.
//! disasm: --method Down
//! has: roundsd
//! disasm: --method Down --target linux-arm
//! holds: expand-builtin
.method static float64 Down(float64 x) noinlining {
    ldarg.0 call float64 [mscorlib]System.Math::Floor(float64) ret
}

// The integer overload throws for the least value.
//! disasm: --method Magnitude
//! holds: expand-builtin
.method static int32 Magnitude(int32 x) noinlining {
    ldarg.0 call int32 [mscorlib]System.Math::Abs(int32) ret
}

.method static int32 Main() {
    .entrypoint
    ldc.r8 6.25 call float64 Root(float64) ldc.r8 2.5 bne.un wrong
    ldc.r8 -2.5 call float64 Down(float64) ldc.r8 -3 bne.un wrong
    .try {
        ldc.i4 0x80000000 call int32 Magnitude(int32) pop leave wrong
    } catch [mscorlib]System.OverflowException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
