// A load with one use becomes an operand, unless a write or a check comes between.

//! disasm: --method Sum
//! fires: fold-load
//! has: add eax, [rdi]
//! disasm: --method Sum --option disable=forward-sub
//! holds: fold-load
.method static int32 Sum(int32& p, int32 x) noinlining {
    ldarg.0 ldind.i4 ldarg.1 ldc.i4.s 11 mul add ret
}

//! disasm: --method Overwritten
//! holds: fold-load forward-value
.method static int32 Overwritten(int32& p, int32& q, int32 x) noinlining {
    ldarg.0 ldind.i4
    ldarg.1 ldc.i4.7 stind.i4
    ldarg.2 add ret
}

//! disasm: --method Twice
//! holds: fold-load
.method static int32 Twice(int32& p, int32 x) noinlining {
    ldarg.0 ldind.i4 dup ldarg.1 add xor ret
}

//! disasm: --method Volatile
//! holds: fold-load
.method static int32 Volatile(int32& p, int32 x) noinlining {
    ldarg.1 ldarg.0 volatile. ldind.i4 add ret
}

//! disasm: --method NullFirst
//! holds: fold-load
.method static int32 NullFirst(int32& p, int32 x) noinlining {
    ldarg.0 ldind.i4 ldc.i4 100 ldarg.1 div.un add ret
}

//! disasm: --method ByteBelow
//! fires: fold-load
//! has: cmp byte ptr [rdi], -0x38 setb
.method static bool ByteBelow(uint8& p) noinlining {
    ldarg.0 ldind.u1 ldc.i4 200 clt ret
}

//! disasm: --method ByteOutOfRange
//! holds: fold-load
.method static bool ByteOutOfRange(uint8& p) noinlining {
    ldarg.0 ldind.u1 ldc.i4 -56 ceq ret
}

//! disasm: --method Flag
//! has: test byte ptr [rdi], 8
.method static bool Flag(int32& p) noinlining {
    ldarg.0 ldind.i4 ldc.i4.8 and ldc.i4.0 cgt.un ret
}

//! disasm: --method Widened
//! has: movsxd rax, [rdi]
.method static int64 Widened(int32& p) noinlining {
    ldarg.0 ldind.i4 conv.i8 ret
}

//! disasm: --method Increment
//! fires: modify-in-memory
//! has: inc byte ptr [rdi]
.method static void Increment(uint8& p) noinlining {
    ldarg.0 ldarg.0 ldind.u1 ldc.i4.1 add stind.i1 ret
}

//! disasm: --method Reversed
//! holds: modify-in-memory
.method static void Reversed(int32& p, int32 x) noinlining {
    ldarg.0 ldarg.1 ldarg.0 ldind.i4 sub stind.i4 ret
}

//! disasm: --method Elsewhere
//! holds: modify-in-memory
.method static void Elsewhere(int32& p, int32& q) noinlining {
    ldarg.0 ldarg.1 ldind.i4 ldc.i4.1 add stind.i4 ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (int32 n, uint8 b)
    ldc.i4.5 stloc n
    ldloca n ldc.i4.2 call int32 Sum(int32&, int32) ldc.i4.s 27 bne.un wrong
    ldloca n ldloca n ldc.i4.1 call int32 Overwritten(int32&, int32&, int32) ldc.i4.6 bne.un wrong
    ldloca n ldc.i4.3 call void Reversed(int32&, int32)
    ldloca n call int64 Widened(int32&) ldc.i8 -4 bne.un wrong
    ldloca n call bool Flag(int32&) brfalse wrong
    ldc.i4 199 stloc b
    ldloca b call bool ByteBelow(uint8&) brfalse wrong
    ldloca b call void Increment(uint8&)
    ldloca b call bool ByteBelow(uint8&) brtrue wrong
    ldloca b call bool ByteOutOfRange(uint8&) brtrue wrong
    .try { ldc.i4.0 conv.u ldc.i4.0 call int32 NullFirst(int32&, int32) pop leave wrong }
    catch [mscorlib]System.NullReferenceException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
