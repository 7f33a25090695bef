namespace System.Threading;

// There is one thread, so plain reads and writes are atomic. Numbers are in Atomics.cs.in.
public static partial class Interlocked
{
    public static void MemoryBarrier() { }
    public static object Exchange(ref object location1, object value) => Exchange<object>(ref location1, value);

    public static object CompareExchange(ref object location1, object value, object comparand) =>
        CompareExchange<object>(ref location1, value, comparand);

    public static T Exchange<T>(ref T location1, T value)
    {
        T original = location1;
        location1 = value;
        return original;
    }

    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        T original = location1;
        bool same = default(T) == null ? (object)original == (object)comparand : original.Equals(comparand);
        if (same) location1 = value;
        return original;
    }
}
