// On arm32 a struct is split between registers and the stack, and each piece keeps its offset.
//! run: --target linux-arm --opt min --check
//! prints: "0\n"

.assembly extern mscorlib
{
  .publickeytoken = (B7 7A 5C 56 19 34 E0 89)
  .ver 4:0:0:0
}
.assembly 'seed-1'
{
  .ver 0:0:0:0
}
.module 'seed-1.dll'

.class public auto ansi Program
    extends [mscorlib]System.Object
{
  .method public hidebysig static void Main() cil managed noinlining
  {
    .entrypoint
    .maxstack 3
    .locals init (
        [0] valuetype S4)
    IL_0000: ldc.i8 0
    IL_0009: ldloc.0
    IL_000a: ldc.i4.1
    IL_000b: call valuetype S4[] Program::M44(uint64, valuetype S4, uint16)
    IL_0010: pop
    IL_0011: ret
  }

  .method public hidebysig static valuetype S4[] M44(uint64, valuetype S4, uint16) cil managed aggressiveinlining
  {
    .maxstack 1
    .locals init (
        [0] valuetype S4)
    IL_0000: ldarg.1
    IL_0001: stloc.0
    IL_0002: ldloca.s 0
    IL_0004: ldflda valuetype S3 S4::f1
    IL_0009: ldfld int16 S3::f1
    IL_000e: call void [mscorlib]System.Console::WriteLine(int32)
    IL_0013: ldnull
    IL_0014: ret
  }
}

.class public sequential ansi sealed S3
    extends [mscorlib]System.ValueType
{
  .field public int16 f0
  .field public int16 f1
}

.class public explicit ansi sealed S4
    extends [mscorlib]System.ValueType
{
  .field [6] public valuetype S3 f1
}
