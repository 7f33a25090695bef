using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

// What the launcher and the bisector are tested with.
static class Process
{
    public static int Echo(string[] args)
    {
        Console.WriteLine($"{string.Join("|", args)} {Console.In.ReadToEnd()}");
        Console.Error.WriteLine($"AltJit={Environment.GetEnvironmentVariable("DOTNET_AltJit")}");
        return 42;
    }

    public static void PrintIntrinsics() => Console.WriteLine($"{Supported()}, {SupportedIfDeclined()}");

    static string Supported() => $"{Sse2.IsSupported} {Popcnt.X64.IsSupported} {Vector128.IsHardwareAccelerated} {Vector<byte>.Count}";

    [MethodImpl(MethodImplOptions.Synchronized)]
    static string SupportedIfDeclined() => $"{Sse2.IsSupported} {Popcnt.X64.IsSupported} {Vector128.IsHardwareAccelerated} {Vector<byte>.Count}";

    // The result is undefined, and so may differ: Tatsu always zeroes what `stackalloc` gives.
    public static void ReadUninitialisedStack()
    {
        int size = Environment.ProcessorCount > 0 ? 4096 : 0;
        bool found = false;
        for (int i = 0; i < 2; i++)
        {
            Scribble(size);
            found = FindsScribble(size);
        }
        Console.WriteLine(found);
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static unsafe void Scribble(int size)
    {
        byte* bytes = stackalloc byte[size];
        for (int i = 0; i < size; i++) bytes[i] = 7;
    }

    [MethodImpl(MethodImplOptions.NoInlining), SkipLocalsInit]
    static unsafe bool FindsScribble(int size)
    {
        byte* bytes = stackalloc byte[size];
        return bytes[size / 2] == 7;
    }
}
