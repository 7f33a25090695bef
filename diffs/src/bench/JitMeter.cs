// Has RyuJIT compile every non-generic method of one framework assembly. Prints the number of
// methods, their IL bytes and the CPU seconds, which include the runtime's type loading.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime;
using System.Runtime.CompilerServices;

static class JitMeter
{
    const BindingFlags Declared = BindingFlags.DeclaredOnly | BindingFlags.Public
        | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    // In the JIT's own list of what it compiled, the measured methods lie between these two.
    [MethodImpl(MethodImplOptions.NoInlining)] static void Start() { }
    [MethodImpl(MethodImplOptions.NoInlining)] static void Stop() { }

    static (long Methods, long Bytes, double Seconds) Read() => (
        JitInfo.GetCompiledMethodCount(currentThread: true),
        JitInfo.GetCompiledILBytes(currentThread: true),
        Environment.CpuUsage.TotalTime.TotalSeconds);

    static void Main(string[] args)
    {
        RuntimeMethodHandle[] handles = Assembly.Load(args[0]).GetTypes()
            .Where(type => !type.ContainsGenericParameters)
            .SelectMany(type => type.GetMethods(Declared).Concat<MethodBase>(type.GetConstructors(Declared)))
            .Where(method => !method.ContainsGenericParameters && method.GetMethodBody() != null)
            .Select(method => method.MethodHandle)
            .ToArray();

        // A virtual method is prepared only once it has an entry point.
        foreach (RuntimeMethodHandle handle in handles)
            handle.GetFunctionPointer();

        Read();
        Start();
        var before = Read();
        foreach (RuntimeMethodHandle handle in handles)
            RuntimeHelpers.PrepareMethod(handle);
        var after = Read();
        Stop();
        Console.WriteLine(FormattableString.Invariant(
            $"{after.Methods - before.Methods} {after.Bytes - before.Bytes} {after.Seconds - before.Seconds}"));
    }
}
