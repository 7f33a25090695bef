// Values on the stack: small integers, merges of unlike kinds, order of evaluation, raw memory.

.class explicit sealed Union extends [mscorlib]System.ValueType {
  .field [0] public float32 f
  .field [0] public int32 i
  .field [3] public int8 top
}

.method static void Print(int32 x) { ldarg x  call void [mscorlib]System.Console::WriteLine(int32)  ret }
.method static int8 Truncate(uint16 x) { ldarg x  call void Print(int32)  ldarg x  ret }

// The float32 is widened at the merge, so the sum is not rounded to float32.
.method static float64 Merge(bool narrow) {
  ldarg narrow  brfalse wide
  ldc.r4 16777216  br join
  wide: ldc.r8 0.5
  join: ldc.r4 1  add  ret
}

.method static int32 Switch(int32 x) {
  ldc.i4 100  ldarg x  switch (zero, one)
  ldc.i4.3  add  ret
  one: ldc.i4.2  add
  zero: ldc.i4.1  add  ret
}

.method static void Main() {
  .entrypoint
  .locals init (int32 x, valuetype Union u, uint8* p)
  ldc.i4 0x1FF80  call int8 Truncate(uint16)  call void Print(int32)
  ldc.i4.1  call float64 Merge(bool)  call void [mscorlib]System.Console::WriteLine(float64)
  ldc.i4.0  call int32 Switch(int32)  call void Print(int32)
  ldc.i4.1  call int32 Switch(int32)  call void Print(int32)
  ldc.i4.m1  call int32 Switch(int32)  call void Print(int32)

  // What is on the stack is a copy, whatever happens to the variable.
  ldloc x  ldc.i4.5  stloc x  ldloc x  sub  call void Print(int32)
  ldloca u  ldc.r4 -2  stfld float32 Union::f
  ldloc u  ldloca u  initobj Union  dup  stloc u  ldfld int8 Union::top  call void Print(int32)

  ldc.i4 12  localloc  stloc p
  ldloc p  ldc.i4 0x1AB  ldc.i4.3  initblk
  ldloc p  ldc.i4.3  add  ldloca u  ldc.i4.4  unaligned. 1 cpblk
  ldloc p  volatile. ldind.i8  call void [mscorlib]System.Console::WriteLine(int64)
  ldloca u  ldloc p  cpobj Union  ldloc u  ldfld int32 Union::i  call void Print(int32)
  sizeof Union  call void Print(int32)
  ret
}
