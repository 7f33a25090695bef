// Two shifts that are joined by `xor` become a rotation, which differs where the count is 0.
// Right answer: 0.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 1 at MinOpts and FullOpts.
// Reduced from seed 113 of `tatsu fuzz --features default,xor-rotations` on 10.0.12, just before commit 5cfa661.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Mix(int32 value, int32 count) noinlining {
  ldarg value  ldarg count  ldc.i4 31  and  shl
  ldarg value  ldc.i4 32  ldarg count  sub  ldc.i4 31  and  shr.un
  xor  ret
}

.method static int32 Test() noinlining {
  ldc.i4.1  ldc.i4.0  call int32 Mix(int32, int32)  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 0  ceq  ldc.i4 100  mul  ret
}
