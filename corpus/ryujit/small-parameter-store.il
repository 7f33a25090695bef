// A store to an `int8` parameter leaves the parameter without its sign.
// Right answer: -3626.
// Wrong on linux-x64: 2.1.30, 3.1.32 and 6.0.0 print 5846 at FullOpts.
// Reduced from seed 20007 of `tatsu fuzz --dotnet` on 2.1.30, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Scale(int8 small) noinlining {
  ldc.i4 158  starg small
  ldarg small  ldc.i4 37  mul  ldc.i4.0  add  ret
}

.method static int32 Test() noinlining { ldc.i4.0  call int32 Scale(int8)  ret }

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 -3626  ceq  ldc.i4 100  mul  ret
}
