// A rotation is compared with zero through flags that `rol` does not set.
// Right answer: 1.
// Wrong on linux-x64: 10.0.12 prints 7 at FullOpts.
// Reduced from seed 118 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.field static int32 outcome

.method static void Check(uint32 value, int32 other) noinlining {
  ldarg.1  ldc.i4.1  add  stsfld int32 outcome
  ldarg.0  ldc.i4 29  shl  ldarg.0  ldc.i4.3  shr.un  or  ldc.i4.0  bgt.un done
  ldc.i4.1  stsfld int32 outcome
done:
  ret
}

.method static int32 Test() noinlining {
  ldc.i4.0  ldc.i4.6  call void Check(uint32, int32)
  ldsfld int32 outcome  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 1  ceq  ldc.i4 100  mul  ret
}
