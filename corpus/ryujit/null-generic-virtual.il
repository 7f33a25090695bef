// A generic virtual call on null throws before its arguments are evaluated.
// Right answer: 1.
// Wrong on linux-x64: 2.1.30, 3.1.32, 6.0.0, 8.0.0 and 10.0.12 print 0 at MinOpts and FullOpts.
// Reduced from seed 121 of the generator at commit 2de38a3.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class interface abstract IService {
  .method public newslot abstract virtual instance void Run<T>(int32) {}
}

.field static int32 evaluations

.method static int32 Argument() noinlining {
  ldsfld int32 evaluations  ldc.i4.1  add  dup  stsfld int32 evaluations  ret
}

.method static int32 Test() noinlining {
  .locals init (class IService service)
  .try {
    ldloc service  call int32 Argument()  callvirt instance void IService::Run<int32>(int32)
    leave done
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
