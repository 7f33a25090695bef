// A struct local of an inlined method is not zeroed, in spite of `.locals init`.
// Right answer: 0.
// Wrong on linux-x64: 6.0.0, 8.0.0 and 10.0.12 print what was on the stack at FullOpts.
// Reduced from seed 60217 of `tatsu fuzz --dotnet` on 6.0.0, at commit be619e1.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly test {}

.class sequential sealed Mixed extends [mscorlib]System.ValueType {
  .field public uint64 wide
  .field public uint32 narrow
  .field public object reference
}

.class Box`1<T> {}

.field static int32 seen

.method static class Box`1<string> Read() aggressiveinlining {
  .locals init (valuetype Mixed fresh)
  ldloca fresh  ldfld uint32 Mixed::narrow  call void Record(int32)
  ldnull  ret
}

.method static void Record(int32) noinlining { ldarg.0  stsfld int32 seen  ret }
.method static void Ignore<T>(!!T) { ret }

.method static void Victim() noinlining {
  call class Box`1<string> Read()  call void Ignore<class Box`1<string>>(!!0)  ret
}

.method static void DirtyStack() noinlining {
  ldc.i4 256  conv.u  localloc  ldc.i4.m1  ldc.i4 256  initblk  ret
}

.method static int32 Test() noinlining {
  call void Victim()  call void DirtyStack()  call void Victim()
  ldsfld int32 seen  ret
}

.method static int32 Main() {
  .entrypoint
  call int32 Test()
  dup  call void [mscorlib]System.Console::WriteLine(int32)
  ldc.i4 0  ceq  ldc.i4 100  mul  ret
}
