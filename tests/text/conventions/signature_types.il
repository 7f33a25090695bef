// An argument travels as the type in the signature, whatever produced its value.

.method static int32 Wide(int64, int64, int64, int64, int64, int64, int64, int64,
                          int32 first, int32 second) noinlining {
    ldarg first  ldarg second  sub  ret
}

// A byte that is passed as `int32` is extended, and stored at that width.
//! disasm: --method PassNarrow --target osx-arm64
//! has: ldrsb
//! lacks: strb
//! show
//! disasm: --method PassNarrow --target win-x64
//! has: movsx
//! has: mov [rsp+0x40], e
.method static int32 PassNarrow(int64 filler, int8& signed, uint8& unsigned) noinlining {
    ldarg.0  dup  dup  dup  dup  dup  dup  dup
    ldarg.1  ldind.i1  ldarg.2  ldind.u1
    call int32 Wide(int64, int64, int64, int64, int64, int64, int64, int64, int32, int32)
    neg  ret
}

// The upper bits of a small argument are undefined, so the callee extends it.
//! disasm: --method Extend --target all
//! has: movsx
//! has: movzx
//! has: sxtb
//! has: uxth
.method static int32 Extend(int8 a, uint16 b) noinlining {
    ldarg.0  ldarg.1  xor  ret
}

// The callee extends a small result too, and the caller relies on that.
//! disasm: --method Truncate
//! has: movsx eax
.method static int8 Truncate(int32 x) noinlining { ldarg.0  ret }

.method static int32 Main() {
    .entrypoint
    .locals init (int8 signed, uint8 unsigned)
    ldc.i4 0x1280  ldc.i4 0x34FFFF  call int32 Extend(int8, uint16)  ldc.i4 0xFFFF007F  bne.un wrong
    ldc.i4 0x12FE  call int8 Truncate(int32)  ldc.i4 -2  bne.un wrong
    ldc.i4 -100  stloc.0  ldc.i4 200  stloc.1
    ldc.i8 -1  ldloca 0  ldloca 1  call int32 PassNarrow(int64, int8&, uint8&)
    ldc.i4 200  sub  ret
  wrong:
    ldc.i4.1  ret
}
