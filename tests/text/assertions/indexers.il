// The test in a string's indexer is a bounds check like an array's.

//! disasm: --method Sum
//! fires: remove-bounds-check
//! lacks: Throw
.method static int32 Sum(string text) noinlining {
    .locals init (int32 index, int32 sum)
    br test
body:
    ldloc.1 ldarg.0 ldloc.0 callvirt instance char [mscorlib]System.String::get_Chars(int32) add stloc.1
    ldloc.0 ldc.i4.1 add stloc.0
test:
    ldloc.0 ldarg.0 callvirt instance int32 [mscorlib]System.String::get_Length() blt body
    ldloc.1 ret
}

//! disasm: --method Third
//! holds: remove-bounds-check
//! has: call ThrowIndexOutOfRange
.method static int32 Third(string text) noinlining {
    ldarg.0 ldc.i4.2 callvirt instance char [mscorlib]System.String::get_Chars(int32) ret
}

.method static int32 Main() {
    .entrypoint
    ldstr "ab" call int32 Sum(string) ldc.i4 195 bne.un wrong
    .try { ldstr "ab" call int32 Third(string) pop leave wrong }
    catch [mscorlib]System.IndexOutOfRangeException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
