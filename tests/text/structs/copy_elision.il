// Copies around calls go, unless someone could tell.

.class sequential sealed Large extends [mscorlib]System.ValueType {
    .size 96
    .field public int32 number
}

.method static valuetype Large Make(int32 number) noinlining {
    .locals init (valuetype Large result)
    ldloca 0  ldarg.0  stfld int32 Large::number  ldloc.0  ret
}

// Changes its own copy of the argument.
.method static int32 Spoil(valuetype Large large) noinlining {
    ldarga 0  ldfld int32 Large::number
    ldarga 0  ldc.i4.0  stfld int32 Large::number  ret
}

.method static void Look(valuetype Large&) noinlining { ret }

//! disasm: --method IntoVariable
//! fires: elide-result-copy
.method static int32 IntoVariable() noinlining {
    .locals init (valuetype Large large)
    ldc.i4 10  call valuetype Large Make(int32)  stloc.0
    ldloca 0  ldfld int32 Large::number  ret
}

// The callee might hold the variable's address.
//! disasm: --method IntoExposed
//! holds: elide-result-copy
.method static int32 IntoExposed() noinlining {
    .locals init (valuetype Large large)
    ldloca 0  call void Look(valuetype Large&)
    ldc.i4 20  call valuetype Large Make(int32)  stloc.0
    ldloca 0  ldfld int32 Large::number  ret
}

//! disasm: --method PassTemporary --target win-x64
//! fires: elide-argument-copy
//! lacks: movups
.method static int32 PassTemporary() noinlining {
    ldc.i4 30  call valuetype Large Make(int32)  call int32 Spoil(valuetype Large)  ret
}

// The variable is passed again in the next iteration.
//! disasm: --method PassInLoop --target win-x64
//! holds: elide-argument-copy
.method static int32 PassInLoop(int32 count) noinlining {
    .locals init (valuetype Large large, int32 sum)
    ldc.i4 20  call valuetype Large Make(int32)  stloc.0
  again:
    ldloc.0  call int32 Spoil(valuetype Large)  ldloc.1  add  stloc.1
    ldarg.0  ldc.i4.1  sub  dup  starg count  brtrue again
    ldloc.1  ret
}

//! disasm: --method Relay --option disable=tail-calls
//! fires: elide-return-copy
//! lacks: movups xmm
.method static valuetype Large Relay(int32 number) noinlining {
    .locals init (valuetype Large other)
    ldloca 0  call void Look(valuetype Large&)
    ldarg.0  call valuetype Large Make(int32)  ret
}

// The callee can read the variable while it writes its result.
//! disasm: --method RelayExposed
//! holds: elide-return-copy
.method static valuetype Large RelayExposed(int32 number) noinlining {
    .locals init (valuetype Large large)
    ldloca 0  call void Look(valuetype Large&)
    ldarg.0  call valuetype Large Relay(int32)  stloc.0  ldloc.0  ret
}

.method static int32 Main() {
    .entrypoint
    call int32 IntoVariable()  call int32 IntoExposed()  add
    call int32 PassTemporary()  add  ldc.i4.2  call int32 PassInLoop(int32)  add
    call valuetype Large RelayExposed(int32)  ldfld int32 Large::number  ret
}
