// `box` and `unbox.any` of a small type cancel without narrowing the operand.
// Right answer: 22136.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 305419896 at MinOpts and FullOpts.
// Reduced from seed 102 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.method static int32 Input() noinlining { ldc.i4 0x12345678  ret }

.method static int32 Test() noinlining {
  call int32 Input()  box [mscorlib]System.Int16  unbox.any [mscorlib]System.Int16  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 22136  ceq  ldc.i4 100  mul  ret
}
