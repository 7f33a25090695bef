// A tail call overwrites a struct parameter before it reads it through a byref.
// Right answer: 7.
// Wrong on linux-x64: 6.0.0, 8.0.0 and 10.0.12 print 0 at MinOpts, and 6.0.0 at FullOpts too.
// Reduced from seed 1558 of `tatsu fuzz` on 10.0.12, just before commit 5cfa661.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class sequential sealed Triple extends [mscorlib]System.ValueType {
  .field public int64 a
  .field public int64 b
  .field public int64 c
}

.method static int32 Second(valuetype Triple, valuetype Triple second) noinlining {
  ldarga second  ldfld int64 Triple::a  conv.i4  ret
}

.method static int32 Forward(valuetype Triple first, valuetype Triple) noinlining {
  .locals init (valuetype Triple& alias, valuetype Triple zero)
  ldarga first  stloc alias
  ldloc zero  ldloc alias  ldobj Triple
  tail. call int32 Second(valuetype Triple, valuetype Triple)  ret
}

.method static int32 Test() noinlining {
  .locals init (valuetype Triple value)
  ldloca value  ldc.i8 7  stfld int64 Triple::a
  ldloc value  ldloc value  call int32 Forward(valuetype Triple, valuetype Triple)  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 7  ceq  ldc.i4 100  mul  ret
}
