// x < 10 decides x < 20. It does not decide the unsigned test, nor does `not less` decide
// `greater or equal` for floats.
//! disasm: --method *::Implied
//! fires: remove-branch
//! lacks: 0x1
//! disasm: --method *::Unsigned
//! holds: remove-branch thread-jump
//! disasm: --method *::Unordered
//! holds: remove-branch

// Each arm decides the later test, so it jumps straight to the outcome.
//! disasm: --method *::Correlated
//! fires: thread-jump
//! disasm: --method *::Uncorrelated
//! holds: thread-jump

//! disasm: --method *::SecondField
//! fires: remove-null-check
//! disasm: --method *::CheckedOnOnePath
//! holds: remove-null-check

// The load does the null check's work, unless a store comes between them.
//! disasm: --method *::ThroughAddress
//! fires: merge-null-check
//! disasm: --method *::StoreBetween
//! holds: merge-null-check

.class Pair {
  .field public int32 a
  .field public int32 b
  .method public specialname rtspecialname instance void .ctor() { ret }
}
.class Program {
  .field static int32 cell
  .method static int32 Implied(int32 x) noinlining {
    ldarg.0 ldc.i4 10 bge.s no ldarg.0 ldc.i4 20 bge.s no ldc.i4.1 ret
    no: ldc.i4.0 ret
  }
  .method static int32 Unsigned(int32 x) noinlining {
    ldarg.0 ldc.i4 10 bge.s no ldarg.0 ldc.i4 20 bge.un.s no ldc.i4.1 ret
    no: ldc.i4 30 ret
  }
  .method static int32 Unordered(float64 x, float64 y) noinlining {
    ldarg.0 ldarg.1 blt.s no ldarg.0 ldarg.1 bge.s no ldc.i4 40 ret
    no: ldc.i4.0 ret
  }
  .method static void Touch() noinlining { ret }
  .method static int32 Correlated(int32 x) noinlining {
    ldarg.0 brfalse.s test call void Program::Touch()
    test: ldarg.0 brfalse.s zero call void Program::Touch() ldc.i4 9 ret
    zero: ldc.i4.0 ret
  }
  .method static int32 Uncorrelated(int32 x, int32 y) noinlining {
    ldarg.0 brfalse.s test call void Program::Touch()
    test: ldarg.1 brfalse.s zero call void Program::Touch() ldc.i4.0 ret
    zero: ldc.i4 20 ret
  }
  .method static int32 SecondField(class Pair p) noinlining { ldarg.0 ldfld int32 Pair::a ldarg.0 ldfld int32 Pair::b add ret }
  .method static void CheckedOnOnePath(class Pair p, bool c) noinlining {
    ldarg.1 brfalse.s join ldarg.0 ldfld int32 Pair::a pop
    join: ldarg.0 ldfld int32 Pair::b pop ret
  }
  .method static int32 ThroughAddress(class Pair p) noinlining { ldarg.0 ldflda int32 Pair::b ldind.i4 ret }
  .method static int32 StoreBetween(class Pair p) noinlining {
    ldarg.0 ldflda int32 Pair::b ldc.i4 77 stsfld int32 Program::cell ldind.i4 ret
  }

  .method static int32 Main() {
    .entrypoint
    .try { ldnull ldc.i4.0 call void Program::CheckedOnOnePath(class Pair, bool) ldc.i4.1 stsfld int32 Program::cell leave.s second }
    catch System.NullReferenceException { pop leave.s second }
    second:
    .try { ldnull call int32 Program::StoreBetween(class Pair) pop leave.s rest }
    catch System.NullReferenceException { pop leave.s rest }
    rest: ldsfld int32 Program::cell
    ldc.i4.m1 call int32 Program::Implied(int32) add
    ldc.i4.m1 call int32 Program::Unsigned(int32) add
    ldc.r8 0.0 ldc.r8 0.0 div ldc.r8 1.0 call int32 Program::Unordered(float64, float64) add
    ldc.i4.1 call int32 Program::Correlated(int32) add
    ldc.i4.1 ldc.i4.0 call int32 Program::Uncorrelated(int32, int32) add
    newobj instance void Pair::.ctor() call int32 Program::SecondField(class Pair) add
    newobj instance void Pair::.ctor() call int32 Program::ThroughAddress(class Pair) add
    ret
  }
}
