// The bounds of a rectangular array never change, so a store does not make them be read again.

//! disasm: --method Fill
//! fires: hoist
//! has: ThrowIndexOutOfRange
//! lacks: GetLength
.method static void Fill(int32[,] grid, int32 row) noinlining {
    .locals init (int32 column)
    br test
body:
    ldarg.0 ldarg.1 ldloc.0 ldloc.0 call instance void int32[,]::Set(int32, int32, int32)
    ldloc.0 ldc.i4.1 add stloc.0
test:
    ldloc.0 ldarg.0 ldc.i4.1 callvirt instance int32 [mscorlib]System.Array::GetLength(int32) blt body
    ret
}

.method static int32 Length(class [mscorlib]System.Array items, int32 dimension) noinlining {
    .locals init (int32 length)
    .try {
        ldarg.0 ldarg.1 callvirt instance int32 [mscorlib]System.Array::GetLength(int32) stloc.0 leave done
    } catch [mscorlib]System.IndexOutOfRangeException { pop ldc.i4.m1 stloc.0 leave done }
done:
    ldloc.0 ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (int32[,] grid)
    // Rows 5 and 6, and columns 0 to 2.
    ldc.i4.5 ldc.i4.2 ldc.i4.0 ldc.i4.3 newobj instance void int32[,]::.ctor(int32, int32, int32, int32) stloc.0
    ldloc.0 ldc.i4.6 call void Fill(int32[,], int32)
    ldloc.0 ldc.i4.6 ldc.i4.2 call instance int32 int32[,]::Get(int32, int32) ldc.i4.2 bne.un wrong
    ldloc.0 ldc.i4.5 ldc.i4.2 call instance int32& int32[,]::Address(int32, int32) ldind.i4 brtrue wrong
    ldloc.0 ldc.i4.0 call int32 Length(class [mscorlib]System.Array, int32) ldc.i4.2 bne.un wrong
    ldloc.0 ldc.i4.2 call int32 Length(class [mscorlib]System.Array, int32) ldc.i4.m1 bne.un wrong
    ldc.i4.7 newarr int8 ldc.i4.0 call int32 Length(class [mscorlib]System.Array, int32) ldc.i4.7 bne.un wrong
    ldc.i4.7 newarr int8 ldc.i4.1 call int32 Length(class [mscorlib]System.Array, int32) ldc.i4.m1 bne.un wrong
    .try { ldloc.0 ldc.i4.4 call void Fill(int32[,], int32) leave wrong }
    catch [mscorlib]System.IndexOutOfRangeException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
