// Every kind of declaration. Main reads some back through reflection and returns 100.
.module extern libc
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly extern retargetable Other { .ver 1:2:3:4 .locale "de" }
.assembly extern Other as Older { .ver 1:0:0:0 }
.assembly metadata
{
  .custom instance void [mscorlib]System.CLSCompliantAttribute::.ctor(bool) = { bool(true) }
  .permissionset reqmin = { class 'Permission' = { property bool Skip = bool(true) } }
  .ver 1:0:0:0
}
.file nometadata Notes.txt .hash = (01 02)
.class extern forwarder Moved.Outer { .assembly extern Other }
.class extern forwarder Gone { .assembly extern Older }
.class extern Inner { .class extern Moved.Outer }
.mresource public Inline.bin { bytearray (01 02 03) }
.mresource private Linked { .file Notes.txt at 16 }
.module metadata.dll
.custom instance void Tag::.ctor(object) = { object(int32[2](1 2)) }

.field public static int64 Global at Numbers
.data Numbers = { int32(7), int32(0), float32(1.5) [2], int8 [3] }
.data Text = char*("hi")

.class public Tag extends [mscorlib]System.Attribute
{
  .field public string[] Names
  .field public class [mscorlib]System.Type Kind
  .method public void .ctor(object) { ldarg.0 call instance void .base::.ctor() ret }
}

.class interface public IBox`1<+ T>
{
  .method public abstract virtual newslot instance !T Get() {}
}

.class public sequential sealed Pair`2<class .ctor (class IBox`1<!U>) T, valuetype U>
    extends [mscorlib]System.ValueType
{
  .param type U
  .custom instance void Tag::.ctor(object) = { object(string('on U')) }
  .param constraint T, class IBox`1<!U>
  .custom instance void Tag::.ctor(object) = { object(bool(false)) }
  .field public !T First
  .field public !U Second
}

.class public explicit value Union
{
  .pack 2
  .size 16
  .field [0] public int32 Whole
  .field [2] public marshal(uint16) char High
}

.class public enum Colour
{
  .field public specialname rtspecialname int8 value__
  .field public static literal valuetype Colour Dark = int8(-128)
}

.class public Shapes.Box implements class IBox`1<string>
{
  .custom instance void Tag::.ctor(object) = {
    object(type([mscorlib]System.Environment/SpecialFolder))
    field string[] Names = string[2]('a' nullref)
    field type Kind = type(Shapes.Box/'größe 2')
  }
  .interfaceimpl type class IBox`1<string>
  .custom instance void Tag::.ctor(object) = (01 00 02 01 00 00)

  .field static literal string Greeting = "tab\t\"quoted\" \\ é 🐉"
  .field static literal string Lone = bytearray (00 D8)
  .field static literal object Nothing = nullref
  .field static literal float32 Quiet = float32(0x7FC00001)
  .field static literal float64 Tenth = float64(0.1)
  .field static literal uint64 Most = uint64(0xFFFFFFFFFFFFFFFF)
  .field static literal char Letter = char(65)
  .field static int32 modreq([mscorlib]System.Runtime.CompilerServices.IsVolatile) 'add'
  .field static int32[0...,-3...4,5] Cube
  .field static int32[,][...] Ragged
  .field static method unmanaged cdecl void* *(method int32 *(), native uint&) Callback
  .field static char Initial at Text

  .class nested assembly 'größe 2' { .class nested private 'it\'s' {} }

  .method public void .ctor() { ldarg.0 call instance void object::.ctor() ret }

  .method private final virtual newslot instance string 'IBox<string>.Get'()
  {
    .override method instance !0 class IBox`1<string>::Get()
    ldstr "boxed"
    ret
  }

  .method public static !!T Pick<(!!U) T, U>([in] !!T 'value', [out] [opt] int32& count) noinlining
  {
    .param [0]
    .custom instance void Tag::.ctor(object) = { object(char(0x30)) }
    .param [2] = int32(3)
    ldarg 'value'
    ret
  }

  .method static pinvokeimpl("libc" as "strlen" ansi lasterr cdecl bestfit:off)
      native int Length(string marshal(lpstr) text) preservesig {}
  .method static pinvokeimpl("libc") void Marshalled(
      int32[] marshal(int32[4+1]), int32[] marshal([+0]), string marshal(fixed sysstring[8]),
      object marshal(custom("Marshaller", "cookie")), object marshal(safearray bstr, "T"),
      object marshal(interface(iidparam = 1)), uint8[] marshal(fixed array[2] uint8)) {}

  .method specialname instance int32 get_Item(int32) { ldarg.1 ret }
  .method specialname instance void add_Changed(class [mscorlib]System.Action) { ret }
  .method specialname instance void remove_Changed(class [mscorlib]System.Action) { ret }
  .property instance int32 Item(int32) = int32(0)
  {
    .custom instance void Tag::.ctor(object) = { object(float64(2.5)) }
    .get instance int32 Shapes.Box::get_Item(int32)
  }
  .event [mscorlib]System.Action Changed
  {
    .addon instance void add_Changed(class [mscorlib]System.Action)
    .removeon instance void remove_Changed(class [mscorlib]System.Action)
  }
}

.method static vararg void Any(int32) { ret }
.method static void NeverCalled() { ldc.i4.0 ldnull call vararg void Any(int32, ..., string) ret }

.method static int32 Main()
{
  .entrypoint
  .locals init (int32 count)
  // "boxed" has 5 characters.
  newobj void Shapes.Box::.ctor()
  callvirt !0 class IBox`1<string>::Get()
  ldloca count
  call !!0 Shapes.Box::Pick<string, object>(!!0, int32&)
  callvirt int32 string::get_Length()
  // The attribute has 2 names.
  ldtoken Shapes.Box
  call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  ldc.i4.0
  callvirt object[] [mscorlib]System.Reflection.MemberInfo::GetCustomAttributes(bool)
  ldc.i4.0
  ldelem.ref
  castclass Tag
  ldfld string[] Tag::Names
  ldlen
  conv.i4
  add
  // 'h' is 104, the global is 7 and the union has 16 bytes.
  ldsfld char Shapes.Box::Initial
  add
  ldsfld int64 Global
  conv.i4
  add
  sizeof Union
  sub
  ldc.i4.2
  sub
  ret
}
