// Generated from ../csharp by ../regenerate. Do not edit.
.assembly System.Private.CoreLib
{
  .ver 0:0:0:0
}
.module System.Private.CoreLib.dll
.custom instance void System.Runtime.CompilerServices.RefSafetyRulesAttribute::.ctor(int32) = (01 00 0B 00 00 00 00 00)

.class private auto ansi sealed beforefieldinit Microsoft.CodeAnalysis.EmbeddedAttribute
    extends System.Attribute
{
  .custom instance void Microsoft.CodeAnalysis.EmbeddedAttribute::.ctor() = (01 00 00 00)

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi sealed beforefieldinit System.Runtime.CompilerServices.RequiresLocationAttribute
    extends System.Attribute
{
  .custom instance void Microsoft.CodeAnalysis.EmbeddedAttribute::.ctor() = (01 00 00 00)

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi sealed beforefieldinit System.Runtime.CompilerServices.ScopedRefAttribute
    extends System.Attribute
{
  .custom instance void Microsoft.CodeAnalysis.EmbeddedAttribute::.ctor() = (01 00 00 00)
  .custom instance void System.AttributeUsageAttribute::.ctor(valuetype System.AttributeTargets) = (
      01 00 00 08 00 00 02 00 54 02 0D 41 6C 6C 6F 77
      4D 75 6C 74 69 70 6C 65 00 54 02 09 49 6E 68 65
      72 69 74 65 64 00)

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi sealed beforefieldinit System.Runtime.CompilerServices.RefSafetyRulesAttribute
    extends System.Attribute
{
  .custom instance void Microsoft.CodeAnalysis.EmbeddedAttribute::.ctor() = (01 00 00 00)
  .custom instance void System.AttributeUsageAttribute::.ctor(valuetype System.AttributeTargets) = (
      01 00 02 00 00 00 02 00 54 02 0D 41 6C 6C 6F 77
      4D 75 6C 74 69 70 6C 65 00 54 02 09 49 6E 68 65
      72 69 74 65 64 00)
  .field public initonly int32 Version

  .method public hidebysig specialname rtspecialname instance void .ctor(int32) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: stfld int32 System.Runtime.CompilerServices.RefSafetyRulesAttribute::Version
    IL_000d: ret
  }
}

.class public abstract auto ansi beforefieldinit System.Attribute
    extends System.Object
{
  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi beforefieldinit System.FlagsAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.ParamArrayAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.ThreadStaticAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed System.AttributeTargets
    extends System.Enum
{
  .field public specialname rtspecialname int32 value__
  .field public static literal valuetype System.AttributeTargets All = int32(32767)
}

.class public auto ansi sealed beforefieldinit System.AttributeUsageAttribute
    extends System.Attribute
{
  .field private valuetype System.AttributeTargets '<validOn>P'
  .field private bool '<AllowMultiple>k__BackingField'
  .field private bool '<Inherited>k__BackingField'

  .method public hidebysig specialname rtspecialname instance void .ctor(valuetype System.AttributeTargets validOn) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld valuetype System.AttributeTargets System.AttributeUsageAttribute::'<validOn>P'
    IL_0007: ldarg.0
    IL_0008: call instance void System.Attribute::.ctor()
    IL_000d: ret
  }

  .method public hidebysig specialname instance valuetype System.AttributeTargets get_ValidOn() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld valuetype System.AttributeTargets System.AttributeUsageAttribute::'<validOn>P'
    IL_0006: ret
  }

  .method public hidebysig specialname instance bool get_AllowMultiple() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool System.AttributeUsageAttribute::'<AllowMultiple>k__BackingField'
    IL_0006: ret
  }

  .method public hidebysig specialname instance void set_AllowMultiple(bool 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld bool System.AttributeUsageAttribute::'<AllowMultiple>k__BackingField'
    IL_0007: ret
  }

  .method public hidebysig specialname instance bool get_Inherited() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool System.AttributeUsageAttribute::'<Inherited>k__BackingField'
    IL_0006: ret
  }

  .method public hidebysig specialname instance void set_Inherited(bool 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld bool System.AttributeUsageAttribute::'<Inherited>k__BackingField'
    IL_0007: ret
  }

  .property instance valuetype System.AttributeTargets ValidOn()
  {
    .get instance valuetype System.AttributeTargets System.AttributeUsageAttribute::get_ValidOn()
  }

  .property instance bool AllowMultiple()
  {
    .get instance bool System.AttributeUsageAttribute::get_AllowMultiple()
    .set instance void System.AttributeUsageAttribute::set_AllowMultiple(bool)
  }

  .property instance bool Inherited()
  {
    .get instance bool System.AttributeUsageAttribute::get_Inherited()
    .set instance void System.AttributeUsageAttribute::set_Inherited(bool)
  }
}

