// Compiled from shared_generics.cs and printed by `tatsu il`.
.assembly extern System.Runtime
{
  .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A)
  .ver 10:0:0:0
}
.assembly extern System.Console
{
  .publickeytoken = (B0 3F 5F 7F 11 D5 0A 3A)
  .ver 10:0:0:0
}
.assembly SharedGenerics
{
  .custom instance void [System.Runtime]System.Runtime.CompilerServices.ExtensionAttribute::.ctor() = (01 00 00 00)
  .custom instance void [System.Runtime]System.Runtime.CompilerServices.CompilationRelaxationsAttribute::.ctor(int32) = (01 00 08 00 00 00 00 00)
  .custom instance void [System.Runtime]System.Runtime.CompilerServices.RuntimeCompatibilityAttribute::.ctor() = (
      01 00 01 00 54 02 16 57 72 61 70 4E 6F 6E 45 78
      63 65 70 74 69 6F 6E 54 68 72 6F 77 73 01)
  .custom instance void [System.Runtime]System.Diagnostics.DebuggableAttribute::.ctor(valuetype [System.Runtime]System.Diagnostics.DebuggableAttribute/DebuggingModes) = (01 00 02 00 00 00 00 00)
  .ver 0:0:0:0
  .permissionset reqmin = (
      2E 01 80 8B 53 79 73 74 65 6D 2E 53 65 63 75 72
      69 74 79 2E 50 65 72 6D 69 73 73 69 6F 6E 73 2E
      53 65 63 75 72 69 74 79 50 65 72 6D 69 73 73 69
      6F 6E 41 74 74 72 69 62 75 74 65 2C 20 53 79 73
      74 65 6D 2E 52 75 6E 74 69 6D 65 2C 20 56 65 72
      73 69 6F 6E 3D 31 30 2E 30 2E 30 2E 30 2C 20 43
      75 6C 74 75 72 65 3D 6E 65 75 74 72 61 6C 2C 20
      50 75 62 6C 69 63 4B 65 79 54 6F 6B 65 6E 3D 62
      30 33 66 35 66 37 66 31 31 64 35 30 61 33 61 15
      01 54 02 10 53 6B 69 70 56 65 72 69 66 69 63 61
      74 69 6F 6E 01)
}
.module SharedGenerics.dll
.custom instance void [System.Runtime]System.Security.UnverifiableCodeAttribute::.ctor() = (01 00 00 00)
.custom instance void [System.Runtime]System.Runtime.CompilerServices.RefSafetyRulesAttribute::.ctor(int32) = (01 00 0B 00 00 00 00 00)

.class private sequential ansi sealed beforefieldinit Pair`2<A, B>
    extends [System.Runtime]System.ValueType
    implements class IName`1<!0[]>, class IName`1<string>, class IDefault`1<!1>
{
  .field public !0 First
  .field public !1 Second

  .method public hidebysig instance string Describe() cil managed
  {
    .maxstack 8
    IL_0000: ldtoken valuetype Pair`2<!1, !0>
    IL_0005: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000a: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_000f: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 3
    .locals init (
        [0] !0,
        [1] !1)
    IL_0000: ldarg.0
    IL_0001: call instance string valuetype Pair`2<!0, !1>::Describe()
    IL_0006: ldarg.0
    IL_0007: ldfld !0 valuetype Pair`2<!0, !1>::First
    IL_000c: stloc.0
    IL_000d: ldloc.0
    IL_000e: box !0
    IL_0013: brtrue.s IL_0018
    IL_0015: ldnull
    IL_0016: br.s IL_0025
    IL_0018: ldloca.s 0
    IL_001a: constrained. !0
    IL_0020: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0025: ldarg.0
    IL_0026: ldfld !1 valuetype Pair`2<!0, !1>::Second
    IL_002b: stloc.1
    IL_002c: ldloc.1
    IL_002d: box !1
    IL_0032: brtrue.s IL_0037
    IL_0034: ldnull
    IL_0035: br.s IL_0044
    IL_0037: ldloca.s 1
    IL_0039: constrained. !1
    IL_003f: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0044: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_0049: ret
  }

  .method private hidebysig newslot virtual final instance string 'IName<A[]>.Name'() cil managed
  {
    .override method instance string class IName`1<!0[]>::Name()
    .maxstack 8
    IL_0000: ldstr "first "
    IL_0005: ldtoken !0
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: call string [System.Runtime]System.String::Concat(string, string)
    IL_0020: ret
  }

  .method private hidebysig newslot virtual final instance string 'IName<System.String>.Name'() cil managed
  {
    .override method instance string class IName`1<string>::Name()
    .maxstack 8
    IL_0000: ldstr "text"
    IL_0005: ret
  }
}

