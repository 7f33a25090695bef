// A switch compares if it is short, tests a bit on x64 if it has two targets, and otherwise
// jumps through a table.

//! disasm: --method Short --target all
//! lacks: .long
.method static int32 Short(int32 x) noinlining {
    ldarg.0 switch (a, b, a)
    ldc.i4.0 ret
a:
    ldarg.0 ldc.i4 2 mul ret
b:
    ldarg.0 ldc.i4 3 mul ret
}

//! disasm: --method TwoWay
//! has: bt
//! lacks: .long
.method static int32 TwoWay(int32 x) noinlining {
    ldarg.0 switch (a, b, b, a, b, b, a)
    ldc.i4.0 ret
a:
    ldarg.0 ldc.i4 2 mul ret
b:
    ldarg.0 ldc.i4 3 mul ret
}

//! disasm: --method Table
//! has: .long
//! disasm: --method Table --target linux-arm64
//! has: .long
//! disasm: --method Table --target linux-arm
//! has: .long
.method static int32 Table(int32 x) noinlining {
    ldarg.0 switch (a, b, c, a, b, c)
    ldc.i4.0 ret
a:
    ldarg.0 ldc.i4 2 mul ret
b:
    ldarg.0 ldc.i4 3 mul ret
c:
    ldarg.0 ldc.i4 4 mul ret
}

.method static int32 Main() {
    .entrypoint
    ldc.i4.2 call int32 Short(int32) ldc.i4.4 bne.un wrong
    ldc.i4.6 call int32 TwoWay(int32) ldc.i4.s 12 bne.un wrong
    ldc.i4.5 call int32 TwoWay(int32) ldc.i4.s 15 bne.un wrong
    ldc.i4.s 64 call int32 TwoWay(int32) brtrue wrong
    ldc.i4.5 call int32 Table(int32) ldc.i4.s 20 bne.un wrong
    ldc.i4.m1 call int32 Table(int32) brtrue wrong
    ldc.i4 100 ret
wrong:
    ldc.i4.1 ret
}
