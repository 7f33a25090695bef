namespace System;

// Searching is in SpanSearching.cs.in.
public static partial class MemoryExtensions
{
    public static Span<T> AsSpan<T>(this T[] array) => new(array);
    public static Span<T> AsSpan<T>(this T[] array, int start) => new Span<T>(array).Slice(start);
    public static Span<T> AsSpan<T>(this T[] array, int start, int length) => new(array, start, length);
    public static Span<T> AsSpan<T>(this T[] array, Index startIndex) => new Span<T>(array)[startIndex..];
    public static Span<T> AsSpan<T>(this T[] array, Range range) => new Span<T>(array)[range];
    public static Span<T> AsSpan<T>(this ArraySegment<T> segment) => segment;
    public static ReadOnlySpan<char> AsSpan(this string text) => text is null ? default : new(ref text.At(0), text.Length);
    public static ReadOnlySpan<char> AsSpan(this string text, int start) => text.AsSpan().Slice(start);
    public static ReadOnlySpan<char> AsSpan(this string text, int start, int length) => text.AsSpan().Slice(start, length);
    public static ReadOnlySpan<char> AsSpan(this string text, Index startIndex) => text.AsSpan()[startIndex..];
    public static ReadOnlySpan<char> AsSpan(this string text, Range range) => text.AsSpan()[range];
    public static Memory<T> AsMemory<T>(this T[] array) => new(array);
    public static Memory<T> AsMemory<T>(this T[] array, int start) => array.AsMemory().Slice(start);
    public static Memory<T> AsMemory<T>(this T[] array, int start, int length) => new(array, start, length);
    public static Memory<T> AsMemory<T>(this T[] array, Range range) => array.AsMemory()[range];
    public static ReadOnlyMemory<char> AsMemory(this string text) => new((object)text, 0, text.AsSpan().Length);
    public static ReadOnlyMemory<char> AsMemory(this string text, int start) => text.AsMemory().Slice(start);
    public static ReadOnlyMemory<char> AsMemory(this string text, int start, int length) => text.AsMemory().Slice(start, length);
    public static void CopyTo<T>(this T[] source, Span<T> destination) => new ReadOnlySpan<T>(source).CopyTo(destination);

    public static void Reverse<T>(this Span<T> span)
    {
        for (int low = 0, high = span.Length - 1; low < high; low++, high--) (span[low], span[high]) = (span[high], span[low]);
    }

    public static void Replace<T>(this Span<T> span, T oldValue, T newValue)
    {
        foreach (ref T item in span)
            if (Equality.Holds(item, oldValue)) item = newValue;
    }

    public static void Sort<T>(this Span<T> span) => new Sorter<T, byte>(span, default, null).Sort();
    public static void Sort<T>(this Span<T> span, Comparison<T> comparison) => new Sorter<T, byte>(span, default, comparison).Sort();
    public static void Sort<TKey, TValue>(this Span<TKey> keys, Span<TValue> items) => new Sorter<TKey, TValue>(keys, items, null).Sort();

    public static void Sort<T, TComparer>(this Span<T> span, TComparer comparer) where TComparer : IComparer<T> =>
        span.Sort(Ordering.ComparisonOf<T>(comparer));

    public static bool StartsWith<T>(this ReadOnlySpan<T> span, T value) => !span.IsEmpty && Equality.Holds(span[0], value);
    public static bool EndsWith<T>(this ReadOnlySpan<T> span, T value) => !span.IsEmpty && Equality.Holds(span[^1], value);
    public static bool Contains<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer) => span.IndexOf(value, comparer) >= 0;

    public static int IndexOf<T>(this ReadOnlySpan<T> span, T value, IEqualityComparer<T> comparer)
    {
        for (int i = 0; i < span.Length; i++)
            if (Equality.Holds(span[i], value, comparer)) return i;
        return -1;
    }

    private static int Find<T>(ReadOnlySpan<T> span, scoped ReadOnlySpan<T> values, bool isAmong)
    {
        for (int i = 0; i < span.Length; i++)
            if (values.Contains(span[i]) == isAmong) return i;
        return -1;
    }

    public static bool IsWhiteSpace(this ReadOnlySpan<char> span) => span.TrimStart().IsEmpty;
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, char trimChar) => span.TrimStart(trimChar).TrimEnd(trimChar);
    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, char trimChar) => span.TrimStart(trimChar.ToString());
    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, char trimChar) => span.TrimEnd(trimChar.ToString());
    public static ReadOnlySpan<char> Trim(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars) => span.TrimStart(trimChars).TrimEnd(trimChars);

    public static ReadOnlySpan<char> TrimStart(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        while (!span.IsEmpty && IsTrimmed(span[0], trimChars)) span = span[1..];
        return span;
    }

    public static ReadOnlySpan<char> TrimEnd(this ReadOnlySpan<char> span, ReadOnlySpan<char> trimChars)
    {
        while (!span.IsEmpty && IsTrimmed(span[^1], trimChars)) span = span[..^1];
        return span;
    }

    internal static bool IsTrimmed(char c, ReadOnlySpan<char> among) => among.IsEmpty ? char.IsWhiteSpace(c) : among.Contains(c);

    public static int CompareTo(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        Fold(span, comparisonType).SequenceCompareTo(Fold(other, comparisonType));

    public static bool Equals(this ReadOnlySpan<char> span, ReadOnlySpan<char> other, StringComparison comparisonType) =>
        span.CompareTo(other, comparisonType) == 0;

    public static bool StartsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Fold(span, comparisonType).StartsWith(Fold(value, comparisonType));

    public static bool EndsWith(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Fold(span, comparisonType).EndsWith(Fold(value, comparisonType));

    public static int IndexOf(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        Fold(span, comparisonType).IndexOf(Fold(value, comparisonType));

    public static bool Contains(this ReadOnlySpan<char> span, ReadOnlySpan<char> value, StringComparison comparisonType) =>
        span.IndexOf(value, comparisonType) >= 0;

    /// <summary>The text to compare by code unit. The odd comparisons ignore case.</summary>
    internal static ReadOnlySpan<char> Fold(ReadOnlySpan<char> text, StringComparison comparison) =>
        (int)comparison % 2 == 0 ? text : text.ToString().ToUpper();
}
