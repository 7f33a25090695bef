//! disasm: --method *::Counts
//! fires: invert-loop reduce-strength hoist
//! holds: unroll-loop
// It is tested at the bottom already, and its factor changes.
//! disasm: --method *::Squares
//! holds: invert-loop reduce-strength hoist

//! disasm: --method *::ThreeTimes
//! fires: unroll-loop
//! has: mov eax, 3
//! lacks: cmp

// The loop writes what it reads; and a division must not run ahead of the test that guards it.
//! disasm: --method *::Rereads
//! holds: hoist
//! disasm: --method *::GuardedDivision --dump hoist
//! has: Branch(Eq)
//! has: Div

// Tests ahead of the loop choose a version without checks. If they fail, the stores that come
// before the fault still happen.
//! disasm: --method *::Fills
//! fires: clone-loop widen-induction
// The loop changes its own limit.
//! disasm: --method *::MovingLimit
//! holds: clone-loop widen-induction

.class Program {
  .field static int32 cell
  .method static int32 Counts(int32 n, int32 k) noinlining {
    .locals init (int32 i, int32 sum)
    br.s test
    body: ldloc.1 ldloc.0 ldarg.1 mul add ldarg.1 ldarg.0 xor add stloc.1 ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldarg.0 blt.s body
    ldloc.1 ret
  }
  .method static int32 Squares(int32 n) noinlining {
    .locals init (int32 i, int32 sum)
    body: ldloc.1 ldloc.0 ldloc.0 mul add stloc.1 ldloc.0 ldc.i4.1 add dup stloc.0 ldarg.0 blt.s body
    ldloc.1 ret
  }
  .method static int32 ThreeTimes() noinlining {
    .locals init (int32 i, int32 sum)
    br.s test
    body: ldloc.1 ldloc.0 add stloc.1 ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldc.i4.3 blt.s body
    ldloc.1 ret
  }
  .method static int32 Rereads(int32& alias, int32 n) noinlining {
    body: ldarg.0 ldsfld int32 Program::cell ldc.i4.2 add stind.i4
    ldarg.1 ldc.i4.1 sub dup starg.s 1 brtrue.s body
    ldsfld int32 Program::cell ret
  }
  .method static int32 GuardedDivision(int32 n, int32 d) noinlining {
    .locals init (int32 sum)
    body: ldarg.1 brfalse.s next ldloc.0 ldc.i4 100 ldarg.1 div.un add stloc.0
    next: ldarg.0 ldc.i4.1 sub dup starg.s 0 brtrue.s body
    ldloc.0 ret
  }
  .method static void Fills(int32[] a, int32 n) noinlining {
    .locals init (int32 i)
    br.s test
    body: ldarg.0 ldloc.0 ldarg.1 stelem.i4 ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldarg.1 blt.s body
    ret
  }
  .method static int32 MovingLimit(int32[] a, int32 n) noinlining {
    .locals init (int32 i)
    br.s test
    body: ldarg.0 ldloc.0 ldelem.i4 starg.s 1 ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldarg.1 blt.s body
    ldloc.0 ret
  }

  .method static int32 Main() {
    .entrypoint
    .locals init (int32[] a)
    ldc.i4.4 newarr int32 stloc.0
    .try { ldloc.0 ldc.i4 39 call void Program::Fills(int32[], int32) leave.s rest }
    catch System.IndexOutOfRangeException { pop leave.s rest }
    rest: ldloc.0 ldc.i4.2 call void Program::Fills(int32[], int32)
    ldloc.0 ldc.i4.3 ldelem.i4                                                    // 39
    ldloc.0 ldc.i4.1 call int32 Program::MovingLimit(int32[], int32) add          // 2
    ldc.i4.4 ldc.i4.5 call int32 Program::Counts(int32, int32) add                // 34
    ldc.i4.4 call int32 Program::Squares(int32) add                               // 14
    call int32 Program::ThreeTimes() add                                          // 3
    ldsflda int32 Program::cell ldc.i4.4 call int32 Program::Rereads(int32&, int32) add // 8
    ldc.i4.3 ldc.i4.0 call int32 Program::GuardedDivision(int32, int32) add
    ret
  }
}
