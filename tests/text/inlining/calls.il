// A small callee takes the call's place, and constants fold through it.
//! disasm: --method *::Folds
//! fires: inline
//! has: mov eax, 0x2a
//! lacks: call

// The attribute wins over size, both ways.
//! disasm: --method *::Forbidden
//! holds: inline
//! disasm: --method *::Forced
//! fires: inline

// A callee with handlers keeps its frame, and recursion is unrolled once at most.
//! disasm: --method *::CallsGuarded
//! holds: inline abandon-inline
//! disasm: --method *::Factorial
//! has: lea edi, [rbx-2] call qword ptr [Program::Factorial

// A small argument is narrowed once, however many inlined calls it passes through.
//! disasm: --method *::Nested --dump import
//! has: Narrow(I8) v
//! has: Return
//! disasm: --method *::AlreadyNarrow --dump import
//! fires: inline
//! lacks: = Narrow

// `localloc` needs a frame of its own. The call is made with the argument that was folded for it.
//! disasm: --method *::GivesUp --dump import
//! fires: abandon-inline
//! has: (12 as I32)
//! lacks: Mul

// A callee that only throws stays out of line, and ends its block.
//! disasm: --method *::Validates --dump import
//! holds: inline
//! has: cold
//! has: Unreachable

.class Program {
  .method static int32 Twice(int32 x) { ldarg.0 ldarg.0 add ret }
  .method static int32 Folds() noinlining { ldc.i4 21 call int32 Program::Twice(int32) ret }

  .method static int32 Kept(int32 x) noinlining { ldarg.0 ret }
  .method static int32 Forbidden() noinlining { ldc.i4.1 call int32 Program::Kept(int32) ldc.i4.1 add ret }
  .method static int32 Long(int32 x) aggressiveinlining {
    ldarg.0 ldc.i4 1000 add ldc.i4 1001 xor ldc.i4 1002 mul ldc.i4 1003 add ldc.i4 1004 xor
    ldc.i4 1005 mul ldc.i4 1006 add ldc.i4 1007 xor ldc.i4 0 and ldc.i4 3 or ret
  }
  .method static int32 Forced(int32 x) noinlining { ldarg.0 call int32 Program::Long(int32) ret }

  .method static void Guarded() { .try { leave.s done } finally { endfinally } done: ret }
  .method static int32 CallsGuarded() noinlining { call void Program::Guarded() ldc.i4.0 ret }
  .method static int32 Factorial(int32 n) aggressiveinlining {
    ldarg.0 brtrue.s more ldc.i4.1 ret
    more: ldarg.0 ldc.i4.1 sub call int32 Program::Factorial(int32) ldarg.0 mul ret
  }

  .method static int8 Inner(int8 x) { ldarg.0 ret }
  .method static int8 Outer(int8 x) { ldarg.0 call int8 Program::Inner(int8) ret }
  .method static int32 Nested(int32 x) noinlining { ldarg.0 call int8 Program::Outer(int8) ret }
  .method static int32 AlreadyNarrow(int8 x) noinlining { ldarg.0 call int8 Program::Outer(int8) ret }

  .method static int32 Scratch(int32 size) { ldarg.0 localloc pop ldarg.0 ret }
  .method static int32 GivesUp() noinlining { ldc.i4.3 ldc.i4.4 mul call int32 Program::Scratch(int32) ret }

  .method static void Fail() { ldnull throw }
  .method static int32 Validates(int32 x) noinlining {
    ldarg.0 brtrue.s fine call void Program::Fail() fine: ldarg.0 ret
  }

  // Each inlined run starts with its local at zero.
  .method static int32 Fresh() aggressiveinlining {
    .locals init (int32 count)
    ldloc.0 ldc.i4.1 add dup stloc.0 ret
  }
  .method static int32 Repeats(int32 n) noinlining {
    .locals init (int32 sum)
    again: ldloc.0 call int32 Program::Fresh() add stloc.0
    ldarg.0 ldc.i4.1 sub dup starg.s 0 brtrue.s again
    ldloc.0 ret
  }

  .method static int32 Main() {
    .entrypoint
    call int32 Program::Folds()                                  // 42
    call int32 Program::Forbidden() add                          // 2
    ldc.i4.0 call int32 Program::Forced(int32) add               // 3
    call int32 Program::CallsGuarded() add
    ldc.i4.4 call int32 Program::Factorial(int32) add            // 24
    ldc.i4 0x1ff call int32 Program::Nested(int32) add           // -1
    ldc.i4.5 call int32 Program::AlreadyNarrow(int8) add         // 5
    call int32 Program::GivesUp() add                            // 12
    ldc.i4.6 call int32 Program::Validates(int32) add            // 6
    ldc.i4.7 call int32 Program::Repeats(int32) add              // 7
    ret
  }
}
