// A call whose result is only returned becomes a jump, or a loop if it is of the method itself.

.class sequential sealed Pair extends [mscorlib]System.ValueType {
    .field public int64 low
    .field public int64 high
}

.method static int32 Twice(int32 x) noinlining { ldarg.0  dup  add  ret }
.method static int32 Read(int32& x) noinlining { ldarg.0  ldind.i4  ret }

//! disasm: --method Forward --target all
//! fires: tail-call
//! lacks: call
.method static int32 Forward(int32 x) noinlining {
    ldarg.0  ldc.i4.1  add  call int32 Twice(int32)  ret
}

// The callee reads the caller's frame.
//! disasm: --method PassesLocal
//! holds: tail-call
.method static int32 PassesLocal(int32 x) noinlining { ldarga 0  call int32 Read(int32&)  ret }

// The result must still be narrowed.
//! disasm: --method Narrows
//! holds: tail-call
.method static int8 Narrows(int32 x) noinlining { ldarg.0  call int32 Twice(int32)  ret }

// The structs trade places, and the local starts as zero each time round.
//! disasm: --method Alternate
//! fires: loop-recursion
//! lacks: call
.method static int64 Alternate(int32 turns, valuetype Pair a, valuetype Pair b) noinlining {
    .locals init (int32 visits)
    ldloc.0  ldc.i4.1  add  stloc.0
    ldarg.0  brfalse done
    ldarg.0  ldloc.0  sub  ldarg.2  ldarg.1
    call int64 Alternate(int32, valuetype Pair, valuetype Pair)  ret
  done:
    ldarga 1  ldfld int64 Pair::high  ldarga 2  ldfld int64 Pair::high  sub  ret
}

// Each level has a local of its own, which the next one reads.
//! disasm: --method Chain
//! holds: loop-recursion
.method static int32 Chain(int32& outer) noinlining {
    .locals init (int32 own)
    ldc.i4.7  stloc.0
    ldarg.0  ldind.i4  ldc.i4.3  beq done
    ldarg.0  ldind.i4  ldc.i4.1  add  stloc.0
    ldloca 0  call int32 Chain(int32&)  ret
  done:
    ldarg.0  ldind.i4  ret
}

// Recursion that cannot end still overflows the stack.
//! disasm: --method Endless
//! holds: loop-recursion tail-call
.method static void Endless() noinlining { call void Endless()  ret }

.method static int32 Main() {
    .entrypoint
    .locals init (valuetype Pair a, valuetype Pair b, int32 zero)
    ldc.i4.2  call int32 Forward(int32)  ldc.i4.6  bne.un wrong
    ldc.i4.5  call int32 PassesLocal(int32)  ldc.i4.5  bne.un wrong
    ldc.i4 100  call int8 Narrows(int32)  ldc.i4 -56  bne.un wrong
    ldloca 2  call int32 Chain(int32&)  ldc.i4.3  bne.un wrong
    ldloca 1  ldc.i8 100  stfld int64 Pair::high
    ldc.i4.5  ldloc.0  ldloc.1  call int64 Alternate(int32, valuetype Pair, valuetype Pair)
    conv.i4  ret
  wrong:
    ldc.i4.1  ret
}
