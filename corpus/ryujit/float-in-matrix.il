// A `float32` is stored unconverted in a multi-dimensional array of `float64`.
// Right answer: 3.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 0 at FullOpts.
// Reduced from seed 30081 of `tatsu fuzz --dotnet` on 3.1.32, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static void Store(float64[0...,0...] matrix, float32 value) noinlining {
  ldarg matrix  ldc.i4.0  ldc.i4.0  ldarg value
  call instance void float64[0...,0...]::Set(int32, int32, float64)  ret
}

.method static int32 Test() noinlining {
  ldc.i4.1  ldc.i4.1  newobj instance void float64[0...,0...]::.ctor(int32, int32)
  dup  ldc.r4 3  call void Store(float64[0...,0...], float32)
  ldc.i4.0  ldc.i4.0  call instance float64 float64[0...,0...]::Get(int32, int32)  conv.i4  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 3  ceq  ldc.i4 100  mul  ret
}
