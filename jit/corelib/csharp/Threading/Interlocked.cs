namespace System.Threading;

// No thread is ever interrupted, so plain reads and writes are atomic. Numbers are in the templates.
public static partial class Interlocked
{
    public static void MemoryBarrier() { }
    public static object Exchange(ref object location1, object value) => Exchange<object>(ref location1, value);

    public static object CompareExchange(ref object location1, object value, object comparand) =>
        CompareExchange<object>(ref location1, value, comparand);

    public static T Exchange<T>(ref T location1, T value)
    {
        MemoryBarrier();
        T original = location1;
        location1 = value;
        MemoryBarrier();
        return original;
    }

    public static T CompareExchange<T>(ref T location1, T value, T comparand)
    {
        MemoryBarrier();
        T original = location1;
        bool same = typeof(T).IsValueType ? Equality.Holds(original, comparand) : (object)original == (object)comparand;
        if (same) location1 = value;
        MemoryBarrier();
        return original;
    }
}

// The type loader writes these two, with the `volatile.` prefix.
public static partial class Volatile
{
    [Intrinsic] public static T Read<T>(ref readonly T location) => throw null;
    [Intrinsic] public static void Write<T>(ref T location, T value) => throw null;
}
