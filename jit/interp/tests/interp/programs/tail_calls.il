// `tail.` and `jmp` use no stack, even between unequal signatures with struct arguments.

.class sequential sealed Pair extends [mscorlib]System.ValueType {
  .field public int64 a
  .field public int8 b
}

.method static valuetype Pair Even(int32 n, valuetype Pair p) {
  ldarg n  brtrue more
  ldarg p  ret
  more:
  ldarga p  ldarg p  ldfld int64 Pair::a  ldarg n  conv.i8  add  stfld int64 Pair::a
  ldarg p  ldc.r8 1.5  ldarg n  ldc.i4.1  sub  ldarg p
  ldftn valuetype Pair Odd(valuetype Pair, float64, int32, valuetype Pair)
  tail. calli valuetype Pair(valuetype Pair, float64, int32, valuetype Pair)
  ret
}

.method static valuetype Pair Odd(valuetype Pair, float64, int32 n, valuetype Pair p) {
  ldarg n  ldarg p
  tail. call valuetype Pair Forward(int32, valuetype Pair)
  ret
}

.method static valuetype Pair Forward(int32, valuetype Pair) {
  jmp valuetype Pair Even(int32, valuetype Pair)
}

.method static int32 Main() {
  .entrypoint
  .locals init (valuetype Pair p)
  ldc.i4 1000000  ldloc p  call valuetype Pair Even(int32, valuetype Pair)
  ldfld int64 Pair::a  call void [mscorlib]System.Console::WriteLine(int64)
  ldc.i4 100  ret
}
