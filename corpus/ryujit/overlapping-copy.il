// A copy between struct fields that overlap overwrites its source before reading it.
// Right answer: 3.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 1 at MinOpts and FullOpts.
// Reduced from seed 196 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class sequential sealed Triple extends [mscorlib]System.ValueType {
  .field public int32 a
  .field public int32 b
  .field public int32 c
}

.class explicit sealed Union extends [mscorlib]System.ValueType {
  .field [0] public valuetype Triple low
  .field [8] public valuetype Triple high
}

.method static void Copy(valuetype Union& union) noinlining {
  ldarg.0  ldarg.0  ldfld valuetype Triple Union::low  stfld valuetype Triple Union::high
  ret
}

.method static int32 Test() noinlining {
  .locals init (valuetype Union union)
  ldloca union  ldflda valuetype Triple Union::low  ldc.i4.1  stfld int32 Triple::a
  ldloca union  ldflda valuetype Triple Union::low  ldc.i4.3  stfld int32 Triple::c
  ldloca union  call void Copy(valuetype Union&)
  ldloca union  ldflda valuetype Triple Union::high  ldfld int32 Triple::c  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 3  ceq  ldc.i4 100  mul  ret
}
