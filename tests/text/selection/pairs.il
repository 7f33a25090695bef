// On arm64, one instruction loads or stores two neighbours.

//! disasm: --method Difference --target linux-arm64
//! fires: pair-accesses
//! has: ldp w
.method static int32 Difference(int32& p) noinlining {
    ldarg.0 ldc.i4.4 add ldind.i4 ldarg.0 ldind.i4 sub ret
}

//! disasm: --method Both --target linux-arm64
//! fires: pair-accesses
//! has: stp w1, w2, [x0]
.method static void Both(int32& p, int32 a, int32 b) noinlining {
    ldarg.0 ldarg.1 stind.i4
    ldarg.0 ldc.i4.4 add ldarg.2 stind.i4 ret
}

//! disasm: --method Apart --target linux-arm64
//! holds: pair-accesses
.method static void Apart(int32& p, int32 a) noinlining {
    ldarg.0 ldarg.1 stind.i4
    ldarg.0 ldc.i4.8 add ldarg.1 stind.i4 ret
}

//! disasm: --method Released --target linux-arm64
//! holds: pair-accesses
.method static void Released(int32& p, int32 a) noinlining {
    ldarg.0 ldarg.1 stind.i4
    ldarg.0 ldc.i4.4 add ldarg.1 volatile. stind.i4 ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (int64 both)
    ldloca both ldc.i4.3 ldc.i4.8 call void Both(int32&, int32, int32)
    ldloca both call int32 Difference(int32&) ldc.i4.5 bne.un wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
