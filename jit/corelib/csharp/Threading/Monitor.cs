namespace System.Threading;

// A thread that holds a lock cannot go on before the threads above it end, so a lock never waits.
public static class Monitor
{
    private sealed class Hold
    {
        internal object Target;
        internal Thread Owner;
        internal Hold Next;
    }

    private static Hold s_holds;

    public static void Enter(object obj)
    {
        ThrowIfNull(obj);
        if (Scheduler.Running is not null && Find(obj) is { } hold && hold.Owner != Scheduler.Running) Scheduler.Refuse();
        s_holds = new Hold { Target = obj, Owner = Scheduler.Running, Next = s_holds };
    }

    public static void Enter(object obj, ref bool lockTaken)
    {
        if (lockTaken) throw new ArgumentException("Argument must be initialized to false", nameof(lockTaken));
        lockTaken = TryEnter(obj);
    }

    public static bool TryEnter(object obj)
    {
        Enter(obj);
        return true;
    }

    public static bool TryEnter(object obj, int millisecondsTimeout) => TryEnter(obj);
    public static void TryEnter(object obj, ref bool lockTaken) => Enter(obj, ref lockTaken);

    public static void Exit(object obj)
    {
        ref Hold link = ref Find(obj);
        link = link != null && link.Owner == Scheduler.Running ? link.Next : throw new SynchronizationLockException();
    }

    public static bool IsEntered(object obj) => Find(obj) is { } hold && hold.Owner == Scheduler.Running;
    public static void PulseAll(object obj) => Pulse(obj);

    public static void Pulse(object obj)
    {
        if (!IsEntered(obj)) throw new SynchronizationLockException();
    }

    private static ref Hold Find(object obj)
    {
        ThrowIfNull(obj);
        ref Hold link = ref s_holds;
        while (link != null && link.Target != obj) link = ref link.Next;
        return ref link;
    }
}

public sealed class Lock
{
    public bool IsHeldByCurrentThread => Monitor.IsEntered(Key);
    public void Enter() => Monitor.Enter(Key);
    public bool TryEnter() => Monitor.TryEnter(Key);
    public void Exit() => Monitor.Exit(Key);

    private object Key { get; } = new();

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
