namespace System;

// Finalizers never run, which ECMA-335 allows, so the members about them have nothing to do.
public static partial class GC
{
    [MethodImpl(InternalCall)] public static extern void Collect();
    public static void Collect(int generation) => Collect();
    public static void WaitForPendingFinalizers() { }
    public static void SuppressFinalize(object obj) => ArgumentNullException.ThrowIfNull(obj, nameof(obj));
    [MethodImpl(NoInlining)] public static void KeepAlive(object obj) { }
}