.class public abstract auto ansi beforefieldinit System.Array
    extends System.Object
    implements System.ICloneable, System.Collections.IEnumerable
{
  .method famandassem hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname instance int32 get_Length() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<uint8[]>(object)
    IL_0006: ldlen
    IL_0007: conv.i4
    IL_0008: ret
  }

  .method public hidebysig specialname instance int64 get_LongLength() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance int32 System.Array::get_Length()
    IL_0006: conv.i8
    IL_0007: ret
  }

  .method public hidebysig specialname instance int32 get_Rank() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call native int System.RuntimeType::HandleOf(object)
    IL_0006: call int32 System.RuntimeType::Rank(native int)
    IL_000b: ret
  }

  .method public hidebysig newslot virtual final instance object Clone() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance object System.Object::MemberwiseClone()
    IL_0006: ret
  }

  .method public hidebysig newslot virtual final instance class System.Collections.IEnumerator GetEnumerator() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: newobj instance void System.Array/Enumerator::.ctor(class System.Array)
    IL_0006: ret
  }

  .method public hidebysig instance int32 GetUpperBound(int32 dimension) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance int32 System.Array::GetLowerBound(int32)
    IL_0007: ldarg.0
    IL_0008: ldarg.1
    IL_0009: call instance int32 System.Array::GetLength(int32)
    IL_000e: add
    IL_000f: ldc.i4.1
    IL_0010: sub
    IL_0011: ret
  }

  .method public hidebysig instance int64 GetLongLength(int32 dimension) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance int32 System.Array::GetLength(int32)
    IL_0007: conv.i8
    IL_0008: ret
  }

  .method public hidebysig instance int32 GetLength(int32 dimension) cil managed internalcall
  {
  }

  .method public hidebysig instance int32 GetLowerBound(int32 dimension) cil managed internalcall
  {
  }

  .method public hidebysig static !!0[] Empty<T>() cil managed
  {
    .maxstack 8
    IL_0000: ldsfld !0[] class System.Array/EmptyArray`1<!!0>::Value
    IL_0005: ret
  }

  .method public hidebysig instance void CopyTo(class System.Array 'array', int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldc.i4.0
    IL_0003: call instance int32 System.Array::GetLowerBound(int32)
    IL_0008: ldarg.1
    IL_0009: ldarg.2
    IL_000a: ldarg.0
    IL_000b: call instance int32 System.Array::get_Length()
    IL_0010: call void System.Array::Copy(class System.Array, int32, class System.Array, int32, int32)
    IL_0015: ret
  }

  .method public hidebysig static void Copy(class System.Array sourceArray, class System.Array destinationArray, int32 length) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: brtrue.s IL_0007
    IL_0004: ldc.i4.0
    IL_0005: br.s IL_000e
    IL_0007: ldarg.0
    IL_0008: ldc.i4.0
    IL_0009: call instance int32 System.Array::GetLowerBound(int32)
    IL_000e: ldarg.1
    IL_000f: ldarg.1
    IL_0010: brtrue.s IL_0015
    IL_0012: ldc.i4.0
    IL_0013: br.s IL_001c
    IL_0015: ldarg.1
    IL_0016: ldc.i4.0
    IL_0017: call instance int32 System.Array::GetLowerBound(int32)
    IL_001c: ldarg.2
    IL_001d: call void System.Array::Copy(class System.Array, int32, class System.Array, int32, int32)
    IL_0022: ret
  }

  .method public hidebysig static void Copy(class System.Array sourceArray, int32 sourceIndex, class System.Array destinationArray, int32 destinationIndex, int32 length) cil managed
  {
    .maxstack 5
    .locals init (
        [0] int32,
        [1] int32,
        [2] class System.Type,
        [3] class System.Type,
        [4] int32)
    IL_0000: ldarg.0
    IL_0001: ldstr "sourceArray"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldarg.2
    IL_000c: ldstr "destinationArray"
    IL_0011: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_0016: ldarg.0
    IL_0017: callvirt instance int32 System.Array::get_Rank()
    IL_001c: ldarg.2
    IL_001d: callvirt instance int32 System.Array::get_Rank()
    IL_0022: beq.s IL_002a
    IL_0024: newobj instance void System.RankException::.ctor()
    IL_0029: throw
    IL_002a: ldarg.1
    IL_002b: ldarg.0
    IL_002c: ldc.i4.0
    IL_002d: callvirt instance int32 System.Array::GetLowerBound(int32)
    IL_0032: sub
    IL_0033: stloc.0
    IL_0034: ldarg.3
    IL_0035: ldarg.2
    IL_0036: ldc.i4.0
    IL_0037: callvirt instance int32 System.Array::GetLowerBound(int32)
    IL_003c: sub
    IL_003d: stloc.1
    IL_003e: ldloc.0
    IL_003f: ldloc.1
    IL_0040: or
    IL_0041: ldarg.s 4
    IL_0043: or
    IL_0044: ldc.i4.0
    IL_0045: bge.s IL_004d
    IL_0047: ldnull
    IL_0048: call void System.Throw::OutOfRange(string)
    IL_004d: ldarg.s 4
    IL_004f: ldarg.0
    IL_0050: callvirt instance int32 System.Array::get_Length()
    IL_0055: ldloc.0
    IL_0056: sub
    IL_0057: bgt.s IL_0065
    IL_0059: ldarg.s 4
    IL_005b: ldarg.2
    IL_005c: callvirt instance int32 System.Array::get_Length()
    IL_0061: ldloc.1
    IL_0062: sub
    IL_0063: ble.s IL_0070
    IL_0065: ldstr "The array was not long enough."
    IL_006a: newobj instance void System.ArgumentException::.ctor(string)
    IL_006f: throw
    IL_0070: ldarg.0
    IL_0071: ldloc.0
    IL_0072: ldarg.2
    IL_0073: ldloc.1
    IL_0074: ldarg.s 4
    IL_0076: call bool System.Array::TryCopyElements(class System.Array, int32, class System.Array, int32, int32)
    IL_007b: brfalse.s IL_007e
    IL_007d: ret
    IL_007e: ldarg.0
    IL_007f: callvirt instance class System.Type System.Object::GetType()
    IL_0084: callvirt instance class System.Type System.Type::GetElementType()
    IL_0089: stloc.2
    IL_008a: ldarg.2
    IL_008b: callvirt instance class System.Type System.Object::GetType()
    IL_0090: callvirt instance class System.Type System.Type::GetElementType()
    IL_0095: stloc.3
    IL_0096: ldloc.3
    IL_0097: ldloc.2
    IL_0098: callvirt instance bool System.Type::IsAssignableFrom(class System.Type)
    IL_009d: brtrue.s IL_00ce
    IL_009f: ldloc.2
    IL_00a0: ldloc.3
    IL_00a1: callvirt instance bool System.Type::IsAssignableFrom(class System.Type)
    IL_00a6: brtrue.s IL_00ce
    IL_00a8: ldloc.2
    IL_00a9: callvirt instance bool System.Type::get_IsValueType()
    IL_00ae: brtrue.s IL_00c8
    IL_00b0: ldloc.3
    IL_00b1: callvirt instance bool System.Type::get_IsValueType()
    IL_00b6: brtrue.s IL_00c8
    IL_00b8: ldloc.2
    IL_00b9: callvirt instance bool System.Type::get_IsInterface()
    IL_00be: brtrue.s IL_00ce
    IL_00c0: ldloc.3
    IL_00c1: callvirt instance bool System.Type::get_IsInterface()
    IL_00c6: brtrue.s IL_00ce
    IL_00c8: newobj instance void System.ArrayTypeMismatchException::.ctor()
    IL_00cd: throw
    IL_00ce: ldc.i4.0
    IL_00cf: stloc.s 4
    IL_00d1: br.s IL_00ed
    IL_00d3: ldarg.2
    IL_00d4: ldloc.1
    IL_00d5: ldloc.s 4
    IL_00d7: add
    IL_00d8: ldarg.0
    IL_00d9: ldloc.0
    IL_00da: ldloc.s 4
    IL_00dc: add
    IL_00dd: callvirt instance object System.Array::BoxElement(int32)
    IL_00e2: callvirt instance void System.Array::UnboxElement(int32, object)
    IL_00e7: ldloc.s 4
    IL_00e9: ldc.i4.1
    IL_00ea: add
    IL_00eb: stloc.s 4
    IL_00ed: ldloc.s 4
    IL_00ef: ldarg.s 4
    IL_00f1: blt.s IL_00d3
    IL_00f3: ret
  }

  .method public hidebysig static void Clear(class System.Array 'array') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: brtrue.s IL_0007
    IL_0004: ldc.i4.0
    IL_0005: br.s IL_000e
    IL_0007: ldarg.0
    IL_0008: ldc.i4.0
    IL_0009: call instance int32 System.Array::GetLowerBound(int32)
    IL_000e: ldarg.0
    IL_000f: brtrue.s IL_0014
    IL_0011: ldc.i4.0
    IL_0012: br.s IL_001a
    IL_0014: ldarg.0
    IL_0015: call instance int32 System.Array::get_Length()
    IL_001a: call void System.Array::Clear(class System.Array, int32, int32)
    IL_001f: ret
  }

  .method public hidebysig static void Clear(class System.Array 'array', int32 index, int32 length) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldstr "array"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldarg.1
    IL_000c: ldarg.0
    IL_000d: ldc.i4.0
    IL_000e: callvirt instance int32 System.Array::GetLowerBound(int32)
    IL_0013: sub
    IL_0014: stloc.0
    IL_0015: ldloc.0
    IL_0016: ldarg.2
    IL_0017: or
    IL_0018: ldc.i4.0
    IL_0019: blt.s IL_0026
    IL_001b: ldarg.2
    IL_001c: ldarg.0
    IL_001d: callvirt instance int32 System.Array::get_Length()
    IL_0022: ldloc.0
    IL_0023: sub
    IL_0024: ble.s IL_002c
    IL_0026: newobj instance void System.IndexOutOfRangeException::.ctor()
    IL_002b: throw
    IL_002c: ldarg.0
    IL_002d: ldloc.0
    IL_002e: ldarg.2
    IL_002f: call void System.Array::ClearElements(class System.Array, int32, int32)
    IL_0034: ret
  }

  .method public hidebysig static int32 IndexOf<T>(!!0[] 'array', !!0 'value') cil managed
  {
    .maxstack 2
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldstr "array"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldc.i4.0
    IL_000c: stloc.0
    IL_000d: br.s IL_002e
    IL_000f: ldarg.0
    IL_0010: ldloc.0
    IL_0011: ldelem !!0
    IL_0016: box !!0
    IL_001b: ldarg.1
    IL_001c: box !!0
    IL_0021: call bool System.Object::Equals(object, object)
    IL_0026: brfalse.s IL_002a
    IL_0028: ldloc.0
    IL_0029: ret
    IL_002a: ldloc.0
    IL_002b: ldc.i4.1
    IL_002c: add
    IL_002d: stloc.0
    IL_002e: ldloc.0
    IL_002f: ldarg.0
    IL_0030: ldlen
    IL_0031: conv.i4
    IL_0032: blt.s IL_000f
    IL_0034: ldc.i4.m1
    IL_0035: ret
  }

  .method private hidebysig static object Create(valuetype System.RuntimeTypeHandle arrayType, int32 rank, int32 count, int32* arguments) cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: ldfld native int System.RuntimeTypeHandle::_value
    IL_0007: ldarg.2
    IL_0008: ldarg.3
    IL_0009: call object System.Array::Allocate(native int, int32, int32*)
    IL_000e: ret
  }

  .method private hidebysig static void CheckStore(class System.Array 'array', object 'value') cil managed
  {
    .maxstack 2
    .locals init (
        [0] native int)
    IL_0000: ldarg.0
    IL_0001: call native int System.RuntimeType::HandleOf(object)
    IL_0006: call native int System.RuntimeType::Element(native int)
    IL_000b: stloc.0
    IL_000c: ldarg.1
    IL_000d: brfalse.s IL_0023
    IL_000f: ldarg.1
    IL_0010: call native int System.RuntimeType::HandleOf(object)
    IL_0015: ldloc.0
    IL_0016: call bool System.RuntimeType::CanCast(native int, native int)
    IL_001b: brtrue.s IL_0023
    IL_001d: newobj instance void System.ArrayTypeMismatchException::.ctor()
    IL_0022: throw
    IL_0023: ret
  }

  .method private hidebysig static void CheckAddress(class System.Array 'array', valuetype System.RuntimeTypeHandle arrayType) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call native int System.RuntimeType::HandleOf(object)
    IL_0006: ldarga.s 1
    IL_0008: ldfld native int System.RuntimeTypeHandle::_value
    IL_000d: beq.s IL_0015
    IL_000f: newobj instance void System.ArrayTypeMismatchException::.ctor()
    IL_0014: throw
    IL_0015: ret
  }

  .method private hidebysig static object Allocate(native int arrayType, int32 count, int32* arguments) cil managed internalcall
  {
  }

  .method assembly hidebysig instance object BoxElement(int32 flatIndex) cil managed internalcall
  {
  }

  .method assembly hidebysig instance void UnboxElement(int32 flatIndex, object 'value') cil managed internalcall
  {
  }

  .method private hidebysig static void ClearElements(class System.Array 'array', int32 flatIndex, int32 count) cil managed internalcall
  {
  }

  .method private hidebysig static bool TryCopyElements(class System.Array source, int32 from, class System.Array destination, int32 'to', int32 count) cil managed internalcall
  {
  }

  .property instance int32 Length()
  {
    .get instance int32 System.Array::get_Length()
  }

  .property instance int64 LongLength()
  {
    .get instance int64 System.Array::get_LongLength()
  }

  .property instance int32 Rank()
  {
    .get instance int32 System.Array::get_Rank()
  }

  .class nested private abstract auto ansi sealed beforefieldinit EmptyArray`1<T>
      extends System.Object
  {
    .field assembly static initonly !0[] Value

    .method private hidebysig specialname rtspecialname static void .cctor() cil managed
    {
      .maxstack 8
      IL_0000: ldc.i4.0
      IL_0001: newarr !0
      IL_0006: stsfld !0[] class System.Array/EmptyArray`1<!0>::Value
      IL_000b: ret
    }
  }

  .class nested assembly auto ansi beforefieldinit Enumerator
      extends System.Object
      implements System.Collections.IEnumerator
  {
    .field private class System.Array '<array>P'
    .field private int32 _index

    .method public hidebysig specialname rtspecialname instance void .ctor(class System.Array 'array') cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldarg.1
      IL_0002: stfld class System.Array System.Array/Enumerator::'<array>P'
      IL_0007: ldarg.0
      IL_0008: ldc.i4.m1
      IL_0009: stfld int32 System.Array/Enumerator::_index
      IL_000e: ldarg.0
      IL_000f: call instance void System.Object::.ctor()
      IL_0014: ret
    }

    .method family hidebysig specialname instance int32 get_Index() cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldfld int32 System.Array/Enumerator::_index
      IL_0006: ldarg.0
      IL_0007: ldfld class System.Array System.Array/Enumerator::'<array>P'
      IL_000c: callvirt instance int32 System.Array::get_Length()
      IL_0011: blt.un.s IL_001e
      IL_0013: ldstr "Enumeration is not in progress."
      IL_0018: newobj instance void System.InvalidOperationException::.ctor(string)
      IL_001d: throw
      IL_001e: ldarg.0
      IL_001f: ldfld int32 System.Array/Enumerator::_index
      IL_0024: ret
    }

    .method public hidebysig newslot specialname virtual final instance object get_Current() cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldfld class System.Array System.Array/Enumerator::'<array>P'
      IL_0006: ldarg.0
      IL_0007: call instance int32 System.Array/Enumerator::get_Index()
      IL_000c: callvirt instance object System.Array::BoxElement(int32)
      IL_0011: ret
    }

    .method public hidebysig newslot virtual final instance bool MoveNext() cil managed
    {
      .maxstack 3
      .locals init (
          [0] int32)
      IL_0000: ldarg.0
      IL_0001: ldfld int32 System.Array/Enumerator::_index
      IL_0006: ldarg.0
      IL_0007: ldfld class System.Array System.Array/Enumerator::'<array>P'
      IL_000c: callvirt instance int32 System.Array::get_Length()
      IL_0011: bge.s IL_0032
      IL_0013: ldarg.0
      IL_0014: ldarg.0
      IL_0015: ldfld int32 System.Array/Enumerator::_index
      IL_001a: ldc.i4.1
      IL_001b: add
      IL_001c: stloc.0
      IL_001d: ldloc.0
      IL_001e: stfld int32 System.Array/Enumerator::_index
      IL_0023: ldloc.0
      IL_0024: ldarg.0
      IL_0025: ldfld class System.Array System.Array/Enumerator::'<array>P'
      IL_002a: callvirt instance int32 System.Array::get_Length()
      IL_002f: clt
      IL_0031: ret
      IL_0032: ldc.i4.0
      IL_0033: ret
    }

    .method public hidebysig newslot virtual final instance void Reset() cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldc.i4.m1
      IL_0002: stfld int32 System.Array/Enumerator::_index
      IL_0007: ret
    }

    .property instance int32 Index()
    {
      .get instance int32 System.Array/Enumerator::get_Index()
    }

    .property instance object Current()
    {
      .get instance object System.Array/Enumerator::get_Current()
    }
  }
}

.class private auto ansi sealed beforefieldinit System.SZArrayHelper
    extends System.Object
{
  .method assembly hidebysig instance class System.Collections.Generic.IEnumerator`1<!!0> GetEnumerator<T>() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<!!0[]>(object)
    IL_0006: newobj instance void class System.SZArrayHelper/Enumerator`1<!!0>::.ctor(!0[])
    IL_000b: ret
  }

  .method assembly hidebysig instance int32 get_Count<T>() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<!!0[]>(object)
    IL_0006: ldlen
    IL_0007: conv.i4
    IL_0008: ret
  }

  .method assembly hidebysig instance bool get_IsReadOnly<T>() cil managed
  {
    .maxstack 8
    IL_0000: ldc.i4.1
    IL_0001: ret
  }

  .method assembly hidebysig instance !!0 get_Item<T>(int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<!!0[]>(object)
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: call instance int32 System.SZArrayHelper::Checked(int32)
    IL_000d: ldelem !!0
    IL_0012: ret
  }

  .method assembly hidebysig instance void set_Item<T>(int32 index, !!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<!!0[]>(object)
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: call instance int32 System.SZArrayHelper::Checked(int32)
    IL_000d: ldarg.2
    IL_000e: stelem !!0
    IL_0013: ret
  }

  .method assembly hidebysig instance int32 IndexOf<T>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<!!0[]>(object)
    IL_0006: ldarg.1
    IL_0007: call int32 System.Array::IndexOf<!!0>(!!0[], !!0)
    IL_000c: ret
  }

  .method assembly hidebysig instance bool Contains<T>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance int32 System.SZArrayHelper::IndexOf<!!0>(!!0)
    IL_0007: ldc.i4.0
    IL_0008: clt
    IL_000a: ldc.i4.0
    IL_000b: ceq
    IL_000d: ret
  }

  .method assembly hidebysig instance void CopyTo<T>(!!0[] 'array', int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call !!0 System.Runtime.CompilerServices.Unsafe::As<class System.Array>(object)
    IL_0006: ldarg.1
    IL_0007: ldarg.2
    IL_0008: callvirt instance void System.Array::CopyTo(class System.Array, int32)
    IL_000d: ret
  }

  .method assembly hidebysig instance void Add<T>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: call class System.Exception System.SZArrayHelper::FixedSize()
    IL_0005: throw
  }

  .method assembly hidebysig instance void Insert<T>(int32 index, !!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: call class System.Exception System.SZArrayHelper::FixedSize()
    IL_0005: throw
  }

  .method assembly hidebysig instance bool Remove<T>(!!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: call class System.Exception System.SZArrayHelper::FixedSize()
    IL_0005: throw
  }

  .method assembly hidebysig instance void RemoveAt<T>(int32 index) cil managed
  {
    .maxstack 8
    IL_0000: call class System.Exception System.SZArrayHelper::FixedSize()
    IL_0005: throw
  }

  .method assembly hidebysig instance void Clear<T>() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Collection is read-only."
    IL_0005: newobj instance void System.NotSupportedException::.ctor(string)
    IL_000a: throw
  }

  .method private hidebysig instance int32 Checked(int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: ldarg.0
    IL_0002: call !!0 System.Runtime.CompilerServices.Unsafe::As<class System.Array>(object)
    IL_0007: callvirt instance int32 System.Array::get_Length()
    IL_000c: blt.un.s IL_0018
    IL_000e: ldstr "index"
    IL_0013: call void System.Throw::OutOfRange(string)
    IL_0018: ldarg.1
    IL_0019: ret
  }

  .method private hidebysig static class System.Exception FixedSize() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Collection was of a fixed size."
    IL_0005: newobj instance void System.NotSupportedException::.ctor(string)
    IL_000a: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }

  .class nested private auto ansi sealed beforefieldinit Enumerator`1<T>
      extends System.Array/Enumerator
      implements class System.Collections.Generic.IEnumerator`1<!0>, System.IDisposable, System.Collections.IEnumerator
  {
    .field private initonly !0[] _array

    .method assembly hidebysig specialname rtspecialname instance void .ctor(!0[] 'array') cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldarg.1
      IL_0002: call instance void System.Array/Enumerator::.ctor(class System.Array)
      IL_0007: ldarg.0
      IL_0008: ldarg.1
      IL_0009: stfld !0[] class System.SZArrayHelper/Enumerator`1<!0>::_array
      IL_000e: ret
    }

    .method public hidebysig newslot specialname virtual final instance !0 get_Current() cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: ldfld !0[] class System.SZArrayHelper/Enumerator`1<!0>::_array
      IL_0006: ldarg.0
      IL_0007: call instance int32 System.Array/Enumerator::get_Index()
      IL_000c: ldelem !0
      IL_0011: ret
    }

    .method public hidebysig newslot virtual final instance void Dispose() cil managed
    {
      .maxstack 8
      IL_0000: ret
    }

    .property instance !0 Current()
    {
      .get instance !0 System.SZArrayHelper/Enumerator`1::get_Current()
    }
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Console
    extends System.Object
{
  .method public hidebysig static void Write(bool 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(char 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(int32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(uint32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(int64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(uint64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(float32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(float64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(string 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void Write(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brtrue.s IL_0006
    IL_0003: ldnull
    IL_0004: br.s IL_000c
    IL_0006: ldarg.0
    IL_0007: callvirt instance string System.Object::ToString()
    IL_000c: call void System.Console::Write(string)
    IL_0011: ret
  }

  .method public hidebysig static void Write(char[] buffer) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: newobj instance void System.String::.ctor(char[])
    IL_0006: call void System.Console::Write(string)
    IL_000b: ret
  }

  .method public hidebysig static void WriteLine() cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(bool 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(char 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(int32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(uint32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(int64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(uint64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(float32 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(float64 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(string 'value') cil managed internalcall
  {
  }

  .method public hidebysig static void WriteLine(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brtrue.s IL_0006
    IL_0003: ldnull
    IL_0004: br.s IL_000c
    IL_0006: ldarg.0
    IL_0007: callvirt instance string System.Object::ToString()
    IL_000c: call void System.Console::WriteLine(string)
    IL_0011: ret
  }

  .method public hidebysig static void WriteLine(char[] buffer) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: newobj instance void System.String::.ctor(char[])
    IL_0006: call void System.Console::WriteLine(string)
    IL_000b: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Environment
    extends System.Object
{
  .method public hidebysig specialname static string get_NewLine() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "\n"
    IL_0005: ret
  }

  .method public hidebysig specialname static int32 get_CurrentManagedThreadId() cil managed
  {
    .maxstack 8
    IL_0000: ldc.i4.1
    IL_0001: ret
  }

  .method public hidebysig static void Exit(int32 exitCode) cil managed internalcall
  {
  }

  .property string NewLine()
  {
    .get string System.Environment::get_NewLine()
  }

  .property int32 CurrentManagedThreadId()
  {
    .get int32 System.Environment::get_CurrentManagedThreadId()
  }
}

.class public abstract auto ansi beforefieldinit System.Delegate
    extends System.Object
    implements System.ICloneable
{
  .field assembly object _target
  .field assembly native int _method
  .field assembly class System.Delegate _previous

  .method public hidebysig specialname instance object get_Target() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld object System.Delegate::_target
    IL_0006: ret
  }

  .method public hidebysig newslot virtual instance object Clone() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance object System.Object::MemberwiseClone()
    IL_0006: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: callvirt instance int32 System.Object::GetHashCode()
    IL_000b: ret
  }

  .method public hidebysig specialname static bool op_Equality(class System.Delegate d1, class System.Delegate d2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.Object::Equals(object, object)
    IL_0007: ret
  }

  .method public hidebysig specialname static bool op_Inequality(class System.Delegate d1, class System.Delegate d2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.Object::Equals(object, object)
    IL_0007: ldc.i4.0
    IL_0008: ceq
    IL_000a: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] class System.Delegate)
    IL_0000: ldarg.1
    IL_0001: isinst System.Delegate
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: brfalse.s IL_0033
    IL_000a: ldarg.0
    IL_000b: call instance class System.Type System.Object::GetType()
    IL_0010: ldloc.0
    IL_0011: callvirt instance class System.Type System.Object::GetType()
    IL_0016: call bool System.Type::op_Equality(class System.Type, class System.Type)
    IL_001b: brfalse.s IL_0033
    IL_001d: ldarg.0
    IL_001e: call instance int32 System.Delegate::get_Count()
    IL_0023: ldloc.0
    IL_0024: callvirt instance int32 System.Delegate::get_Count()
    IL_0029: bne.un.s IL_0033
    IL_002b: ldarg.0
    IL_002c: ldloc.0
    IL_002d: call instance bool System.Delegate::EndsWith(class System.Delegate)
    IL_0032: ret
    IL_0033: ldc.i4.0
    IL_0034: ret
  }

  .method public hidebysig newslot virtual instance class System.Delegate[] GetInvocationList() cil managed
  {
    .maxstack 4
    .locals init (
        [0] class System.Delegate[],
        [1] class System.Delegate,
        [2] int32)
    IL_0000: ldarg.0
    IL_0001: call instance int32 System.Delegate::get_Count()
    IL_0006: newarr System.Delegate
    IL_000b: stloc.0
    IL_000c: ldarg.0
    IL_000d: stloc.1
    IL_000e: ldloc.0
    IL_000f: ldlen
    IL_0010: conv.i4
    IL_0011: ldc.i4.1
    IL_0012: sub
    IL_0013: stloc.2
    IL_0014: br.s IL_002b
    IL_0016: ldloc.0
    IL_0017: ldloc.2
    IL_0018: ldloc.1
    IL_0019: ldnull
    IL_001a: callvirt instance class System.Delegate System.Delegate::After(class System.Delegate)
    IL_001f: stelem.ref
    IL_0020: ldloc.2
    IL_0021: ldc.i4.1
    IL_0022: sub
    IL_0023: stloc.2
    IL_0024: ldloc.1
    IL_0025: ldfld class System.Delegate System.Delegate::_previous
    IL_002a: stloc.1
    IL_002b: ldloc.2
    IL_002c: ldc.i4.0
    IL_002d: bge.s IL_0016
    IL_002f: ldloc.0
    IL_0030: ret
  }

  .method public hidebysig static class System.Delegate Combine(class System.Delegate a, class System.Delegate b) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brfalse.s IL_0006
    IL_0003: ldarg.1
    IL_0004: brtrue.s IL_000d
    IL_0006: ldarg.0
    IL_0007: dup
    IL_0008: brtrue.s IL_000c
    IL_000a: pop
    IL_000b: ldarg.1
    IL_000c: ret
    IL_000d: ldarg.0
    IL_000e: ldarg.1
    IL_000f: callvirt instance void System.Delegate::RequireSameType(class System.Delegate)
    IL_0014: ldarg.1
    IL_0015: ldarg.0
    IL_0016: ldarg.1
    IL_0017: ldfld class System.Delegate System.Delegate::_previous
    IL_001c: call class System.Delegate System.Delegate::Combine(class System.Delegate, class System.Delegate)
    IL_0021: callvirt instance class System.Delegate System.Delegate::After(class System.Delegate)
    IL_0026: ret
  }

  .method public hidebysig static class System.Delegate Remove(class System.Delegate source, class System.Delegate 'value') cil managed
  {
    .maxstack 2
    .locals init (
        [0] class System.Delegate,
        [1] int32)
    IL_0000: ldarg.0
    IL_0001: brfalse.s IL_0006
    IL_0003: ldarg.1
    IL_0004: brtrue.s IL_0008
    IL_0006: ldarg.0
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: callvirt instance void System.Delegate::RequireSameType(class System.Delegate)
    IL_000f: ldarg.0
    IL_0010: ldarg.1
    IL_0011: callvirt instance bool System.Delegate::EndsWith(class System.Delegate)
    IL_0016: brfalse.s IL_0033
    IL_0018: ldarg.1
    IL_0019: callvirt instance int32 System.Delegate::get_Count()
    IL_001e: stloc.1
    IL_001f: br.s IL_002d
    IL_0021: ldarg.0
    IL_0022: ldfld class System.Delegate System.Delegate::_previous
    IL_0027: starg.s 0
    IL_0029: ldloc.1
    IL_002a: ldc.i4.1
    IL_002b: sub
    IL_002c: stloc.1
    IL_002d: ldloc.1
    IL_002e: ldc.i4.0
    IL_002f: bgt.s IL_0021
    IL_0031: ldarg.0
    IL_0032: ret
    IL_0033: ldarg.0
    IL_0034: ldfld class System.Delegate System.Delegate::_previous
    IL_0039: ldarg.1
    IL_003a: call class System.Delegate System.Delegate::Remove(class System.Delegate, class System.Delegate)
    IL_003f: stloc.0
    IL_0040: ldloc.0
    IL_0041: ldarg.0
    IL_0042: ldfld class System.Delegate System.Delegate::_previous
    IL_0047: beq.s IL_0051
    IL_0049: ldarg.0
    IL_004a: ldloc.0
    IL_004b: callvirt instance class System.Delegate System.Delegate::After(class System.Delegate)
    IL_0050: ret
    IL_0051: ldarg.0
    IL_0052: ret
  }

  .method private hidebysig specialname instance int32 get_Count() cil managed
  {
    .maxstack 8
    IL_0000: ldc.i4.1
    IL_0001: ldarg.0
    IL_0002: ldfld class System.Delegate System.Delegate::_previous
    IL_0007: dup
    IL_0008: brtrue.s IL_000e
    IL_000a: pop
    IL_000b: ldc.i4.0
    IL_000c: br.s IL_0013
    IL_000e: call instance int32 System.Delegate::get_Count()
    IL_0013: add
    IL_0014: ret
  }

  .method private hidebysig instance bool EndsWith(class System.Delegate tail) cil managed
  {
    .maxstack 2
    .zeroinit
    IL_0000: ldarg.0
    IL_0001: ldfld object System.Delegate::_target
    IL_0006: ldarg.1
    IL_0007: ldfld object System.Delegate::_target
    IL_000c: bne.un.s IL_0042
    IL_000e: ldarg.0
    IL_000f: ldfld native int System.Delegate::_method
    IL_0014: ldarg.1
    IL_0015: ldfld native int System.Delegate::_method
    IL_001a: bne.un.s IL_0042
    IL_001c: ldarg.1
    IL_001d: ldfld class System.Delegate System.Delegate::_previous
    IL_0022: brfalse.s IL_0040
    IL_0024: ldarg.0
    IL_0025: ldfld class System.Delegate System.Delegate::_previous
    IL_002a: brfalse.s IL_003e
    IL_002c: ldarg.0
    IL_002d: ldfld class System.Delegate System.Delegate::_previous
    IL_0032: ldarg.1
    IL_0033: ldfld class System.Delegate System.Delegate::_previous
    IL_0038: callvirt instance bool System.Delegate::EndsWith(class System.Delegate)
    IL_003d: ret
    IL_003e: ldc.i4.0
    IL_003f: ret
    IL_0040: ldc.i4.1
    IL_0041: ret
    IL_0042: ldc.i4.0
    IL_0043: ret
  }

  .method private hidebysig instance class System.Delegate After(class System.Delegate previous) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance object System.Object::MemberwiseClone()
    IL_0006: castclass System.Delegate
    IL_000b: dup
    IL_000c: ldarg.1
    IL_000d: stfld class System.Delegate System.Delegate::_previous
    IL_0012: ret
  }

  .method private hidebysig instance void RequireSameType(class System.Delegate other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: ldarg.1
    IL_0007: callvirt instance class System.Type System.Object::GetType()
    IL_000c: call bool System.Type::op_Inequality(class System.Type, class System.Type)
    IL_0011: brfalse.s IL_001e
    IL_0013: ldstr "Delegates must be of the same type."
    IL_0018: newobj instance void System.ArgumentException::.ctor(string)
    IL_001d: throw
    IL_001e: ret
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }

  .property instance object Target()
  {
    .get instance object System.Delegate::get_Target()
  }

  .property instance int32 Count()
  {
    .get instance int32 System.Delegate::get_Count()
  }
}

.class public abstract auto ansi beforefieldinit System.MulticastDelegate
    extends System.Delegate
{
  .method public hidebysig specialname static bool op_Equality(class System.MulticastDelegate d1, class System.MulticastDelegate d2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.Object::Equals(object, object)
    IL_0007: ret
  }

  .method public hidebysig specialname static bool op_Inequality(class System.MulticastDelegate d1, class System.MulticastDelegate d2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.Object::Equals(object, object)
    IL_0007: ldc.i4.0
    IL_0008: ceq
    IL_000a: ret
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Delegate::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed System.AsyncCallback
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke(class System.IAsyncResult ar) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(class System.IAsyncResult ar, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Action
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke() runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Action`1<- T>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke(!0 obj) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 obj, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Action`2<- T1, - T2>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke(!0 arg1, !1 arg2) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Action`3<- T1, - T2, - T3>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke(!0 arg1, !1 arg2, !2 arg3) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, !2 arg3, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Action`4<- T1, - T2, - T3, - T4>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void Invoke(!0 arg1, !1 arg2, !2 arg3, !3 arg4) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, !2 arg3, !3 arg4, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance void EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Func`1<+ TResult>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !0 Invoke() runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !0 EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Func`2<- T, + TResult>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !1 Invoke(!0 arg) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !1 EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Func`3<- T1, - T2, + TResult>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !2 Invoke(!0 arg1, !1 arg2) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !2 EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Func`4<- T1, - T2, - T3, + TResult>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !3 Invoke(!0 arg1, !1 arg2, !2 arg3) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, !2 arg3, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !3 EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public auto ansi sealed System.Func`5<- T1, - T2, - T3, - T4, + TResult>
    extends System.MulticastDelegate
{
  .method public hidebysig specialname rtspecialname instance void .ctor(object 'object', native int 'method') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !4 Invoke(!0 arg1, !1 arg2, !2 arg3, !3 arg4) runtime managed
  {
  }

  .method public hidebysig newslot virtual instance class System.IAsyncResult BeginInvoke(!0 arg1, !1 arg2, !2 arg3, !3 arg4, class System.AsyncCallback callback, object 'object') runtime managed
  {
  }

  .method public hidebysig newslot virtual instance !4 EndInvoke(class System.IAsyncResult result) runtime managed
  {
  }
}

.class public abstract auto ansi beforefieldinit System.Enum
    extends System.ValueType
    implements System.IComparable
{
  .method private hidebysig specialname instance object get_Underlying() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: call object System.ValueType::BoxField(object, int32)
    IL_0007: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance bool System.Enum::IsSameType(object)
    IL_0007: brfalse.s IL_0018
    IL_0009: ldarg.0
    IL_000a: call uint64 System.Enum::Bits(object)
    IL_000f: ldarg.1
    IL_0010: call uint64 System.Enum::Bits(object)
    IL_0015: ceq
    IL_0017: ret
    IL_0018: ldc.i4.0
    IL_0019: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance object System.Enum::get_Underlying()
    IL_0006: callvirt instance int32 System.Object::GetHashCode()
    IL_000b: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call string System.Enum::Names(object)
    IL_0006: dup
    IL_0007: brtrue.s IL_0015
    IL_0009: pop
    IL_000a: ldarg.0
    IL_000b: call instance object System.Enum::get_Underlying()
    IL_0010: callvirt instance string System.Object::ToString()
    IL_0015: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object target) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0020
    IL_0003: ldarg.0
    IL_0004: call instance object System.Enum::get_Underlying()
    IL_0009: castclass System.IComparable
    IL_000e: ldarg.0
    IL_000f: ldarg.1
    IL_0010: call instance class System.Enum System.Enum::RequireSameType(object)
    IL_0015: callvirt instance object System.Enum::get_Underlying()
    IL_001a: callvirt instance int32 System.IComparable::CompareTo(object)
    IL_001f: ret
    IL_0020: ldc.i4.1
    IL_0021: ret
  }

  .method public hidebysig instance bool HasFlag(class System.Enum flag) cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint64)
    IL_0000: ldarg.1
    IL_0001: ldstr "flag"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldarg.0
    IL_000c: ldarg.1
    IL_000d: call instance class System.Enum System.Enum::RequireSameType(object)
    IL_0012: call uint64 System.Enum::Bits(object)
    IL_0017: stloc.0
    IL_0018: ldarg.0
    IL_0019: call uint64 System.Enum::Bits(object)
    IL_001e: ldloc.0
    IL_001f: and
    IL_0020: ldloc.0
    IL_0021: ceq
    IL_0023: ret
  }

  .method private hidebysig instance bool IsSameType(object other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0012
    IL_0003: ldarg.1
    IL_0004: call native int System.RuntimeType::HandleOf(object)
    IL_0009: ldarg.0
    IL_000a: call native int System.RuntimeType::HandleOf(object)
    IL_000f: ceq
    IL_0011: ret
    IL_0012: ldc.i4.0
    IL_0013: ret
  }

  .method private hidebysig instance class System.Enum RequireSameType(object other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance bool System.Enum::IsSameType(object)
    IL_0007: brtrue.s IL_0014
    IL_0009: ldstr "Object must be the same type as the enum."
    IL_000e: newobj instance void System.ArgumentException::.ctor(string)
    IL_0013: throw
    IL_0014: ldarg.1
    IL_0015: castclass System.Enum
    IL_001a: ret
  }

  .method private hidebysig static uint64 Bits(object 'box') cil managed internalcall
  {
  }

  .method private hidebysig static string Names(object 'box') cil managed internalcall
  {
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.ValueType::.ctor()
    IL_0006: ret
  }

  .property instance object Underlying()
  {
    .get instance object System.Enum::get_Underlying()
  }
}

.class public auto ansi beforefieldinit System.Exception
    extends System.Object
{
  .field private initonly string _message
  .field private initonly class System.Exception _innerException
  .field private initonly string _refusal

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: stfld string System.Exception::_message
    IL_000d: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: stfld string System.Exception::_message
    IL_000d: ldarg.0
    IL_000e: ldarg.2
    IL_000f: stfld class System.Exception System.Exception::_innerException
    IL_0014: ret
  }

  .method famandassem hidebysig newslot specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Exception of type '"
    IL_0005: ldarg.0
    IL_0006: call instance class System.Type System.Exception::GetType()
    IL_000b: dup
    IL_000c: brtrue.s IL_0012
    IL_000e: pop
    IL_000f: ldnull
    IL_0010: br.s IL_0017
    IL_0012: callvirt instance string System.Object::ToString()
    IL_0017: ldstr "' was thrown."
    IL_001c: call string System.String::Concat(string, string, string)
    IL_0021: ret
  }

  .method public hidebysig newslot specialname virtual instance string get_Message() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld string System.Exception::_message
    IL_0006: dup
    IL_0007: brtrue.s IL_0010
    IL_0009: pop
    IL_000a: ldarg.0
    IL_000b: callvirt instance string System.Exception::get_DefaultMessage()
    IL_0010: ret
  }

  .method public hidebysig specialname instance class System.Exception get_InnerException() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld class System.Exception System.Exception::_innerException
    IL_0006: ret
  }

  .method public hidebysig newslot virtual instance class System.Exception GetBaseException() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld class System.Exception System.Exception::_innerException
    IL_0006: dup
    IL_0007: brtrue.s IL_000d
    IL_0009: pop
    IL_000a: ldnull
    IL_000b: br.s IL_0012
    IL_000d: callvirt instance class System.Exception System.Exception::GetBaseException()
    IL_0012: dup
    IL_0013: brtrue.s IL_0017
    IL_0015: pop
    IL_0016: ldarg.0
    IL_0017: ret
  }

  .method public hidebysig instance class System.Type GetType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 4
    .locals init (
        [0] string)
    IL_0000: ldarg.0
    IL_0001: callvirt instance string System.Exception::get_Message()
    IL_0006: call bool System.String::IsNullOrEmpty(string)
    IL_000b: brtrue.s IL_0031
    IL_000d: ldarg.0
    IL_000e: call instance class System.Type System.Exception::GetType()
    IL_0013: dup
    IL_0014: brtrue.s IL_001a
    IL_0016: pop
    IL_0017: ldnull
    IL_0018: br.s IL_001f
    IL_001a: callvirt instance string System.Object::ToString()
    IL_001f: ldstr ": "
    IL_0024: ldarg.0
    IL_0025: callvirt instance string System.Exception::get_Message()
    IL_002a: call string System.String::Concat(string, string, string)
    IL_002f: br.s IL_003c
    IL_0031: ldarg.0
    IL_0032: call instance class System.Type System.Exception::GetType()
    IL_0037: callvirt instance string System.Object::ToString()
    IL_003c: stloc.0
    IL_003d: ldarg.0
    IL_003e: ldfld class System.Exception System.Exception::_innerException
    IL_0043: brfalse.s IL_0068
    IL_0045: ldloc.0
    IL_0046: ldstr "\n ---> "
    IL_004b: ldarg.0
    IL_004c: ldfld class System.Exception System.Exception::_innerException
    IL_0051: dup
    IL_0052: brtrue.s IL_0058
    IL_0054: pop
    IL_0055: ldnull
    IL_0056: br.s IL_005d
    IL_0058: callvirt instance string System.Object::ToString()
    IL_005d: ldstr "\n   --- End of inner exception stack trace ---"
    IL_0062: call string System.String::Concat(string, string, string, string)
    IL_0067: ret
    IL_0068: ldloc.0
    IL_0069: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.Exception::get_DefaultMessage()
  }

  .property instance string Message()
  {
    .get instance string System.Exception::get_Message()
  }

  .property instance class System.Exception InnerException()
  {
    .get instance class System.Exception System.Exception::get_InnerException()
  }
}

.class public auto ansi beforefieldinit System.ArgumentException
    extends System.SystemException
{
  .field private initonly string _paramName

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, string paramName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ldarg.0
    IL_0008: ldarg.2
    IL_0009: stfld string System.ArgumentException::_paramName
    IL_000e: ret
  }

  .method public hidebysig newslot specialname virtual instance string get_ParamName() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld string System.ArgumentException::_paramName
    IL_0006: ret
  }

  .method public hidebysig specialname virtual instance string get_Message() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld string System.ArgumentException::_paramName
    IL_0006: call bool System.String::IsNullOrEmpty(string)
    IL_000b: brtrue.s IL_0029
    IL_000d: ldarg.0
    IL_000e: call instance string System.Exception::get_Message()
    IL_0013: ldstr " (Parameter '"
    IL_0018: ldarg.0
    IL_0019: ldfld string System.ArgumentException::_paramName
    IL_001e: ldstr "')"
    IL_0023: call string System.String::Concat(string, string, string, string)
    IL_0028: ret
    IL_0029: ldarg.0
    IL_002a: call instance string System.Exception::get_Message()
    IL_002f: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Value does not fall within the expected range."
    IL_0005: ret
  }

  .property instance string ParamName()
  {
    .get instance string System.ArgumentException::get_ParamName()
  }

  .property instance string Message()
  {
    .get instance string System.ArgumentException::get_Message()
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ArgumentException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.ArgumentNullException
    extends System.ArgumentException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.ArgumentException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string paramName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldnull
    IL_0002: ldarg.1
    IL_0003: call instance void System.ArgumentException::.ctor(string, string)
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string paramName, string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.2
    IL_0002: ldarg.1
    IL_0003: call instance void System.ArgumentException::.ctor(string, string)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Value cannot be null."
    IL_0005: ret
  }

  .method public hidebysig static void ThrowIfNull(object argument, string paramName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brtrue.s IL_000a
    IL_0003: ldarg.1
    IL_0004: newobj instance void System.ArgumentNullException::.ctor(string)
    IL_0009: throw
    IL_000a: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ArgumentNullException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.ArgumentOutOfRangeException
    extends System.ArgumentException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.ArgumentException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string paramName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldnull
    IL_0002: ldarg.1
    IL_0003: call instance void System.ArgumentException::.ctor(string, string)
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string paramName, string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.2
    IL_0002: ldarg.1
    IL_0003: call instance void System.ArgumentException::.ctor(string, string)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Specified argument was out of the range of valid values."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ArgumentOutOfRangeException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.InvalidCastException
    extends System.SystemException
{
  .field private initonly native int _from
  .field private initonly native int _to

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 5
    .zeroinit
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.InvalidCastException::_to
    IL_0006: brfalse.s IL_0060
    IL_0008: ldc.i4.5
    IL_0009: newarr System.String
    IL_000e: dup
    IL_000f: ldc.i4.0
    IL_0010: ldstr "Unable to cast object of type '"
    IL_0015: stelem.ref
    IL_0016: dup
    IL_0017: ldc.i4.1
    IL_0018: ldarg.0
    IL_0019: ldfld native int System.InvalidCastException::_from
    IL_001e: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_0023: dup
    IL_0024: brtrue.s IL_002a
    IL_0026: pop
    IL_0027: ldnull
    IL_0028: br.s IL_002f
    IL_002a: callvirt instance string System.Object::ToString()
    IL_002f: stelem.ref
    IL_0030: dup
    IL_0031: ldc.i4.2
    IL_0032: ldstr "' to type '"
    IL_0037: stelem.ref
    IL_0038: dup
    IL_0039: ldc.i4.3
    IL_003a: ldarg.0
    IL_003b: ldfld native int System.InvalidCastException::_to
    IL_0040: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_0045: dup
    IL_0046: brtrue.s IL_004c
    IL_0048: pop
    IL_0049: ldnull
    IL_004a: br.s IL_0051
    IL_004c: callvirt instance string System.Object::ToString()
    IL_0051: stelem.ref
    IL_0052: dup
    IL_0053: ldc.i4.4
    IL_0054: ldstr "'."
    IL_0059: stelem.ref
    IL_005a: call string System.String::Concat(string[])
    IL_005f: ret
    IL_0060: ldstr "Specified cast is not valid."
    IL_0065: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.InvalidCastException::get_DefaultMessage()
  }
}

.class public auto ansi sealed beforefieldinit System.TypeInitializationException
    extends System.SystemException
{
  .field private initonly native int _type

  .method assembly hidebysig specialname rtspecialname instance void .ctor(native int 'type', class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldnull
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: stfld native int System.TypeInitializationException::_type
    IL_000f: ret
  }

  .method public hidebysig specialname instance string get_TypeName() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.TypeInitializationException::_type
    IL_0006: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_000b: dup
    IL_000c: brtrue.s IL_0012
    IL_000e: pop
    IL_000f: ldnull
    IL_0010: br.s IL_0017
    IL_0012: callvirt instance string System.Object::ToString()
    IL_0017: dup
    IL_0018: brtrue.s IL_0020
    IL_001a: pop
    IL_001b: ldstr ""
    IL_0020: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "The type initializer for '"
    IL_0005: ldarg.0
    IL_0006: call instance string System.TypeInitializationException::get_TypeName()
    IL_000b: ldstr "' threw an exception."
    IL_0010: call string System.String::Concat(string, string, string)
    IL_0015: ret
  }

  .property instance string TypeName()
  {
    .get instance string System.TypeInitializationException::get_TypeName()
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.TypeInitializationException::get_DefaultMessage()
  }
}

.class private abstract auto ansi sealed beforefieldinit System.Throw
    extends System.Object
{
  .method assembly hidebysig static void OutOfRange(string parameter) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: newobj instance void System.ArgumentOutOfRangeException::.ctor(string)
    IL_0006: throw
  }

  .method assembly hidebysig static void UnlessRange(int32 start, int32 length, int32 total) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: or
    IL_0003: ldc.i4.0
    IL_0004: blt.s IL_000c
    IL_0006: ldarg.1
    IL_0007: ldarg.2
    IL_0008: ldarg.0
    IL_0009: sub
    IL_000a: ble.s IL_0012
    IL_000c: ldnull
    IL_000d: call void System.Throw::OutOfRange(string)
    IL_0012: ret
  }

  .method assembly hidebysig static !!0 UnlessIs<T>(object 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] !!0,
        [1] !!0)
    IL_0000: ldarg.0
    IL_0001: isinst !!0
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.0
    IL_0009: unbox.any !!0
    IL_000e: stloc.0
    IL_000f: br.s IL_0035
    IL_0011: ldstr "Object must be of type "
    IL_0016: ldtoken !!0
    IL_001b: call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    IL_0020: callvirt instance string System.Reflection.MemberInfo::get_Name()
    IL_0025: ldstr "."
    IL_002a: call string System.String::Concat(string, string, string)
    IL_002f: newobj instance void System.ArgumentException::.ctor(string)
    IL_0034: throw
    IL_0035: ldloc.0
    IL_0036: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.GC
    extends System.Object
{
  .method public hidebysig static void Collect() cil managed internalcall
  {
  }

  .method public hidebysig static void Collect(int32 generation) cil managed
  {
    .maxstack 8
    IL_0000: call void System.GC::Collect()
    IL_0005: ret
  }

  .method public hidebysig static void WaitForPendingFinalizers() cil managed
  {
    .maxstack 8
    IL_0000: ret
  }

  .method public hidebysig static void SuppressFinalize(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldstr "obj"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ret
  }

  .method public hidebysig static void KeepAlive(object obj) cil managed noinlining
  {
    .maxstack 8
    IL_0000: ret
  }
}

.class interface public abstract auto ansi beforefieldinit System.IDisposable
{
  .method public hidebysig newslot abstract virtual instance void Dispose() cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.ICloneable
{
  .method public hidebysig newslot abstract virtual instance object Clone() cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.IComparable
{
  .method public hidebysig newslot abstract virtual instance int32 CompareTo(object obj) cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.IComparable`1<- T>
{
  .method public hidebysig newslot abstract virtual instance int32 CompareTo(!0 other) cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.IEquatable`1<T>
{
  .method public hidebysig newslot abstract virtual instance bool Equals(!0 other) cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.IAsyncResult
{
}

.class public sequential ansi sealed beforefieldinit System.Nullable`1<valuetype .ctor (System.ValueType) T>
    extends System.ValueType
{
  .field private initonly bool hasValue
  .field assembly !0 'value'

  .method public hidebysig specialname rtspecialname instance void .ctor(!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld !0 valuetype System.Nullable`1<!0>::'value'
    IL_0007: ldarg.0
    IL_0008: ldc.i4.1
    IL_0009: stfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_000e: ret
  }

  .method public hidebysig specialname instance bool get_HasValue() cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: ret
  }

  .method public hidebysig specialname instance !0 get_Value() cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !0)
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: brtrue.s IL_0013
    IL_0008: ldstr "Nullable object must have a value."
    IL_000d: newobj instance void System.InvalidOperationException::.ctor(string)
    IL_0012: throw
    IL_0013: ldarg.0
    IL_0014: ldfld !0 valuetype System.Nullable`1<!0>::'value'
    IL_0019: ret
  }

  .method public hidebysig instance !0 GetValueOrDefault() cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld !0 valuetype System.Nullable`1<!0>::'value'
    IL_0006: ret
  }

  .method public hidebysig instance !0 GetValueOrDefault(!0 defaultValue) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: brtrue.s IL_000a
    IL_0008: ldarg.1
    IL_0009: ret
    IL_000a: ldarg.0
    IL_000b: ldfld !0 valuetype System.Nullable`1<!0>::'value'
    IL_0010: ret
  }

  .method public hidebysig virtual instance bool Equals(object other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: brtrue.s IL_000d
    IL_0008: ldarg.1
    IL_0009: ldnull
    IL_000a: ceq
    IL_000c: ret
    IL_000d: ldarg.1
    IL_000e: brfalse.s IL_0023
    IL_0010: ldarg.0
    IL_0011: ldflda !0 valuetype System.Nullable`1<!0>::'value'
    IL_0016: ldarg.1
    IL_0017: constrained. !0
    IL_001d: callvirt instance bool System.Object::Equals(object)
    IL_0022: ret
    IL_0023: ldc.i4.0
    IL_0024: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: brtrue.s IL_000a
    IL_0008: ldc.i4.0
    IL_0009: ret
    IL_000a: ldarg.0
    IL_000b: ldflda !0 valuetype System.Nullable`1<!0>::'value'
    IL_0010: constrained. !0
    IL_0016: callvirt instance int32 System.Object::GetHashCode()
    IL_001b: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld bool valuetype System.Nullable`1<!0>::hasValue
    IL_0006: brtrue.s IL_000e
    IL_0008: ldstr ""
    IL_000d: ret
    IL_000e: ldarg.0
    IL_000f: ldflda !0 valuetype System.Nullable`1<!0>::'value'
    IL_0014: constrained. !0
    IL_001a: callvirt instance string System.Object::ToString()
    IL_001f: ret
  }

  .method public hidebysig specialname static valuetype System.Nullable`1<!0> op_Implicit(!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: newobj instance void valuetype System.Nullable`1<!0>::.ctor(!0)
    IL_0006: ret
  }

  .method public hidebysig specialname static !0 op_Explicit(valuetype System.Nullable`1<!0> 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: call instance !0 valuetype System.Nullable`1<!0>::get_Value()
    IL_0007: ret
  }

  .property instance bool HasValue()
  {
    .get instance bool System.Nullable`1::get_HasValue()
  }

  .property instance !0 Value()
  {
    .get instance !0 System.Nullable`1::get_Value()
  }
}

.class public auto ansi beforefieldinit System.Object
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ret
  }

  .method family hidebysig newslot virtual instance void Finalize() cil managed
  {
    .maxstack 8
    IL_0000: ret
  }

  .method public hidebysig newslot virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: callvirt instance string System.Object::ToString()
    IL_000b: ret
  }

  .method public hidebysig newslot virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig newslot virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call int32 System.Runtime.CompilerServices.RuntimeHelpers::GetHashCode(object)
    IL_0006: ret
  }

  .method public hidebysig instance class System.Type GetType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call native int System.RuntimeType::HandleOf(object)
    IL_0006: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_000b: ret
  }

  .method public hidebysig static bool Equals(object objA, object objB) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: beq.s IL_0014
    IL_0004: ldarg.0
    IL_0005: brfalse.s IL_0012
    IL_0007: ldarg.1
    IL_0008: brfalse.s IL_0012
    IL_000a: ldarg.0
    IL_000b: ldarg.1
    IL_000c: callvirt instance bool System.Object::Equals(object)
    IL_0011: ret
    IL_0012: ldc.i4.0
    IL_0013: ret
    IL_0014: ldc.i4.1
    IL_0015: ret
  }

  .method public hidebysig static bool ReferenceEquals(object objA, object objB) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method famorassem hidebysig instance object MemberwiseClone() cil managed internalcall
  {
  }
}

.class public abstract auto ansi beforefieldinit System.ValueType
    extends System.Object
{
  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32)
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0011
    IL_0003: ldarg.1
    IL_0004: call native int System.RuntimeType::HandleOf(object)
    IL_0009: ldarg.0
    IL_000a: call native int System.RuntimeType::HandleOf(object)
    IL_000f: beq.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: call int32 System.ValueType::FieldCount(object)
    IL_0019: ldc.i4.1
    IL_001a: sub
    IL_001b: stloc.0
    IL_001c: br.s IL_0039
    IL_001e: ldarg.0
    IL_001f: ldloc.0
    IL_0020: call object System.ValueType::BoxField(object, int32)
    IL_0025: ldarg.1
    IL_0026: ldloc.0
    IL_0027: call object System.ValueType::BoxField(object, int32)
    IL_002c: call bool System.Object::Equals(object, object)
    IL_0031: brtrue.s IL_0035
    IL_0033: ldc.i4.0
    IL_0034: ret
    IL_0035: ldloc.0
    IL_0036: ldc.i4.1
    IL_0037: sub
    IL_0038: stloc.0
    IL_0039: ldloc.0
    IL_003a: ldc.i4.0
    IL_003b: bge.s IL_001e
    IL_003d: ldc.i4.1
    IL_003e: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32,
        [1] int32)
    IL_0000: ldc.i4.0
    IL_0001: stloc.0
    IL_0002: ldarg.0
    IL_0003: call int32 System.ValueType::FieldCount(object)
    IL_0008: ldc.i4.1
    IL_0009: sub
    IL_000a: stloc.1
    IL_000b: br.s IL_002a
    IL_000d: ldloc.0
    IL_000e: ldc.i4.s 31
    IL_0010: mul
    IL_0011: ldarg.0
    IL_0012: ldloc.1
    IL_0013: call object System.ValueType::BoxField(object, int32)
    IL_0018: dup
    IL_0019: brtrue.s IL_001f
    IL_001b: pop
    IL_001c: ldc.i4.0
    IL_001d: br.s IL_0024
    IL_001f: callvirt instance int32 System.Object::GetHashCode()
    IL_0024: add
    IL_0025: stloc.0
    IL_0026: ldloc.1
    IL_0027: ldc.i4.1
    IL_0028: sub
    IL_0029: stloc.1
    IL_002a: ldloc.1
    IL_002b: ldc.i4.0
    IL_002c: bge.s IL_000d
    IL_002e: ldloc.0
    IL_002f: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: callvirt instance string System.Object::ToString()
    IL_000b: ret
  }

  .method private hidebysig static int32 FieldCount(object 'box') cil managed internalcall
  {
  }

  .method assembly hidebysig static object BoxField(object 'box', int32 index) cil managed internalcall
  {
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Void
    extends System.ValueType
{
  .pack 0
  .size 1
}

.class public sequential ansi sealed beforefieldinit System.Boolean
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<bool>, class System.IEquatable`1<bool>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly bool m_value

  .method public hidebysig newslot virtual final instance int32 CompareTo(bool 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ldarg.1
    IL_0003: beq.s IL_000d
    IL_0005: ldarg.0
    IL_0006: ldind.u1
    IL_0007: brtrue.s IL_000b
    IL_0009: ldc.i4.m1
    IL_000a: ret
    IL_000b: ldc.i4.1
    IL_000c: ret
    IL_000d: ldc.i4.0
    IL_000e: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<bool>(object)
    IL_000a: call instance int32 System.Boolean::CompareTo(bool)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(bool obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] bool)
    IL_0000: ldarg.1
    IL_0001: isinst System.Boolean
    IL_0006: brfalse.s IL_0015
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Boolean
    IL_000e: stloc.0
    IL_000f: ldarg.0
    IL_0010: ldind.u1
    IL_0011: ldloc.0
    IL_0012: ceq
    IL_0014: ret
    IL_0015: ldc.i4.0
    IL_0016: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ldc.i4.0
    IL_0003: cgt.un
    IL_0005: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: brtrue.s IL_000a
    IL_0004: ldstr "False"
    IL_0009: ret
    IL_000a: ldstr "True"
    IL_000f: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Char
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<char>, class System.IEquatable`1<char>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly char m_value
  .field public static literal char MinValue = char(0)
  .field public static literal char MaxValue = char(65535)

  .method public hidebysig newslot virtual final instance int32 CompareTo(char 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldarg.1
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<char>(object)
    IL_000a: call instance int32 System.Char::CompareTo(char)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(char obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] char)
    IL_0000: ldarg.1
    IL_0001: isinst System.Char
    IL_0006: brfalse.s IL_0015
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Char
    IL_000e: stloc.0
    IL_000f: ldarg.0
    IL_0010: ldind.u2
    IL_0011: ldloc.0
    IL_0012: ceq
    IL_0014: ret
    IL_0015: ldc.i4.0
    IL_0016: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldarg.0
    IL_0003: ldind.u2
    IL_0004: ldc.i4.s 16
    IL_0006: shl
    IL_0007: or
    IL_0008: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldc.i4.1
    IL_0003: newobj instance void System.String::.ctor(char, int32)
    IL_0008: ret
  }

  .method public hidebysig static string ToString(char c) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.1
    IL_0002: newobj instance void System.String::.ctor(char, int32)
    IL_0007: ret
  }
}

.class private abstract auto ansi sealed beforefieldinit System.Number
    extends System.Object
{
  .method assembly hidebysig static string Format(int64 'value') cil managed internalcall
  {
  }

  .method assembly hidebysig static string Format(uint64 'value') cil managed internalcall
  {
  }

  .method assembly hidebysig static string Format(float32 'value') cil managed internalcall
  {
  }

  .method assembly hidebysig static string Format(float64 'value') cil managed internalcall
  {
  }
}

.class public auto ansi sealed beforefieldinit System.String
    extends System.Object
    implements System.IComparable, class System.IComparable`1<string>, class System.IEquatable`1<string>, System.ICloneable
{
  .custom instance void System.Reflection.DefaultMemberAttribute::.ctor(string) = (01 00 05 43 68 61 72 73 00 00)
  .field private initonly int32 _stringLength
  .field private char _firstChar
  .field public static initonly string Empty

  .method public hidebysig specialname rtspecialname instance void .ctor(char c, int32 count) cil managed internalcall
  {
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(char[] 'value') cil managed internalcall
  {
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(char[] 'value', int32 startIndex, int32 length) cil managed internalcall
  {
  }

  .method private hidebysig static string Ctor(char c, int32 count) cil managed
  {
    .maxstack 2
    .locals init (
        [0] string,
        [1] int32)
    IL_0000: ldarg.1
    IL_0001: ldc.i4.0
    IL_0002: bge.s IL_000e
    IL_0004: ldstr "count"
    IL_0009: call void System.Throw::OutOfRange(string)
    IL_000e: ldarg.1
    IL_000f: call string System.String::Allocate(int32)
    IL_0014: stloc.0
    IL_0015: ldc.i4.0
    IL_0016: stloc.1
    IL_0017: br.s IL_0026
    IL_0019: ldloc.0
    IL_001a: ldloc.1
    IL_001b: callvirt instance char& System.String::At(int32)
    IL_0020: ldarg.0
    IL_0021: stind.i2
    IL_0022: ldloc.1
    IL_0023: ldc.i4.1
    IL_0024: add
    IL_0025: stloc.1
    IL_0026: ldloc.1
    IL_0027: ldarg.1
    IL_0028: blt.s IL_0019
    IL_002a: ldloc.0
    IL_002b: ret
  }

  .method private hidebysig static string Ctor(char[] 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brfalse.s IL_000e
    IL_0003: ldarg.0
    IL_0004: ldc.i4.0
    IL_0005: ldarg.0
    IL_0006: ldlen
    IL_0007: conv.i4
    IL_0008: call string System.String::Ctor(char[], int32, int32)
    IL_000d: ret
    IL_000e: ldstr ""
    IL_0013: ret
  }

  .method private hidebysig static string Ctor(char[] 'value', int32 startIndex, int32 length) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldstr "value"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldarg.1
    IL_000c: ldarg.2
    IL_000d: ldarg.0
    IL_000e: ldlen
    IL_000f: conv.i4
    IL_0010: call void System.Throw::UnlessRange(int32, int32, int32)
    IL_0015: ldarg.2
    IL_0016: brtrue.s IL_001e
    IL_0018: ldstr ""
    IL_001d: ret
    IL_001e: ldarg.2
    IL_001f: call string System.String::Allocate(int32)
    IL_0024: dup
    IL_0025: ldflda char System.String::_firstChar
    IL_002a: ldarg.0
    IL_002b: ldarg.1
    IL_002c: ldelema System.Char
    IL_0031: ldarg.2
    IL_0032: call void System.String::CopyChars(char&, char&, int32)
    IL_0037: ret
  }

  .method public hidebysig specialname instance int32 get_Length() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld int32 System.String::_stringLength
    IL_0006: ret
  }

  .method public hidebysig specialname instance char get_Chars(int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: ldarg.0
    IL_0002: ldfld int32 System.String::_stringLength
    IL_0007: blt.un.s IL_000f
    IL_0009: newobj instance void System.IndexOutOfRangeException::.ctor()
    IL_000e: throw
    IL_000f: ldarg.0
    IL_0010: ldarg.1
    IL_0011: call instance char& System.String::At(int32)
    IL_0016: ldind.u2
    IL_0017: ret
  }

  .method public hidebysig instance char& modreq(System.Runtime.InteropServices.InAttribute) GetPinnableReference() cil managed
  {
    .param [0]
    .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldflda char System.String::_firstChar
    IL_0006: ret
  }

  .method public hidebysig static bool IsNullOrEmpty(string 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brfalse.s IL_000d
    IL_0003: ldarg.0
    IL_0004: callvirt instance int32 System.String::get_Length()
    IL_0009: ldc.i4.0
    IL_000a: ceq
    IL_000c: ret
    IL_000d: ldc.i4.1
    IL_000e: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig newslot virtual final instance object Clone() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig specialname static bool op_Equality(string a, string b) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.String::Equals(string, string)
    IL_0007: ret
  }

  .method public hidebysig specialname static bool op_Inequality(string a, string b) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call bool System.String::Equals(string, string)
    IL_0007: ldc.i4.0
    IL_0008: ceq
    IL_000a: ret
  }

  .method public hidebysig static bool Equals(string a, string b) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call int32 System.String::CompareOrdinal(string, string)
    IL_0007: ldc.i4.0
    IL_0008: ceq
    IL_000a: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(string 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call int32 System.String::CompareOrdinal(string, string)
    IL_0007: ldc.i4.0
    IL_0008: ceq
    IL_000a: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: isinst System.String
    IL_0007: call instance bool System.String::Equals(string)
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(string strB) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call int32 System.String::CompareOrdinal(string, string)
    IL_0007: call int32 System.Math::Sign(int32)
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<string>(object)
    IL_000a: call instance int32 System.String::CompareTo(string)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig static int32 CompareOrdinal(string strA, string strB) cil managed internalcall
  {
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32,
        [1] int32)
    IL_0000: ldc.i4.0
    IL_0001: stloc.0
    IL_0002: ldc.i4.0
    IL_0003: stloc.1
    IL_0004: br.s IL_0018
    IL_0006: ldloc.0
    IL_0007: ldc.i4.s 31
    IL_0009: mul
    IL_000a: ldarg.0
    IL_000b: ldloc.1
    IL_000c: call instance char& System.String::At(int32)
    IL_0011: ldind.u2
    IL_0012: add
    IL_0013: stloc.0
    IL_0014: ldloc.1
    IL_0015: ldc.i4.1
    IL_0016: add
    IL_0017: stloc.1
    IL_0018: ldloc.1
    IL_0019: ldarg.0
    IL_001a: ldfld int32 System.String::_stringLength
    IL_001f: blt.s IL_0006
    IL_0021: ldloc.0
    IL_0022: ret
  }

  .method public hidebysig instance string Substring(int32 startIndex) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.0
    IL_0003: ldfld int32 System.String::_stringLength
    IL_0008: ldarg.1
    IL_0009: sub
    IL_000a: call instance string System.String::Substring(int32, int32)
    IL_000f: ret
  }

  .method public hidebysig instance string Substring(int32 startIndex, int32 length) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: ldarg.2
    IL_0002: ldarg.0
    IL_0003: ldfld int32 System.String::_stringLength
    IL_0008: call void System.Throw::UnlessRange(int32, int32, int32)
    IL_000d: ldarg.2
    IL_000e: ldarg.0
    IL_000f: ldfld int32 System.String::_stringLength
    IL_0014: bne.un.s IL_0018
    IL_0016: ldarg.0
    IL_0017: ret
    IL_0018: ldarg.2
    IL_0019: call string System.String::Allocate(int32)
    IL_001e: dup
    IL_001f: ldflda char System.String::_firstChar
    IL_0024: ldarg.0
    IL_0025: ldarg.1
    IL_0026: call instance char& System.String::At(int32)
    IL_002b: ldarg.2
    IL_002c: call void System.String::CopyChars(char&, char&, int32)
    IL_0031: ret
  }

  .method public hidebysig static string Concat(string str0, string str1) cil managed
  {
    .maxstack 4
    .zeroinit
    IL_0000: ldarg.0
    IL_0001: call bool System.String::IsNullOrEmpty(string)
    IL_0006: brfalse.s IL_0013
    IL_0008: ldarg.1
    IL_0009: dup
    IL_000a: brtrue.s IL_0012
    IL_000c: pop
    IL_000d: ldstr ""
    IL_0012: ret
    IL_0013: ldarg.1
    IL_0014: call bool System.String::IsNullOrEmpty(string)
    IL_0019: brfalse.s IL_001d
    IL_001b: ldarg.0
    IL_001c: ret
    IL_001d: ldarg.0
    IL_001e: callvirt instance int32 System.String::get_Length()
    IL_0023: ldarg.1
    IL_0024: callvirt instance int32 System.String::get_Length()
    IL_0029: add
    IL_002a: call string System.String::Allocate(int32)
    IL_002f: dup
    IL_0030: ldflda char System.String::_firstChar
    IL_0035: ldarg.0
    IL_0036: ldflda char System.String::_firstChar
    IL_003b: ldarg.0
    IL_003c: callvirt instance int32 System.String::get_Length()
    IL_0041: call void System.String::CopyChars(char&, char&, int32)
    IL_0046: dup
    IL_0047: ldarg.0
    IL_0048: callvirt instance int32 System.String::get_Length()
    IL_004d: callvirt instance char& System.String::At(int32)
    IL_0052: ldarg.1
    IL_0053: ldflda char System.String::_firstChar
    IL_0058: ldarg.1
    IL_0059: callvirt instance int32 System.String::get_Length()
    IL_005e: call void System.String::CopyChars(char&, char&, int32)
    IL_0063: ret
  }

  .method public hidebysig static string Concat(string str0, string str1, string str2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call string System.String::Concat(string, string)
    IL_0007: ldarg.2
    IL_0008: call string System.String::Concat(string, string)
    IL_000d: ret
  }

  .method public hidebysig static string Concat(string str0, string str1, string str2, string str3) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call string System.String::Concat(string, string)
    IL_0007: ldarg.2
    IL_0008: ldarg.3
    IL_0009: call string System.String::Concat(string, string)
    IL_000e: call string System.String::Concat(string, string)
    IL_0013: ret
  }

  .method public hidebysig static string Concat(object arg0) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: brtrue.s IL_0006
    IL_0003: ldnull
    IL_0004: br.s IL_000c
    IL_0006: ldarg.0
    IL_0007: callvirt instance string System.Object::ToString()
    IL_000c: dup
    IL_000d: brtrue.s IL_0015
    IL_000f: pop
    IL_0010: ldstr ""
    IL_0015: ret
  }

  .method public hidebysig static string Concat(object arg0, object arg1) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call string System.String::Concat(object)
    IL_0006: ldarg.1
    IL_0007: call string System.String::Concat(object)
    IL_000c: call string System.String::Concat(string, string)
    IL_0011: ret
  }

  .method public hidebysig static string Concat(object arg0, object arg1, object arg2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call string System.String::Concat(object, object)
    IL_0007: ldarg.2
    IL_0008: call string System.String::Concat(object)
    IL_000d: call string System.String::Concat(string, string)
    IL_0012: ret
  }

  .method public hidebysig static string Concat(string[] values) cil managed
  {
    .param [1]
    .custom instance void System.ParamArrayAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] object[])
    IL_0000: ldarg.0
    IL_0001: stloc.0
    IL_0002: ldloc.0
    IL_0003: call string System.String::Concat(object[])
    IL_0008: ret
  }

  .method public hidebysig static string Concat(object[] args) cil managed
  {
    .param [1]
    .custom instance void System.ParamArrayAttribute::.ctor() = (01 00 00 00)
    .maxstack 2
    .locals init (
        [0] string,
        [1] object[],
        [2] int32,
        [3] object)
    IL_0000: ldarg.0
    IL_0001: ldstr "args"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldstr ""
    IL_0010: stloc.0
    IL_0011: ldarg.0
    IL_0012: stloc.1
    IL_0013: ldc.i4.0
    IL_0014: stloc.2
    IL_0015: br.s IL_002c
    IL_0017: ldloc.1
    IL_0018: ldloc.2
    IL_0019: ldelem.ref
    IL_001a: stloc.3
    IL_001b: ldloc.0
    IL_001c: ldloc.3
    IL_001d: call string System.String::Concat(object)
    IL_0022: call string System.String::Concat(string, string)
    IL_0027: stloc.0
    IL_0028: ldloc.2
    IL_0029: ldc.i4.1
    IL_002a: add
    IL_002b: stloc.2
    IL_002c: ldloc.2
    IL_002d: ldloc.1
    IL_002e: ldlen
    IL_002f: conv.i4
    IL_0030: blt.s IL_0017
    IL_0032: ldloc.0
    IL_0033: ret
  }

  .method assembly hidebysig instance char& At(int32 index) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldflda char System.String::_firstChar
    IL_0006: ldarg.1
    IL_0007: call !!0& System.Runtime.CompilerServices.Unsafe::Add<char>(!!0&, int32)
    IL_000c: ret
  }

  .method assembly hidebysig static string Allocate(int32 length) cil managed internalcall
  {
  }

  .method assembly hidebysig static void CopyChars(char& destination, char& source, int32 count) cil managed internalcall
  {
  }

  .method private hidebysig specialname rtspecialname static void .cctor() cil managed
  {
    .maxstack 8
    IL_0000: ldstr ""
    IL_0005: stsfld string System.String::Empty
    IL_000a: ret
  }

  .property instance int32 Length()
  {
    .get instance int32 System.String::get_Length()
  }

  .property instance char Chars(int32)
  {
    .get instance char System.String::get_Chars(int32)
  }
}

