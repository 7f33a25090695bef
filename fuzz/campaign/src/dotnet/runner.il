// Runs programs inside one .NET process. It needs only what every runtime from 2.1 on has.
//
//   runner.dll batch      Reads a program's path from each line of standard input. After the
//                         program's output comes U+0001, `tatsu `, and `exit CODE` or `throw TYPE`.
//                         If the runtime refused to load or compile something, ` after ` and that
//                         exception follow, whether or not the program caught it.
//   runner.dll paced      The same, but with pauses in which the runtime promotes hot methods.
//   runner.dll FILE.dll   Runs that program alone, with those pauses.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly runner {}

// Tier 1 is compiled in the background, and a short program would end before any of it ran.
.class sealed PacedWriter extends System.IO.StreamWriter {
  .method public specialname rtspecialname instance void .ctor(class System.IO.Stream) {
    ldarg.0  ldarg.1  call instance void System.IO.StreamWriter::.ctor(class System.IO.Stream)
    ret
  }

  // Ends each line that holds a number.
  .method public virtual instance void WriteLine() {
    .locals init (int32 waits)
    ldarg.0  call instance void System.IO.TextWriter::WriteLine()
  check:
    call int32 PacedWriter::RunningThreads()  ldc.i4.1  ble done
    ldc.i4.1  call void System.Threading.Thread::Sleep(int32)
    ldloc waits  ldc.i4.1  add  dup  stloc waits  ldc.i4 2000  blt check
  done:
    ret
  }

  .method static int32 RunningThreads() {
    .locals init (string[] threads, int32 index, int32 running)
    .try {
      ldstr "/proc/self/task"  call string[] System.IO.Directory::GetDirectories(string)
      stloc threads
    next:
      ldloc threads  ldloc index  ldelem.ref  ldstr "/stat"
      call string System.String::Concat(string, string)
      call string System.IO.File::ReadAllText(string)
      ldstr ") R "  callvirt instance bool System.String::Contains(string)
      ldloc running  add  stloc running
      ldloc index  ldc.i4.1  add  dup  stloc index  ldloc threads  ldlen  conv.i4  blt next
      leave done
    } catch System.IO.IOException {
      pop  leave done // A thread has just ended.
    }
  done:
    ldloc running  ret
  }
}

