// Division by a power of two needs no division.

//! disasm: --method IsEven
//! has: test dil, 1
//! lacks: sar
.method static bool IsEven(int32 x) noinlining { ldarg.0 ldc.i4.2 rem ldc.i4.0 ceq ret }

// -3 % 2 is -1, so the low bit does not say whether the remainder is 1.
//! disasm: --method LeavesOne
//! has: sar
.method static bool LeavesOne(int32 x) noinlining { ldarg.0 ldc.i4.2 rem ldc.i4.1 ceq ret }

//! disasm: --method Quarter
//! has: mulsd
.method static float64 Quarter(float64 x) noinlining { ldarg.0 ldc.r8 4 div ret }

// A tenth is no float.
//! disasm: --method Tenth
//! has: divsd
.method static float64 Tenth(float64 x) noinlining { ldarg.0 ldc.r8 10 div ret }

// Its reciprocal needs 33 bits.
//! disasm: --method Seventh --target linux-arm64
//! has: umulh
.method static uint32 Seventh(uint32 x) noinlining { ldarg.0 ldc.i4.7 div.un ret }

.method static int32 Half(int32 x) noinlining { ldarg.0 ldc.i4.2 div ret }

.method static int32 Main() {
    .entrypoint
    ldc.i4.s -4 call bool IsEven(int32) brfalse wrong
    ldc.i4.s -3 call bool IsEven(int32) brtrue wrong
    ldc.i4.s -3 call bool LeavesOne(int32) brtrue wrong
    ldc.r8 3 call float64 Quarter(float64) ldc.r8 0.75 bne.un wrong
    ldc.r8 3 call float64 Tenth(float64) ldc.r8 0.3 bne.un wrong
    ldc.i4.m1 call uint32 Seventh(uint32) ldc.i4 613566756 bne.un wrong
    ldc.i4.s -3 call int32 Half(int32) ldc.i4.m1 bne.un wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
