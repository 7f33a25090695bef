//! disasm: --method *::Upwards
//! fires: remove-bounds-check
//! lacks: IndexOutOfRange
//! disasm: --method *::Downwards
//! fires: remove-bounds-check
//! lacks: IndexOutOfRange
// One too far; and a step so large that the counter wraps to a negative value below the length.
//! disasm: --method *::Inclusive --option disable=clone-loops
//! holds: remove-bounds-check
//! disasm: --method *::Wraps
//! holds: remove-bounds-check widen-induction

//! disasm: --method *::PositiveDivisor
//! fires: remove-arithmetic-check
//! lacks: Throw
//! disasm: --method *::AnyDivisor
//! holds: remove-arithmetic-check make-unsigned

//! disasm: --method *::Halves
//! fires: make-unsigned
//! has: shr

//! disasm: --method *::FitsByte
//! fires: remove-extension
//! disasm: --method *::MayBeNegative
//! holds: remove-extension

.class Program {
  .method static int32 Upwards(int32[] a) noinlining {
    .locals init (int32 i, int32 sum)
    br.s test
    body: ldloc.1 ldarg.0 ldloc.0 ldelem.i4 add stloc.1 ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldarg.0 ldlen conv.i4 blt.s body
    ldloc.1 ret
  }
  .method static int32 Downwards(int32[] a) noinlining {
    .locals init (int32 i, int32 sum)
    ldarg.0 ldlen conv.i4 ldc.i4.1 sub stloc.0 br.s test
    body: ldloc.1 ldarg.0 ldloc.0 ldelem.i4 add stloc.1 ldloc.0 ldc.i4.1 sub stloc.0
    test: ldloc.0 ldc.i4.0 bge.s body
    ldloc.1 ret
  }
  .method static void Inclusive(int32[] a) noinlining {
    .locals init (int32 i)
    br.s test
    body: ldarg.0 ldloc.0 ldelem.i4 pop ldloc.0 ldc.i4.1 add stloc.0
    test: ldloc.0 ldarg.0 ldlen conv.i4 ble.s body
    ret
  }
  .method static void Wraps(int32[] a) noinlining {
    .locals init (int32 i)
    ldc.i4.1 stloc.0 br.s test
    body: ldarg.0 ldloc.0 ldelem.i4 pop ldloc.0 ldc.i4 0x7fffffff add stloc.0
    test: ldloc.0 ldarg.0 ldlen conv.i4 blt.s body
    ret
  }
  .method static int32 PositiveDivisor(int32 x, int32 y) noinlining {
    ldarg.1 ldc.i4.0 ble.s no ldarg.0 ldarg.1 div ret
    no: ldc.i4.0 ret
  }
  .method static int32 AnyDivisor(int32 x, int32 y) noinlining { ldarg.0 ldarg.1 div ret }
  .method static int32 Halves(int32[] a) noinlining { ldarg.0 ldlen conv.i4 ldc.i4.2 div ret }
  .method static int32 FitsByte(int32 x) noinlining {
    ldarg.0 ldc.i4 200 bgt.un.s no ldarg.0 conv.u1 ret
    no: ldc.i4.0 ret
  }
  .method static int32 MayBeNegative(int32 x) noinlining {
    ldarg.0 ldc.i4 200 bgt.s no ldarg.0 conv.u1 ret
    no: ldc.i4.0 ret
  }

  .method static int32 Main() {
    .entrypoint
    .locals init (int32[] a, int32 caught)
    ldc.i4.4 newarr int32 dup stloc.0 ldc.i4.3 ldc.i4.5 stelem.i4
    .try { ldloc.0 call void Program::Inclusive(int32[]) leave.s second }
    catch System.IndexOutOfRangeException { pop ldc.i4 30 stloc.1 leave.s second }
    second:
    .try { ldloc.0 call void Program::Wraps(int32[]) leave.s rest }
    catch System.IndexOutOfRangeException { pop ldloc.1 ldc.i4 30 add stloc.1 leave.s rest }
    rest: ldloc.1
    ldloc.0 call int32 Program::Upwards(int32[]) add
    ldloc.0 call int32 Program::Downwards(int32[]) add
    ldc.i4 -9 ldc.i4.2 call int32 Program::PositiveDivisor(int32, int32) add
    ldc.i4 -9 ldc.i4 -2 call int32 Program::AnyDivisor(int32, int32) add
    ldloc.0 call int32 Program::Halves(int32[]) add
    ldc.i4 27 call int32 Program::FitsByte(int32) add
    ldc.i4 -255 call int32 Program::MayBeNegative(int32) add
    ret
  }
}
