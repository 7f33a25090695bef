// A synchronized method loses a struct that it returns in two registers.
// Right answer: 5.
// Wrong on linux-x64: 2.1.30 prints 0 at MinOpts and FullOpts.
// Reduced from seed 20081 of `tatsu fuzz --dotnet` on 2.1.30, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class sequential sealed Pair extends [mscorlib]System.ValueType {
  .field public int64 a
  .field public int64 b
}

.class Holder {
  .method public static valuetype Pair Make() synchronized {
    .locals init (valuetype Pair pair)
    ldloca pair  ldc.i8 5  stfld int64 Pair::b
    ldloc pair  ret
  }
}

.method static int32 Test() noinlining {
  call valuetype Pair Holder::Make()  ldfld int64 Pair::b  conv.i4  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 5  ceq  ldc.i4 100  mul  ret
}
