// What only one of the spans has. The rest is in Span.cs.in.

namespace System;

public readonly ref partial struct Span<T>
{
    public static implicit operator ReadOnlySpan<T>(Span<T> span) => new(ref span._reference, span._length);

    public void Fill(T value)
    {
        const int FirstItems = 32;
        ref T first = ref _reference;
        int length = _length;
        if (RuntimeHelpers.IsInteger<T>() && Unsafe.SizeOf<T>() == 1 && length > FirstItems)
        {
            Unsafe.InitBlockUnaligned(ref Unsafe.As<T, byte>(ref first), (byte)RuntimeHelpers.FoldInteger(value), (uint)length);
            return;
        }
        int done = Math.Min(length, FirstItems);
        for (nint i = 0; i < done; i++) Unsafe.Add(ref first, i) = value;
        // Each copy doubles what is filled.
        for (int count; (count = Math.Min(done, length - done)) != 0; done += count) Buffer.Move(ref Unsafe.Add(ref first, done), ref first, count);
    }

    public void Clear()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) Fill(default);
        else if (_length != 0) Unsafe.InitBlockUnaligned(ref Unsafe.As<T, byte>(ref _reference), 0, (uint)_length * (uint)Unsafe.SizeOf<T>());
    }

    // A store through the span would skip the check that a covariant array needs.
    [MethodImpl(AggressiveInlining)]
    private static void CheckElementType(T[] array)
    {
        if (!typeof(T).IsValueType && array.GetType() != typeof(T[])) Throw.ArrayTypeMismatch();
    }
}

public readonly ref partial struct ReadOnlySpan<T>
{
    public static ReadOnlySpan<T> CastUp<TDerived>(ReadOnlySpan<TDerived> items) where TDerived : class, T =>
        new(ref Unsafe.As<TDerived, T>(ref items._reference), items.Length);

    // Any array may be read, so the calls of this have no body and are left out.
    static partial void CheckElementType(T[] array);
}