.class abstract sealed Runner {
  .field static string folder
  .field static string refusal

  .method static int32 Main(string[] arguments) {
    .entrypoint
    .locals init (string mode, class System.IO.StreamWriter output)
    ldarg.0  ldc.i4.0  ldelem.ref  stloc mode
    call class System.AppDomain System.AppDomain::get_CurrentDomain()
    ldnull  ldftn class System.Reflection.Assembly Runner::Resolve(object, class System.ResolveEventArgs)
    newobj instance void System.ResolveEventHandler::.ctor(object, native int)
    callvirt instance void System.AppDomain::add_AssemblyResolve(class System.ResolveEventHandler)

    call class System.AppDomain System.AppDomain::get_CurrentDomain()
    ldnull  ldftn void Runner::Watch(object, class System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs)
    newobj instance void class System.EventHandler`1<class System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs>::.ctor(object, native int)
    callvirt instance void System.AppDomain::add_FirstChanceException(
      class System.EventHandler`1<class System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs>)

    ldloc mode  ldstr "batch"  call bool System.String::op_Equality(string, string)  brfalse paced
    call class System.IO.Stream System.Console::OpenStandardOutput()
    newobj instance void System.IO.StreamWriter::.ctor(class System.IO.Stream)
    call void Runner::Serve(class System.IO.TextWriter)
    ldc.i4.0  ret
  paced:
    call class System.IO.Stream System.Console::OpenStandardOutput()
    newobj instance void PacedWriter::.ctor(class System.IO.Stream)  stloc output
    ldloc mode  ldstr "paced"  call bool System.String::op_Equality(string, string)  brfalse alone
    ldloc output  call void Runner::Serve(class System.IO.TextWriter)
    ldc.i4.0  ret
  alone:
    ldloc output  ldc.i4.1  callvirt instance void System.IO.StreamWriter::set_AutoFlush(bool)
    ldloc mode  ldloc output  call int32 Runner::Run(string, class System.IO.TextWriter)
    ret
  }

  .method static void Serve(class System.IO.TextWriter output) {
    .locals init (class System.IO.TextReader requests, string path, object ending)
    call class System.IO.Stream System.Console::OpenStandardInput()
    newobj instance void System.IO.StreamReader::.ctor(class System.IO.Stream)  stloc requests
  next:
    ldloc requests  callvirt instance string System.IO.TextReader::ReadLine()  stloc path
    ldloc path  brfalse done
    .try {
      ldstr "exit "
      ldloc path  ldarg output  call int32 Runner::Run(string, class System.IO.TextWriter)
      box System.Int32  call string System.String::Concat(object, object)  stloc ending
      leave reply
    } catch System.Object {
      stloc ending
      ldstr "throw "  ldloc ending  callvirt instance class System.Type System.Object::GetType()
      call string System.String::Concat(object, object)  stloc ending
      leave reply
    }
  reply:
    ldarg output  ldstr "\001tatsu {0}{1}\n"  ldloc ending  ldsfld string Runner::refusal
    callvirt instance void System.IO.TextWriter::Write(string, object, object)
    ldnull  stsfld string Runner::refusal
    ldarg output  callvirt instance void System.IO.TextWriter::Flush()
    br next
  done:
    ret
  }

  // Each program gets a load context of its own. Code in a collectible one would not be tiered.
  .method static int32 Run(string path, class System.IO.TextWriter output) {
    .locals init (class System.Reflection.MethodInfo main, object[] arguments, object result)
    ldarg output  call void System.Console::SetOut(class System.IO.TextWriter)
    ldc.i4.0  call void System.Environment::set_ExitCode(int32)
    ldarg path  call string System.IO.Path::GetDirectoryName(string)  stsfld string Runner::folder
    ldarg path  call class System.Reflection.Assembly Runner::Load(string)
    callvirt instance class System.Reflection.MethodInfo System.Reflection.Assembly::get_EntryPoint()
    dup  stloc main
    callvirt instance class System.Reflection.ParameterInfo[] System.Reflection.MethodBase::GetParameters()
    ldlen  newarr System.Object  dup  stloc arguments
    ldlen  brfalse invoke
    ldloc arguments  ldc.i4.0  ldc.i4.0  newarr System.String  stelem.ref
  invoke:
    ldloc main  ldnull  ldc.i4 0x2000000 /* DoNotWrapExceptions */  ldnull  ldloc arguments  ldnull
    callvirt instance object System.Reflection.MethodBase::Invoke(object,
      valuetype System.Reflection.BindingFlags, class System.Reflection.Binder, object[],
      class System.Globalization.CultureInfo)
    dup  stloc result  brfalse no_result
    ldloc result  call int64 System.Convert::ToInt64(object)  conv.i4  ret
  no_result:
    call int32 System.Environment::get_ExitCode()  ret
  }

  .method static class System.Reflection.Assembly Load(string path) {
    ldarg path  call uint8[] System.IO.File::ReadAllBytes(string)
    call class System.Reflection.Assembly System.Reflection.Assembly::Load(uint8[])  ret
  }

  .method static void Watch(object, class System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs event) {
    .locals init (class System.Exception thrown)
    ldsfld string Runner::refusal  brtrue done
    ldarg event
    callvirt instance class System.Exception System.Runtime.ExceptionServices.FirstChanceExceptionEventArgs::get_Exception()
    stloc thrown
    ldloc thrown  isinst System.InvalidProgramException  brtrue refused
    ldloc thrown  isinst System.BadImageFormatException  brtrue refused
    ldloc thrown  isinst System.TypeLoadException  brtrue refused
    ldloc thrown  isinst System.MemberAccessException  brtrue refused
    ldloc thrown  isinst System.Security.VerificationException  brfalse done
  refused:
    ldstr " after {0}: {1}"
    ldloc thrown  callvirt instance class System.Type System.Object::GetType()
    ldloc thrown  callvirt instance string System.Exception::get_Message()
    call string System.String::Format(string, object, object)
    ldc.i4.s 10  ldc.i4.s 32  callvirt instance string System.String::Replace(char, char)
    stsfld string Runner::refusal
  done:
    ret
  }

  // A program's own libraries lie beside it. `LoadFile` gives each path one load context.
  .method static class System.Reflection.Assembly Resolve(object, class System.ResolveEventArgs request) {
    ldsfld string Runner::folder
    ldarg request  callvirt instance string System.ResolveEventArgs::get_Name()
    newobj instance void System.Reflection.AssemblyName::.ctor(string)
    call instance string System.Reflection.AssemblyName::get_Name()
    ldstr ".dll"  call string System.String::Concat(string, string)
    call string System.IO.Path::Combine(string, string)
    call string System.IO.Path::GetFullPath(string)
    dup  call bool System.IO.File::Exists(string)  brtrue found
    pop  ldnull  ret
  found:
    call class System.Reflection.Assembly System.Reflection.Assembly::LoadFile(string)  ret
  }
}
