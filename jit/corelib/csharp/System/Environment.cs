namespace System;

public static class Environment
{
    public static string NewLine => "\n";
    public static int CurrentManagedThreadId => 1;
    public static int ProcessorCount => 1;
    public static bool Is64BitProcess => nint.Size == 8;
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => Clock() / TimeSpan.TicksPerMillisecond;

    // The engines read this when a `Main` without a result returns.
    private static int s_exitCode;

    public static int ExitCode { get => s_exitCode; set => s_exitCode = value; }

    // A program sees an empty environment, so that it runs alike everywhere.
    public static string GetEnvironmentVariable(string variable) => null;

    [MethodImpl(InternalCall)] public static extern void Exit(int exitCode);

    /// <summary>Ticks of 100 ns since 1970.</summary>
    [MethodImpl(InternalCall)] internal static extern long Clock();
}
