namespace System.Threading;

public delegate void ThreadStart();
public delegate void ParameterizedThreadStart(object obj);

public static class Timeout
{
    public const int Infinite = -1;
}

public sealed partial class Thread
{
    private static Thread s_first;
    private static int s_created;

    private readonly ParameterizedThreadStart _body;
    private bool _isStarted, _isFinished;

    private Thread() => (ManagedThreadId, _isStarted) = (1, true);
    public Thread(ParameterizedThreadStart start) => (ManagedThreadId, _body) = (++s_created + 1, Throw.IfNull(start));
    public Thread(ParameterizedThreadStart start, int maxStackSize) : this(start) { }
    public Thread(ThreadStart start) : this(_ => start()) => ThrowIfNull(start);
    public Thread(ThreadStart start, int maxStackSize) : this(start) { }

    public static Thread CurrentThread => Scheduler.Running ?? (s_first ??= new());
    public int ManagedThreadId { get; }
    public string Name { get; set; }
    public bool IsBackground { get; set; }
    public bool IsAlive => _isStarted && !_isFinished;
    public CultureInfo CurrentCulture { get => CultureInfo.CurrentCulture; set => CultureInfo.CurrentCulture = value; }

    public void Start() => Start(null);

    public void Start(object parameter)
    {
        if (_isStarted) throw new ThreadStateException("Thread is running or terminated; it cannot restart.");
        if (MaySpin()) Throw.Missing<bool>("System.Threading.Thread::Start() in a program that has volatile accesses");
        _isStarted = true;
        int weight = IsBackground ? 0 : 1;
        CountUnfinished(weight);
        Scheduler.Schedule(() =>
        {
            CountUnfinished(-weight);
            Run(parameter);
        });
    }

    private void Run(object parameter)
    {
        Thread waiting = Scheduler.Running;
        Scheduler.Running = this;
        EnterThread();
        try
        {
            _body(parameter);
        }
        catch (Exception failure)
        {
            ReportUnhandled(failure);
        }
        LeaveThread();
        (Scheduler.Running, _isFinished) = (waiting, true);
    }

    public void Join() => Join(Timeout.Infinite);
    public bool Join(TimeSpan timeout) => Join((int)timeout.TotalMilliseconds);

    public bool Join(int millisecondsTimeout) =>
        _isStarted ? Scheduler.WaitUntil(() => _isFinished, millisecondsTimeout) : throw new ThreadStateException("Thread has not been started.");

    public static void MemoryBarrier() => Interlocked.MemoryBarrier();
    public static bool Yield() => Scheduler.HasOtherWork && Scheduler.Refuse();
    public static void SpinWait(int iterations) => Yield();
    public static void Sleep(TimeSpan timeout) => Sleep((int)timeout.TotalMilliseconds);

    /// <summary>With nothing else to happen meanwhile, this only moves the clock on.</summary>
    public static void Sleep(int millisecondsTimeout)
    {
        if (Scheduler.HasOtherWork || millisecondsTimeout < 0) Scheduler.Refuse();
        SkipTime(millisecondsTimeout);
    }

    /// <summary>Whether a thread might poll for another's write, which would never come.</summary>
    [MethodImpl(InternalCall)] private static extern bool MaySpin();

    [MethodImpl(InternalCall)] private static extern void SkipTime(int milliseconds);
    [MethodImpl(InternalCall)] private static extern void CountUnfinished(int change);
    [MethodImpl(InternalCall)] private static extern void EnterThread();
    [MethodImpl(InternalCall)] private static extern void LeaveThread();
    [MethodImpl(InternalCall)] private static extern void ReportUnhandled(Exception failure);
}
