// A static constructor runs before a loop, although its thread static is first used after a store.
// Right answer: 1.
// Wrong on linux-x64: 10.0.12 prints 0 at FullOpts.
// Reduced from seed 944 of `tatsu fuzz` on 10.0.12, at commit 4d77197.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class Progress {
  .field public static int32 step
  .field public static int32 seen
}

.class Holder {
  .field public static int32 value
  .custom instance void [mscorlib]System.ThreadStaticAttribute::.ctor() = (01 00 00 00)

  .method specialname rtspecialname static void .cctor() {
    ldsfld int32 Progress::step  stsfld int32 Progress::seen  ret
  }
}

.method static void Advance() noinlining { ldc.i4.1  stsfld int32 Progress::step  ret }

.method static int32 Test() noinlining {
again:
  call void Advance()
  ldsfld int32 Holder::value  brtrue again
  ldsfld int32 Progress::seen  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 1  ceq  ldc.i4 100  mul  ret
}
