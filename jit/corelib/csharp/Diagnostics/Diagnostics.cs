namespace System.Diagnostics;

public class Stopwatch
{
    public static readonly long Frequency = TimeSpan.TicksPerSecond;
    public static readonly bool IsHighResolution = true;

    // While it runs, less the time at which it was started.
    private long _ticks;

    public bool IsRunning { get; private set; }
    public long ElapsedTicks => IsRunning ? _ticks + GetTimestamp() : _ticks;
    public TimeSpan Elapsed => new(ElapsedTicks);
    public long ElapsedMilliseconds => ElapsedTicks / TimeSpan.TicksPerMillisecond;

    public static long GetTimestamp() => Environment.Clock();
    public static TimeSpan GetElapsedTime(long startingTimestamp) => GetElapsedTime(startingTimestamp, GetTimestamp());
    public static TimeSpan GetElapsedTime(long startingTimestamp, long endingTimestamp) => new(endingTimestamp - startingTimestamp);
    public static Stopwatch StartNew() => new() { _ticks = -GetTimestamp(), IsRunning = true };

    public void Start() => (_ticks, IsRunning) = (ElapsedTicks - GetTimestamp(), true);
    public void Stop() => (_ticks, IsRunning) = (ElapsedTicks, false);
    public void Reset() => (_ticks, IsRunning) = (0, false);
    public void Restart() => (_ticks, IsRunning) = (-GetTimestamp(), true);
}

public static class Debug
{
    private const int AbortExitCode = 134;

    public static void Assert(bool condition) => Assert(condition, null);

    public static void Assert(bool condition, string message)
    {
        if (!condition) Fail(message);
    }

    public static void Fail(string message)
    {
        Console.Error.WriteLine("Process terminated. Assertion failed.\n" + message);
        Environment.Exit(AbortExitCode);
    }
}

public static class Debugger
{
    public static bool IsAttached => false;
}
