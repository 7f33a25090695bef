// Tail calls that cannot be jumps: structs with references, results in registers and in a
// buffer, virtual and indirect callees, and an exception that passes the dispatcher.
.assembly extern mscorlib { .publickeytoken = (B7 7A 5C 56 19 34 E0 89) .ver 4:0:0:0 }
.assembly tail_calls {}

.class sequential sealed Big extends [mscorlib]System.ValueType
{
  .field public string Text
  .field public int64 Sum
  .field public float64 Real
  .field public object Boxed
  .field public int8 Small
}

.class Program extends [mscorlib]System.Object
{
  .method specialname rtspecialname instance void .ctor()
  {
    ldarg.0  call instance void [mscorlib]System.Object::.ctor()  ret
  }

  .method static valuetype Big Narrow(int32 n, int64 sum) noinlining
  {
    .locals init (valuetype Big big)
    ldloca big  ldstr "kept"  stfld string Big::Text
    ldloca big  ldarg sum  stfld int64 Big::Sum
    ldloca big  ldarg n  box [mscorlib]System.Int32  stfld object Big::Boxed
    newobj instance void Program::.ctor()
    ldloc big  ldc.r4 0.5  ldc.i4.m1  ldloc big  ldarg n
    ldc.i8 1  ldc.i8 2  ldc.i8 3  ldc.i8 4  ldc.i8 5  ldc.i8 6
    tail. callvirt instance valuetype Big Program::Wide(valuetype Big, float32, int8, valuetype Big,
      int32, int64, int64, int64, int64, int64, int64)
    ret
  }

  .method virtual instance valuetype Big Wide(valuetype Big first, float32 half, int8 minus,
    valuetype Big second, int32 n, int64 a, int64 b, int64 c, int64 d, int64 e, int64 f)
  {
    // Moves the heap under stress, while only the dispatcher's copies hold the box.
    newobj instance void [mscorlib]System.Object::.ctor()  pop
    ldarg n  ldc.i4.m1  bne.un going
    ldstr "thrown"  newobj instance void [mscorlib]System.Exception::.ctor(string)  throw
  going:
    ldarg n  brtrue more
    ldarga first  ldarg half  conv.r8  stfld float64 Big::Real
    ldarga first  ldarg minus  stfld int8 Big::Small
    ldarg first  ret
  more:
    ldarg n  ldc.i4.1  sub
    ldarga second  ldfld object Big::Boxed  unbox.any [mscorlib]System.Int32  conv.i8
    ldarga first  ldfld int64 Big::Sum  add  ldarg a  add  ldarg f  add
    tail. call valuetype Big Program::Narrow(int32, int64)
    ret
  }

  .method static float64 Short(int32 n, float64 total) noinlining
  {
    ldarg n  brtrue more
    ldarg total  ret
  more:
    ldc.r8 1  ldc.r8 2  ldc.r8 3  ldc.r8 4  ldc.r8 5  ldc.r8 6  ldc.r8 7  ldc.r8 8  ldc.r8 0.25
    ldarg total  ldarg n
    ldftn float64 Program::Long(float64, float64, float64, float64, float64, float64, float64,
      float64, float64, float64, int32)
    tail. calli float64(float64, float64, float64, float64, float64, float64, float64, float64,
      float64, float64, int32)
    ret
  }

  .method static float64 Long(float64, float64, float64, float64, float64, float64, float64,
    float64, float64 step, float64 total, int32 n) noinlining
  {
    ldarg n  ldc.i4.1  sub  ldarg total  ldarg step  add
    tail. call float64 Program::Short(int32, float64)
    ret
  }

  .method static int32 Main()
  {
    .entrypoint
    .locals init (valuetype Big big)
    ldc.i4 300  ldc.i8 0  call valuetype Big Program::Narrow(int32, int64)  stloc big
    ldloca big  ldfld string Big::Text  call void [mscorlib]System.Console::WriteLine(string)
    ldloca big  ldfld int64 Big::Sum  call void [mscorlib]System.Console::WriteLine(int64)
    ldloca big  ldfld float64 Big::Real  call void [mscorlib]System.Console::WriteLine(float64)
    ldloca big  ldfld int8 Big::Small  call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4 1000  ldc.r8 0  call float64 Program::Short(int32, float64)
    call void [mscorlib]System.Console::WriteLine(float64)
    .try
    {
      ldc.i4.m1  ldc.i8 0  call valuetype Big Program::Narrow(int32, int64)  pop
      leave done
    }
    catch [mscorlib]System.Exception
    {
      callvirt instance string [mscorlib]System.Exception::get_Message()
      call void [mscorlib]System.Console::WriteLine(string)
      leave done
    }
  done:
    ldc.i4 100  ret
  }
}
