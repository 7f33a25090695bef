// Right after a call, adding zero turns a reference into a byref and needs no instruction. The
// return address must still report the reference, and what follows it the byref.

.method static int32 Zero() noinlining { ldc.i4.0 ret }

//! disasm: --method First --target linux-arm
//! has: blx r12
//! has: nop
.method static int64 First(int64[] items) noinlining {
    .locals init (int64 first)
    ldarg.0 ldc.i4.0 ldelema int64 call int32 Zero() conv.i add ldind.i8 stloc.0
    // A handler makes the method interruptible.
    .try { call int32 Zero() pop leave done } catch [mscorlib]System.Object { pop leave done }
done:
    ldloc.0 ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4.1 newarr int64 dup ldc.i4.0 ldc.i8 100 stelem.i8 call int64 First(int64[]) conv.i4 ret
}
