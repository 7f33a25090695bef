// Blocks follow the flow graph, and returns share an epilog that is worth sharing.

.method static int32 Note(int32 x) noinlining { ldarg.0  ret }

// The way out is in the middle of the loop's IL, and moves below the loop.
//! disasm: --method Search
//! has: 0x1111
//! has: 0x2222
//! disasm: --method Search --option disable=layout
//! has: 0x2222
//! has: 0x1111
.method static int32 Search(int32 x) noinlining {
  again:
    ldarg.0  call int32 Note(int32)  ldc.i4.5  and  brtrue next
    ldarg.0  ldc.i4 0x2222  xor  ret
  next:
    ldarg.0  ldc.i4 0x1111  add  starg x
    ldarg.0  brtrue again
    ldc.i4.0  ret
}

// A block that throws comes last.
//! disasm: --method Guarded
//! has: ret
//! has: Throw
.method static int32 Guarded(int32 x, object error) noinlining {
    ldarg.0  brtrue fine
    ldarg.1  throw
  fine:
    ldarg.0  ret
}

//! disasm: --method Framed
//! fires: share-return
.method static int32 Framed(int32 x) noinlining {
    ldarg.0  call int32 Note(int32)  brtrue other
    ldarg.0  ret
  other:
    ldarg.0  call int32 Note(int32)  neg  ret
}

// Without a frame, a return is shorter than a jump to one.
//! disasm: --method Leaf
//! holds: share-return
.method static int32 Leaf(int32 x, int32& y) noinlining {
    ldarg.0  brtrue other
    ldarg.1  ldind.i4  ret
  other:
    ldarg.1  ldarg.0  stind.i4  ldarg.0  ret
}

.method static int32 Main() {
    .entrypoint
    .locals init (int32 cell)
    ldc.i4.2  call int32 Search(int32)  ldc.i4 0x2220  bne.un wrong
    ldc.i4 -100  call int32 Framed(int32)  ldloca 0  call int32 Leaf(int32, int32&)
    ldnull  call int32 Guarded(int32, object)  ret
  wrong:
    ldc.i4.1  ret
}
