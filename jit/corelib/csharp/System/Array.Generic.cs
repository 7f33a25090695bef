// Searching, sorting and converting vectors.

namespace System;

public abstract partial class Array
{
    /// <summary>Even of a covariant array, so only the array's own items may be stored in it.</summary>
    internal static Span<T> Items<T>(T[] array) => new(ref MemoryMarshal.GetArrayDataReference(Throw.IfNull(array)), array.Length);

    private static Span<T> Items<T>(T[] array, int index, int length)
    {
        Throw.UnlessPart(index, length, Throw.IfNull(array).Length);
        return Items(array).Slice(index, length);
    }

    internal static int From(int start, int found) => found < 0 ? -1 : start + found;

    public static void Resize<T>(ref T[] array, int newSize)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(newSize);
        if (array?.Length == newSize) return;
        var resized = new T[newSize];
        if (array != null) Items(array)[..Math.Min(newSize, array.Length)].CopyTo(Items(resized));
        array = resized;
    }

    public static void Fill<T>(T[] array, T value) => Fill(array, value, 0, Throw.IfNull(array).Length);

    public static void Fill<T>(T[] array, T value, int startIndex, int count)
    {
        Throw.UnlessRange(startIndex, count, Throw.IfNull(array).Length);
        if (count == 0) return;
        // This store checks the value against a covariant array.
        array[startIndex] = value;
        Items(array).Slice(startIndex, count).Fill(value);
    }

    public static TOutput[] ConvertAll<TInput, TOutput>(TInput[] array, Converter<TInput, TOutput> converter)
    {
        var converted = new TOutput[Throw.IfNull(array).Length];
        for (int i = 0; i < array.Length; i++) converted[i] = converter(array[i]);
        return converted;
    }

    public static void ForEach<T>(T[] array, Action<T> action)
    {
        foreach (T item in Throw.IfNull(array)) action(item);
    }

    public static Collections.ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(T[] array) => new(array);
    public static void Reverse<T>(T[] array) => Items(array).Reverse();
    public static void Reverse<T>(T[] array, int index, int length) => Items(array, index, length).Reverse();

    public static int IndexOf<T>(T[] array, T value) => Items(array).IndexOf(value);
    public static int IndexOf<T>(T[] array, T value, int startIndex) => From(startIndex, Items(array)[startIndex..].IndexOf(value));
    public static int IndexOf<T>(T[] array, T value, int startIndex, int count) => From(startIndex, Items(array).Slice(startIndex, count).IndexOf(value));
    public static int LastIndexOf<T>(T[] array, T value) => Items(array).LastIndexOf(value);
    public static int LastIndexOf<T>(T[] array, T value, int startIndex) => Items(array)[..(startIndex + 1)].LastIndexOf(value);

    public static bool Exists<T>(T[] array, Predicate<T> match) => FindIndex(array, match) >= 0;
    public static bool TrueForAll<T>(T[] array, Predicate<T> match) => !Exists(array, item => !match(item));
    public static T Find<T>(T[] array, Predicate<T> match) => FindIndex(array, match) is >= 0 and int found ? array[found] : default;
    public static T FindLast<T>(T[] array, Predicate<T> match) => FindLastIndex(array, match) is >= 0 and int found ? array[found] : default;
    public static T[] FindAll<T>(T[] array, Predicate<T> match) => new List<T>(array).FindAll(match).ToArray();
    public static int FindIndex<T>(T[] array, Predicate<T> match) => FindIndex(array, 0, match);
    public static int FindIndex<T>(T[] array, int startIndex, Predicate<T> match) => FindIndex(array, startIndex, Items(array).Length - startIndex, match);
    public static int FindLastIndex<T>(T[] array, Predicate<T> match) => FindLastIndex(array, Items(array).Length - 1, match);

    public static int FindIndex<T>(T[] array, int startIndex, int count, Predicate<T> match)
    {
        Throw.UnlessRange(startIndex, count, array.Length);
        for (int i = startIndex; i < startIndex + count; i++)
            if (match(array[i])) return i;
        return -1;
    }

    public static int FindLastIndex<T>(T[] array, int startIndex, Predicate<T> match)
    {
        Throw.UnlessRange(0, startIndex + 1, array.Length);
        while (startIndex >= 0 && !match(array[startIndex])) startIndex--;
        return startIndex;
    }

    public static int BinarySearch<T>(T[] array, T value) => Ordering.Search(Items(array), value, null);
    public static int BinarySearch<T>(T[] array, T value, IComparer<T> comparer) => Ordering.Search(Items(array), value, comparer);
    public static int BinarySearch<T>(T[] array, int index, int length, T value) => BinarySearch(array, index, length, value, null);

    public static int BinarySearch<T>(T[] array, int index, int length, T value, IComparer<T> comparer)
    {
        int found = Ordering.Search(Items(array, index, length), value, comparer);
        return found < 0 ? found - index : found + index;
    }

    public static void Sort<T>(T[] array) => Items(array).Sort();
    public static void Sort<T>(T[] array, Comparison<T> comparison) => Items(array).Sort(Throw.IfNull(comparison));
    public static void Sort<T>(T[] array, IComparer<T> comparer) => Items(array).Sort(comparer);
    public static void Sort<T>(T[] array, int index, int length) => Items(array, index, length).Sort();
    public static void Sort<T>(T[] array, int index, int length, IComparer<T> comparer) => Items(array, index, length).Sort(comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items) => Sort(keys, items, null);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, IComparer<TKey> comparer) => Sort(keys, items, 0, Items(keys).Length, comparer);
    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length) => Sort(keys, items, index, length, null);

    public static void Sort<TKey, TValue>(TKey[] keys, TValue[] items, int index, int length, IComparer<TKey> comparer) =>
        new Sorter<TKey, TValue>(Items(keys, index, length), items == null ? default : Items(items, index, length), Ordering.ComparisonOf(comparer)).Sort();
}
