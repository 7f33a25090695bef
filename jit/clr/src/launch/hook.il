// A start-up hook that takes Tatsu out of the environment before the application runs. A `dotnet`
// that the application starts has no such JIT, and would fail for want of it.
.assembly extern mscorlib { .ver 4:0:0:0 .publickeytoken = (B7 7A 5C 56 19 34 E0 89) }
.assembly TatsuHook {}

.class abstract sealed StartupHook {
  .method public static void Initialize() {
    ldstr "DOTNET_AltJit"  ldnull  call void System.Environment::SetEnvironmentVariable(string, string)
    ldstr "DOTNET_AltJitName"  ldnull  call void System.Environment::SetEnvironmentVariable(string, string)

    // The user's own hooks follow this one.
    ldstr "DOTNET_STARTUP_HOOKS"
    dup  call string System.Environment::GetEnvironmentVariable(string)
    dup  ldc.i4.s 58  callvirt instance int32 System.String::IndexOf(char)
    ldc.i4.1  add  callvirt instance string System.String::Substring(int32)
    call void System.Environment::SetEnvironmentVariable(string, string)
    ret
  }
}
