// Only one type pointer can pass a test for a sealed class or a value type.

.class sealed Leaf extends [mscorlib]System.Object {
    .method public specialname rtspecialname instance void .ctor() { ret }
}
.class sealed Small extends [mscorlib]System.Enum { .field public specialname rtspecialname int32 value__ }

//! disasm: --method IsLeaf
//! fires: compare-type
//! lacks: IsInstance
.method static bool IsLeaf(object item) noinlining { ldarg.0 isinst Leaf ldnull cgt.un ret }

//! disasm: --method Number
//! fires: compare-type
.method static int32 Number(object item) noinlining { ldarg.0 unbox.any int32 ret }

// Arrays and generic delegates are sealed, and yet convert to one another.
//! disasm: --method IsArray
//! holds: compare-type
.method static bool IsArray(object item) noinlining { ldarg.0 isinst uint32[] ldnull cgt.un ret }

.class sealed Maker`1<+T> extends [mscorlib]System.MulticastDelegate {}
//! disasm: --method IsMaker
//! holds: compare-type
.method static bool IsMaker(object item) noinlining { ldarg.0 isinst class Maker`1<object> ldnull cgt.un ret }

.method static int32 Main() {
    .entrypoint
    newobj instance void Leaf::.ctor() call bool IsLeaf(object) brfalse wrong
    ldstr "no" call bool IsLeaf(object) brtrue wrong
    ldnull call bool IsLeaf(object) brtrue wrong
    ldc.i4.1 newarr int32 call bool IsArray(object) brfalse wrong
    ldc.i4.7 box int32 call int32 Number(object) ldc.i4.7 bne.un wrong
    ldc.i4.8 box Small call int32 Number(object) ldc.i4.8 bne.un wrong
    .try { ldnull call int32 Number(object) pop leave wrong }
    catch [mscorlib]System.NullReferenceException { pop leave right }
right:
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
