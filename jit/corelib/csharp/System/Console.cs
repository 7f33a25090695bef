// Standard output. Each overload for a primitive is a single native call, because every
// generated program prints through them and a managed wrapper would have to be compiled.

namespace System;

public static partial class Console
{
    [MethodImpl(InternalCall)] public static extern void Write(bool value);
    [MethodImpl(InternalCall)] public static extern void Write(char value);
    [MethodImpl(InternalCall)] public static extern void Write(int value);
    [MethodImpl(InternalCall)] public static extern void Write(uint value);
    [MethodImpl(InternalCall)] public static extern void Write(long value);
    [MethodImpl(InternalCall)] public static extern void Write(ulong value);
    [MethodImpl(InternalCall)] public static extern void Write(float value);
    [MethodImpl(InternalCall)] public static extern void Write(double value);
    [MethodImpl(InternalCall)] public static extern void Write(string value);
    public static void Write(object value) => Write(value?.ToString());
    public static void Write(char[] buffer) => Write(new string(buffer));

    [MethodImpl(InternalCall)] public static extern void WriteLine();
    [MethodImpl(InternalCall)] public static extern void WriteLine(bool value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(char value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(int value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(uint value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(long value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(ulong value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(float value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(double value);
    [MethodImpl(InternalCall)] public static extern void WriteLine(string value);
    public static void WriteLine(object value) => WriteLine(value?.ToString());
    public static void WriteLine(char[] buffer) => WriteLine(new string(buffer));
}

public static partial class Environment
{
    public static string NewLine => "\n";
    public static int CurrentManagedThreadId => 1;

    [MethodImpl(InternalCall)] public static extern void Exit(int exitCode);
}