.class public abstract auto ansi beforefieldinit System.Type
    extends System.Reflection.MemberInfo
{
  .field famandassem native int _handle

  .method public hidebysig specialname virtual instance string get_Name() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call string System.RuntimeType::ShortName(native int)
    IL_000b: ret
  }

  .method public hidebysig newslot specialname virtual instance string get_FullName() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: callvirt instance string System.Object::ToString()
    IL_0006: ret
  }

  .method public hidebysig newslot specialname virtual instance valuetype System.RuntimeTypeHandle get_TypeHandle() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: newobj instance void System.RuntimeTypeHandle::.ctor(native int)
    IL_000b: ret
  }

  .method public hidebysig newslot specialname virtual instance class System.Type get_BaseType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call native int System.RuntimeType::Base(native int)
    IL_000b: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_0010: ret
  }

  .method public hidebysig specialname instance bool get_IsValueType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call bool System.RuntimeType::IsValue(native int)
    IL_000b: ret
  }

  .method public hidebysig specialname instance bool get_IsInterface() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call bool System.RuntimeType::IsInterfaceType(native int)
    IL_000b: ret
  }

  .method public hidebysig specialname instance bool get_IsArray() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call int32 System.RuntimeType::Rank(native int)
    IL_000b: ldc.i4.0
    IL_000c: cgt.un
    IL_000e: ret
  }

  .method public hidebysig newslot specialname virtual instance bool get_IsEnum() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: callvirt instance class System.Type System.Type::get_BaseType()
    IL_0006: ldtoken System.Enum
    IL_000b: call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    IL_0010: call bool System.Type::op_Equality(class System.Type, class System.Type)
    IL_0015: ret
  }

  .method public hidebysig newslot virtual instance class System.Type GetElementType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call native int System.RuntimeType::Element(native int)
    IL_000b: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_0010: ret
  }

  .method public hidebysig newslot virtual instance bool IsAssignableFrom(class System.Type c) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0015
    IL_0003: ldarg.1
    IL_0004: ldfld native int System.Type::_handle
    IL_0009: ldarg.0
    IL_000a: ldfld native int System.Type::_handle
    IL_000f: call bool System.RuntimeType::CanCast(native int, native int)
    IL_0014: ret
    IL_0015: ldc.i4.0
    IL_0016: ret
  }

  .method public hidebysig newslot virtual instance bool IsInstanceOfType(object o) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: brtrue.s IL_0007
    IL_0004: ldnull
    IL_0005: br.s IL_000d
    IL_0007: ldarg.1
    IL_0008: call instance class System.Type System.Object::GetType()
    IL_000d: callvirt instance bool System.Type::IsAssignableFrom(class System.Type)
    IL_0012: ret
  }

  .method public hidebysig instance class System.Type GetType() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance class System.Type System.Object::GetType()
    IL_0006: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.Type::_handle
    IL_0006: call string System.RuntimeType::DisplayName(native int)
    IL_000b: ret
  }

  .method public hidebysig virtual instance bool Equals(object o) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig newslot virtual instance bool Equals(class System.Type o) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: callvirt instance string System.Object::ToString()
    IL_0006: callvirt instance int32 System.Object::GetHashCode()
    IL_000b: ret
  }

  .method public hidebysig static class System.Type GetTypeFromHandle(valuetype System.RuntimeTypeHandle handle) cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: ldfld native int System.RuntimeTypeHandle::_value
    IL_0007: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_000c: ret
  }

  .method public hidebysig specialname static bool op_Equality(class System.Type left, class System.Type right) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig specialname static bool op_Inequality(class System.Type left, class System.Type right) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ldc.i4.0
    IL_0005: ceq
    IL_0007: ret
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Reflection.MemberInfo::.ctor()
    IL_0006: ret
  }

  .property instance string Name()
  {
    .get instance string System.Type::get_Name()
  }

  .property instance string FullName()
  {
    .get instance string System.Type::get_FullName()
  }

  .property instance valuetype System.RuntimeTypeHandle TypeHandle()
  {
    .get instance valuetype System.RuntimeTypeHandle System.Type::get_TypeHandle()
  }

  .property instance class System.Type BaseType()
  {
    .get instance class System.Type System.Type::get_BaseType()
  }

  .property instance bool IsValueType()
  {
    .get instance bool System.Type::get_IsValueType()
  }

  .property instance bool IsInterface()
  {
    .get instance bool System.Type::get_IsInterface()
  }

  .property instance bool IsArray()
  {
    .get instance bool System.Type::get_IsArray()
  }

  .property instance bool IsEnum()
  {
    .get instance bool System.Type::get_IsEnum()
  }
}