.class interface private abstract auto ansi beforefieldinit IName`1<T>
{
  .method public hidebysig newslot abstract virtual instance string Name() cil managed
  {
  }
}

.class interface private abstract auto ansi beforefieldinit IDefault`1<T>
{
  .method public hidebysig newslot virtual instance string Default() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "default "
    IL_0005: ldtoken !0[]
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: call string [System.Runtime]System.String::Concat(string, string)
    IL_0020: ret
  }
}

.class interface private abstract auto ansi beforefieldinit IMake`1<(class IMake`1<!0>) T>
{
  .method public hidebysig static abstract virtual !0 Make() cil managed
  {
  }

  .method public hidebysig static virtual string Kind() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "plain "
    IL_0005: ldtoken !0
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: call string [System.Runtime]System.String::Concat(string, string)
    IL_0020: ret
  }
}

.class interface private abstract auto ansi beforefieldinit IVisit`1<- T>
{
  .method public hidebysig newslot abstract virtual instance string Visit<U>(!0 'value', !!0 other) cil managed
  {
  }
}

.class private auto ansi beforefieldinit Made`1<T>
    extends [System.Runtime]System.Object
    implements class IMake`1<class Made`1<!0>>
{
  .method public hidebysig static class Made`1<!0> Make() cil managed
  {
    .override method !0 class IMake`1<class Made`1<!0>>::Make()
    .maxstack 8
    IL_0000: newobj instance void class Made`1<!0>::.ctor()
    IL_0005: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void [System.Runtime]System.Object::.ctor()
    IL_0006: ret
  }
}

