// Prints which runtime this is, and a line for each thing that its JIT is seen to do.
//
// Only optimised code inlines, and a method that was inlined is missing from the stack trace.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly probe {}

.class Base {
  .method public specialname rtspecialname instance void .ctor() {
    ldarg.0  call instance void System.Object::.ctor()  ret
  }
  .method public newslot virtual instance int32 Callee() { ldc.i4.0  ret }
}

.class Derived extends Base {
  .method public specialname rtspecialname instance void .ctor() {
    ldarg.0  call instance void Base::.ctor()  ret
  }
  .method public virtual instance int32 Callee() aggressiveinlining {
    call int32 Probe::CalleeIsOnStack()  ldc.i4.1  xor  ret
  }
}

.class abstract sealed Probe {
  .method public static int32 CalleeIsOnStack() noinlining {
    ldc.i4.1  newobj instance void System.Diagnostics.StackFrame::.ctor(int32)
    callvirt instance class System.Reflection.MethodBase System.Diagnostics.StackFrame::GetMethod()
    callvirt instance string System.Reflection.MemberInfo::get_Name()
    ldstr "Callee"  call bool System.String::op_Equality(string, string)  ret
  }

  // 1 if it was inlined. Its callers negate that, which keeps them from making a tail call.
  .method static int32 Callee() aggressiveinlining {
    call int32 Probe::CalleeIsOnStack()  ldc.i4.1  xor  ret
  }

  .method static int32 IsOptimised() noinlining { call int32 Probe::Callee()  neg  ret }

  // Nothing but a profile can tell the class of the receiver.
  .method static int32 IsDevirtualised(class Base receiver) noinlining {
    ldarg receiver  callvirt instance int32 Base::Callee()  neg  ret
  }

  .method static bool IsReplacedOnStack() noinlining {
    .locals init (int32 count, int32 inlined)
  again:
    call int32 Probe::Callee()  ldloc inlined  add  stloc inlined
    ldloc count  ldc.i4.1  add  dup  stloc count  ldc.i4 20  blt again
    ldloc inlined  ldc.i4.1  sub  ldc.i4 19  clt.un  ret
  }

  .method static bool Supports(string name) {
    ldarg name  call class System.Type System.Type::GetType(string)  dup  brtrue known
    pop  ldc.i4.0  ret
  known:
    ldstr "IsSupported"  callvirt instance class System.Reflection.PropertyInfo System.Type::GetProperty(string)
    ldnull  callvirt instance object System.Reflection.PropertyInfo::GetValue(object)
    unbox.any System.Boolean  ret
  }

  .method static void Report(int32 holds, string fact) {
    ldarg holds  brfalse done
    ldarg fact  call void System.Console::WriteLine(string)
  done:
    ret
  }

  .method static void Main() {
    .entrypoint
    .locals init (int32 round)
    ldstr "version {0}\npointer {1}\nlibrary {2}"
    call class System.Version System.Environment::get_Version()
    sizeof native int  box System.Int32
    ldtoken System.Object  call class System.Type System.Type::GetTypeFromHandle(valuetype System.RuntimeTypeHandle)
    callvirt instance class System.Reflection.Assembly System.Type::get_Assembly()
    callvirt instance string System.Reflection.Assembly::get_Location()
    call void System.Console::WriteLine(string, object, object, object)

    call int32 Probe::IsOptimised()  ldstr "optimises at once"  call void Probe::Report(int32, string)
    call bool Probe::IsReplacedOnStack()  ldstr "replaces on the stack"  call void Probe::Report(int32, string)
    ldstr "System.Runtime.Intrinsics.X86.Popcnt"  call bool Probe::Supports(string)
    ldstr "System.Runtime.Intrinsics.Arm.AdvSimd"  call bool Probe::Supports(string)
    or  ldstr "uses hardware intrinsics"  call void Probe::Report(int32, string)

    // As many rounds as a generated program has.
  again:
    call int32 Probe::IsOptimised()  pop
    newobj instance void Derived::.ctor()  call int32 Probe::IsDevirtualised(class Base)  pop
    ldloc round  call void System.Console::WriteLine(int32)
    ldloc round  ldc.i4.1  add  dup  stloc round  ldc.i4.5  blt again

    call int32 Probe::IsOptimised()  ldstr "optimises hot methods"  call void Probe::Report(int32, string)
    newobj instance void Derived::.ctor()  call int32 Probe::IsDevirtualised(class Base)
    ldstr "uses profiles"  call void Probe::Report(int32, string)
    ret
  }
}
