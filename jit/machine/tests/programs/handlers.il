// The order of filters and cleanups, exceptions that overtake others, and faults in hardware.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly handlers {}

.class Broken extends [mscorlib]System.Object
{
  .field public static int32 Value
  .method static specialname rtspecialname void .cctor()
  {
    ldstr "cctor"  call void Program::Say(string)
    .try { ldstr "in cctor"  call void Program::Fail(string)  leave done }
    finally { ldstr "cctor finally"  call void Program::Say(string)  endfinally }
  done:
    ret
  }
}

.class Program extends [mscorlib]System.Object
{
  // Allocates, so that a stressed heap moves in every handler.
  .method public static void Say(string text) noinlining
  {
    ldstr "> "  ldarg text  call string [mscorlib]System.String::Concat(string, string)
    call void [mscorlib]System.Console::WriteLine(string)
    ret
  }

  .method static void Tell(class [mscorlib]System.Exception e) noinlining
  {
    ldarg e  callvirt instance string [mscorlib]System.Exception::get_Message()
    call void Program::Say(string)
    ret
  }

  .method static void Name(object e) noinlining
  {
    ldarg e  callvirt instance class [mscorlib]System.Type [mscorlib]System.Object::GetType()
    callvirt instance string [mscorlib]System.Object::ToString()  call void Program::Say(string)
    ret
  }

  .method public static void Fail(string message) noinlining
  {
    ldarg message  newobj instance void [mscorlib]System.Exception::.ctor(string)  throw
  }

  .method static void Cleanups() noinlining
  {
    .try
    {
      .try { ldstr "first"  call void Program::Fail(string)  leave done }
      fault { ldstr "fault"  call void Program::Say(string)  endfault }
    }
    finally { ldstr "finally"  call void Program::Say(string)  endfinally }
  done:
    ret
  }

  .method static void FiltersComeFirst() noinlining
  {
    .try { call void Program::Cleanups()  leave done }
    filter { pop  ldstr "filter throws"  dup  call void Program::Say(string)
             call void Program::Fail(string)  ldc.i4.1  endfilter }
    { pop  ldstr "wrong"  call void Program::Say(string)  leave done }
    filter { pop  ldstr "filter accepts"  call void Program::Say(string)  ldc.i4.1  endfilter }
    { castclass [mscorlib]System.Exception  call void Program::Tell(class [mscorlib]System.Exception)
      leave done }
  done:
    ret
  }

  // A catch's exception skips the other catches of its own try.
  .method static void Siblings() noinlining
  {
    .try
    {
      .try { ldc.i4.1  ldc.i4.0  div  pop  leave done }
      catch [mscorlib]System.DivideByZeroException
      {
        pop
        .try { ldstr "nested"  call void Program::Fail(string)  leave again }
        catch [mscorlib]System.Exception
        { call void Program::Tell(class [mscorlib]System.Exception)  leave again }
      again:
        rethrow
      }
      catch [mscorlib]System.Exception { pop  ldstr "wrong"  call void Program::Say(string)  leave done }
    }
    catch [mscorlib]System.ArithmeticException { call void Program::Name(object)  leave done }
  done:
    ret
  }

  .method static void Overtaken() noinlining
  {
    .try
    {
      .try { ldstr "lost"  call void Program::Fail(string)  leave done }
      finally { ldnull  ldlen  pop  endfinally }
    }
    catch [mscorlib]System.NullReferenceException { call void Program::Name(object)  leave done }
  done:
    ret
  }

  // Goes on after the heap moved in a filter further down the stack.
  .method static void Survivor(object boxed) noinlining
  {
    call void Program::Overtaken()
    ldarg boxed  call void [mscorlib]System.Console::WriteLine(object)
    ret
  }

  .method static void NeverReached() noinlining
  {
    .try { ldc.i4 42  box [mscorlib]System.Int32  call void Program::Survivor(object)  leave done }
    filter { call void Program::Name(object)  ldc.i4.1  endfilter }
    { pop  ldstr "wrong"  call void Program::Say(string)  leave done }
  done:
    ret
  }

  .method static void TouchBroken() noinlining
  {
    .try { ldsfld int32 Broken::Value  pop  leave done }
    catch [mscorlib]System.TypeInitializationException
    {
      callvirt instance class [mscorlib]System.Exception [mscorlib]System.Exception::get_InnerException()
      call void Program::Tell(class [mscorlib]System.Exception)
      leave done
    }
  done:
    ret
  }

  // Each level is called from the catch of the one before.
  .method static int32 Deep(int32 n) noinlining
  {
    .locals init (int32 result)
    ldarg n  brfalse done
    .try { ldnull  throw }
    catch [mscorlib]System.NullReferenceException
    { pop  ldarg n  ldc.i4.1  sub  call int32 Program::Deep(int32)  ldarg n  add  stloc result  leave done }
  done:
    ldloc result  ret
  }

  .method static int32 Main()
  {
    .entrypoint
    call void Program::FiltersComeFirst()
    call void Program::Siblings()
    call void Program::NeverReached()
    call void Program::TouchBroken()
    call void Program::TouchBroken()
    ldc.i4 100  call int32 Program::Deep(int32)  call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4 100  ret
  }
}