.class private sequential ansi sealed beforefieldinit MadeValue`1<T>
    extends [System.Runtime]System.ValueType
    implements class IMake`1<valuetype MadeValue`1<!0>>
{
  .pack 0
  .size 1

  .method public hidebysig static valuetype MadeValue`1<!0> Make() cil managed
  {
    .override method !0 class IMake`1<valuetype MadeValue`1<!0>>::Make()
    .maxstack 1
    .locals init (
        [0] valuetype MadeValue`1<!0>)
    IL_0000: ldloca.s 0
    IL_0002: initobj valuetype MadeValue`1<!0>
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static string Kind() cil managed
  {
    .override method string class IMake`1<valuetype MadeValue`1<!0>>::Kind()
    .maxstack 8
    IL_0000: ldstr "value "
    IL_0005: ldtoken !0
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: call string [System.Runtime]System.String::Concat(string, string)
    IL_0020: ret
  }
}

.class private auto ansi Base`1<T>
    extends [System.Runtime]System.Object
    implements class IVisit`1<!0>
{
  .field public static int32 Count
  .field public static !0 Local
  .custom instance void [System.Runtime]System.ThreadStaticAttribute::.ctor() = (01 00 00 00)

  .method private hidebysig specialname rtspecialname static void .cctor() cil managed
  {
    .maxstack 8
    IL_0000: ldtoken !0
    IL_0005: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000a: call int32 Program::Log(class [System.Runtime]System.Type)
    IL_000f: stsfld int32 class Base`1<!0>::Count
    IL_0014: ret
  }

  .method public hidebysig instance object Fresh() cil managed
  {
    .maxstack 8
    IL_0000: newobj instance void class Made`1<valuetype Pair`2<!0, int64>>::.ctor()
    IL_0005: ret
  }

  .method public hidebysig newslot virtual instance string Visit<U>(!0 'value', !!0 other) cil managed
  {
    .maxstack 8
    IL_0000: ldstr "base "
    IL_0005: ldtoken !0
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: ldtoken !!0
    IL_0020: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_0025: dup
    IL_0026: brtrue.s IL_002c
    IL_0028: pop
    IL_0029: ldnull
    IL_002a: br.s IL_0031
    IL_002c: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0031: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_0036: ret
  }

  .method public hidebysig newslot virtual instance class Base`1<!0> Copy() cil managed
  {
    .maxstack 8
    IL_0000: newobj instance void class Base`1<!0>::.ctor()
    IL_0005: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void [System.Runtime]System.Object::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi beforefieldinit Derived`2<X, T>
    extends class Base`1<!1[]>
{
  .method public hidebysig virtual instance string Visit<U>(!1[] 'value', !!0 other) cil managed
  {
    .maxstack 5
    .locals init (
        [0] valuetype Pair`2<!!0, !0>)
    IL_0000: ldstr "derived "
    IL_0005: ldtoken !0
    IL_000a: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000f: dup
    IL_0010: brtrue.s IL_0016
    IL_0012: pop
    IL_0013: ldnull
    IL_0014: br.s IL_001b
    IL_0016: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_001b: ldarg.0
    IL_001c: ldarg.1
    IL_001d: ldloca.s 0
    IL_001f: initobj valuetype Pair`2<!!0, !0>
    IL_0025: ldloc.0
    IL_0026: call instance string class Base`1<!1[]>::Visit<valuetype Pair`2<!!0, !0>>(!0, !!0)
    IL_002b: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_0030: ret
  }

  .method public hidebysig newslot virtual instance class Derived`2<!0, !1> Copy() cil managed
  {
    .custom instance void [System.Runtime]System.Runtime.CompilerServices.PreserveBaseOverridesAttribute::.ctor() = (01 00 00 00)
    .override method instance class Base`1<!0> class Base`1<!1[]>::Copy()
    .maxstack 8
    IL_0000: newobj instance void class Derived`2<!0, !1>::.ctor()
    IL_0005: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void class Base`1<!1[]>::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi beforefieldinit Failure`1<T>
    extends [System.Runtime]System.Exception
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void [System.Runtime]System.Exception::.ctor()
    IL_0006: ret
  }
}

.class private sequential ansi sealed beforefieldinit Wide
    extends [System.Runtime]System.ValueType
{
  .field public int64 A
  .field public int64 B
  .field public int64 C
  .field public string D
}

.class private abstract auto ansi sealed beforefieldinit Program
    extends [System.Runtime]System.Object
{
  .custom instance void [System.Runtime]System.Runtime.CompilerServices.ExtensionAttribute::.ctor() = (01 00 00 00)

  .method public hidebysig static int32 Log(class [System.Runtime]System.Type 'type') cil managed
  {
    .maxstack 8
    IL_0000: ldstr "initialising "
    IL_0005: ldarg.0
    IL_0006: dup
    IL_0007: brtrue.s IL_000d
    IL_0009: pop
    IL_000a: ldnull
    IL_000b: br.s IL_0012
    IL_000d: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0012: call string [System.Runtime]System.String::Concat(string, string)
    IL_0017: call void [System.Console]System.Console::WriteLine(string)
    IL_001c: ldc.i4.1
    IL_001d: ret
  }

  .method private hidebysig static valuetype Wide Widen(string text, int32 extra) cil managed
  {
    .custom instance void [System.Runtime]System.Runtime.CompilerServices.ExtensionAttribute::.ctor() = (01 00 00 00)
    .maxstack 3
    .locals init (
        [0] valuetype Wide)
    IL_0000: ldloca.s 0
    IL_0002: initobj Wide
    IL_0008: ldloca.s 0
    IL_000a: ldc.i4.1
    IL_000b: conv.i8
    IL_000c: stfld int64 Wide::A
    IL_0011: ldloca.s 0
    IL_0013: ldc.i4.2
    IL_0014: conv.i8
    IL_0015: stfld int64 Wide::B
    IL_001a: ldloca.s 0
    IL_001c: ldarg.0
    IL_001d: callvirt instance int32 [System.Runtime]System.String::get_Length()
    IL_0022: ldarg.1
    IL_0023: add
    IL_0024: conv.i8
    IL_0025: stfld int64 Wide::C
    IL_002a: ldloca.s 0
    IL_002c: ldarg.0
    IL_002d: stfld string Wide::D
    IL_0032: ldloc.0
    IL_0033: ret
  }

  .method private hidebysig static string NameOf<(class IName`1<!!1>) T, U>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: constrained. !!0
    IL_0008: callvirt instance string class IName`1<!!1>::Name()
    IL_000d: ret
  }

  .method private hidebysig static string DefaultOf<(class IDefault`1<!!1>) T, U>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: constrained. !!0
    IL_0008: callvirt instance string class IDefault`1<!!1>::Default()
    IL_000d: ret
  }

  .method private hidebysig static string Build<(class IMake`1<!!0>) T>() cil managed
  {
    .maxstack 3
    .locals init (
        [0] class [System.Runtime]System.Func`1<!!0>,
        [1] !!0)
    IL_0000: ldsfld class [System.Runtime]System.Func`1<!0> class Program/'<Build>O__4_0`1'<!!0>::'<0>__Make'
    IL_0005: dup
    IL_0006: brtrue.s IL_0021
    IL_0008: pop
    IL_0009: ldnull
    IL_000a: constrained. !!0
    IL_0010: ldftn !0 class IMake`1<!!0>::Make()
    IL_0016: newobj instance void class [System.Runtime]System.Func`1<!!0>::.ctor(object, native int)
    IL_001b: dup
    IL_001c: stsfld class [System.Runtime]System.Func`1<!0> class Program/'<Build>O__4_0`1'<!!0>::'<0>__Make'
    IL_0021: stloc.0
    IL_0022: constrained. !!0
    IL_0028: call string class IMake`1<!!0>::Kind()
    IL_002d: ldloc.0
    IL_002e: callvirt instance !0 class [System.Runtime]System.Func`1<!!0>::Invoke()
    IL_0033: stloc.1
    IL_0034: ldloca.s 1
    IL_0036: constrained. !!0
    IL_003c: callvirt instance class [System.Runtime]System.Type [System.Runtime]System.Object::GetType()
    IL_0041: dup
    IL_0042: brtrue.s IL_0048
    IL_0044: pop
    IL_0045: ldnull
    IL_0046: br.s IL_004d
    IL_0048: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_004d: call string [System.Runtime]System.String::Concat(string, string)
    IL_0052: ret
  }

  .method private hidebysig static string Many<T>(int32 a, int32 b, int32 c, int32 d, int32 e, int32 f, !!0 g, valuetype Wide h) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int64,
        [1] !!0)
    IL_0000: ldtoken !!0
    IL_0005: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_000a: callvirt instance string [System.Runtime]System.Reflection.MemberInfo::get_Name()
    IL_000f: ldarg.0
    IL_0010: ldarg.1
    IL_0011: add
    IL_0012: ldarg.2
    IL_0013: add
    IL_0014: ldarg.3
    IL_0015: add
    IL_0016: ldarg.s 4
    IL_0018: add
    IL_0019: ldarg.s 5
    IL_001b: add
    IL_001c: conv.i8
    IL_001d: ldarg.s 7
    IL_001f: ldfld int64 Wide::C
    IL_0024: add
    IL_0025: stloc.0
    IL_0026: ldloca.s 0
    IL_0028: call instance string [System.Runtime]System.Int64::ToString()
    IL_002d: ldarg.s 6
    IL_002f: stloc.1
    IL_0030: ldloc.1
    IL_0031: box !!0
    IL_0036: brtrue.s IL_003b
    IL_0038: ldnull
    IL_0039: br.s IL_0048
    IL_003b: ldloca.s 1
    IL_003d: constrained. !!0
    IL_0043: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0048: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_004d: ret
  }

  .method private hidebysig static string Catch<T, U>() cil managed
  {
    .maxstack 3
    .locals init (
        [0] string)
    .try
    {
      IL_0000: newobj instance void class Failure`1<!!1>::.ctor()
      IL_0005: throw
    }
    catch class Failure`1<!!0>
    {
      IL_0006: pop
      IL_0007: ldstr "caught "
      IL_000c: ldtoken !!0
      IL_0011: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
      IL_0016: dup
      IL_0017: brtrue.s IL_001d
      IL_0019: pop
      IL_001a: ldnull
      IL_001b: br.s IL_0022
      IL_001d: callvirt instance string [System.Runtime]System.Object::ToString()
      IL_0022: call string [System.Runtime]System.String::Concat(string, string)
      IL_0027: stloc.0
      IL_0028: leave.s IL_0033
    }
    catch [System.Runtime]System.Exception
    {
      IL_002a: pop
      IL_002b: ldstr "missed"
      IL_0030: stloc.0
      IL_0031: leave.s IL_0033
    }
    IL_0033: ldloc.0
    IL_0034: ret
  }

  .method private hidebysig static !!0 Grid<T>(!!0 'value') cil managed
  {
    .maxstack 4
    .locals init (
        [0] !!0[0...,0...],
        [1] !!0&)
    IL_0000: ldc.i4.2
    IL_0001: ldc.i4.3
    IL_0002: newobj instance void !!0[0...,0...]::.ctor(int32, int32)
    IL_0007: stloc.0
    IL_0008: ldloc.0
    IL_0009: ldc.i4.1
    IL_000a: ldc.i4.2
    IL_000b: ldarg.0
    IL_000c: call instance void !!0[0...,0...]::Set(int32, int32, !!0)
    IL_0011: ldloc.0
    IL_0012: ldc.i4.1
    IL_0013: ldc.i4.2
    IL_0014: call instance !!0& !!0[0...,0...]::Address(int32, int32)
    IL_0019: stloc.1
    .try
    {
      IL_001a: ldloc.0
      IL_001b: ldc.i4.2
      IL_001c: ldc.i4.0
      IL_001d: ldarg.0
      IL_001e: call instance void !!0[0...,0...]::Set(int32, int32, !!0)
      IL_0023: leave.s IL_0033
    }
    catch [System.Runtime]System.IndexOutOfRangeException
    {
      IL_0025: pop
      IL_0026: ldloc.0
      IL_0027: callvirt instance class [System.Runtime]System.Type [System.Runtime]System.Object::GetType()
      IL_002c: call void [System.Console]System.Console::WriteLine(object)
      IL_0031: leave.s IL_0033
    }
    IL_0033: ldloc.1
    IL_0034: ldobj !!0
    IL_0039: ret
  }

  .method private hidebysig static object Nest<T>(int32 depth) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brfalse.s IL_000c
    IL_0003: ldarg.0
    IL_0004: ldc.i4.1
    IL_0005: sub
    IL_0006: call object Program::Nest<valuetype Pair`2<!!0, string>>(int32)
    IL_000b: ret
    IL_000c: ldtoken !!0
    IL_0011: call class [System.Runtime]System.Type [System.Runtime]System.Type::GetTypeFromHandle(valuetype [System.Runtime]System.RuntimeTypeHandle)
    IL_0016: ret
  }

  .method private hidebysig static int32 Statics<T>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: stsfld !0 class Base`1<!!0>::Local
    IL_0006: ldsfld int32 class Base`1<!!0>::Count
    IL_000b: ldc.i4.1
    IL_000c: add
    IL_000d: dup
    IL_000e: stsfld int32 class Base`1<!!0>::Count
    IL_0013: ret
  }

  .method private hidebysig static object Lift<valuetype .ctor ([System.Runtime]System.ValueType) T>(valuetype [System.Runtime]System.Nullable`1<!!0> 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: box valuetype [System.Runtime]System.Nullable`1<!!0>
    IL_0006: unbox.any valuetype [System.Runtime]System.Nullable`1<!!0>
    IL_000b: box valuetype [System.Runtime]System.Nullable`1<!!0>
    IL_0010: ret
  }

  .method private hidebysig static int32 Main() cil managed
  {
    .entrypoint
    .maxstack 9
    .locals init (
        [0] valuetype Pair`2<string, valuetype Pair`2<object, uint8>>,
        [1] class Base`1<string[]>,
        [2] class [System.Runtime]System.Func`1<string>,
        [3] class [System.Runtime]System.Func`2<int32, valuetype Wide>,
        [4] valuetype Pair`2<string, valuetype Pair`2<object, uint8>>,
        [5] valuetype Pair`2<string, int32>,
        [6] valuetype Pair`2<int32, string>,
        [7] valuetype Wide,
        [8] method string *(int32, int32, int32, int32, int32, int32, string, valuetype Wide),
        [9] int64,
        [10] object[0...,0...],
        [11] class [System.Runtime]System.Collections.Generic.IEnumerator`1<object>,
        [12] int32,
        [13] valuetype [System.Runtime]System.Nullable`1<int32>,
        [14] bool)
    IL_0000: ldloca.s 4
    IL_0002: initobj valuetype Pair`2<string, valuetype Pair`2<object, uint8>>
    IL_0008: ldloca.s 4
    IL_000a: ldstr "x"
    IL_000f: stfld !0 valuetype Pair`2<string, valuetype Pair`2<object, uint8>>::First
    IL_0014: ldloc.s 4
    IL_0016: stloc.0
    IL_0017: ldloca.s 0
    IL_0019: constrained. valuetype Pair`2<string, valuetype Pair`2<object, uint8>>
    IL_001f: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_0024: call void [System.Console]System.Console::WriteLine(string)
    IL_0029: ldloc.0
    IL_002a: box valuetype Pair`2<string, valuetype Pair`2<object, uint8>>
    IL_002f: call void [System.Console]System.Console::WriteLine(object)
    IL_0034: ldloca.s 5
    IL_0036: initobj valuetype Pair`2<string, int32>
    IL_003c: ldloc.s 5
    IL_003e: call string Program::NameOf<valuetype Pair`2<string, int32>, string[]>(!!0)
    IL_0043: ldloca.s 5
    IL_0045: initobj valuetype Pair`2<string, int32>
    IL_004b: ldloc.s 5
    IL_004d: call string Program::NameOf<valuetype Pair`2<string, int32>, string>(!!0)
    IL_0052: call string [System.Runtime]System.String::Concat(string, string)
    IL_0057: call void [System.Console]System.Console::WriteLine(string)
    IL_005c: ldloca.s 6
    IL_005e: initobj valuetype Pair`2<int32, string>
    IL_0064: ldloc.s 6
    IL_0066: call string Program::DefaultOf<valuetype Pair`2<int32, string>, string>(!!0)
    IL_006b: call void [System.Console]System.Console::WriteLine(string)
    IL_0070: call string Program::Build<class Made`1<string>>()
    IL_0075: call string Program::Build<valuetype MadeValue`1<object>>()
    IL_007a: call string Program::Build<valuetype MadeValue`1<int32>>()
    IL_007f: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_0084: call void [System.Console]System.Console::WriteLine(string)
    IL_0089: newobj instance void class Derived`2<valuetype Pair`2<int32, object>, string>::.ctor()
    IL_008e: stloc.1
    IL_008f: ldloc.1
    IL_0090: callvirt instance object class Base`1<string[]>::Fresh()
    IL_0095: callvirt instance class [System.Runtime]System.Type [System.Runtime]System.Object::GetType()
    IL_009a: call void [System.Console]System.Console::WriteLine(object)
    IL_009f: ldloc.1
    IL_00a0: ldnull
    IL_00a1: ldc.r8 1.5
    IL_00aa: callvirt instance string class Base`1<string[]>::Visit<float64>(!0, !!0)
    IL_00af: ldloc.1
    IL_00b0: ldnull
    IL_00b1: ldstr ""
    IL_00b6: callvirt instance string class Base`1<string[]>::Visit<string>(!0, !!0)
    IL_00bb: ldloc.1
    IL_00bc: callvirt instance class Base`1<!0> class Base`1<string[]>::Copy()
    IL_00c1: callvirt instance class [System.Runtime]System.Type [System.Runtime]System.Object::GetType()
    IL_00c6: dup
    IL_00c7: brtrue.s IL_00cd
    IL_00c9: pop
    IL_00ca: ldnull
    IL_00cb: br.s IL_00d2
    IL_00cd: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_00d2: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_00d7: call void [System.Console]System.Console::WriteLine(string)
    IL_00dc: newobj instance void class Base`1<object>::.ctor()
    IL_00e1: dup
    IL_00e2: ldvirtftn instance string class IVisit`1<string>::Visit<class [System.Runtime]System.Type>(!0, !!0)
    IL_00e8: newobj instance void class [System.Runtime]System.Func`3<string, class [System.Runtime]System.Type, string>::.ctor(object, native int)
    IL_00ed: ldstr ""
    IL_00f2: ldnull
    IL_00f3: callvirt instance !2 class [System.Runtime]System.Func`3<string, class [System.Runtime]System.Type, string>::Invoke(!0, !1)
    IL_00f8: call void [System.Console]System.Console::WriteLine(string)
    IL_00fd: ldloc.0
    IL_00fe: box valuetype Pair`2<string, valuetype Pair`2<object, uint8>>
    IL_0103: ldftn instance string valuetype Pair`2<string, valuetype Pair`2<object, uint8>>::Describe()
    IL_0109: newobj instance void class [System.Runtime]System.Func`1<string>::.ctor(object, native int)
    IL_010e: ldloc.0
    IL_010f: box valuetype Pair`2<string, valuetype Pair`2<object, uint8>>
    IL_0114: dup
    IL_0115: ldvirtftn instance string [System.Runtime]System.Object::ToString()
    IL_011b: newobj instance void class [System.Runtime]System.Func`1<string>::.ctor(object, native int)
    IL_0120: stloc.2
    IL_0121: ldloc.2
    IL_0122: call class [System.Runtime]System.Delegate [System.Runtime]System.Delegate::Combine(class [System.Runtime]System.Delegate, class [System.Runtime]System.Delegate)
    IL_0127: castclass class [System.Runtime]System.Func`1<string>
    IL_012c: callvirt instance !0 class [System.Runtime]System.Func`1<string>::Invoke()
    IL_0131: call void [System.Console]System.Console::WriteLine(string)
    IL_0136: ldstr "four"
    IL_013b: ldftn valuetype Wide Program::Widen(string, int32)
    IL_0141: newobj instance void class [System.Runtime]System.Func`2<int32, valuetype Wide>::.ctor(object, native int)
    IL_0146: stloc.3
    IL_0147: ldloc.3
    IL_0148: ldc.i4.3
    IL_0149: callvirt instance !1 class [System.Runtime]System.Func`2<int32, valuetype Wide>::Invoke(!0)
    IL_014e: stloc.s 7
    IL_0150: ldloca.s 7
    IL_0152: ldflda int64 Wide::C
    IL_0157: call instance string [System.Runtime]System.Int64::ToString()
    IL_015c: ldloc.3
    IL_015d: ldc.i4.0
    IL_015e: callvirt instance !1 class [System.Runtime]System.Func`2<int32, valuetype Wide>::Invoke(!0)
    IL_0163: ldfld string Wide::D
    IL_0168: call string [System.Runtime]System.String::Concat(string, string)
    IL_016d: call void [System.Console]System.Console::WriteLine(string)
    IL_0172: ldftn string Program::Many<string>(int32, int32, int32, int32, int32, int32, !!0, valuetype Wide)
    IL_0178: stloc.s 8
    IL_017a: ldc.i4.1
    IL_017b: ldc.i4.2
    IL_017c: ldc.i4.3
    IL_017d: ldc.i4.4
    IL_017e: ldc.i4.5
    IL_017f: ldc.i4.6
    IL_0180: ldstr "!"
    IL_0185: ldloc.3
    IL_0186: ldc.i4.1
    IL_0187: callvirt instance !1 class [System.Runtime]System.Func`2<int32, valuetype Wide>::Invoke(!0)
    IL_018c: ldloc.s 8
    IL_018e: calli string (int32, int32, int32, int32, int32, int32, string, valuetype Wide)
    IL_0193: call void [System.Console]System.Console::WriteLine(string)
    IL_0198: call string Program::Catch<string, string>()
    IL_019d: call string Program::Catch<string, object>()
    IL_01a2: call string Program::Catch<int32, int32>()
    IL_01a7: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_01ac: call void [System.Console]System.Console::WriteLine(string)
    IL_01b1: ldstr "cell"
    IL_01b6: call !!0 Program::Grid<string>(!!0)
    IL_01bb: ldloc.0
    IL_01bc: call !!0 Program::Grid<valuetype Pair`2<string, valuetype Pair`2<object, uint8>>>(!!0)
    IL_01c1: ldfld !0 valuetype Pair`2<string, valuetype Pair`2<object, uint8>>::First
    IL_01c6: ldc.i4.7
    IL_01c7: conv.i8
    IL_01c8: call !!0 Program::Grid<int64>(!!0)
    IL_01cd: stloc.s 9
    IL_01cf: ldloca.s 9
    IL_01d1: call instance string [System.Runtime]System.Int64::ToString()
    IL_01d6: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_01db: call void [System.Console]System.Console::WriteLine(string)
    .try
    {
      IL_01e0: ldc.i4.1
      IL_01e1: ldc.i4.1
      IL_01e2: newobj instance void string[0...,0...]::.ctor(int32, int32)
      IL_01e7: stloc.s 10
      IL_01e9: ldloc.s 10
      IL_01eb: ldc.i4.0
      IL_01ec: ldc.i4.0
      IL_01ed: ldc.i4.1
      IL_01ee: box [System.Runtime]System.Int32
      IL_01f3: call instance void object[0...,0...]::Set(int32, int32, object)
      IL_01f8: leave.s IL_0207
    }
    catch [System.Runtime]System.ArrayTypeMismatchException
    {
      IL_01fa: pop
      IL_01fb: ldstr "mismatch"
      IL_0200: call void [System.Console]System.Console::WriteLine(string)
      IL_0205: leave.s IL_0207
    }
    IL_0207: ldc.i4.2
    IL_0208: newarr [System.Runtime]System.String
    IL_020d: dup
    IL_020e: ldc.i4.0
    IL_020f: ldstr "a"
    IL_0214: stelem.ref
    IL_0215: dup
    IL_0216: ldc.i4.1
    IL_0217: ldstr "b"
    IL_021c: stelem.ref
    IL_021d: callvirt instance class [System.Runtime]System.Collections.Generic.IEnumerator`1<!0> class [System.Runtime]System.Collections.Generic.IEnumerable`1<object>::GetEnumerator()
    IL_0222: stloc.s 11
    .try
    {
      IL_0224: br.s IL_0232
      IL_0226: ldloc.s 11
      IL_0228: callvirt instance !0 class [System.Runtime]System.Collections.Generic.IEnumerator`1<object>::get_Current()
      IL_022d: call void [System.Console]System.Console::WriteLine(object)
      IL_0232: ldloc.s 11
      IL_0234: callvirt instance bool [System.Runtime]System.Collections.IEnumerator::MoveNext()
      IL_0239: brtrue.s IL_0226
      IL_023b: leave.s IL_0249
    }
    finally
    {
      IL_023d: ldloc.s 11
      IL_023f: brfalse.s IL_0248
      IL_0241: ldloc.s 11
      IL_0243: callvirt instance void [System.Runtime]System.IDisposable::Dispose()
      IL_0248: endfinally
    }
    IL_0249: ldc.i4.3
    IL_024a: call object Program::Nest<object>(int32)
    IL_024f: call void [System.Console]System.Console::WriteLine(object)
    IL_0254: ldstr "s"
    IL_0259: call int32 Program::Statics<string>(!!0)
    IL_025e: ldstr "t"
    IL_0263: call int32 Program::Statics<string>(!!0)
    IL_0268: add
    IL_0269: newobj instance void [System.Runtime]System.Object::.ctor()
    IL_026e: call int32 Program::Statics<object>(!!0)
    IL_0273: add
    IL_0274: stloc.s 12
    IL_0276: ldloca.s 12
    IL_0278: call instance string [System.Runtime]System.Int32::ToString()
    IL_027d: ldsfld !0 class Base`1<string>::Local
    IL_0282: call string [System.Runtime]System.String::Concat(string, string)
    IL_0287: call void [System.Console]System.Console::WriteLine(string)
    IL_028c: ldloca.s 5
    IL_028e: initobj valuetype Pair`2<string, int32>
    IL_0294: ldloca.s 5
    IL_0296: ldc.i4.4
    IL_0297: stfld !1 valuetype Pair`2<string, int32>::Second
    IL_029c: ldloc.s 5
    IL_029e: newobj instance void valuetype [System.Runtime]System.Nullable`1<valuetype Pair`2<string, int32>>::.ctor(!0)
    IL_02a3: call object Program::Lift<valuetype Pair`2<string, int32>>(valuetype [System.Runtime]System.Nullable`1<!!0>)
    IL_02a8: dup
    IL_02a9: brtrue.s IL_02af
    IL_02ab: pop
    IL_02ac: ldnull
    IL_02ad: br.s IL_02b4
    IL_02af: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_02b4: ldloca.s 13
    IL_02b6: initobj valuetype [System.Runtime]System.Nullable`1<int32>
    IL_02bc: ldloc.s 13
    IL_02be: call object Program::Lift<int32>(valuetype [System.Runtime]System.Nullable`1<!!0>)
    IL_02c3: dup
    IL_02c4: brtrue.s IL_02ca
    IL_02c6: pop
    IL_02c7: ldnull
    IL_02c8: br.s IL_02cf
    IL_02ca: callvirt instance string [System.Runtime]System.Object::ToString()
    IL_02cf: call string [System.Runtime]System.String::Concat(string, string)
    IL_02d4: call void [System.Console]System.Console::WriteLine(string)
    IL_02d9: call int32 [System.Runtime]System.Runtime.CompilerServices.Unsafe::SizeOf<valuetype Pair`2<int64, uint8>>()
    IL_02de: stloc.s 12
    IL_02e0: ldloca.s 12
    IL_02e2: call instance string [System.Runtime]System.Int32::ToString()
    IL_02e7: ldstr " "
    IL_02ec: call bool [System.Runtime]System.Runtime.CompilerServices.RuntimeHelpers::IsReferenceOrContainsReferences<valuetype Pair`2<int32, string>>()
    IL_02f1: stloc.s 14
    IL_02f3: ldloca.s 14
    IL_02f5: call instance string [System.Runtime]System.Boolean::ToString()
    IL_02fa: call string [System.Runtime]System.String::Concat(string, string, string)
    IL_02ff: call void [System.Console]System.Console::WriteLine(string)
    IL_0304: ldc.i4.s 100
    IL_0306: ret
  }

  .class nested private abstract auto ansi sealed beforefieldinit '<Build>O__4_0`1'<(class IMake`1<!0>) T>
      extends [System.Runtime]System.Object
  {
    .custom instance void [System.Runtime]System.Runtime.CompilerServices.CompilerGeneratedAttribute::.ctor() = (01 00 00 00)
    .field public static class [System.Runtime]System.Func`1<!0> '<0>__Make'
  }
}
