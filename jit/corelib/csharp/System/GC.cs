namespace System;

public enum GCCollectionMode { Default, Forced, Optimized, Aggressive }

// Every collection is of the whole heap. Finalizers never run, which ECMA-335 allows.
public static class GC
{
    [MethodImpl(InternalCall)] public static extern void Collect();
    public static void Collect(int generation) => Collect();
    public static void Collect(int generation, GCCollectionMode mode) => Collect();
    public static void Collect(int generation, GCCollectionMode mode, bool blocking) => Collect();
    public static void Collect(int generation, GCCollectionMode mode, bool blocking, bool compacting) => Collect();
    public static int MaxGeneration => 2;

    /// <summary>Counts as missing in a program that has a finalizer, which would otherwise go wrong silently.</summary>
    [MethodImpl(InternalCall)] public static extern void WaitForPendingFinalizers();

    // Hints, which the collector may ignore.
    public static void AddMemoryPressure(long bytesAllocated) { }
    public static void RemoveMemoryPressure(long bytesAllocated) { }

    public static void SuppressFinalize(object obj) => ThrowIfNull(obj);
    public static void ReRegisterForFinalize(object obj) => ThrowIfNull(obj);
    [MethodImpl(NoInlining)] public static void KeepAlive(object obj) { }

    public static T[] AllocateArray<T>(int length, bool pinned) => pinned ? Throw.Missing<T[]>("System.GC::AllocateArray() of a pinned array") : new T[length];
    public static T[] AllocateUninitializedArray<T>(int length, bool pinned) => AllocateArray<T>(length, pinned);
}
