namespace System;

public static class Environment
{
    public static string NewLine => "\n";
    public static int CurrentManagedThreadId => Threading.Scheduler.ThreadId;
    public static int ProcessorCount => 1;
    public static bool Is64BitProcess => nint.Size == 8;
    public static int TickCount => (int)TickCount64;
    public static long TickCount64 => Clock() / TimeSpan.TicksPerMillisecond;

    public static extern int ExitCode { [MethodImpl(InternalCall)] get; [MethodImpl(InternalCall)] set; }

    // A program sees an empty environment, so that it runs alike everywhere.
    public static string GetEnvironmentVariable(string variable) => null;

    [MethodImpl(InternalCall)] public static extern void Exit(int exitCode);

    /// <summary>Ticks of 100 ns since 1970.</summary>
    [MethodImpl(InternalCall)] internal static extern long Clock();
}
