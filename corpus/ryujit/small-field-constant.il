// A constant that is stored in an `int8` field is read back without being narrowed.
// Right answer: -109.
// Wrong on linux-x64: 2.1.30, 3.1.32 and 6.0.0 print 4755 at FullOpts.
// Reduced from seed 30013 of `tatsu fuzz --dotnet` on 3.1.32, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class explicit sealed Sparse extends [mscorlib]System.ValueType {
  .size 6
  .field [5] public int8 last
}

.method static int32 Test() noinlining {
  .locals init (valuetype Sparse value)
  ldloca value  ldc.i4 0x1293  stfld int8 Sparse::last
  ldloca value  ldfld int8 Sparse::last  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 -109  ceq  ldc.i4 100  mul  ret
}
