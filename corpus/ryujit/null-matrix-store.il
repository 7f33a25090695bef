// A store to a null multi-dimensional array throws before its value is evaluated.
// Right answer: 1.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 0 at FullOpts.
// Reduced from seed 10506 of `tatsu fuzz --dotnet` on 8.0.0, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.field static int32 evaluations

.method static float64 Value() noinlining { ldc.i4.1  stsfld int32 evaluations  ldc.r8 0  ret }

.method static void Store() noinlining {
  ldnull  ldc.i4.0  ldc.i4.0  call float64 Value()  conv.r4
  call instance void float32[0...,0...]::Set(int32, int32, float32)  ret
}

.method static int32 Test() noinlining {
  .try {
    call void Store()  leave done
  } catch [mscorlib]System.NullReferenceException {
    pop  leave done
  }
done:
  ldsfld int32 evaluations  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 1  ceq  ldc.i4 100  mul  ret
}
