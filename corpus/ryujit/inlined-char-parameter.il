// An inlined method does not narrow an `int8` argument to its `char` parameter.
// Right answer: 65459.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print -77 at FullOpts.
// Reduced from seed 33 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Widen(char letter) aggressiveinlining { ldarg.0  ret }
.method static int32 Pass(int8 small) noinlining { ldarg.0  call int32 Widen(char)  ret }

.method static int32 Test() noinlining {
  ldc.i4 -77  call int32 Pass(int8)  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 65459  ceq  ldc.i4 100  mul  ret
}
