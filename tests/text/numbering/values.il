// The order of operands makes no difference to a sum, and does to a difference.
//! disasm: --method *::Commutes
//! fires: reuse-value
//! has: xor eax, eax
//! disasm: --method *::Differs
//! holds: reuse-value

// Both arms compute the same product, so the phi has its number, and so has the later product.
//! disasm: --method *::EqualInputs
//! fires: reuse-value
//! has: xor eax, eax
//! lacks: imul

// Two phis with the same arguments are one, unless the arguments come along other edges.
//! disasm: --method *::TwinPhis
//! fires: merge-phi
//! has: xor eax, eax
//! disasm: --method *::CrossedPhis
//! holds: merge-phi

// A handle plus zero is the handle, in either order.
//! disasm: --method *::HandlePlusZero --dump dead-code
//! lacks: Add
//! disasm: --method *::ZeroPlusHandle --dump dead-code
//! lacks: Add

.class Program {
  .field static int32 cell
  .method static int32 Commutes(int32 a, int32 b) noinlining { ldarg.0 ldarg.1 add ldarg.1 ldarg.0 add xor ret }
  .method static int32 Differs(int32 a, int32 b) noinlining { ldarg.0 ldarg.1 sub ldarg.1 ldarg.0 sub sub ret }
  .method static int32 EqualInputs(bool c, int32 a, int32 b) noinlining {
    ldarg.0 brtrue.s other ldarg.1 ldarg.2 mul br.s join
    other: ldarg.2 ldarg.1 mul
    join: ldarg.1 ldarg.2 mul sub ret
  }
  .method static int32 TwinPhis(bool c, int32 a, int32 b) noinlining {
    ldarg.0 brtrue.s other ldarg.1 ldarg.1 br.s join
    other: ldarg.2 ldarg.2
    join: sub ret
  }
  .method static int32 CrossedPhis(bool c, int32 a, int32 b) noinlining {
    ldarg.0 brtrue.s other ldarg.1 ldarg.2 br.s join
    other: ldarg.2 ldarg.1
    join: sub ret
  }
  .method static native int HandlePlusZero() noinlining { ldsflda int32 Program::cell conv.i ldc.i4.0 conv.i add ret }
  .method static native int ZeroPlusHandle() noinlining { ldc.i4.0 conv.i ldsflda int32 Program::cell conv.i add ret }

  .method static int32 Main() {
    .entrypoint
    ldc.i4.3 ldc.i4.4 call int32 Program::Commutes(int32, int32)
    ldc.i4 40 ldc.i4.0 call int32 Program::Differs(int32, int32) add
    ldc.i4.1 ldc.i4.3 ldc.i4.4 call int32 Program::EqualInputs(bool, int32, int32) add
    ldc.i4.1 ldc.i4.3 ldc.i4.4 call int32 Program::TwinPhis(bool, int32, int32) add
    ldc.i4.1 ldc.i4.5 ldc.i4 25 call int32 Program::CrossedPhis(bool, int32, int32) add
    call native int Program::HandlePlusZero() call native int Program::ZeroPlusHandle() sub conv.i4 add
    ret
  }
}
