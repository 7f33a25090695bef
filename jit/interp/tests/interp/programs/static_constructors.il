// When static constructors run, and what follows when one throws.

.class Precise {
  .method static specialname rtspecialname void .cctor() { ldstr "precise"  call void Say(string)  ret }
  .method public static void Touch() { ldstr "touch precise"  call void Say(string)  ret }
}

.class beforefieldinit Lazy {
  .field public static int32 x
  .method static specialname rtspecialname void .cctor() {
    ldstr "lazy"  call void Say(string)
    ldsfld int32 Lazy::x  ldc.i4.5  add  stsfld int32 Lazy::x  ret
  }
  .method public static void Touch() { ldstr "touch lazy"  call void Say(string)  ret }
}

.class sealed Value extends [mscorlib]System.ValueType {
  .method static specialname rtspecialname void .cctor() { ldstr "value"  call void Say(string)  ret }
  .method public instance void Touch() { ret }
}

.class Generic`1<T> {
  .field public static int32 x
  .method static specialname rtspecialname void .cctor() {
    ldtoken !0  call class [mscorlib]System.Type [mscorlib]System.Type::GetTypeFromHandle(valuetype [mscorlib]System.RuntimeTypeHandle)
    call void [mscorlib]System.Console::WriteLine(object)  ret
  }
}

.class Broken {
  .field public static int32 x
  .method static specialname rtspecialname void .cctor() { ldstr "broken"  call void Say(string)  ldnull  throw }
}

.method static void UseBroken() {
  .try { ldsfld int32 Broken::x  pop  leave done }
  catch [mscorlib]System.TypeInitializationException {
    dup  callvirt instance string [mscorlib]System.Exception::get_Message()  call void Say(string)
    callvirt instance class [mscorlib]System.Exception [mscorlib]System.Exception::get_InnerException()
    call void Show(object)  leave done
  }
  done: ret
}

.method static specialname rtspecialname void .cctor() { ldstr "module"  call void Say(string)  ret }

.method static void Main() {
  .entrypoint
  .locals init (valuetype Value v)
  ldstr "main"  call void Say(string)
  call void Precise::Touch()  call void Precise::Touch()
  call void Lazy::Touch()
  ldsfld int32 Lazy::x  call void [mscorlib]System.Console::WriteLine(int32)
  ldloca v  call instance void Value::Touch()
  ldsfld int32 class Generic`1<string>::x  pop
  ldsfld int32 class Generic`1<object[]>::x  pop
  ldsfld int32 class Generic`1<string>::x  pop
  call void UseBroken()  call void UseBroken()
  ret
}