.class private auto ansi sealed beforefieldinit System.RuntimeType
    extends System.Type
{
  .field private static literal int32 Buckets = int32(61)
  .field private static class System.RuntimeType[] s_instances
  .field private class System.RuntimeType _next

  .method assembly hidebysig static class System.RuntimeType From(native int handle) cil managed
  {
    .maxstack 6
    .locals init (
        [0] class System.RuntimeType[],
        [1] uint32,
        [2] class System.RuntimeType,
        [3] class System.RuntimeType)
    IL_0000: ldarg.0
    IL_0001: brtrue.s IL_0005
    IL_0003: ldnull
    IL_0004: ret
    IL_0005: ldsfld class System.RuntimeType[] System.RuntimeType::s_instances
    IL_000a: dup
    IL_000b: brtrue.s IL_001b
    IL_000d: pop
    IL_000e: ldc.i4.s 61
    IL_0010: newarr System.RuntimeType
    IL_0015: dup
    IL_0016: stsfld class System.RuntimeType[] System.RuntimeType::s_instances
    IL_001b: stloc.0
    IL_001c: ldarg.0
    IL_001d: conv.u4
    IL_001e: ldc.i4.s 61
    IL_0020: rem.un
    IL_0021: stloc.1
    IL_0022: ldloc.0
    IL_0023: ldloc.1
    IL_0024: ldelem.ref
    IL_0025: stloc.2
    IL_0026: br.s IL_003a
    IL_0028: ldloc.2
    IL_0029: ldfld native int System.Type::_handle
    IL_002e: ldarg.0
    IL_002f: bne.un.s IL_0033
    IL_0031: ldloc.2
    IL_0032: ret
    IL_0033: ldloc.2
    IL_0034: ldfld class System.RuntimeType System.RuntimeType::_next
    IL_0039: stloc.2
    IL_003a: ldloc.2
    IL_003b: brtrue.s IL_0028
    IL_003d: ldloc.0
    IL_003e: ldloc.1
    IL_003f: newobj instance void System.RuntimeType::.ctor()
    IL_0044: dup
    IL_0045: ldarg.0
    IL_0046: stfld native int System.Type::_handle
    IL_004b: dup
    IL_004c: ldloc.0
    IL_004d: ldloc.1
    IL_004e: ldelem.ref
    IL_004f: stfld class System.RuntimeType System.RuntimeType::_next
    IL_0054: dup
    IL_0055: stloc.3
    IL_0056: stelem.ref
    IL_0057: ldloc.3
    IL_0058: ret
  }

  .method assembly hidebysig static native int HandleOf(object 'instance') cil managed internalcall
  {
  }

  .method assembly hidebysig static string DisplayName(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static string ShortName(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static bool IsValue(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static bool IsInterfaceType(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static bool CanCast(native int from, native int 'to') cil managed internalcall
  {
  }

  .method assembly hidebysig static native int Base(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static native int Element(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static int32 Rank(native int handle) cil managed internalcall
  {
  }

  .method assembly hidebysig static object Box(native int handle, uint8& data) cil managed internalcall
  {
  }

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Type::.ctor()
    IL_0006: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.TypedReference
    extends System.ValueType
{
  .custom instance void System.Runtime.CompilerServices.IsByRefLikeAttribute::.ctor() = (01 00 00 00)
  .field private initonly uint8& _value
  .field private initonly native int _type

  .method public hidebysig static class System.Type GetTargetType(typedref 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.TypedReference::_type
    IL_0006: call class System.RuntimeType System.RuntimeType::From(native int)
    IL_000b: ret
  }

  .method public hidebysig static valuetype System.RuntimeTypeHandle TargetTypeToken(typedref 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.TypedReference::_type
    IL_0006: newobj instance void System.RuntimeTypeHandle::.ctor(native int)
    IL_000b: ret
  }

  .method public hidebysig static object ToObject(typedref 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.TypedReference::_type
    IL_0006: ldarga.s 0
    IL_0008: ldfld uint8& System.TypedReference::_value
    IL_000d: call object System.RuntimeType::Box(native int, uint8&)
    IL_0012: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.RuntimeArgumentHandle
    extends System.ValueType
{
  .field private initonly native int _value
}

.class public auto ansi beforefieldinit System.SystemException
    extends System.Exception
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Exception::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.Exception::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.Exception::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "System error."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.SystemException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.ApplicationException
    extends System.Exception
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Exception::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.Exception::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.Exception::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Error in the application."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ApplicationException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.ArithmeticException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Overflow or underflow in the arithmetic operation."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ArithmeticException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.ArrayTypeMismatchException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Attempted to access an element as a type incompatible with the array."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.ArrayTypeMismatchException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.DivideByZeroException
    extends System.ArithmeticException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.ArithmeticException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.ArithmeticException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.ArithmeticException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Attempted to divide by zero."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.DivideByZeroException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.FormatException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "One of the identified items was in an invalid format."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.FormatException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.IndexOutOfRangeException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Index was outside the bounds of the array."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.IndexOutOfRangeException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.InvalidOperationException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Operation is not valid due to the current state of the object."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.InvalidOperationException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.InvalidProgramException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Common Language Runtime detected an invalid program."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.InvalidProgramException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.NotImplementedException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "The method or operation is not implemented."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.NotImplementedException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.NotSupportedException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Specified method is not supported."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.NotSupportedException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.NullReferenceException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Object reference not set to an instance of an object."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.NullReferenceException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.OutOfMemoryException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Insufficient memory to continue the execution of the program."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.OutOfMemoryException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.OverflowException
    extends System.ArithmeticException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.ArithmeticException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.ArithmeticException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.ArithmeticException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Arithmetic operation resulted in an overflow."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.OverflowException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.PlatformNotSupportedException
    extends System.NotSupportedException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.NotSupportedException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.NotSupportedException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.NotSupportedException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Operation is not supported on this platform."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.PlatformNotSupportedException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.RankException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Attempted to operate on an array with the incorrect number of dimensions."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.RankException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.StackOverflowException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Operation caused a stack overflow."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.StackOverflowException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.TypeLoadException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Failure has occurred while loading a type."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.TypeLoadException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.EntryPointNotFoundException
    extends System.TypeLoadException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.TypeLoadException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.TypeLoadException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.TypeLoadException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Entry point was not found."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.EntryPointNotFoundException::get_DefaultMessage()
  }
}

.class public sequential ansi sealed beforefieldinit System.Single
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<float32>, class System.IEquatable`1<float32>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly float32 m_value
  .field public static literal float32 MinValue = float32(-3.4028235e38)
  .field public static literal float32 MaxValue = float32(3.4028235e38)
  .field public static literal float32 Epsilon = float32(1e-45)
  .field public static literal float32 NaN = float32(0xFFC00000)
  .field public static literal float32 PositiveInfinity = float32(0x7F800000)
  .field public static literal float32 NegativeInfinity = float32(0xFF800000)

  .method public hidebysig static bool IsNaN(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ceq
    IL_0004: ldc.i4.0
    IL_0005: ceq
    IL_0007: ret
  }

  .method public hidebysig static bool IsPositiveInfinity(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r4 float32(0x7F800000)
    IL_0006: ceq
    IL_0008: ret
  }

  .method public hidebysig static bool IsNegativeInfinity(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r4 float32(0xFF800000)
    IL_0006: ceq
    IL_0008: ret
  }

  .method public hidebysig static bool IsInfinity(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r4 float32(0x7F800000)
    IL_0006: beq.s IL_0011
    IL_0008: ldarg.0
    IL_0009: ldc.r4 float32(0xFF800000)
    IL_000e: ceq
    IL_0010: ret
    IL_0011: ldc.i4.1
    IL_0012: ret
  }

  .method public hidebysig static bool IsFinite(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: sub
    IL_0003: call bool System.Single::IsNaN(float32)
    IL_0008: ldc.i4.0
    IL_0009: ceq
    IL_000b: ret
  }

  .method public hidebysig static bool IsNegative(float32 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call int32 System.BitConverter::SingleToInt32Bits(float32)
    IL_0006: ldc.i4.0
    IL_0007: clt
    IL_0009: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(float32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r4
    IL_0002: ldarg.1
    IL_0003: blt.s IL_0024
    IL_0005: ldarg.0
    IL_0006: ldind.r4
    IL_0007: ldarg.1
    IL_0008: bgt.s IL_0022
    IL_000a: ldarg.0
    IL_000b: ldarg.1
    IL_000c: call instance bool System.Single::Equals(float32)
    IL_0011: brtrue.s IL_0020
    IL_0013: ldarg.0
    IL_0014: ldind.r4
    IL_0015: call bool System.Single::IsNaN(float32)
    IL_001a: brtrue.s IL_001e
    IL_001c: ldc.i4.1
    IL_001d: ret
    IL_001e: ldc.i4.m1
    IL_001f: ret
    IL_0020: ldc.i4.0
    IL_0021: ret
    IL_0022: ldc.i4.1
    IL_0023: ret
    IL_0024: ldc.i4.m1
    IL_0025: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<float32>(object)
    IL_000a: call instance int32 System.Single::CompareTo(float32)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(float32 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r4
    IL_0002: ldarg.1
    IL_0003: beq.s IL_0017
    IL_0005: ldarg.0
    IL_0006: ldind.r4
    IL_0007: call bool System.Single::IsNaN(float32)
    IL_000c: brtrue.s IL_0010
    IL_000e: ldc.i4.0
    IL_000f: ret
    IL_0010: ldarg.1
    IL_0011: call bool System.Single::IsNaN(float32)
    IL_0016: ret
    IL_0017: ldc.i4.1
    IL_0018: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] float32)
    IL_0000: ldarg.1
    IL_0001: isinst System.Single
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Single
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldloc.0
    IL_0015: call instance bool System.Single::Equals(float32)
    IL_001a: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r4
    IL_0002: call string System.Number::Format(float32)
    IL_0007: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 2
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldind.r4
    IL_0002: ldc.r4 0.0
    IL_0007: beq.s IL_0022
    IL_0009: ldarg.0
    IL_000a: ldind.r4
    IL_000b: call bool System.Single::IsNaN(float32)
    IL_0010: brtrue.s IL_001b
    IL_0012: ldarg.0
    IL_0013: ldind.r4
    IL_0014: call int32 System.BitConverter::SingleToInt32Bits(float32)
    IL_0019: br.s IL_0023
    IL_001b: ldc.i4 2139095040
    IL_0020: br.s IL_0023
    IL_0022: ldc.i4.0
    IL_0023: stloc.0
    IL_0024: ldloca.s 0
    IL_0026: call instance int32 System.Int32::GetHashCode()
    IL_002b: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.BitConverter
    extends System.Object
{
  .method public hidebysig static int32 SingleToInt32Bits(float32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.i4
    IL_0004: ret
  }

  .method public hidebysig static float32 Int32BitsToSingle(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.r4
    IL_0004: ret
  }

  .method public hidebysig static uint32 SingleToUInt32Bits(float32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.u4
    IL_0004: ret
  }

  .method public hidebysig static float32 UInt32BitsToSingle(uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.r4
    IL_0004: ret
  }

  .method public hidebysig static int64 DoubleToInt64Bits(float64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.i8
    IL_0004: ret
  }

  .method public hidebysig static float64 Int64BitsToDouble(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.r8
    IL_0004: ret
  }

  .method public hidebysig static uint64 DoubleToUInt64Bits(float64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.i8
    IL_0004: ret
  }

  .method public hidebysig static float64 UInt64BitsToDouble(uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarga.s 0
    IL_0002: conv.u
    IL_0003: ldind.r8
    IL_0004: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Double
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<float64>, class System.IEquatable`1<float64>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly float64 m_value
  .field public static literal float64 MinValue = float64(-1.7976931348623157e308)
  .field public static literal float64 MaxValue = float64(1.7976931348623157e308)
  .field public static literal float64 Epsilon = float64(5e-324)
  .field public static literal float64 NaN = float64(0xFFF8000000000000)
  .field public static literal float64 PositiveInfinity = float64(0x7FF0000000000000)
  .field public static literal float64 NegativeInfinity = float64(0xFFF0000000000000)

  .method public hidebysig static bool IsNaN(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ceq
    IL_0004: ldc.i4.0
    IL_0005: ceq
    IL_0007: ret
  }

  .method public hidebysig static bool IsPositiveInfinity(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r8 float64(0x7FF0000000000000)
    IL_000a: ceq
    IL_000c: ret
  }

  .method public hidebysig static bool IsNegativeInfinity(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r8 float64(0xFFF0000000000000)
    IL_000a: ceq
    IL_000c: ret
  }

  .method public hidebysig static bool IsInfinity(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.r8 float64(0x7FF0000000000000)
    IL_000a: beq.s IL_0019
    IL_000c: ldarg.0
    IL_000d: ldc.r8 float64(0xFFF0000000000000)
    IL_0016: ceq
    IL_0018: ret
    IL_0019: ldc.i4.1
    IL_001a: ret
  }

  .method public hidebysig static bool IsFinite(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: sub
    IL_0003: call bool System.Double::IsNaN(float64)
    IL_0008: ldc.i4.0
    IL_0009: ceq
    IL_000b: ret
  }

  .method public hidebysig static bool IsNegative(float64 d) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call int64 System.BitConverter::DoubleToInt64Bits(float64)
    IL_0006: ldc.i4.0
    IL_0007: conv.i8
    IL_0008: clt
    IL_000a: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(float64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r8
    IL_0002: ldarg.1
    IL_0003: blt.s IL_0024
    IL_0005: ldarg.0
    IL_0006: ldind.r8
    IL_0007: ldarg.1
    IL_0008: bgt.s IL_0022
    IL_000a: ldarg.0
    IL_000b: ldarg.1
    IL_000c: call instance bool System.Double::Equals(float64)
    IL_0011: brtrue.s IL_0020
    IL_0013: ldarg.0
    IL_0014: ldind.r8
    IL_0015: call bool System.Double::IsNaN(float64)
    IL_001a: brtrue.s IL_001e
    IL_001c: ldc.i4.1
    IL_001d: ret
    IL_001e: ldc.i4.m1
    IL_001f: ret
    IL_0020: ldc.i4.0
    IL_0021: ret
    IL_0022: ldc.i4.1
    IL_0023: ret
    IL_0024: ldc.i4.m1
    IL_0025: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<float64>(object)
    IL_000a: call instance int32 System.Double::CompareTo(float64)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(float64 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r8
    IL_0002: ldarg.1
    IL_0003: beq.s IL_0017
    IL_0005: ldarg.0
    IL_0006: ldind.r8
    IL_0007: call bool System.Double::IsNaN(float64)
    IL_000c: brtrue.s IL_0010
    IL_000e: ldc.i4.0
    IL_000f: ret
    IL_0010: ldarg.1
    IL_0011: call bool System.Double::IsNaN(float64)
    IL_0016: ret
    IL_0017: ldc.i4.1
    IL_0018: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] float64)
    IL_0000: ldarg.1
    IL_0001: isinst System.Double
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Double
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldloc.0
    IL_0015: call instance bool System.Double::Equals(float64)
    IL_001a: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.r8
    IL_0002: call string System.Number::Format(float64)
    IL_0007: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 2
    .locals init (
        [0] int64)
    IL_0000: ldarg.0
    IL_0001: ldind.r8
    IL_0002: ldc.r8 0.0
    IL_000b: beq.s IL_002a
    IL_000d: ldarg.0
    IL_000e: ldind.r8
    IL_000f: call bool System.Double::IsNaN(float64)
    IL_0014: brtrue.s IL_001f
    IL_0016: ldarg.0
    IL_0017: ldind.r8
    IL_0018: call int64 System.BitConverter::DoubleToInt64Bits(float64)
    IL_001d: br.s IL_002c
    IL_001f: ldc.i8 9218868437227405312
    IL_0028: br.s IL_002c
    IL_002a: ldc.i4.0
    IL_002b: conv.i8
    IL_002c: stloc.0
    IL_002d: ldloca.s 0
    IL_002f: call instance int32 System.Int64::GetHashCode()
    IL_0034: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Math
    extends System.Object
{
  .field public static literal float64 PI = float64(3.141592653589793)
  .field public static literal float64 E = float64(2.718281828459045)

  .method public hidebysig static float64 Sqrt(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Floor(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Ceiling(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Truncate(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Round(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Sin(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Cos(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Exp(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Log(float64 x) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Pow(float64 x, float64 y) cil managed internalcall
  {
  }

  .method public hidebysig static float64 Abs(float64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call int64 System.BitConverter::DoubleToInt64Bits(float64)
    IL_0006: ldc.i8 9223372036854775807
    IL_000f: and
    IL_0010: call float64 System.BitConverter::Int64BitsToDouble(int64)
    IL_0015: ret
  }

  .method public hidebysig static float64 Max(float64 val1, float64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: beq.s IL_0013
    IL_0004: ldarg.0
    IL_0005: ldarg.1
    IL_0006: bgt.s IL_0010
    IL_0008: ldarg.0
    IL_0009: call bool System.Double::IsNaN(float64)
    IL_000e: br.s IL_0019
    IL_0010: ldc.i4.1
    IL_0011: br.s IL_0019
    IL_0013: ldarg.1
    IL_0014: call bool System.Double::IsNegative(float64)
    IL_0019: brtrue.s IL_001d
    IL_001b: ldarg.1
    IL_001c: ret
    IL_001d: ldarg.0
    IL_001e: ret
  }

  .method public hidebysig static float64 Min(float64 val1, float64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: beq.s IL_0013
    IL_0004: ldarg.0
    IL_0005: ldarg.1
    IL_0006: blt.s IL_0010
    IL_0008: ldarg.0
    IL_0009: call bool System.Double::IsNaN(float64)
    IL_000e: br.s IL_0019
    IL_0010: ldc.i4.1
    IL_0011: br.s IL_0019
    IL_0013: ldarg.0
    IL_0014: call bool System.Double::IsNegative(float64)
    IL_0019: brtrue.s IL_001d
    IL_001b: ldarg.1
    IL_001c: ret
    IL_001d: ldarg.0
    IL_001e: ret
  }

  .method public hidebysig static float32 Abs(float32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call int32 System.BitConverter::SingleToInt32Bits(float32)
    IL_0006: ldc.i4 2147483647
    IL_000b: and
    IL_000c: call float32 System.BitConverter::Int32BitsToSingle(int32)
    IL_0011: ret
  }

  .method public hidebysig static float32 Max(float32 val1, float32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: beq.s IL_0013
    IL_0004: ldarg.0
    IL_0005: ldarg.1
    IL_0006: bgt.s IL_0010
    IL_0008: ldarg.0
    IL_0009: call bool System.Single::IsNaN(float32)
    IL_000e: br.s IL_0019
    IL_0010: ldc.i4.1
    IL_0011: br.s IL_0019
    IL_0013: ldarg.1
    IL_0014: call bool System.Single::IsNegative(float32)
    IL_0019: brtrue.s IL_001d
    IL_001b: ldarg.1
    IL_001c: ret
    IL_001d: ldarg.0
    IL_001e: ret
  }

  .method public hidebysig static float32 Min(float32 val1, float32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: beq.s IL_0013
    IL_0004: ldarg.0
    IL_0005: ldarg.1
    IL_0006: blt.s IL_0010
    IL_0008: ldarg.0
    IL_0009: call bool System.Single::IsNaN(float32)
    IL_000e: br.s IL_0019
    IL_0010: ldc.i4.1
    IL_0011: br.s IL_0019
    IL_0013: ldarg.0
    IL_0014: call bool System.Single::IsNegative(float32)
    IL_0019: brtrue.s IL_001d
    IL_001b: ldarg.1
    IL_001c: ret
    IL_001d: ldarg.0
    IL_001e: ret
  }

  .method public hidebysig static int8 Abs(int8 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0006
    IL_0004: ldarg.0
    IL_0005: ret
    IL_0006: ldc.i4.0
    IL_0007: ldarg.0
    IL_0008: sub.ovf
    IL_0009: conv.ovf.i1
    IL_000a: ret
  }

  .method public hidebysig static int32 Sign(int8 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0009
    IL_0004: ldarg.0
    IL_0005: ldc.i4.0
    IL_0006: cgt
    IL_0008: ret
    IL_0009: ldc.i4.m1
    IL_000a: ret
  }

  .method public hidebysig static int8 Max(int8 val1, int8 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int8 Min(int8 val1, int8 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint8 Max(uint8 val1, uint8 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint8 Min(uint8 val1, uint8 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int16 Abs(int16 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0006
    IL_0004: ldarg.0
    IL_0005: ret
    IL_0006: ldc.i4.0
    IL_0007: ldarg.0
    IL_0008: sub.ovf
    IL_0009: conv.ovf.i2
    IL_000a: ret
  }

  .method public hidebysig static int32 Sign(int16 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0009
    IL_0004: ldarg.0
    IL_0005: ldc.i4.0
    IL_0006: cgt
    IL_0008: ret
    IL_0009: ldc.i4.m1
    IL_000a: ret
  }

  .method public hidebysig static int16 Max(int16 val1, int16 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int16 Min(int16 val1, int16 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint16 Max(uint16 val1, uint16 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint16 Min(uint16 val1, uint16 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int32 Abs(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0006
    IL_0004: ldarg.0
    IL_0005: ret
    IL_0006: ldc.i4.0
    IL_0007: ldarg.0
    IL_0008: sub.ovf
    IL_0009: ret
  }

  .method public hidebysig static int32 Sign(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: blt.s IL_0009
    IL_0004: ldarg.0
    IL_0005: ldc.i4.0
    IL_0006: cgt
    IL_0008: ret
    IL_0009: ldc.i4.m1
    IL_000a: ret
  }

  .method public hidebysig static int32 Max(int32 val1, int32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int32 Min(int32 val1, int32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint32 Max(uint32 val1, uint32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint32 Min(uint32 val1, uint32 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int64 Abs(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: conv.i8
    IL_0003: blt.s IL_0007
    IL_0005: ldarg.0
    IL_0006: ret
    IL_0007: ldc.i4.0
    IL_0008: conv.i8
    IL_0009: ldarg.0
    IL_000a: sub.ovf
    IL_000b: ret
  }

  .method public hidebysig static int32 Sign(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: conv.i8
    IL_0003: blt.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldc.i4.0
    IL_0007: conv.i8
    IL_0008: cgt
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig static int64 Max(int64 val1, int64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static int64 Min(int64 val1, int64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint64 Max(uint64 val1, uint64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static uint64 Min(uint64 val1, uint64 val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static native int Abs(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: conv.i
    IL_0003: blt.s IL_0007
    IL_0005: ldarg.0
    IL_0006: ret
    IL_0007: ldc.i4.0
    IL_0008: conv.i
    IL_0009: ldarg.0
    IL_000a: sub.ovf
    IL_000b: ret
  }

  .method public hidebysig static int32 Sign(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldc.i4.0
    IL_0002: conv.i
    IL_0003: blt.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldc.i4.0
    IL_0007: conv.i
    IL_0008: cgt
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig static native int Max(native int val1, native int val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static native int Min(native int val1, native int val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static native uint Max(native uint val1, native uint val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: bge.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }

  .method public hidebysig static native uint Min(native uint val1, native uint val2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ble.un.s IL_0006
    IL_0004: ldarg.1
    IL_0005: ret
    IL_0006: ldarg.0
    IL_0007: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.MathF
    extends System.Object
{
  .field public static literal float32 PI = float32(3.1415927)
  .field public static literal float32 E = float32(2.7182817)

  .method public hidebysig static float32 Sqrt(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Floor(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Ceiling(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Truncate(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Round(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Sin(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Cos(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Exp(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Log(float32 x) cil managed internalcall
  {
  }

  .method public hidebysig static float32 Pow(float32 x, float32 y) cil managed internalcall
  {
  }
}

.class public sequential ansi sealed beforefieldinit System.RuntimeTypeHandle
    extends System.ValueType
    implements class System.IEquatable`1<valuetype System.RuntimeTypeHandle>
{
  .field assembly initonly native int _value

  .method assembly hidebysig specialname rtspecialname instance void .ctor(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld native int System.RuntimeTypeHandle::_value
    IL_0007: ret
  }

  .method public hidebysig specialname instance native int get_Value() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeTypeHandle::_value
    IL_0006: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(valuetype System.RuntimeTypeHandle handle) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeTypeHandle::_value
    IL_0006: ldarga.s 1
    IL_0008: ldfld native int System.RuntimeTypeHandle::_value
    IL_000d: ceq
    IL_000f: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] valuetype System.RuntimeTypeHandle)
    IL_0000: ldarg.1
    IL_0001: isinst System.RuntimeTypeHandle
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.RuntimeTypeHandle
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldloc.0
    IL_0015: call instance bool System.RuntimeTypeHandle::Equals(valuetype System.RuntimeTypeHandle)
    IL_001a: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldflda native int System.RuntimeTypeHandle::_value
    IL_0006: call instance int32 System.IntPtr::GetHashCode()
    IL_000b: ret
  }

  .property instance native int Value()
  {
    .get instance native int System.RuntimeTypeHandle::get_Value()
  }
}

.class public sequential ansi sealed beforefieldinit System.RuntimeFieldHandle
    extends System.ValueType
    implements class System.IEquatable`1<valuetype System.RuntimeFieldHandle>
{
  .field assembly initonly native int _value

  .method assembly hidebysig specialname rtspecialname instance void .ctor(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld native int System.RuntimeFieldHandle::_value
    IL_0007: ret
  }

  .method public hidebysig specialname instance native int get_Value() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeFieldHandle::_value
    IL_0006: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(valuetype System.RuntimeFieldHandle handle) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeFieldHandle::_value
    IL_0006: ldarga.s 1
    IL_0008: ldfld native int System.RuntimeFieldHandle::_value
    IL_000d: ceq
    IL_000f: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] valuetype System.RuntimeFieldHandle)
    IL_0000: ldarg.1
    IL_0001: isinst System.RuntimeFieldHandle
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.RuntimeFieldHandle
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldloc.0
    IL_0015: call instance bool System.RuntimeFieldHandle::Equals(valuetype System.RuntimeFieldHandle)
    IL_001a: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldflda native int System.RuntimeFieldHandle::_value
    IL_0006: call instance int32 System.IntPtr::GetHashCode()
    IL_000b: ret
  }

  .property instance native int Value()
  {
    .get instance native int System.RuntimeFieldHandle::get_Value()
  }
}

.class public sequential ansi sealed beforefieldinit System.RuntimeMethodHandle
    extends System.ValueType
    implements class System.IEquatable`1<valuetype System.RuntimeMethodHandle>
{
  .field assembly initonly native int _value

  .method assembly hidebysig specialname rtspecialname instance void .ctor(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld native int System.RuntimeMethodHandle::_value
    IL_0007: ret
  }

  .method public hidebysig specialname instance native int get_Value() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeMethodHandle::_value
    IL_0006: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(valuetype System.RuntimeMethodHandle handle) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld native int System.RuntimeMethodHandle::_value
    IL_0006: ldarga.s 1
    IL_0008: ldfld native int System.RuntimeMethodHandle::_value
    IL_000d: ceq
    IL_000f: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] valuetype System.RuntimeMethodHandle)
    IL_0000: ldarg.1
    IL_0001: isinst System.RuntimeMethodHandle
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.RuntimeMethodHandle
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldloc.0
    IL_0015: call instance bool System.RuntimeMethodHandle::Equals(valuetype System.RuntimeMethodHandle)
    IL_001a: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldflda native int System.RuntimeMethodHandle::_value
    IL_0006: call instance int32 System.IntPtr::GetHashCode()
    IL_000b: ret
  }

  .property instance native int Value()
  {
    .get instance native int System.RuntimeMethodHandle::get_Value()
  }
}

.class public sequential ansi sealed beforefieldinit System.SByte
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<int8>, class System.IEquatable`1<int8>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly int8 m_value
  .field public static literal int8 MinValue = int8(-128)
  .field public static literal int8 MaxValue = int8(127)

  .method public hidebysig newslot virtual final instance int32 CompareTo(int8 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i1
    IL_0002: ldarg.1
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<int8>(object)
    IL_000a: call instance int32 System.SByte::CompareTo(int8)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(int8 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i1
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] int8)
    IL_0000: ldarg.1
    IL_0001: isinst System.SByte
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.SByte
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i1
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i1
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i1
    IL_0002: conv.i8
    IL_0003: call string System.Number::Format(int64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Byte
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<uint8>, class System.IEquatable`1<uint8>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly uint8 m_value
  .field public static literal uint8 MinValue = uint8(0)
  .field public static literal uint8 MaxValue = uint8(255)

  .method public hidebysig newslot virtual final instance int32 CompareTo(uint8 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ldarg.1
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<uint8>(object)
    IL_000a: call instance int32 System.Byte::CompareTo(uint8)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(uint8 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint8)
    IL_0000: ldarg.1
    IL_0001: isinst System.Byte
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Byte
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.u1
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u1
    IL_0002: conv.u8
    IL_0003: call string System.Number::Format(uint64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Int16
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<int16>, class System.IEquatable`1<int16>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly int16 m_value
  .field public static literal int16 MinValue = int16(-32768)
  .field public static literal int16 MaxValue = int16(32767)

  .method public hidebysig newslot virtual final instance int32 CompareTo(int16 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i2
    IL_0002: ldarg.1
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<int16>(object)
    IL_000a: call instance int32 System.Int16::CompareTo(int16)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(int16 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i2
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] int16)
    IL_0000: ldarg.1
    IL_0001: isinst System.Int16
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Int16
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i2
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i2
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i2
    IL_0002: conv.i8
    IL_0003: call string System.Number::Format(int64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.UInt16
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<uint16>, class System.IEquatable`1<uint16>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly uint16 m_value
  .field public static literal uint16 MinValue = uint16(0)
  .field public static literal uint16 MaxValue = uint16(65535)

  .method public hidebysig newslot virtual final instance int32 CompareTo(uint16 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldarg.1
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<uint16>(object)
    IL_000a: call instance int32 System.UInt16::CompareTo(uint16)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(uint16 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint16)
    IL_0000: ldarg.1
    IL_0001: isinst System.UInt16
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.UInt16
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.u2
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u2
    IL_0002: conv.u8
    IL_0003: call string System.Number::Format(uint64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Int32
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<int32>, class System.IEquatable`1<int32>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly int32 m_value
  .field public static literal int32 MinValue = int32(-2147483648)
  .field public static literal int32 MaxValue = int32(2147483647)

  .method public hidebysig newslot virtual final instance int32 CompareTo(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: ldarg.1
    IL_0003: blt.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.i4
    IL_0007: ldarg.1
    IL_0008: cgt
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<int32>(object)
    IL_000a: call instance int32 System.Int32::CompareTo(int32)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(int32 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] int32)
    IL_0000: ldarg.1
    IL_0001: isinst System.Int32
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Int32
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i4
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: conv.i8
    IL_0003: call string System.Number::Format(int64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.UInt32
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<uint32>, class System.IEquatable`1<uint32>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly uint32 m_value
  .field public static literal uint32 MinValue = uint32(0)
  .field public static literal uint32 MaxValue = uint32(4294967295)

  .method public hidebysig newslot virtual final instance int32 CompareTo(uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: ldarg.1
    IL_0003: blt.un.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.u4
    IL_0007: ldarg.1
    IL_0008: cgt.un
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<uint32>(object)
    IL_000a: call instance int32 System.UInt32::CompareTo(uint32)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(uint32 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint32)
    IL_0000: ldarg.1
    IL_0001: isinst System.UInt32
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.UInt32
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.u4
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: conv.u8
    IL_0003: call string System.Number::Format(uint64)
    IL_0008: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.Int64
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<int64>, class System.IEquatable`1<int64>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly int64 m_value
  .field public static literal int64 MinValue = int64(-9223372036854775808)
  .field public static literal int64 MaxValue = int64(9223372036854775807)

  .method public hidebysig newslot virtual final instance int32 CompareTo(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.1
    IL_0003: blt.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.i8
    IL_0007: ldarg.1
    IL_0008: cgt
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<int64>(object)
    IL_000a: call instance int32 System.Int64::CompareTo(int64)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(int64 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] int64)
    IL_0000: ldarg.1
    IL_0001: isinst System.Int64
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.Int64
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i8
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: conv.i4
    IL_0003: ldarg.0
    IL_0004: ldind.i8
    IL_0005: ldc.i4.s 32
    IL_0007: shr
    IL_0008: conv.i4
    IL_0009: xor
    IL_000a: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: call string System.Number::Format(int64)
    IL_0007: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.UInt64
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<uint64>, class System.IEquatable`1<uint64>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly uint64 m_value
  .field public static literal uint64 MinValue = uint64(0)
  .field public static literal uint64 MaxValue = uint64(18446744073709551615)

  .method public hidebysig newslot virtual final instance int32 CompareTo(uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.1
    IL_0003: blt.un.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.i8
    IL_0007: ldarg.1
    IL_0008: cgt.un
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<uint64>(object)
    IL_000a: call instance int32 System.UInt64::CompareTo(uint64)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(uint64 obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint64)
    IL_0000: ldarg.1
    IL_0001: isinst System.UInt64
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.UInt64
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i8
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: conv.i4
    IL_0003: ldarg.0
    IL_0004: ldind.i8
    IL_0005: ldc.i4.s 32
    IL_0007: shr.un
    IL_0008: conv.i4
    IL_0009: xor
    IL_000a: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: call string System.Number::Format(uint64)
    IL_0007: ret
  }
}

.class public sequential ansi sealed beforefieldinit System.IntPtr
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<native int>, class System.IEquatable`1<native int>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly native int _value
  .field public static initonly native int Zero

  .method public hidebysig specialname rtspecialname instance void .ctor(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: stfld native int System.IntPtr::_value
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.ovf.i
    IL_0003: stfld native int System.IntPtr::_value
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(void* 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld native int System.IntPtr::_value
    IL_0007: ret
  }

  .method public hidebysig specialname static int32 get_Size() cil managed
  {
    .maxstack 8
    IL_0000: sizeof System.IntPtr
    IL_0006: ret
  }

  .method public hidebysig specialname static native int get_MaxValue() cil managed
  {
    .maxstack 8
    IL_0000: ldc.i4.0
    IL_0001: conv.i
    IL_0002: not
    IL_0003: ldc.i4.1
    IL_0004: shr.un
    IL_0005: ret
  }

  .method public hidebysig specialname static native int get_MinValue() cil managed
  {
    .maxstack 8
    IL_0000: call native int System.IntPtr::get_MaxValue()
    IL_0005: not
    IL_0006: ret
  }

  .method public hidebysig instance int32 ToInt32() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.ovf.i4
    IL_0003: ret
  }

  .method public hidebysig instance int64 ToInt64() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.i8
    IL_0003: ret
  }

  .method public hidebysig instance void* ToPointer() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ret
  }

  .method public hidebysig specialname static native int op_Explicit(int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.i
    IL_0002: ret
  }

  .method public hidebysig specialname static native int op_Explicit(int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.ovf.i
    IL_0002: ret
  }

  .method public hidebysig specialname static native int op_Explicit(void* 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig specialname static void* op_Explicit(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig specialname static int32 op_Explicit(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.ovf.i4
    IL_0002: ret
  }

  .method public hidebysig specialname static int64 op_Explicit(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.i8
    IL_0002: ret
  }

  .method public hidebysig specialname static bool op_Equality(native int value1, native int value2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig specialname static bool op_Inequality(native int value1, native int value2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ldc.i4.0
    IL_0005: ceq
    IL_0007: ret
  }

  .method public hidebysig specialname static native int op_Addition(native int pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: add
    IL_0004: ret
  }

  .method public hidebysig specialname static native int op_Subtraction(native int pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig static native int Add(native int pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: add
    IL_0004: ret
  }

  .method public hidebysig static native int Subtract(native int pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.1
    IL_0003: blt.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.i
    IL_0007: ldarg.1
    IL_0008: cgt
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<native int>(object)
    IL_000a: call instance int32 System.IntPtr::CompareTo(native int)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(native int other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] native int)
    IL_0000: ldarg.1
    IL_0001: isinst System.IntPtr
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.IntPtr
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 2
    .locals init (
        [0] int64)
    IL_0000: call int32 System.IntPtr::get_Size()
    IL_0005: ldc.i4.4
    IL_0006: beq.s IL_0014
    IL_0008: ldarg.0
    IL_0009: ldind.i
    IL_000a: conv.i8
    IL_000b: stloc.0
    IL_000c: ldloca.s 0
    IL_000e: call instance int32 System.Int64::GetHashCode()
    IL_0013: ret
    IL_0014: ldarg.0
    IL_0015: ldind.i
    IL_0016: conv.i4
    IL_0017: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.i8
    IL_0003: call string System.Number::Format(int64)
    IL_0008: ret
  }

  .property int32 Size()
  {
    .get int32 System.IntPtr::get_Size()
  }

  .property native int MaxValue()
  {
    .get native int System.IntPtr::get_MaxValue()
  }

  .property native int MinValue()
  {
    .get native int System.IntPtr::get_MinValue()
  }
}

.class public sequential ansi sealed beforefieldinit System.UIntPtr
    extends System.ValueType
    implements System.IComparable, class System.IComparable`1<native uint>, class System.IEquatable`1<native uint>
{
  .custom instance void System.Runtime.CompilerServices.IsReadOnlyAttribute::.ctor() = (01 00 00 00)
  .field private initonly native uint _value
  .field public static initonly native uint Zero

  .method public hidebysig specialname rtspecialname instance void .ctor(uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.u
    IL_0003: stfld native uint System.UIntPtr::_value
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.ovf.u.un
    IL_0003: stfld native uint System.UIntPtr::_value
    IL_0008: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(void* 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld native uint System.UIntPtr::_value
    IL_0007: ret
  }

  .method public hidebysig specialname static int32 get_Size() cil managed
  {
    .maxstack 8
    IL_0000: sizeof System.UIntPtr
    IL_0006: ret
  }

  .method public hidebysig specialname static native uint get_MaxValue() cil managed
  {
    .maxstack 8
    IL_0000: ldc.i4.0
    IL_0001: conv.i
    IL_0002: not
    IL_0003: ret
  }

  .method public hidebysig specialname static native uint get_MinValue() cil managed
  {
    .maxstack 8
    IL_0000: call native uint System.UIntPtr::get_MaxValue()
    IL_0005: not
    IL_0006: ret
  }

  .method public hidebysig instance uint32 ToUInt32() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.ovf.u4.un
    IL_0003: ret
  }

  .method public hidebysig instance uint64 ToUInt64() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.u8
    IL_0003: ret
  }

  .method public hidebysig instance void* ToPointer() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ret
  }

  .method public hidebysig specialname static native uint op_Explicit(uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.u
    IL_0002: ret
  }

  .method public hidebysig specialname static native uint op_Explicit(uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.ovf.u.un
    IL_0002: ret
  }

  .method public hidebysig specialname static native uint op_Explicit(void* 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig specialname static void* op_Explicit(native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ret
  }

  .method public hidebysig specialname static uint32 op_Explicit(native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.ovf.u4.un
    IL_0002: ret
  }

  .method public hidebysig specialname static uint64 op_Explicit(native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: conv.u8
    IL_0002: ret
  }

  .method public hidebysig specialname static bool op_Equality(native uint value1, native uint value2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ret
  }

  .method public hidebysig specialname static bool op_Inequality(native uint value1, native uint value2) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ceq
    IL_0004: ldc.i4.0
    IL_0005: ceq
    IL_0007: ret
  }

  .method public hidebysig specialname static native uint op_Addition(native uint pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: add
    IL_0004: ret
  }

  .method public hidebysig specialname static native uint op_Subtraction(native uint pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig static native uint Add(native uint pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: add
    IL_0004: ret
  }

  .method public hidebysig static native uint Subtract(native uint pointer, int32 offset) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: conv.i
    IL_0003: sub
    IL_0004: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.1
    IL_0003: blt.un.s IL_000b
    IL_0005: ldarg.0
    IL_0006: ldind.i
    IL_0007: ldarg.1
    IL_0008: cgt.un
    IL_000a: ret
    IL_000b: ldc.i4.m1
    IL_000c: ret
  }

  .method public hidebysig newslot virtual final instance int32 CompareTo(object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: brfalse.s IL_0010
    IL_0003: ldarg.0
    IL_0004: ldarg.1
    IL_0005: call !!0 System.Throw::UnlessIs<native uint>(object)
    IL_000a: call instance int32 System.UIntPtr::CompareTo(native uint)
    IL_000f: ret
    IL_0010: ldc.i4.1
    IL_0011: ret
  }

  .method public hidebysig newslot virtual final instance bool Equals(native uint other) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.1
    IL_0003: ceq
    IL_0005: ret
  }

  .method public hidebysig virtual instance bool Equals(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] native uint)
    IL_0000: ldarg.1
    IL_0001: isinst System.UIntPtr
    IL_0006: brfalse.s IL_0011
    IL_0008: ldarg.1
    IL_0009: unbox.any System.UIntPtr
    IL_000e: stloc.0
    IL_000f: br.s IL_0013
    IL_0011: ldc.i4.0
    IL_0012: ret
    IL_0013: ldarg.0
    IL_0014: ldind.i
    IL_0015: ldloc.0
    IL_0016: ceq
    IL_0018: ret
  }

  .method public hidebysig virtual instance int32 GetHashCode() cil managed
  {
    .maxstack 2
    .locals init (
        [0] uint64)
    IL_0000: call int32 System.UIntPtr::get_Size()
    IL_0005: ldc.i4.4
    IL_0006: beq.s IL_0014
    IL_0008: ldarg.0
    IL_0009: ldind.i
    IL_000a: conv.u8
    IL_000b: stloc.0
    IL_000c: ldloca.s 0
    IL_000e: call instance int32 System.UInt64::GetHashCode()
    IL_0013: ret
    IL_0014: ldarg.0
    IL_0015: ldind.i
    IL_0016: conv.i4
    IL_0017: ret
  }

  .method public hidebysig virtual instance string ToString() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: conv.u8
    IL_0003: call string System.Number::Format(uint64)
    IL_0008: ret
  }

  .property int32 Size()
  {
    .get int32 System.UIntPtr::get_Size()
  }

  .property native uint MaxValue()
  {
    .get native uint System.UIntPtr::get_MaxValue()
  }

  .property native uint MinValue()
  {
    .get native uint System.UIntPtr::get_MinValue()
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Threading.Interlocked
    extends System.Object
{
  .method public hidebysig static void MemoryBarrier() cil managed
  {
    .maxstack 8
    IL_0000: ret
  }

  .method public hidebysig static object Exchange(object& location1, object 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<object>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static object CompareExchange(object& location1, object 'value', object comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call !!0 System.Threading.Interlocked::CompareExchange<object>(!!0&, !!0, !!0)
    IL_0008: ret
  }

  .method public hidebysig static !!0 Exchange<T>(!!0& location1, !!0 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldobj !!0
    IL_0006: ldarg.0
    IL_0007: ldarg.1
    IL_0008: stobj !!0
    IL_000d: ret
  }

  .method public hidebysig static !!0 CompareExchange<T>(!!0& location1, !!0 'value', !!0 comparand) cil managed
  {
    .maxstack 2
    .locals init (
        [0] !!0,
        [1] !!0)
    IL_0000: ldarg.0
    IL_0001: ldobj !!0
    IL_0006: stloc.0
    IL_0007: ldloca.s 1
    IL_0009: initobj !!0
    IL_000f: ldloc.1
    IL_0010: box !!0
    IL_0015: brfalse.s IL_002c
    IL_0017: ldloca.s 0
    IL_0019: ldarg.2
    IL_001a: box !!0
    IL_001f: constrained. !!0
    IL_0025: callvirt instance bool System.Object::Equals(object)
    IL_002a: br.s IL_003a
    IL_002c: ldloc.0
    IL_002d: box !!0
    IL_0032: ldarg.2
    IL_0033: box !!0
    IL_0038: ceq
    IL_003a: brfalse.s IL_0043
    IL_003c: ldarg.0
    IL_003d: ldarg.1
    IL_003e: stobj !!0
    IL_0043: ldloc.0
    IL_0044: ret
  }

  .method public hidebysig static int32 Add(int32& location1, int32 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i4
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static int32 Increment(int32& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i4
    IL_0003: ldc.i4.1
    IL_0004: add
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static int32 Decrement(int32& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i4
    IL_0003: ldc.i4.1
    IL_0004: sub
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static int32 Read([in] int32& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: ret
  }

  .method public hidebysig static int32 And(int32& location1, int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i4
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call int32 System.Threading.Interlocked::Exchange(int32&, int32)
    IL_000a: ret
  }

  .method public hidebysig static int32 Or(int32& location1, int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i4
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call int32 System.Threading.Interlocked::Exchange(int32&, int32)
    IL_000a: ret
  }

  .method public hidebysig static int32 Exchange(int32& location1, int32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<int32>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static int32 CompareExchange(int32& location1, int32 'value', int32 comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i4
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.i4
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call int32 System.Threading.Interlocked::Exchange(int32&, int32)
    IL_000f: ret
  }

  .method public hidebysig static uint32 Add(uint32& location1, uint32 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.u4
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static uint32 Increment(uint32& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.u4
    IL_0003: ldc.i4.1
    IL_0004: add
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static uint32 Decrement(uint32& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint32)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.u4
    IL_0003: ldc.i4.1
    IL_0004: sub
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i4
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static uint32 Read([in] uint32& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: ret
  }

  .method public hidebysig static uint32 And(uint32& location1, uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.u4
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call uint32 System.Threading.Interlocked::Exchange(uint32&, uint32)
    IL_000a: ret
  }

  .method public hidebysig static uint32 Or(uint32& location1, uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.u4
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call uint32 System.Threading.Interlocked::Exchange(uint32&, uint32)
    IL_000a: ret
  }

  .method public hidebysig static uint32 Exchange(uint32& location1, uint32 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<uint32>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static uint32 CompareExchange(uint32& location1, uint32 'value', uint32 comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.u4
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.u4
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call uint32 System.Threading.Interlocked::Exchange(uint32&, uint32)
    IL_000f: ret
  }

  .method public hidebysig static int64 Add(int64& location1, int64 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] int64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i8
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static int64 Increment(int64& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldc.i4.1
    IL_0004: conv.i8
    IL_0005: add
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: stind.i8
    IL_0009: ldloc.0
    IL_000a: ret
  }

  .method public hidebysig static int64 Decrement(int64& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] int64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldc.i4.1
    IL_0004: conv.i8
    IL_0005: sub
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: stind.i8
    IL_0009: ldloc.0
    IL_000a: ret
  }

  .method public hidebysig static int64 Read([in] int64& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ret
  }

  .method public hidebysig static int64 And(int64& location1, int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call int64 System.Threading.Interlocked::Exchange(int64&, int64)
    IL_000a: ret
  }

  .method public hidebysig static int64 Or(int64& location1, int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call int64 System.Threading.Interlocked::Exchange(int64&, int64)
    IL_000a: ret
  }

  .method public hidebysig static int64 Exchange(int64& location1, int64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<int64>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static int64 CompareExchange(int64& location1, int64 'value', int64 comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.i8
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call int64 System.Threading.Interlocked::Exchange(int64&, int64)
    IL_000f: ret
  }

  .method public hidebysig static uint64 Add(uint64& location1, uint64 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i8
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static uint64 Increment(uint64& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldc.i4.1
    IL_0004: conv.i8
    IL_0005: add
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: stind.i8
    IL_0009: ldloc.0
    IL_000a: ret
  }

  .method public hidebysig static uint64 Decrement(uint64& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] uint64)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldc.i4.1
    IL_0004: conv.i8
    IL_0005: sub
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: stind.i8
    IL_0009: ldloc.0
    IL_000a: ret
  }

  .method public hidebysig static uint64 Read([in] uint64& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ret
  }

  .method public hidebysig static uint64 And(uint64& location1, uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call uint64 System.Threading.Interlocked::Exchange(uint64&, uint64)
    IL_000a: ret
  }

  .method public hidebysig static uint64 Or(uint64& location1, uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i8
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call uint64 System.Threading.Interlocked::Exchange(uint64&, uint64)
    IL_000a: ret
  }

  .method public hidebysig static uint64 Exchange(uint64& location1, uint64 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<uint64>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static uint64 CompareExchange(uint64& location1, uint64 'value', uint64 comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i8
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.i8
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call uint64 System.Threading.Interlocked::Exchange(uint64&, uint64)
    IL_000f: ret
  }

  .method public hidebysig static native int Add(native int& location1, native int 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] native int)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native int Increment(native int& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] native int)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldc.i4.1
    IL_0004: add
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native int Decrement(native int& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] native int)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldc.i4.1
    IL_0004: sub
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native int Read([in] native int& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ret
  }

  .method public hidebysig static native int And(native int& location1, native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call native int System.Threading.Interlocked::Exchange(native int&, native int)
    IL_000a: ret
  }

  .method public hidebysig static native int Or(native int& location1, native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call native int System.Threading.Interlocked::Exchange(native int&, native int)
    IL_000a: ret
  }

  .method public hidebysig static native int Exchange(native int& location1, native int 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<native int>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static native int CompareExchange(native int& location1, native int 'value', native int comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.i
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call native int System.Threading.Interlocked::Exchange(native int&, native int)
    IL_000f: ret
  }

  .method public hidebysig static native uint Add(native uint& location1, native uint 'value') cil managed
  {
    .maxstack 3
    .locals init (
        [0] native uint)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: add
    IL_0005: dup
    IL_0006: stloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native uint Increment(native uint& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] native uint)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldc.i4.1
    IL_0004: add
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native uint Decrement(native uint& location) cil managed
  {
    .maxstack 3
    .locals init (
        [0] native uint)
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldc.i4.1
    IL_0004: sub
    IL_0005: stloc.0
    IL_0006: ldloc.0
    IL_0007: stind.i
    IL_0008: ldloc.0
    IL_0009: ret
  }

  .method public hidebysig static native uint Read([in] native uint& location) cil managed
  {
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ret
  }

  .method public hidebysig static native uint And(native uint& location1, native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: and
    IL_0005: call native uint System.Threading.Interlocked::Exchange(native uint&, native uint)
    IL_000a: ret
  }

  .method public hidebysig static native uint Or(native uint& location1, native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.0
    IL_0002: ldind.i
    IL_0003: ldarg.1
    IL_0004: or
    IL_0005: call native uint System.Threading.Interlocked::Exchange(native uint&, native uint)
    IL_000a: ret
  }

  .method public hidebysig static native uint Exchange(native uint& location1, native uint 'value') cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call !!0 System.Threading.Interlocked::Exchange<native uint>(!!0&, !!0)
    IL_0007: ret
  }

  .method public hidebysig static native uint CompareExchange(native uint& location1, native uint 'value', native uint comparand) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldind.i
    IL_0002: ldarg.2
    IL_0003: beq.s IL_0008
    IL_0005: ldarg.0
    IL_0006: ldind.i
    IL_0007: ret
    IL_0008: ldarg.0
    IL_0009: ldarg.1
    IL_000a: call native uint System.Threading.Interlocked::Exchange(native uint&, native uint)
    IL_000f: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Threading.Monitor
    extends System.Object
{
  .field private static class System.Threading.Monitor/Hold s_holds

  .method public hidebysig static void Enter(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldstr "obj"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: newobj instance void System.Threading.Monitor/Hold::.ctor()
    IL_0010: dup
    IL_0011: ldarg.0
    IL_0012: stfld object System.Threading.Monitor/Hold::Target
    IL_0017: dup
    IL_0018: ldsfld class System.Threading.Monitor/Hold System.Threading.Monitor::s_holds
    IL_001d: stfld class System.Threading.Monitor/Hold System.Threading.Monitor/Hold::Next
    IL_0022: stsfld class System.Threading.Monitor/Hold System.Threading.Monitor::s_holds
    IL_0027: ret
  }

  .method public hidebysig static void Enter(object obj, bool& lockTaken) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.1
    IL_0001: ldind.u1
    IL_0002: brfalse.s IL_0014
    IL_0004: ldstr "Argument must be initialized to false"
    IL_0009: ldstr "lockTaken"
    IL_000e: newobj instance void System.ArgumentException::.ctor(string, string)
    IL_0013: throw
    IL_0014: ldarg.1
    IL_0015: ldarg.0
    IL_0016: call bool System.Threading.Monitor::TryEnter(object)
    IL_001b: stind.i1
    IL_001c: ret
  }

  .method public hidebysig static bool TryEnter(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call void System.Threading.Monitor::Enter(object)
    IL_0006: ldc.i4.1
    IL_0007: ret
  }

  .method public hidebysig static void Exit(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] class System.Threading.Monitor/Hold&)
    IL_0000: ldarg.0
    IL_0001: call class System.Threading.Monitor/Hold& System.Threading.Monitor::Find(object)
    IL_0006: stloc.0
    IL_0007: ldloc.0
    IL_0008: ldloc.0
    IL_0009: ldind.ref
    IL_000a: brtrue.s IL_0012
    IL_000c: newobj instance void System.Threading.SynchronizationLockException::.ctor()
    IL_0011: throw
    IL_0012: ldloc.0
    IL_0013: ldind.ref
    IL_0014: ldfld class System.Threading.Monitor/Hold System.Threading.Monitor/Hold::Next
    IL_0019: stind.ref
    IL_001a: ret
  }

  .method public hidebysig static bool IsEntered(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call class System.Threading.Monitor/Hold& System.Threading.Monitor::Find(object)
    IL_0006: ldind.ref
    IL_0007: ldnull
    IL_0008: cgt.un
    IL_000a: ret
  }

  .method public hidebysig static void PulseAll(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call void System.Threading.Monitor::Pulse(object)
    IL_0006: ret
  }

  .method public hidebysig static void Pulse(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call bool System.Threading.Monitor::IsEntered(object)
    IL_0006: brtrue.s IL_000e
    IL_0008: newobj instance void System.Threading.SynchronizationLockException::.ctor()
    IL_000d: throw
    IL_000e: ret
  }

  .method private hidebysig static class System.Threading.Monitor/Hold& Find(object obj) cil managed
  {
    .maxstack 2
    .locals init (
        [0] class System.Threading.Monitor/Hold&)
    IL_0000: ldarg.0
    IL_0001: ldstr "obj"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldsflda class System.Threading.Monitor/Hold System.Threading.Monitor::s_holds
    IL_0010: stloc.0
    IL_0011: br.s IL_001b
    IL_0013: ldloc.0
    IL_0014: ldind.ref
    IL_0015: ldflda class System.Threading.Monitor/Hold System.Threading.Monitor/Hold::Next
    IL_001a: stloc.0
    IL_001b: ldloc.0
    IL_001c: ldind.ref
    IL_001d: brfalse.s IL_0029
    IL_001f: ldloc.0
    IL_0020: ldind.ref
    IL_0021: ldfld object System.Threading.Monitor/Hold::Target
    IL_0026: ldarg.0
    IL_0027: bne.un.s IL_0013
    IL_0029: ldloc.0
    IL_002a: ret
  }

  .class nested private auto ansi sealed beforefieldinit Hold
      extends System.Object
  {
    .field assembly object Target
    .field assembly class System.Threading.Monitor/Hold Next

    .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
    {
      .maxstack 8
      IL_0000: ldarg.0
      IL_0001: call instance void System.Object::.ctor()
      IL_0006: ret
    }
  }
}

.class public auto ansi beforefieldinit System.Threading.SynchronizationLockException
    extends System.SystemException
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.SystemException::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.SystemException::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.SystemException::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Object synchronization method was called from an unsynchronized block of code."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.Threading.SynchronizationLockException::get_DefaultMessage()
  }
}

.class public auto ansi beforefieldinit System.Runtime.AmbiguousImplementationException
    extends System.Exception
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Exception::.ctor()
    IL_0006: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: call instance void System.Exception::.ctor(string)
    IL_0007: ret
  }

  .method public hidebysig specialname rtspecialname instance void .ctor(string message, class System.Exception innerException) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: ldarg.2
    IL_0003: call instance void System.Exception::.ctor(string, class System.Exception)
    IL_0008: ret
  }

  .method famandassem hidebysig specialname strict virtual instance string get_DefaultMessage() cil managed
  {
    .maxstack 8
    IL_0000: ldstr "Ambiguous implementation found."
    IL_0005: ret
  }

  .property instance string DefaultMessage()
  {
    .get instance string System.Runtime.AmbiguousImplementationException::get_DefaultMessage()
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.InteropServices.InAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.InteropServices.OutAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed System.Runtime.InteropServices.UnmanagedType
    extends System.Enum
{
  .field public specialname rtspecialname int32 value__
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.InteropServices.MemoryMarshal
    extends System.Object
{
  .method public hidebysig static !!0& GetArrayDataReference<T>(!!0[] 'array') cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }
}

.class public auto ansi sealed System.Runtime.CompilerServices.MethodImplOptions
    extends System.Enum
{
  .field public specialname rtspecialname int32 value__
  .field public static literal valuetype System.Runtime.CompilerServices.MethodImplOptions NoInlining = int32(8)
  .field public static literal valuetype System.Runtime.CompilerServices.MethodImplOptions AggressiveInlining = int32(256)
  .field public static literal valuetype System.Runtime.CompilerServices.MethodImplOptions InternalCall = int32(4096)
}

.class public auto ansi sealed beforefieldinit System.Runtime.CompilerServices.MethodImplAttribute
    extends System.Attribute
{
  .field private valuetype System.Runtime.CompilerServices.MethodImplOptions '<options>P'

  .method public hidebysig specialname rtspecialname instance void .ctor(valuetype System.Runtime.CompilerServices.MethodImplOptions options) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld valuetype System.Runtime.CompilerServices.MethodImplOptions System.Runtime.CompilerServices.MethodImplAttribute::'<options>P'
    IL_0007: ldarg.0
    IL_0008: call instance void System.Attribute::.ctor()
    IL_000d: ret
  }

  .method public hidebysig specialname instance valuetype System.Runtime.CompilerServices.MethodImplOptions get_Value() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld valuetype System.Runtime.CompilerServices.MethodImplOptions System.Runtime.CompilerServices.MethodImplAttribute::'<options>P'
    IL_0006: ret
  }

  .property instance valuetype System.Runtime.CompilerServices.MethodImplOptions Value()
  {
    .get instance valuetype System.Runtime.CompilerServices.MethodImplOptions System.Runtime.CompilerServices.MethodImplAttribute::get_Value()
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IndexerNameAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor(string indexerName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.CompilerServices.ExtensionAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IsByRefLikeAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IsReadOnlyAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class private auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IntrinsicAttribute
    extends System.Attribute
{
  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Attribute::.ctor()
    IL_0006: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IsExternalInit
    extends System.Object
{
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.CompilerServices.IsVolatile
    extends System.Object
{
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.CompilerServices.RuntimeHelpers
    extends System.Object
{
  .method public hidebysig specialname static int32 get_OffsetToStringData() cil managed
  {
    .maxstack 8
    IL_0000: call int32 System.IntPtr::get_Size()
    IL_0005: ldc.i4.4
    IL_0006: add
    IL_0007: ret
  }

  .method public hidebysig static int32 GetHashCode(object o) cil managed internalcall
  {
  }

  .method public hidebysig static bool IsReferenceOrContainsReferences<byreflike T>() cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static object GetObjectValue(object obj) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: isinst System.ValueType
    IL_0006: brtrue.s IL_000a
    IL_0008: ldarg.0
    IL_0009: ret
    IL_000a: ldarg.0
    IL_000b: callvirt instance object System.Object::MemberwiseClone()
    IL_0010: ret
  }

  .method public hidebysig static void InitializeArray(class System.Array 'array', valuetype System.RuntimeFieldHandle fldHandle) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldstr "array"
    IL_0006: call void System.ArgumentNullException::ThrowIfNull(object, string)
    IL_000b: ldarg.0
    IL_000c: ldarga.s 1
    IL_000e: ldfld native int System.RuntimeFieldHandle::_value
    IL_0013: call bool System.Runtime.CompilerServices.RuntimeHelpers::TryCopyFieldData(class System.Array, native int)
    IL_0018: brtrue.s IL_0020
    IL_001a: newobj instance void System.ArgumentException::.ctor()
    IL_001f: throw
    IL_0020: ret
  }

  .method private hidebysig static bool TryCopyFieldData(class System.Array 'array', native int 'field') cil managed internalcall
  {
  }

  .property int32 OffsetToStringData()
  {
    .get int32 System.Runtime.CompilerServices.RuntimeHelpers::get_OffsetToStringData()
  }
}

.class private auto ansi sealed beforefieldinit System.Runtime.CompilerServices.RawData
    extends System.Object
{
  .field assembly uint8 Data

  .method public hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.CompilerServices.RuntimeFeature
    extends System.Object
{
  .field public static literal string ByRefFields = "ByRefFields"
  .field public static literal string ByRefLikeGenerics = "ByRefLikeGenerics"
  .field public static literal string DefaultImplementationsOfInterfaces = "DefaultImplementationsOfInterfaces"
  .field public static literal string NumericIntPtr = "NumericIntPtr"
  .field public static literal string VirtualStaticsInInterfaces = "VirtualStaticsInInterfaces"
}

.class public abstract auto ansi sealed beforefieldinit System.Runtime.CompilerServices.Unsafe
    extends System.Object
{
  .method public hidebysig static int32 SizeOf<T>() cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0 As<class T>(object o) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!1& As<TFrom, TTo>(!!0& source) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!1)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static void* AsPointer<T>([in] !!0& 'value') cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0& AsRef<T>(void* source) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0& AsRef<T>([in] !!0& source) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .param [1]
    .custom instance void System.Runtime.CompilerServices.ScopedRefAttribute::.ctor() = (01 00 00 00)
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0& Add<T>(!!0& source, int32 elementOffset) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0& Add<T>(!!0& source, native int elementOffset) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static !!0& AddByteOffset<T>(!!0& source, native int byteOffset) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .maxstack 1
    .locals init (
        [0] !!0)
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static native int ByteOffset<T>([in] !!0& origin, [in] !!0& target) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .param [2]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldnull
    IL_0001: throw
  }

  .method public hidebysig static bool AreSame<T>([in] !!0& left, [in] !!0& right) cil managed
  {
    .custom instance void System.Runtime.CompilerServices.IntrinsicAttribute::.ctor() = (01 00 00 00)
    .param [1]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .param [2]
    .custom instance void System.Runtime.CompilerServices.RequiresLocationAttribute::.ctor() = (01 00 00 00)
    .maxstack 8
    IL_0000: ldnull
    IL_0001: throw
  }
}

.class public auto ansi sealed beforefieldinit System.Reflection.DefaultMemberAttribute
    extends System.Attribute
{
  .field private string '<memberName>P'

  .method public hidebysig specialname rtspecialname instance void .ctor(string memberName) cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldarg.1
    IL_0002: stfld string System.Reflection.DefaultMemberAttribute::'<memberName>P'
    IL_0007: ldarg.0
    IL_0008: call instance void System.Attribute::.ctor()
    IL_000d: ret
  }

  .method public hidebysig specialname instance string get_MemberName() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: ldfld string System.Reflection.DefaultMemberAttribute::'<memberName>P'
    IL_0006: ret
  }

  .property instance string MemberName()
  {
    .get instance string System.Reflection.DefaultMemberAttribute::get_MemberName()
  }
}

.class public abstract auto ansi beforefieldinit System.Reflection.MemberInfo
    extends System.Object
{
  .method public hidebysig newslot specialname abstract virtual instance string get_Name() cil managed
  {
  }

  .method family hidebysig specialname rtspecialname instance void .ctor() cil managed
  {
    .maxstack 8
    IL_0000: ldarg.0
    IL_0001: call instance void System.Object::.ctor()
    IL_0006: ret
  }

  .property instance string Name()
  {
    .get instance string System.Reflection.MemberInfo::get_Name()
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.IEnumerable
{
  .method public hidebysig newslot abstract virtual instance class System.Collections.IEnumerator GetEnumerator() cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.IEnumerator
{
  .method public hidebysig newslot abstract virtual instance bool MoveNext() cil managed
  {
  }

  .method public hidebysig newslot specialname abstract virtual instance object get_Current() cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void Reset() cil managed
  {
  }

  .property instance object Current()
  {
    .get instance object System.Collections.IEnumerator::get_Current()
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.IEnumerable`1<+ T>
    implements System.Collections.IEnumerable
{
  .method public hidebysig newslot abstract virtual instance class System.Collections.Generic.IEnumerator`1<!0> GetEnumerator() cil managed
  {
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.IEnumerator`1<+ T>
    implements System.IDisposable, System.Collections.IEnumerator
{
  .method public hidebysig newslot specialname abstract virtual instance !0 get_Current() cil managed
  {
  }

  .property instance !0 Current()
  {
    .get instance !0 System.Collections.Generic.IEnumerator`1::get_Current()
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.IReadOnlyCollection`1<+ T>
    implements class System.Collections.Generic.IEnumerable`1<!0>, System.Collections.IEnumerable
{
  .method public hidebysig newslot specialname abstract virtual instance int32 get_Count() cil managed
  {
  }

  .property instance int32 Count()
  {
    .get instance int32 System.Collections.Generic.IReadOnlyCollection`1::get_Count()
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.IReadOnlyList`1<+ T>
    implements class System.Collections.Generic.IReadOnlyCollection`1<!0>, class System.Collections.Generic.IEnumerable`1<!0>, System.Collections.IEnumerable
{
  .custom instance void System.Reflection.DefaultMemberAttribute::.ctor(string) = (01 00 04 49 74 65 6D 00 00)

  .method public hidebysig newslot specialname abstract virtual instance !0 get_Item(int32 index) cil managed
  {
  }

  .property instance !0 Item(int32)
  {
    .get instance !0 System.Collections.Generic.IReadOnlyList`1::get_Item(int32)
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.ICollection`1<T>
    implements class System.Collections.Generic.IEnumerable`1<!0>, System.Collections.IEnumerable
{
  .method public hidebysig newslot specialname abstract virtual instance int32 get_Count() cil managed
  {
  }

  .method public hidebysig newslot specialname abstract virtual instance bool get_IsReadOnly() cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void Add(!0 item) cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void Clear() cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance bool Contains(!0 item) cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void CopyTo(!0[] 'array', int32 arrayIndex) cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance bool Remove(!0 item) cil managed
  {
  }

  .property instance int32 Count()
  {
    .get instance int32 System.Collections.Generic.ICollection`1::get_Count()
  }

  .property instance bool IsReadOnly()
  {
    .get instance bool System.Collections.Generic.ICollection`1::get_IsReadOnly()
  }
}

.class interface public abstract auto ansi beforefieldinit System.Collections.Generic.IList`1<T>
    implements class System.Collections.Generic.ICollection`1<!0>, class System.Collections.Generic.IEnumerable`1<!0>, System.Collections.IEnumerable
{
  .custom instance void System.Reflection.DefaultMemberAttribute::.ctor(string) = (01 00 04 49 74 65 6D 00 00)

  .method public hidebysig newslot specialname abstract virtual instance !0 get_Item(int32 index) cil managed
  {
  }

  .method public hidebysig newslot specialname abstract virtual instance void set_Item(int32 index, !0 'value') cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance int32 IndexOf(!0 item) cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void Insert(int32 index, !0 item) cil managed
  {
  }

  .method public hidebysig newslot abstract virtual instance void RemoveAt(int32 index) cil managed
  {
  }

  .property instance !0 Item(int32)
  {
    .get instance !0 System.Collections.Generic.IList`1::get_Item(int32)
    .set instance void System.Collections.Generic.IList`1::set_Item(int32, !0)
  }
}
