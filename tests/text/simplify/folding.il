//! disasm: --method *::Cancels
//! fires: promote-slot fold-instruction fold-branch remove-dead-code
//! has: mov eax, 7
//! lacks: imul

// NaN - NaN is NaN, and NaN is not equal to itself.
//! disasm: --method *::Floats
//! holds: fold-instruction fold-branch remove-dead-code

// The address goes to a callee, and a handler reads the other local.
//! disasm: --method *::Escapes
//! holds: promote-slot
//! disasm: --method *::SeenByHandler
//! holds: promote-slot

// A division that may throw stays although nothing uses it.
//! disasm: --method *::MayThrow
//! has: ThrowDivideByZero

.class Program {
  .field static int32 seen
  .method static int32 Cancels(int32 x) noinlining {
    .locals init (int32 copy)
    ldarg.0 stloc.0 ldarg.0 ldarg.0 mul pop
    ldarg.0 ldloc.0 sub brtrue.s never ldc.i4.7 ret
    never: ldc.i4.0 ret
  }
  .method static int32 Floats(float64 x) noinlining {
    ldarg.0 dup sub dup beq.s equal ldc.i4 40 ret
    equal: ldc.i4.0 ret
  }
  .method static void Set(int32& place) noinlining { ldarg.0 ldc.i4 20 stind.i4 ret }
  .method static int32 Escapes() noinlining {
    .locals init (int32 x)
    ldloca.s 0 call void Program::Set(int32&) ldloc.0 ret
  }
  .method static void MayThrow(int32 x) noinlining { ldc.i4.1 ldarg.0 div.un pop ret }
  .method static void SeenByHandler() noinlining {
    .locals init (int32 progress)
    .try { ldc.i4 33 stloc.0 ldc.i4.0 call void Program::MayThrow(int32) ldc.i4.0 stloc.0 leave.s done }
    catch System.DivideByZeroException { pop ldloc.0 stsfld int32 Program::seen leave.s done }
    done: ret
  }
  .method static int32 Main() {
    .entrypoint
    call void Program::SeenByHandler() ldsfld int32 Program::seen
    ldc.i4.3 call int32 Program::Cancels(int32) add
    ldc.r8 0.0 ldc.r8 0.0 div call int32 Program::Floats(float64) add
    call int32 Program::Escapes() add
    ret
  }
}
