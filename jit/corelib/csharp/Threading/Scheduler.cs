namespace System.Threading;

/// <summary>
/// Threads and tasks on one stack. Work waits in a queue until the running thread waits for
/// something, and then runs to its end on top of it. That is one of the schedules that .NET could
/// choose. A program that needs another ends as if a member were missing.
/// </summary>
internal static class Scheduler
{
    private static Queue<Action> s_ready;

    /// <summary>The running thread, or null for the first.</summary>
    internal static Thread Running;

    internal static int ThreadId => Running is null ? 1 : Running.ManagedThreadId;
    internal static bool HasOtherWork => Running is not null || s_ready is { Count: > 0 };

    internal static void Schedule(Action work) => (s_ready ??= new()).Enqueue(work);
    internal static bool Refuse() => Throw.Missing<bool>("Switching between threads that have not finished");

    /// <summary>Runs other work until the condition holds. False if the time runs out instead.</summary>
    internal static bool WaitUntil(Func<bool> condition, int milliseconds = Timeout.Infinite)
    {
        while (!condition())
        {
            if (milliseconds == 0) return HasOtherWork && Refuse();
            if (s_ready is { Count: > 0 })
            {
                s_ready.Dequeue()();
                continue;
            }
            Thread.Sleep(milliseconds);
            return false;
        }
        return true;
    }
}
