namespace System.Threading;

// The only thread. A program that starts another is told that the member is missing.
public sealed partial class Thread
{
    private Thread() { }

    public static Thread CurrentThread { get; } = new();
    public int ManagedThreadId => Environment.CurrentManagedThreadId;
    public CultureInfo CurrentCulture { get => CultureInfo.CurrentCulture; set => CultureInfo.CurrentCulture = value; }

    public static void MemoryBarrier() => Interlocked.MemoryBarrier();
    public static bool Yield() => false;
    public static void SpinWait(int iterations) { }
    public static void Sleep(TimeSpan timeout) => Sleep((int)timeout.TotalMilliseconds);

    /// <summary>Nothing else could happen meanwhile, so this only moves the clock on.</summary>
    [MethodImpl(InternalCall)] public static extern void Sleep(int millisecondsTimeout);
}

public sealed class Lock
{
    private int _depth;

    public bool IsHeldByCurrentThread => _depth != 0;
    public void Enter() => _depth++;
    public bool TryEnter() => ++_depth != 0;
    public void Exit() => _depth = _depth != 0 ? _depth - 1 : throw new SynchronizationLockException();

    public Scope EnterScope()
    {
        Enter();
        return new(this);
    }

    public ref struct Scope
    {
        private Lock _held;

        internal Scope(Lock held) => _held = held;

        public void Dispose() => Interlocked.Exchange(ref _held, null)?.Exit();
    }
}
