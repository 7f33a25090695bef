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
    public static void Write(decimal value) => Write(value.ToString());
    public static void Write(ReadOnlySpan<char> value) => Write(value.ToString());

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
    public static void WriteLine(decimal value) => WriteLine(value.ToString());
    public static void WriteLine(ReadOnlySpan<char> value) => WriteLine(value.ToString());

    private static IO.TextWriter s_out, s_error;

    // While output is redirected, the natives append to this.
    private static StringBuilder s_captured;

    public static IO.TextWriter Out => s_out ??= new Writer(WriteOutput);
    public static IO.TextWriter Error => s_error ??= new Writer(WriteError);

    public static Encoding OutputEncoding
    {
        get => Encoding.UTF8;
        set => _ = value is UTF8Encoding || Throw.Missing<bool>("System.Console::set_OutputEncoding() of anything but UTF-8");
    }

    public static void SetOut(IO.TextWriter newOut)
    {
        s_out = Throw.IfNull(newOut);
        s_captured = newOut.GetType() == typeof(IO.StringWriter) ? ((IO.StringWriter)newOut).GetStringBuilder()
            : newOut is Writer && newOut != s_error ? null
            : Throw.Missing<StringBuilder>("System.Console::SetOut() of anything but a StringWriter");
        Capture(ref s_captured);
    }

    [MethodImpl(InternalCall)] private static extern void Capture(ref StringBuilder field);
    [MethodImpl(InternalCall)] private static extern void WriteOutput(string value);
    [MethodImpl(InternalCall)] private static extern void WriteError(string value);

    private sealed class Writer(Action<string> write) : IO.TextWriter
    {
        public override Encoding Encoding => Encoding.UTF8;
        public override void Write(char value) => write(value.ToString());
        public override void Write(string value) => write(value);
    }
}
