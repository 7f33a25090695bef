// An accessor is no larger than its call, so it is inlined even on the way to a `throw`.
//! disasm: --method *::ThrowsAccessed
//! fires: inline

// There, a wrapper of another call is not; elsewhere it is.
//! disasm: --method *::ThrowsWrapped
//! holds: inline
//! disasm: --method *::Wraps
//! fires: inline

// A callee that would grow its caller is worth it only in a loop.
//! disasm: --method *::MixesOnce
//! holds: inline
//! disasm: --method *::MixesOften
//! fires: inline
//! lacks: call

// A static constructor and a catch gain nothing.
//! disasm: --method *::.cctor
//! holds: inline
//! disasm: --method *::Catches
//! holds: inline

// A small method takes in itself once, unless the call can become a loop.
//! disasm: --method *::Fibonacci --dump import
//! fires: inline
//! disasm: --method *::Gcd
//! fires: loop-recursion
//! holds: inline

// A callee whose `ret` leaves a value behind is invalid, and inlining must not hide that.
//! disasm: --method *::CallsUntidy
//! fires: abandon-inline
//! has: Program::Untidy

// A `typeof` asks the runtime for its object in one step.
//! disasm: --method *::NamesType
//! has: TypeObject
//! lacks: GetTypeFromHandle

.class beforefieldinit Program {
  .field object cause
  .field static object kept

  .method object Cause() { ldarg.0 ldfld object Program::cause ret }
  .method void ThrowsAccessed() { ldarg.0 call instance object Program::Cause() throw }

  .method static object Make(int32 code) noinlining { ldnull ret }
  .method static object Wrapper() { ldc.i4.1 call object Program::Make(int32) ret }
  .method static void ThrowsWrapped() { call object Program::Wrapper() throw }
  .method static object Wraps() { call object Program::Wrapper() ret }
  .method static specialname rtspecialname void .cctor() {
    call object Program::Wrapper() stsfld object Program::kept ret
  }
  .method static void Catches(int32[] data) {
    .try { ldarg.0 ldlen pop leave.s done }
    catch [mscorlib]System.Exception { pop call object Program::Wrapper() pop leave.s done }
    done: ret
  }

  .method static int32 Mix(int32 x) {
    ldarg.0 dup dup mul xor dup dup mul add dup dup mul xor dup dup mul add dup dup mul xor
    dup dup mul add dup dup mul xor dup dup mul add dup dup mul xor dup dup mul add ret
  }
  .method static int32 MixesOnce(int32 x) { ldarg.0 call int32 Program::Mix(int32) ret }
  .method static int32 MixesOften(int32 x) {
    again: ldarg.0 call int32 Program::Mix(int32) dup starg.s 0 ldc.i4.0 blt.s again
    ldarg.0 ret
  }

  .method static int32 Fibonacci(int32 n) {
    ldarg.0 ldc.i4.2 bge.s more ldarg.0 ret
    more: ldarg.0 ldc.i4.1 sub call int32 Program::Fibonacci(int32)
    ldarg.0 ldc.i4.2 sub call int32 Program::Fibonacci(int32) add ret
  }
  .method static int32 Gcd(int32 a, int32 b) {
    ldarg.1 brtrue.s more ldarg.0 ret
    more: ldarg.1 ldarg.0 ldarg.1 rem ldarg.1 ldarg.1 xor add ldarg.0 ldarg.0 xor add
    ldarg.0 ldarg.0 sub add ldarg.1 ldarg.1 sub add call int32 Program::Gcd(int32, int32) ret
  }

  .method static int32 Untidy() { ldc.i4.1 ldc.i4.2 ret }
  .method static int32 CallsUntidy() { call int32 Program::Untidy() ret }

  .method static object NamesType() {
    ldtoken Program
    call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    ret
  }
}
