// `initblk` of a constant over a small signed local leaves the local zero-extended.
// Right answer: -19533.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 46003 at MinOpts and FullOpts.
// Reduced from seed 79 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Test() noinlining {
  .locals init (int16 value)
  ldloca value  ldc.i4 0xB3  ldc.i4.2  initblk
  ldloc value  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 -19533  ceq  ldc.i4 100  mul  ret
}
