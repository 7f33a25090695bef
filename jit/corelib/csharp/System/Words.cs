namespace System;

/// <summary>
/// Passes over integers 32 bytes at a time. Each method gives how many items its caller need not
/// look at, which is none for other types.
/// </summary>
internal static class Words
{
    private const int Round = 32;

    [MethodImpl(AggressiveInlining)]
    private static ulong At<T>(ref T first, int word) =>
        Unsafe.ReadUnaligned<ulong>(ref Unsafe.Add(ref Unsafe.As<T, byte>(ref first), word * sizeof(ulong)));

    [MethodImpl(AggressiveInlining)]
    internal static int SkipEqual<T>(ref T a, ref T b, int length)
    {
        if (!RuntimeHelpers.IsInteger<T>()) return 0;
        int step = Round / Unsafe.SizeOf<T>(), done = 0;
        for (; done <= length - step; done += step)
        {
            ref T x = ref Unsafe.Add(ref a, done), y = ref Unsafe.Add(ref b, done);
            if ((At(ref x, 0) ^ At(ref y, 0) | At(ref x, 1) ^ At(ref y, 1) | At(ref x, 2) ^ At(ref y, 2) | At(ref x, 3) ^ At(ref y, 3)) != 0) break;
        }
        return done;
    }

    [MethodImpl(AggressiveInlining)]
    internal static int SkipOthers<T>(ref T first, int length, T value)
    {
        if (!RuntimeHelpers.IsInteger<T>() || Unsafe.SizeOf<T>() > sizeof(uint)) return 0;
        int step = Round / Unsafe.SizeOf<T>(), bits = 8 * Unsafe.SizeOf<T>(), done = 0;
        ulong lane = (1UL << bits) - 1, ones = ulong.MaxValue / lane, wanted = ((uint)RuntimeHelpers.FoldInteger(value) & lane) * ones;
        for (; done <= length - step; done += step)
        {
            ref T items = ref Unsafe.Add(ref first, done);
            ulong borrows = Borrows(At(ref items, 0) ^ wanted, ones) | Borrows(At(ref items, 1) ^ wanted, ones)
                | Borrows(At(ref items, 2) ^ wanted, ones) | Borrows(At(ref items, 3) ^ wanted, ones);
            if ((borrows & (ones << (bits - 1))) != 0) break;
        }
        return done;
    }

    /// <summary>Sets the top bit of some lane exactly if a lane is zero.</summary>
    private static ulong Borrows(ulong lanes, ulong ones) => (lanes - ones) & ~lanes;
}
