// A short branch becomes a select.

//! disasm: --method Larger
//! fires: convert-if
//! has: cmov
//! disasm: --method Larger --target linux-arm64
//! has: csel
//! disasm: --method Larger --target linux-arm
//! has: it 
.method static int32 Larger(int32 a, int32 b) noinlining {
    ldarg.0 ldarg.1 bgt first
    ldarg.1 ret
first:
    ldarg.0 ret
}

//! disasm: --method Magnitude
//! fires: convert-if
//! disasm: --method Magnitude --target linux-arm64
//! lacks: b.
.method static int64 Magnitude(int64 x) noinlining {
    ldarg.0 ldc.i8 0 bge done
    ldarg.0 neg starg.s x
done:
    ldarg.0 ldc.i8 1 add ret
}

//! disasm: --method Unordered
//! fires: convert-if
//! has: setbe
//! lacks: cmov
.method static bool Unordered(float64 a, float64 b) noinlining {
    ldarg.0 ldarg.1 bgt no
    ldc.i4.1 ret
no:
    ldc.i4.0 ret
}

//! disasm: --method Guarded
//! holds: convert-if
.method static int32 Guarded(int32* p) noinlining {
    ldarg.0 brfalse none
    ldarg.0 ldind.i4 ret
none:
    ldc.i4.0 ret
}

//! disasm: --method InLoop
//! holds: convert-if
.method static int32 InLoop(int32 n) noinlining {
    .locals init (int32)
again:
    ldloc.0 ldarg.0 bgt skip
    ldloc.0 ldarg.0 add stloc.0
skip:
    ldarg.0 ldc.i4.1 sub dup starg.s n brtrue again
    ldloc.0 ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4.m1 ldc.i4.3 call int32 Larger(int32, int32) ldc.i4.3 bne.un wrong
    ldc.i4.4 ldc.i4.3 call int32 Larger(int32, int32) ldc.i4.4 bne.un wrong
    ldc.i8 -0x100000000 call int64 Magnitude(int64) ldc.i8 0x100000001 bne.un wrong
    ldc.r8 0 ldc.r8 0 div ldc.r8 1 call bool Unordered(float64, float64) brfalse wrong
    ldc.i4.0 conv.u call int32 Guarded(int32*) brtrue wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
