// A `tail.` call of a delegate leaves no frame of `Invoke` behind.

.class sealed Step extends [mscorlib]System.MulticastDelegate {
    .method public specialname rtspecialname instance void .ctor(object, native int) runtime managed {}
    .method public virtual instance int32 Invoke(int32) runtime managed {}
}
.field static class Step next

.method static int32 CountDown(int32 left) noinlining {
    ldarg.0 brfalse done
    ldsfld class Step next ldarg.0 ldc.i4.1 sub tail. callvirt instance int32 Step::Invoke(int32) ret
done:
    ldc.i4 100 ret
}

.method static int32 Forward(int32 x) { ldarg.0 tail. call int32 CountDown(int32) ret }

// Inlined, `Forward` has no frame of its own to leave, and its caller needs the result.
//! disasm: --method Twice
//! fires: inline
//! lacks: Forward
.method static int32 Twice() noinlining { ldc.i4.0 call int32 Forward(int32) dup add ret }

.method static int32 Main() {
    .entrypoint
    ldnull ldftn int32 CountDown(int32) newobj instance void Step::.ctor(object, native int) stsfld class Step next
    call int32 Twice() ldc.i4 200 bne.un wrong
    ldc.i4 600000 call int32 CountDown(int32) ret
wrong:
    ldc.i4.1 ret
}
