// Corners of CIL that C# never emits. Each check returns whether it behaved as on .NET.
.assembly corners {}

.class sequential sealed Pair extends [mscorlib]System.ValueType {
    .field public uint8 first
    .field public uint8 second
}

.class explicit Overlaid<T> {
    .method public instance void .ctor() { ldarg.0  call instance void object::.ctor()  ret }
}

.class Checks {
    .field static literal int32 Limit = int32(5)

    .method public instance void .ctor() { ldarg.0  call instance void object::.ctor()  ret }
    .method instance void Nothing() { ret }

    .method instance bool Holds(bool throws) synchronized {
        ldarg.1  brfalse quiet
        ldnull  throw
      quiet:
        ldarg.0  call bool [mscorlib]System.Threading.Monitor::IsEntered(object)  ret
    }

    .method static bool HoldsType() synchronized {
        ldtoken Checks
        call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
        call bool [mscorlib]System.Threading.Monitor::IsEntered(object)  ret
    }

    // The lock is held inside, and released by a return and by an exception.
    .method static bool Synchronized() {
        .locals init (class Checks owner)
        newobj instance void Checks::.ctor()  stloc.0
        .try { ldloc.0  ldc.i4.1  call instance bool Checks::Holds(bool)  pop  leave after }
        catch [mscorlib]System.NullReferenceException { pop  leave after }
      after:
        ldloc.0  ldc.i4.0  call instance bool Checks::Holds(bool)
        call bool Checks::HoldsType()  and
        ldloc.0  call bool [mscorlib]System.Threading.Monitor::IsEntered(object)  ldc.i4.0  ceq  and  ret
    }

    // `readonly.` skips the check that the array is of exactly the type named.
    .method static bool ReadOnlyAddress() {
        .locals init (object[,] grid)
        ldc.i4.1  ldc.i4.2  newobj instance void string[,]::.ctor(int32, int32)  stloc.0
        ldloc.0  ldc.i4.0  ldc.i4.1  ldstr "cell"  call instance void object[,]::Set(int32, int32, object)
        .try { ldloc.0  ldc.i4.0  ldc.i4.1  call instance object& object[,]::Address(int32, int32)  pop  leave unchecked }
        catch [mscorlib]System.ArrayTypeMismatchException { pop  leave checked }
      unchecked:
        ldc.i4.0  ret
      checked:
        ldloc.0  ldc.i4.0  ldc.i4.1  readonly. call instance object& object[,]::Address(int32, int32)
        ldind.ref  ldstr "cell"  ceq  ret
    }

    .method static bool BoxesInteger(int32 bytes) noinlining {
        ldarg.0  box Pair  unbox Pair  ldfld uint8 Pair::second  ldc.i4.7  ceq  ret
    }

    .method static void ReadsConstant() noinlining { ldsfld int32 Checks::Limit  pop  ret }
    .method static void MakesOverlaid() noinlining { newobj instance void class Overlaid<string>::.ctor()  pop  ret }

    .method static void BindsNull() noinlining {
        ldnull  ldftn instance void Checks::Nothing()
        newobj instance void [mscorlib]System.Action::.ctor(object, native int)  pop  ret
    }

    .method static bool Throws<E>(method void *() action) {
        .locals init (bool threw)
        .try { ldarg.0  calli void()  leave done }
        catch !!E { pop  ldc.i4.1  stloc.0  leave done }
      done:
        ldloc.0  ret
    }
}

.method static int32 Main() {
    .entrypoint
    call bool Checks::Synchronized()  brfalse wrong
    call bool Checks::ReadOnlyAddress()  brfalse wrong
    ldc.i4 0x0703  call bool Checks::BoxesInteger(int32)  brfalse wrong
    ldftn void Checks::ReadsConstant()
    call bool Checks::Throws<class [mscorlib]System.MissingFieldException>(method void *())  brfalse wrong
    ldftn void Checks::MakesOverlaid()
    call bool Checks::Throws<class [mscorlib]System.TypeLoadException>(method void *())  brfalse wrong
    ldftn void Checks::BindsNull()
    call bool Checks::Throws<class [mscorlib]System.ArgumentException>(method void *())  brfalse wrong
    ldc.i4 100  ret
  wrong:
    ldc.i4.1  ret
}
