// The instructions and declarations that the other samples lack, as raw material for mutation.
.class explicit sealed Union extends [mscorlib]System.ValueType {
    .pack 2 .size 12
    .field [0] float64 wide
    .field [2] int16 narrow
}
.class sequential sealed Holder extends [mscorlib]System.ValueType {
    .field object held
    .field valuetype Union inner
}
.class sealed Colour extends [mscorlib]System.Enum { .field uint8 value__ }
.data Table = bytearray (01 02 03 04 05 06 07 08)

.class Rare {
    .field static int64 table at Table
    .field static valuetype Holder kept

    .method static pinvokeimpl("libc") int8 Native(int16, float32) {}

    .method static int32 Blocks(uint8[] bytes, int32 size) {
        .locals init (uint8& pinned first, native int buffer, valuetype Union union)
        ldarg.0 ldc.i4.0 ldelema uint8 stloc.0
        ldarg.1 localloc stloc.1
        ldloc.1 ldloc.0 conv.u ldarg.1 unaligned. 1 cpblk
        ldloc.1 ldc.i4.7 ldc.i4.4 volatile. initblk
        ldloca.s 2 ldloc.1 cpobj Union
        ldloca.s 2 ldfld int16 Union::narrow
        sizeof Holder add.ovf.un
        ldsflda int64 Rare::table volatile. ldind.i8 conv.ovf.i4.un mul.ovf
        ret
    }

    .method static float64 Numbers(int64 a, float32 b, native int c) {
        ldarg.0 ldarg.2 conv.i8 div.un ldc.i4.3 shr.un conv.r.un
        ldarg.1 ckfinite neg rem
        ldarg.2 conv.i4 switch (Low, High)
        ldarg.1 conv.ovf.u8 not conv.r8 sub
    Low:
        ldc.i4.1 ldarg.1 call int8 Rare::Native(int16, float32) conv.r8 add
    High:
        ret
    }

    .method static object Typed(valuetype Holder holder) synchronized {
        .locals init (typedref reference)
        ldarga.s 0 mkrefany Holder stloc.0
        ldloc.0 refanytype pop
        ldloc.0 refanyval Holder ldobj Holder dup stsfld valuetype Holder Rare::kept
        ldfld object Holder::held unbox Colour ldind.u1 box Colour
        ret
    }

    .method static object Arrays(object[] items, int32 index) {
        ldarg.0 ldarg.1 ldc.i4.1 ldc.i4.5 newobj instance void string[0...]::.ctor(int32, int32) stelem.ref
        ldarg.0 ldarg.0 ldlen readonly. ldelema object ldind.ref
        dup brtrue.s Found
        pop ldc.i4.2 ldc.i4.3 newobj instance void valuetype Holder[][]::.ctor(int32, int32)
    Found:
        ret
    }

    .method static object Jump(object[], int32) { jmp object Rare::Arrays(object[], int32) }

    .method static valuetype Holder Indirect(valuetype Holder) {
        ldarg.0 ldftn valuetype Holder Rare::Indirect(valuetype Holder)
        tail. calli valuetype Holder(valuetype Holder)
        ret
    }
}
