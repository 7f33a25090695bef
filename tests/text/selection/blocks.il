// Blocks move 16 bytes at a time, and small ones of a constant size need no helper.

.class sequential sealed Block extends [mscorlib]System.ValueType { .pack 1 .size 40 }
.class sequential sealed Small extends [mscorlib]System.ValueType { .pack 1 .size 12 }

//! disasm: --method Clear
//! fires: wide-block-move
//! has: xorps
//! has: movups
//! has: movups
//! disasm: --method Clear --target linux-arm64
//! has: stp xzr, xzr
//! disasm: --method Clear --target linux-arm
//! holds: wide-block-move
.method static void Clear(valuetype Block& p) noinlining {
    ldarg.0 initobj Block ret
}

//! disasm: --method Short
//! holds: wide-block-move
.method static void Short(valuetype Small& p) noinlining {
    ldarg.0 initobj Small ret
}

//! disasm: --method Slide
//! fires: expand-block-helper
//! lacks: call
.method static void Slide(uint8& p) noinlining {
    ldarg.0 ldc.i4.1 add ldarg.0 ldc.i4.s 11 cpblk ret
}

//! disasm: --method Fill
//! fires: expand-block-helper
//! lacks: call
.method static void Fill(uint8& p) noinlining {
    ldarg.0 ldc.i4 0x1AB ldc.i4.7 initblk ret
}

//! disasm: --method Nothing
//! holds: expand-block-helper
.method static void Nothing(uint8& p) noinlining {
    ldarg.0 ldc.i4.0 ldc.i4.0 initblk ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (valuetype Block block)
    ldloca block call void Fill(uint8&)
    ldloca block ldind.i8 ldc.i8 0x00ABABABABABABAB bne.un wrong
    ldloca block call void Slide(uint8&)
    ldloca block ldind.i8 ldc.i8 0xABABABABABABABAB bne.un wrong
    ldloca block ldc.i4.8 add ldind.i8 brtrue wrong
    ldloca block call void Clear(valuetype Block&)
    ldloca block ldind.i8 brtrue wrong
    ldc.i4.0 conv.u call void Nothing(uint8&)
    .try { ldc.i4.0 conv.u call void Fill(uint8&) leave wrong }
    catch [mscorlib]System.NullReferenceException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
