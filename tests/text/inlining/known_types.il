// The class of a new object is known, also through a local that is assigned once.
//! disasm: --method *::Exact
//! fires: devirtualize inline remove-allocation
//! has: mov eax, 0x14
//! lacks: call
// A local that is assigned twice may hold either class.
//! disasm: --method *::Either
//! holds: devirtualize remove-allocation

// A box that is only unboxed again is never made.
//! disasm: --method *::RoundTrip
//! fires: fold-unbox reuse-load remove-allocation
//! lacks: call
// Unboxing as another type must throw.
//! disasm: --method *::WrongUnbox
//! holds: fold-unbox remove-allocation

//! disasm: --method *::IsBase
//! fires: fold-cast
//! lacks: call
// So must a cast that fails.
//! disasm: --method *::WrongCast
//! holds: fold-cast

//! disasm: --method *::SameType
//! fires: fold-type-test
//! has: xor eax, eax
// A native integer is stored as a pointer is, and only one of them is a value type.
//! disasm: --method *::PointerIsValue
//! holds: fold-type-test

.class Base {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual newslot instance int32 Get() { ldc.i4 10 ret }
}
.class Derived extends Base {
  .method public specialname rtspecialname instance void .ctor() { ret }
  .method public virtual instance int32 Get() { ldc.i4 20 ret }
}
.class Program {
  .method static int32 Exact() noinlining {
    .locals init (class Base b)
    newobj instance void Derived::.ctor() stloc.0 ldloc.0 callvirt instance int32 Base::Get() ret
  }
  .method static int32 Either(bool which) noinlining {
    .locals init (class Base b)
    newobj instance void Derived::.ctor() stloc.0
    ldarg.0 brfalse.s use newobj instance void Base::.ctor() stloc.0
    use: ldloc.0 callvirt instance int32 Base::Get() ret
  }
  .method static int32 RoundTrip(int32 x) noinlining { ldarg.0 box int32 unbox.any int32 ret }
  .method static void WrongUnbox(int32 x) noinlining { ldarg.0 box int32 unbox.any int64 pop ret }
  .method static int32 IsBase() noinlining { newobj instance void Derived::.ctor() isinst Base ldnull cgt.un ret }
  .method static void WrongCast() noinlining { newobj instance void Base::.ctor() castclass Derived pop ret }
  .method static bool SameType() noinlining {
    ldtoken Base call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    ldtoken Derived call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    call bool System.Type::op_Equality(class System.Type, class System.Type) ret
  }
  .method static bool PointerIsValue() noinlining {
    ldtoken int32* call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    callvirt instance bool System.Type::get_IsValueType() ret
  }

  .method static int32 Main() {
    .entrypoint
    .locals init (int32 sum)
    .try { ldc.i4.1 call void Program::WrongUnbox(int32) leave.s second }
    catch System.InvalidCastException { pop ldc.i4 30 stloc.0 leave.s second }
    second:
    .try { call void Program::WrongCast() leave.s rest }
    catch System.InvalidCastException { pop ldloc.0 ldc.i4 30 add stloc.0 leave.s rest }
    rest: ldloc.0
    call int32 Program::Exact() add
    ldc.i4.1 call int32 Program::Either(bool) add
    ldc.i4 9 call int32 Program::RoundTrip(int32) add
    call int32 Program::IsBase() add
    call bool Program::SameType() add
    call bool Program::PointerIsValue() add
    ret
  }
}
