// A volatile load acquires, a volatile store releases, and `Interlocked` is a full barrier.
// No emulator can show a missing barrier, so these look at the instructions.

//! disasm: --method Read --target linux-arm64 --opt min,full
//! has: ldr w0, [x0] dmb ishld
//! disasm: --method Read --target linux-arm
//! has: ldr r0, [r0] dmb ish
//! disasm: --method Read
//! lacks: lock
.method static int32 Read(int32& cell) noinlining { ldarg.0  volatile. ldind.i4  ret }

//! disasm: --method Write --target linux-arm64
//! has: dmb ish str w1, [x0]
//! disasm: --method Write --target linux-arm
//! has: dmb ish str r1, [r0]
.method static void Write(int32& cell, int32 x) noinlining { ldarg.0  ldarg.1  volatile. stind.i4  ret }

//! disasm: --method Publish --target linux-arm64
//! has: dmb ish
//! has: WriteBarrier
.method static void Publish(object& cell, object x) { ldarg.0  ldarg.1  volatile. stind.ref  ret }

//! disasm: --method Swap --target linux-x64,linux-arm64,linux-arm
//! has: lock cmpxchg
//! has: dmb ish
//! has: ldxr
//! has: stxr
//! has: dmb ish
//! has: dmb ish
//! has: ldrex
//! has: strex
//! has: dmb ish
//! show
.method static int32 Swap(int32& cell, int32 x, int32 expected) noinlining {
    ldarg.0  ldarg.1  ldarg.2
    call int32 [mscorlib]System.Threading.Interlocked::CompareExchange(int32&, int32, int32)
    ret
}

//! disasm: --method Exchange --target linux-x64,linux-arm64,linux-arm
//! has: xchg
//! has: dmb ish
//! has: stxr
//! has: dmb ish
//! has: dmb ish
//! has: strex
//! has: dmb ish
.method static int32 Exchange(int32& cell, int32 x) noinlining {
    ldarg.0  ldarg.1  call int32 [mscorlib]System.Threading.Interlocked::Exchange(int32&, int32)  ret
}

//! disasm: --method Count --target linux-x64,linux-arm64,linux-arm
//! has: lock xadd
//! has: ldxr
//! has: dmb ish
//! has: ldrex
//! has: dmb ish
.method static int32 Count(int32& cell) {
    ldarg.0  call int32 [mscorlib]System.Threading.Interlocked::Increment(int32&)  ret
}

//! disasm: --method Mirror --target linux-arm64
//! has: dmb ishld
//! has: dmb ish str
.method static void Mirror(int32& to, int32& from) {
    ldarg.0  ldarg.1  call int32 [mscorlib]System.Threading.Volatile::Read(int32&)
    call void [mscorlib]System.Threading.Volatile::Write(int32&, int32)  ret
}

//! disasm: --method Barrier --target linux-x64,linux-arm64,linux-arm
//! has: lock or
//! has: dmb ish
//! has: dmb ish
.method static void Barrier() { call void [mscorlib]System.Threading.Interlocked::MemoryBarrier()  ret }

.method static int32 Main() {
    .entrypoint
    .locals init (int32 cell)
    ldloca 0  ldc.i4.5  call void Write(int32&, int32)
    ldloca 0  ldc.i4.6  ldc.i4.4  call int32 Swap(int32&, int32, int32)  ldc.i4.5  bne.un wrong
    ldloca 0  ldc.i4.7  ldc.i4.5  call int32 Swap(int32&, int32, int32)  ldc.i4.5  bne.un wrong
    ldloca 0  ldc.i4 100  call int32 Exchange(int32&, int32)  ldc.i4.7  bne.un wrong
    call void Barrier()
    ldloca 0  call int32 Read(int32&)  ret
  wrong:
    ldc.i4.1  ret
}
