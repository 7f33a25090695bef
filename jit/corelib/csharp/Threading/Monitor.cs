namespace System.Threading;

// There is one thread, so a lock never waits. It only has to know whether it is held.
public static class Monitor
{
    private sealed class Hold
    {
        internal object Target;
        internal Hold Next;
    }

    private static Hold s_holds;

    public static void Enter(object obj)
    {
        ThrowIfNull(obj);
        s_holds = new Hold { Target = obj, Next = s_holds };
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

    public static void Exit(object obj)
    {
        ref Hold link = ref Find(obj);
        link = link != null ? link.Next : throw new SynchronizationLockException();
    }

    public static bool IsEntered(object obj) => Find(obj) != null;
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
