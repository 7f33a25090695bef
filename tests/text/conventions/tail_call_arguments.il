// A tail call overwrites the incoming area that its own arguments come from.

.class sequential sealed Pair extends [mscorlib]System.ValueType {
    .field public object name
    .field public int32 number
}

// Each call moves every argument one place to the left, and exchanges the structs.
//! disasm: --method Rotate --target linux-x64,linux-arm64,osx-arm64,linux-arm --opt min
//! lacks: ispatch
.method static int32 Rotate(int32 turns, int8 a, int8 b, int8 c, int8 d, int8 e, int8 f, int8 g,
                            int8 h, int8 i, valuetype Pair left, object x, valuetype Pair right, object y) {
    newobj instance void [mscorlib]System.Object::.ctor()  pop
    ldarg turns  brfalse done
    ldarg turns  ldc.i4.1  sub
    ldarg b  ldarg c  ldarg d  ldarg e  ldarg f  ldarg g  ldarg h  ldarg i  ldarg a
    ldarg right  ldarg y  ldarg left  ldarg x
    tail. call int32 Rotate(int32, int8, int8, int8, int8, int8, int8, int8, int8, int8,
                            valuetype Pair, object, valuetype Pair, object)
    ret
  done:
    ldarg left  ldfld object Pair::name  ldarg x  bne.un wrong
    ldarg right  ldfld object Pair::name  ldarg y  bne.un wrong
    ldarg g  ldc.i4.1  bne.un wrong
    ldarg h  ldc.i4.2  bne.un wrong
    ldarg i  ldc.i4.3  bne.un wrong
    ldarg left  ldfld int32 Pair::number  ldarg right  ldfld int32 Pair::number  sub  ret
  wrong:
    ldc.i4.1  ret
}

.method static valuetype Pair Make(int32 number) {
    .locals init (valuetype Pair pair)
    ldloca 0  newobj instance void [mscorlib]System.Object::.ctor()  stfld object Pair::name
    ldloca 0  ldarg.0  stfld int32 Pair::number
    ldloc.0  ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4 21
    ldc.i4.1  ldc.i4.2  ldc.i4.3  ldc.i4.4  ldc.i4.5  ldc.i4.6  ldc.i4.7  ldc.i4.8  ldc.i4 9
    ldc.i4 7  call valuetype Pair Make(int32)  dup  ldfld object Pair::name
    ldc.i4 107  call valuetype Pair Make(int32)  dup  ldfld object Pair::name
    call int32 Rotate(int32, int8, int8, int8, int8, int8, int8, int8, int8, int8,
                      valuetype Pair, object, valuetype Pair, object)
    ret
}
