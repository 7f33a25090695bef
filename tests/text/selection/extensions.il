// An integer needs no instruction to extend it with zeros if one of 32 bits has just made it.

//! disasm: --method Masked
//! has: xor
//! lacks: mov edi, edi
.method static void Masked(int32 x, int64& p) noinlining {
    ldarg.1 ldarg.0 ldc.i4.5 xor conv.u8 stind.i8 ret
}

//! disasm: --method Truncated --target linux-arm64
//! has: mov w
.method static void Truncated(int64 x, int64& p) noinlining {
    ldarg.1 ldarg.0 ldc.i4.3 shr conv.i4 conv.u8 stind.i8 ret
}

//! disasm: --method Seventh
//! has: imul r
//! lacks: edx
.method static int32 Seventh(int32 x) noinlining {
    ldarg.0 ldc.i4.7 div ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (int64 result)
    ldc.i4.m1 ldloca result call void Masked(int32, int64&) ldloc result ldc.i8 0xFFFFFFFA bne.un wrong
    ldc.i8 -8 ldloca result call void Truncated(int64, int64&) ldloc result ldc.i8 0xFFFFFFFF bne.un wrong
    ldc.i4 0x80000000 call int32 Seventh(int32) ldc.i4 -306783378 bne.un wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
