// A struct whose address goes nowhere lives in registers, part by part.

.class sequential sealed Span extends [mscorlib]System.ValueType {
    .field public object data
    .field public int32 length
}
.class sequential sealed Mixed extends [mscorlib]System.ValueType {
    .field public int8 a
    .field public uint16 b
    .field public float32 c
    .field public float32 d
    .field public float32 e
}
.class explicit sealed Union extends [mscorlib]System.ValueType {
    .field [0] public int32 bits
    .field [0] public float32 number
}
.class explicit sealed Gapped extends [mscorlib]System.ValueType {
    .field [0] public int8 first
    .field [4] public int32 second
}

// A parameter and a result in two registers never touch memory.
//! disasm: --method Shorten --target linux-x64,linux-arm64
//! fires: split-struct
//! lacks: sp
.method static valuetype Span Shorten(valuetype Span span) noinlining {
    .locals init (valuetype Span result)
    ldarg.0  stloc.0
    ldloca 0  ldarga 0  ldfld int32 Span::length  ldc.i4.1  sub  stfld int32 Span::length
    ldloc.0  ret
}

// Nor do the parts of a call's argument and result.
//! disasm: --method LengthAfter
//! fires: split-struct
//! lacks: [rsp
//! lacks: [rbp
.method static int32 LengthAfter(object data, int32 length) noinlining {
    .locals init (valuetype Span span)
    ldloca 0  ldarg.0  stfld object Span::data
    ldloca 0  ldarg.1  stfld int32 Span::length
    ldloc.0  call valuetype Span Shorten(valuetype Span)  ldfld int32 Span::length  ret
}

// Parts that share a register are unpacked and packed again.
//! disasm: --method Turn
//! fires: split-struct
//! lacks: [rsp
.method static valuetype Mixed Turn(valuetype Mixed m) noinlining {
    .locals init (valuetype Mixed r)
    ldloca 0  ldarga 0  ldfld uint16 Mixed::b  stfld int8 Mixed::a
    ldloca 0  ldarga 0  ldfld int8 Mixed::a  stfld uint16 Mixed::b
    ldloca 0  ldarga 0  ldfld float32 Mixed::e  stfld float32 Mixed::c
    ldloca 0  ldarga 0  ldfld float32 Mixed::c  stfld float32 Mixed::d
    ldloca 0  ldarga 0  ldfld float32 Mixed::d  stfld float32 Mixed::e
    ldloc.0  ret
}

// Parts that leave as they came are not unpacked at all.
//! disasm: --method TurnTwice
//! fires: split-struct
//! lacks: shr
//! lacks: shl
.method static valuetype Mixed TurnTwice(valuetype Mixed m) noinlining {
    .locals init (valuetype Mixed once)
    ldarg.0  call valuetype Mixed Turn(valuetype Mixed)  stloc.0
    ldloca 0  ldloca 0  ldfld float32 Mixed::e  stfld float32 Mixed::e
    ldloc.0  call valuetype Mixed Turn(valuetype Mixed)  ret
}

.method static void Grow(valuetype Span& span) noinlining {
    ldarg.0  ldc.i4 9  stfld int32 Span::length  ret
}

//! disasm: --method Escaping
//! holds: split-struct
.method static int32 Escaping() noinlining {
    .locals init (valuetype Span span)
    ldloca 0  call void Grow(valuetype Span&)
    ldloca 0  ldfld int32 Span::length  ret
}

// An address that is only kept in a variable is no escape, once that variable is promoted.
//! disasm: --method ThroughVariable
//! fires: split-struct
//! lacks: sp
.method static int32 ThroughVariable(int32 x) noinlining {
    .locals init (valuetype Span span, valuetype Span& pointer)
    ldloca 0  stloc.1
    ldloc.1  ldarg.0  stfld int32 Span::length
    ldloca 0  ldfld int32 Span::length  ret
}

//! disasm: --method Overlapping
//! holds: split-struct
.method static int32 Overlapping(float32 x) noinlining {
    .locals init (valuetype Union u)
    ldloca 0  ldarg.0  stfld float32 Union::number
    ldloca 0  ldfld int32 Union::bits  ret
}

// The gap in an explicit layout is data, and is copied as parts of its own.
//! disasm: --method KeepsGap
//! fires: split-struct
.method static void KeepsGap(valuetype Gapped* cell) noinlining {
    .locals init (valuetype Gapped copy)
    ldarg.0  ldobj valuetype Gapped  stloc.0
    ldarg.0  initobj valuetype Gapped
    ldloca 0  ldloca 0  ldfld int32 Gapped::second  stfld int8 Gapped::first
    ldloca 0  ldc.i4.0  stfld int32 Gapped::second
    ldarg.0  ldloc.0  stobj valuetype Gapped  ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (valuetype Mixed m, int64 cell)
    ldstr "text"  ldc.i4.5  call int32 LengthAfter(object, int32)  ldc.i4.4  bne.un wrong
    call int32 Escaping()  ldc.i4 9  bne.un wrong
    ldc.i4.7  call int32 ThroughVariable(int32)  ldc.i4.7  bne.un wrong
    ldc.r4 1.0  call int32 Overlapping(float32)  ldc.i4 0x3F800000  bne.un wrong
    ldc.i8 0x0000007755443322  stloc.1  ldloca 1  conv.u  call void KeepsGap(valuetype Gapped*)
    ldloc.1  ldc.i8 0x55443377  bne.un wrong

    ldloca 0  ldc.i4 -2  stfld int8 Mixed::a
    ldloca 0  ldc.i4 0x1285  stfld uint16 Mixed::b
    ldloca 0  ldc.r4 -1.5  stfld float32 Mixed::c
    ldloca 0  ldc.r4 2.5  stfld float32 Mixed::d
    ldloca 0  ldc.r4 -3.5  stfld float32 Mixed::e
    ldloc.0  call valuetype Mixed Turn(valuetype Mixed)  stloc.0
    ldloca 0  ldfld int8 Mixed::a  ldc.i4 -123  bne.un wrong
    ldloca 0  ldfld uint16 Mixed::b  ldc.i4 0xFFFE  bne.un wrong
    ldloca 0  ldfld float32 Mixed::c  ldc.r4 -3.5  bne.un wrong
    ldloca 0  ldfld float32 Mixed::d  ldc.r4 -1.5  bne.un wrong
    ldloca 0  ldfld float32 Mixed::e  ldc.r4 2.5  bne.un wrong
    ldloc.0  call valuetype Mixed TurnTwice(valuetype Mixed)  stloc.0
    ldloca 0  ldfld int8 Mixed::a  ldc.i4 -123  bne.un wrong
    ldloca 0  ldfld float32 Mixed::c  ldc.r4 -1.5  bne.un wrong
    ldc.i4 100  ret
  wrong:
    ldc.i4.1  ret
}
