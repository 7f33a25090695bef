// A load is hoisted out of two loops, above a store in the outer one.
// Right answer: 0.
// Wrong on linux-x64: 8.0.0 prints 1 at FullOpts.
// Reduced from seed 10370 of `tatsu fuzz --dotnet` on 8.0.0, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.field static int8 flag

.method static int32 Test() noinlining {
  .locals init (int32 result, int32 outer, int32 inner)
  call void Nothing()
again:
  ldc.i4.1  stsfld int8 flag
inside:
  ldsfld int8 flag  ldc.i4.1  xor  stloc result
  ldloc inner  ldc.i4.0  blt inside
  ldloc outer  ldc.i4.0  blt again
  ldloc result  ret
}

.method static void Nothing() noinlining { ret }

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 0  ceq  ldc.i4 100  mul  ret
}
