// A call of shared code looks up the callee's context, and on win-x64 any call needs a frame.
//! disasm: --method *::Caller* --target win-x64 --option disable=inline
//! has: sub rsp
//! has: GenericLookup

// Inlined, the callee ignores its context, so the lookup and the frame both go.
//! disasm: --method *::Caller* --target win-x64
//! fires: inline
//! lacks: GenericLookup
//! lacks: rsp

// So does a lookup whose result is dropped. A cast may throw, and stays.
//! disasm: --method *::Drops* --target win-x64
//! fires: remove-pure-call
//! lacks: rsp
//! disasm: --method *::Casts*
//! holds: remove-pure-call

.class Program {
  .method static int32 Ignores<class T>(int32 x) { ldarg.0 ldc.i4.1 add ret }
  .method static int32 Caller<class T>(int32 x) noinlining {
    ldarg.0 call int32 Program::Ignores<!!0[]>(int32) ldc.i4.2 mul ret
  }
  .method static void Drops<class T>(object o) noinlining { ldarg.0 isinst !!0[] pop ret }
  .method static void Casts<class T>(object o) noinlining { ldarg.0 castclass !!0[] pop ret }

  .method static int32 Main() {
    .entrypoint
    ldnull call void Program::Drops<string>(object)
    ldnull call void Program::Casts<string>(object)
    ldc.i4 49 call int32 Program::Caller<string>(int32) ret
  }
}
