// Apple arm64 packs small stack arguments, so a store to one must not be widened.
//! run: --target osx-arm64 --opt min --check
//! prints: ""

.assembly extern mscorlib
{
  .publickeytoken = (B7 7A 5C 56 19 34 E0 89)
  .ver 4:0:0:0
}
.assembly 'seed-9'
{
  .ver 0:0:0:0
}
.module 'seed-9.dll'

.class public auto ansi Program
    extends [mscorlib]System.Object
{
  .method public hidebysig static void Main() cil managed noinlining
  {
    .entrypoint
    .maxstack 14
    .zeroinit
    IL_0000: ldnull
    IL_0001: ldc.i4.0
    IL_0002: ldc.i4.0
    IL_0003: ldc.i4.0
    IL_0004: ldc.i4.0
    IL_0005: ldc.i4.0
    IL_0006: ldc.i4.0
    IL_0007: ldc.i4.0
    IL_0008: ldc.i4.0
    IL_0009: ldc.i4.0
    IL_000a: ldc.i4.0
    IL_000b: ldc.i4.0
    IL_000c: ldc.i4.0
    IL_000d: ldc.i4.0
    IL_000e: call instance int64 C3::M55(int32, int32, int16, int32, int32, int32, int32, uint32, uint32, int8, uint16, char, uint8)
    IL_0013: pop
    IL_0014: ret
  }
}

.class public auto ansi C3
    extends [mscorlib]System.Object
{
  .method public hidebysig instance int64 M55(int32, int32, int16, int32, int32, int32, int32, uint32, uint32, int8, uint16, char, uint8) cil managed
  {
    .maxstack 1
    .zeroinit
    IL_0000: ldc.i8 0
    IL_0009: ret
  }
}
