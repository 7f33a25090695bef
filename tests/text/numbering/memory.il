// A store to another field, or to an array, changes nothing. One through a byref may.
//! disasm: --method *::OtherPlaces
//! fires: reuse-load
//! has: mov eax, 5
//! disasm: --method *::ThroughByref
//! holds: reuse-load
// So may a store to the same field of what could be the same object.
//! disasm: --method *::MaybeSame
//! holds: reuse-load
//! disasm: --method *::Volatile
//! holds: reuse-load

// Both arms leave the same value, which the load finds through the memory phi.
//! disasm: --method *::ArmsAgree
//! fires: merge-memory-phi
//! disasm: --method *::ArmsDiffer
//! holds: merge-memory-phi reuse-load

// Nothing sees the first store, unless an exception can come between the two.
//! disasm: --method *::Overwrites
//! fires: remove-dead-store
//! lacks: 0x6f
//! disasm: --method *::Interrupted
//! holds: remove-dead-store

// The first check of a static constructor stands for those that it dominates.
//! disasm: --method *::Dominated
//! fires: remove-class-init
//! disasm: --method *::OnePath
//! holds: remove-class-init

.class Pair {
  .field public int32 a
  .field public int32 b
  .method public specialname rtspecialname instance void .ctor() { ret }
}
.class Lazy {
  .field public static int32 value
  .method static specialname rtspecialname void .cctor() { ldc.i4.1 stsfld int32 Lazy::value ret }
}
.class Program {
  .field static int32 cell
  .method static int32 OtherPlaces(class Pair p, class Pair q, int32[] array) noinlining {
    ldarg.0 ldc.i4.5 stfld int32 Pair::a
    ldarg.1 ldc.i4.6 stfld int32 Pair::b
    ldarg.2 ldc.i4.0 ldc.i4.7 stelem.i4
    ldarg.0 ldfld int32 Pair::a ret
  }
  .method static int32 ThroughByref(class Pair p, int32& r) noinlining {
    ldarg.0 ldc.i4.1 stfld int32 Pair::a ldarg.1 ldc.i4 10 stind.i4 ldarg.0 ldfld int32 Pair::a ret
  }
  .method static int32 MaybeSame(class Pair p, class Pair q) noinlining {
    ldarg.0 ldc.i4.1 stfld int32 Pair::a ldarg.1 ldc.i4 20 stfld int32 Pair::a ldarg.0 ldfld int32 Pair::a ret
  }
  .method static int32 Volatile(class Pair p) noinlining {
    ldarg.0 volatile. ldfld int32 Pair::a ldarg.0 volatile. ldfld int32 Pair::a sub ret
  }
  .method static int32 ArmsAgree(class Pair p, bool c) noinlining {
    ldarg.1 brtrue.s other ldarg.0 ldc.i4.3 stfld int32 Pair::a br.s join
    other: ldarg.0 ldc.i4.3 stfld int32 Pair::a
    join: ldarg.0 ldfld int32 Pair::a ret
  }
  .method static int32 ArmsDiffer(class Pair p, bool c) noinlining {
    ldarg.1 brtrue.s other ldarg.0 ldc.i4.1 stfld int32 Pair::a br.s join
    other: ldarg.0 ldc.i4.8 stfld int32 Pair::a
    join: ldarg.0 ldfld int32 Pair::a ret
  }
  .method static void Overwrites() noinlining {
    ldc.i4 111 stsfld int32 Program::cell ldc.i4.2 stsfld int32 Program::cell ret
  }
  .method static void Interrupted(class Pair p) noinlining {
    ldc.i4 50 stsfld int32 Program::cell ldarg.0 ldfld int32 Pair::a stsfld int32 Program::cell ret
  }
  .method static int32 Dominated(bool c) noinlining {
    ldsfld int32 Lazy::value ldarg.0 brfalse.s done ldsfld int32 Lazy::value add done: ret
  }
  .method static int32 OnePath(bool c) noinlining {
    ldc.i4.0 ldarg.0 brfalse.s join ldsfld int32 Lazy::value add join: ldsfld int32 Lazy::value add ret
  }

  .method static int32 Main() {
    .entrypoint
    .locals init (class Pair p)
    newobj instance void Pair::.ctor() stloc.0
    call void Program::Overwrites()
    .try { ldnull call void Program::Interrupted(class Pair) leave.s rest }
    catch System.NullReferenceException { pop leave.s rest }
    rest: ldsfld int32 Program::cell
    ldloc.0 ldloc.0 ldc.i4.1 newarr int32 call int32 Program::OtherPlaces(class Pair, class Pair, int32[]) add
    ldloc.0 ldloc.0 ldflda int32 Pair::a call int32 Program::ThroughByref(class Pair, int32&) add
    ldloc.0 ldloc.0 call int32 Program::MaybeSame(class Pair, class Pair) add
    ldloc.0 call int32 Program::Volatile(class Pair) add
    ldloc.0 ldc.i4.1 call int32 Program::ArmsAgree(class Pair, bool) add
    ldloc.0 ldc.i4.1 call int32 Program::ArmsDiffer(class Pair, bool) add
    ldc.i4.1 call int32 Program::OnePath(bool) add
    ldc.i4.1 call int32 Program::Dominated(bool) add
    ret
  }
}
