// A value with one use moves down to it.

.method static int32 Callee(int32 a, int8 b) noinlining {
    ldarg.0 ldarg.1 add ret
}

//! disasm: --method Argument --dump forward-sub
//! fires: forward-value
//! has: Call
//! has: Not
//! has: Call
.method static int32 Argument(int32 x) noinlining {
    ldarg.0 not
    ldarg.0 ldc.i4.1 call int32 Callee(int32, int8)
    call int32 Callee(int32, int8) ldc.i4.1 add ret
}

//! disasm: --method OnePath --dump forward-sub
//! fires: forward-value
//! has: Branch
//! has: Neg
.method static void OnePath(int32 x, int32& p) noinlining {
    .locals init (int32)
    ldarg.0 neg stloc.0
    ldarg.0 brfalse done
    ldarg.1 ldloc.0 stind.i4
done:
    ret
}

//! disasm: --method AcrossCall
//! holds: forward-value
.method static int32 AcrossCall(int32& p) noinlining {
    ldarg.0 ldind.i4
    ldc.i4.1 ldc.i4.1 call int32 Callee(int32, int8) add ret
}
