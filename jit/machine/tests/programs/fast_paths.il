// Each helper that has a fast path, twice: the first call fills the table that the second reads.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly fast_paths {}

.class interface abstract INamed
{
  .method public virtual abstract newslot instance string Name() {}
}

.class Holder`1<T> extends [mscorlib]System.Object implements INamed
{
  .field static int32 Calls
  .field static int32 ThreadCalls
  .custom instance void [mscorlib]System.ThreadStaticAttribute::.ctor() = (01 00 00 00)

  .method static specialname rtspecialname void .cctor()
  {
    ldc.i4 100  stsfld int32 class Holder`1<!T>::Calls  ret
  }

  .method public specialname rtspecialname instance void .ctor()
  {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()  ret
  }

  .method public virtual newslot instance string Name()
  {
    ldsfld int32 class Holder`1<!T>::Calls  ldc.i4.1  add  dup  stsfld int32 class Holder`1<!T>::Calls
    ldsfld int32 class Holder`1<!T>::ThreadCalls  add  dup  stsfld int32 class Holder`1<!T>::ThreadCalls
    call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4.1  newarr !T  callvirt instance string [mscorlib]System.Object::ToString()
    ret
  }
}

.class Program extends [mscorlib]System.Object
{
  .method static void Explain(object e) noinlining
  {
    ldarg e  callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
    call void [mscorlib]System.Console::WriteLine(object)
    ret
  }

  .method static void Probe(object item, object[] items, int32 index) noinlining
  {
    ldarg item  isinst INamed  ldnull  cgt.un  call void [mscorlib]System.Console::WriteLine(bool)
    .try
    {
      ldarg item  castclass INamed  callvirt instance string INamed::Name()
      call void [mscorlib]System.Console::WriteLine(string)  leave unboxing
    }
    catch [mscorlib]System.Exception { call void Program::Explain(object)  leave unboxing }
  unboxing:
    .try
    {
      ldarg item  unbox.any [mscorlib]System.Int32
      call void [mscorlib]System.Console::WriteLine(int32)  leave storing
    }
    catch [mscorlib]System.Exception { call void Program::Explain(object)  leave storing }
  storing:
    .try
    {
      ldarg items  ldarg index  ldarg item  stelem.ref
      ldarg items  ldarg index  ldelema [mscorlib]System.Object  ldind.ref  ldarg item  ceq
      call void [mscorlib]System.Console::WriteLine(bool)  leave done
    }
    catch [mscorlib]System.Exception { call void Program::Explain(object)  leave done }
  done:
    ret
  }

  .method static void Measure(class [mscorlib]System.Array items, int32 dimension) noinlining
  {
    .try
    {
      ldarg items  ldarg dimension  callvirt instance int32 [mscorlib]System.Array::GetLength(int32)
      call void [mscorlib]System.Console::WriteLine(int32)
      ldarg items  ldarg dimension  callvirt instance int32 [mscorlib]System.Array::GetLowerBound(int32)
      call void [mscorlib]System.Console::WriteLine(int32)  leave done
    }
    catch [mscorlib]System.Exception { call void Program::Explain(object)  leave done }
  done:
    ret
  }

  // Copies between two new arrays at odd offsets, and prints a digest of the destination.
  .method static void Copy(int32 size) noinlining
  {
    .locals init (uint8[] source, uint8[] destination, int32 i, int32 digest)
    .try { ldarg size  ldc.i4.4  add  newarr [mscorlib]System.Byte  stloc source  leave fill }
    catch [mscorlib]System.Exception { call void Program::Explain(object)  leave done }
  fill:
    ldloc source  ldloc i  ldloc i  ldc.i4.1  add  stelem.i1
    ldloc i  ldc.i4.1  add  dup  stloc i  ldloc source  ldlen  conv.i4  blt fill
    ldloc i  newarr [mscorlib]System.Byte  stloc destination
    ldloc destination  ldc.i4.1  ldelema [mscorlib]System.Byte
    ldloc source  ldc.i4.2  ldelema [mscorlib]System.Byte  ldarg size  unaligned. 1 cpblk
  sum:
    ldloc i  ldc.i4.1  sub  stloc i
    ldloc digest  ldc.i4 31  mul  ldloc destination  ldloc i  ldelem.u1  add  stloc digest
    ldloc i  brtrue sum
    ldloc digest  call void [mscorlib]System.Console::WriteLine(int32)
  done:
    ret
  }

  .method static void Round() noinlining
  {
    .locals init (object[] objects, object[] named, int32[0..., 0...] grid)
    ldc.i4.2  newarr [mscorlib]System.Object  stloc objects
    ldc.i4.2  newarr INamed  stloc named
    newobj instance void class Holder`1<string>::.ctor()  ldloc named  ldc.i4.1
    call void Program::Probe(object, object[], int32)
    newobj instance void class Holder`1<object>::.ctor()  ldloc objects  ldc.i4.1
    call void Program::Probe(object, object[], int32)
    ldc.i4.7  box [mscorlib]System.Int32  ldloc named  ldc.i4.0
    call void Program::Probe(object, object[], int32)
    ldnull  ldloc objects  ldc.i4.2  call void Program::Probe(object, object[], int32)
    ldstr "text"  ldnull  ldc.i4.0  call void Program::Probe(object, object[], int32)

    ldc.i4.5  ldc.i4.2  ldc.i4.m1  ldc.i4.3
    newobj instance void int32[0..., 0...]::.ctor(int32, int32, int32, int32)  stloc grid
    ldloc grid  ldc.i4.1  call void Program::Measure(class [mscorlib]System.Array, int32)
    ldloc grid  ldc.i4.2  call void Program::Measure(class [mscorlib]System.Array, int32)
    ldloc named  ldc.i4.0  call void Program::Measure(class [mscorlib]System.Array, int32)

    ldc.i4.0  call void Program::Copy(int32)
    ldc.i4 29  call void Program::Copy(int32)
    ldc.i4 600  call void Program::Copy(int32)
    ldc.i4 -5  call void Program::Copy(int32)
    ret
  }

  .method static int32 Main()
  {
    .entrypoint
    call void Program::Round()
    call void Program::Round()
    ldc.i4 100  ret
  }
}
