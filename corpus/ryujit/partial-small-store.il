// A store to the high byte of an `int16` local leaves the old sign in its register.
// Right answer: 179.
// Wrong on linux-x64: 10.0.12 prints -65357 at FullOpts.
// Reduced from seed 198 of an uncommitted revision of the generator.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Test() noinlining {
  .locals init (int16 value)
  ldc.i4 -77  stloc value
  ldloca value  ldc.i4.1  add  ldc.i4.0  stind.i1
  ldloc value  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 179  ceq  ldc.i4 100  mul  ret
}
