// Dispatch, boxes, casts, arrays, delegates and typed references.

.class interface abstract ICounter {
  .method public abstract virtual newslot instance int32 Next() {}
  .method public virtual newslot instance int32 Twice() {
    ldarg.0  callvirt instance int32 ICounter::Next()  pop
    ldarg.0  callvirt instance int32 ICounter::Next()  ret
  }
}

.class sealed Counter extends [mscorlib]System.ValueType implements ICounter {
  .field public int32 n
  .method public virtual final newslot instance int32 Next() {
    ldarg.0  dup  ldfld int32 Counter::n  ldc.i4.1  add  stfld int32 Counter::n
    ldarg.0  ldfld int32 Counter::n  ret
  }
}

.method static void Print(int32 x) { ldarg x  call void [mscorlib]System.Console::WriteLine(int32)  ret }

.method static void Constrained<(ICounter) T>(!!T counter) {
  ldarga counter  constrained. !!T  callvirt instance int32 ICounter::Next()  call void Print(int32)
  ldarga counter  constrained. !!T  callvirt instance int32 ICounter::Twice()  call void Print(int32)
  ldarga counter  constrained. !!T  callvirt instance int32 ICounter::Next()  call void Print(int32)
  ret
}

.method static void Boxes() {
  .locals init (valuetype Counter c, object o, valuetype [mscorlib]System.Nullable`1<int16> n)
  ldloc c  call void Constrained<valuetype Counter>(!!0)
  ldloc c  box Counter  stloc o
  ldloc o  castclass ICounter  call void Constrained<class ICounter>(!!0)
  ldloc o  dup  ldvirtftn instance int32 ICounter::Next()
  newobj instance void class [mscorlib]System.Func`1<int32>::.ctor(object, native int)
  callvirt instance !0 class [mscorlib]System.Func`1<int32>::Invoke()  call void Print(int32)
  ldloc o  unbox Counter  ldfld int32 Counter::n  call void Print(int32)
  ldloc n  box valuetype [mscorlib]System.Nullable`1<int16>  ldnull  ceq  call void Print(int32)
  ldc.i4 0x18000  box int16  unbox.any valuetype [mscorlib]System.Nullable`1<int16>
  box valuetype [mscorlib]System.Nullable`1<int16>  call void [mscorlib]System.Console::WriteLine(object)
  .try { ldloc o  unbox.any int32  pop  leave done }
  catch [mscorlib]System.InvalidCastException {
    callvirt instance string [mscorlib]System.Exception::get_Message()  call void Say(string)  leave done
  }
  done: ret
}

.method static void Arrays() {
  .locals init (object[] a, int16[0...,0...] m)
  ldc.i4.1  newarr string  stloc a
  .try { ldloc a  ldc.i4.1  ldloc a  stelem.ref  leave one }
  catch [mscorlib]System.Exception { call void Show(object)  leave one }
  one: .try { ldloc a  ldc.i4.0  ldloc a  stelem.ref  leave two }
  catch [mscorlib]System.Exception { call void Show(object)  leave two }
  two: .try {
    ldloc a  ldc.i4.0  readonly. ldelema object  pop  ldstr "readonly"  call void Say(string)
    ldloc a  ldc.i4.0  ldelema object  pop  leave three
  }
  catch [mscorlib]System.Exception { call void Show(object)  leave three }
  three: .try { ldc.i4.m1  newarr int32  pop  leave four }
  catch [mscorlib]System.Exception { call void Show(object)  leave four }
  four:
  ldloc a  castclass class [mscorlib]System.Collections.Generic.ICollection`1<object>
  callvirt instance int32 class [mscorlib]System.Collections.Generic.ICollection`1<object>::get_Count()
  call void Print(int32)
  ldc.i4.m1  ldc.i4.2  ldc.i4.5  ldc.i4.3
  newobj instance void int16[0...,0...]::.ctor(int32, int32, int32, int32)  stloc m
  ldloc m  ldc.i4.m1  ldc.i4.7  ldc.i4 -9  call instance void int16[0...,0...]::Set(int32, int32, int16)
  ldloc m  ldc.i4.m1  ldc.i4.7  call instance int16& int16[0...,0...]::Address(int32, int32)
  ldind.u2  call void Print(int32)
  ldloc m  ldc.i4.1  callvirt instance int32 [mscorlib]System.Array::GetUpperBound(int32)  call void Print(int32)
  ret
}

.method static void TypedReferences(typedref r) {
  ldarg r  refanytype
  call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
  call void [mscorlib]System.Console::WriteLine(object)
  ldarg r  refanyval int32  ldc.i4 42  stind.i4
  .try { ldarg r  refanyval uint32  pop  leave done }
  catch [mscorlib]System.Exception { call void Show(object)  leave done }
  done: ret
}

.class Guarded {
  .method public static void PrintHeld() {
    ldtoken Guarded
    call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    call bool [mscorlib]System.Threading.Monitor::IsEntered(object)
    call void [mscorlib]System.Console::WriteLine(bool)  ret
  }
  .method public static void Run(object[] a) synchronized {
    call void Guarded::PrintHeld()  ldarg a  ldlen  pop  ret
  }
}

.method static void Main() {
  .entrypoint
  .locals init (int32 x)
  call void Boxes()
  call void Arrays()
  ldloca x  mkrefany int32  call void TypedReferences(typedref)
  ldloc x  call void Print(int32)
  ldc.i4.0  newarr object  call void Guarded::Run(object[])
  .try { ldnull  call void Guarded::Run(object[])  leave done }
  catch [mscorlib]System.Exception { pop  leave done }
  done: call void Guarded::PrintHeld()
  ret
}
