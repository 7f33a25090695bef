// The operators that give a sequence. Each does its work as the result is enumerated.

namespace System.Linq;

public static partial class Enumerable
{
    public static IEnumerable<T> Empty<T>() => Array.Empty<T>();
    public static IEnumerable<T> AsEnumerable<T>(this IEnumerable<T> source) => source;
    public static IEnumerable<T> Repeat<T>(T element, int count) => Range(0, count).Select(_ => element);
    public static IEnumerable<T> Append<T>(this IEnumerable<T> source, T element) => source.Concat(new[] { element });
    public static IEnumerable<T> Prepend<T>(this IEnumerable<T> source, T element) => new[] { element }.Concat(source);
    public static IEnumerable<T> Concat<T>(this IEnumerable<T> first, IEnumerable<T> second) => new[] { first, second }.SelectMany(part => part);
    public static IEnumerable<(int Index, T Item)> Index<T>(this IEnumerable<T> source) => source.Select((item, index) => (index, item));

    public static IEnumerable<int> Range(int start, int count)
    {
        if (count < 0 || (long)start + count - 1 > int.MaxValue) Throw.OutOfRange(nameof(count));
        return Numbers();

        IEnumerable<int> Numbers()
        {
            for (int i = 0; i < count; i++) yield return start + i;
        }
    }

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, bool> predicate)
    {
        foreach (T item in source)
            if (predicate(item)) yield return item;
    }

    public static IEnumerable<T> Where<T>(this IEnumerable<T> source, Func<T, int, bool> predicate) =>
        source.Index().Where(each => predicate(each.Item, each.Index)).Select(each => each.Item);

    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector)
    {
        foreach (T item in source) yield return selector(item);
    }

    public static IEnumerable<TResult> Select<T, TResult>(this IEnumerable<T> source, Func<T, int, TResult> selector)
    {
        int index = 0;
        foreach (T item in source) yield return selector(item, index++);
    }

    public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source, Func<T, IEnumerable<TResult>> selector) =>
        source.SelectMany(selector, (_, part) => part);

    public static IEnumerable<TResult> SelectMany<T, TResult>(this IEnumerable<T> source, Func<T, int, IEnumerable<TResult>> selector) =>
        source.Select(selector).SelectMany(parts => parts);

    public static IEnumerable<TResult> SelectMany<T, TPart, TResult>(
        this IEnumerable<T> source, Func<T, IEnumerable<TPart>> collectionSelector, Func<T, TPart, TResult> resultSelector)
    {
        foreach (T item in source)
            foreach (TPart part in collectionSelector(item)) yield return resultSelector(item, part);
    }

    public static IEnumerable<T> Cast<T>(this IEnumerable source) => source as IEnumerable<T> ?? Objects(source).Select(item => (T)item);
    public static IEnumerable<T> OfType<T>(this IEnumerable source) => Objects(source).Where(item => item is T).Select(item => (T)item);

    private static IEnumerable<object> Objects(IEnumerable source)
    {
        foreach (object item in source) yield return item;
    }

    public static IEnumerable<T> Take<T>(this IEnumerable<T> source, int count)
    {
        using IEnumerator<T> items = count > 0 ? source.GetEnumerator() : null;
        for (int i = 0; i < count && items.MoveNext(); i++) yield return items.Current;
    }

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) => source.TakeWhile((item, _) => predicate(item));
    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, bool> predicate) => source.SkipWhile((item, _) => predicate(item));
    public static IEnumerable<T> Skip<T>(this IEnumerable<T> source, int count) => source.SkipWhile((_, index) => index < count);
    public static IEnumerable<T> TakeLast<T>(this IEnumerable<T> source, int count) => source.Whole(items => items.Skip(items.Length - count));
    public static IEnumerable<T> SkipLast<T>(this IEnumerable<T> source, int count) => source.Whole(items => items.Take(items.Length - count));
    public static IEnumerable<T> Reverse<T>(this T[] source) => source.AsEnumerable().Reverse();
    public static IEnumerable<T> Reverse<T>(this IEnumerable<T> source) => source.Whole(items => items.Select((_, index) => items[^(index + 1)]));
    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source) => source.DefaultIfEmpty(default);
    public static IEnumerable<T> DefaultIfEmpty<T>(this IEnumerable<T> source, T defaultValue) => source.Whole<T, T>(items => items is [] ? [defaultValue] : items);

    /// <summary>An operator that needs all of its source before it gives anything.</summary>
    internal static IEnumerable<TResult> Whole<T, TResult>(this IEnumerable<T> source, Func<T[], IEnumerable<TResult>> operation)
    {
        foreach (TResult result in operation(source.ToArray())) yield return result;
    }

    public static IEnumerable<T> TakeWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate)
    {
        foreach ((int index, T item) in source.Index())
        {
            if (!predicate(item, index)) yield break;
            yield return item;
        }
    }

    public static IEnumerable<T> SkipWhile<T>(this IEnumerable<T> source, Func<T, int, bool> predicate)
    {
        bool isSkipping = true;
        foreach ((int index, T item) in source.Index())
            if (!(isSkipping = isSkipping && predicate(item, index))) yield return item;
    }

    public static IEnumerable<T[]> Chunk<T>(this IEnumerable<T> source, int size)
    {
        if (size < 1) Throw.OutOfRange(nameof(size));
        var chunk = new List<T>();
        foreach (T item in source)
        {
            chunk.Add(item);
            if (chunk.Count < size) continue;
            yield return chunk.ToArray();
            chunk.Clear();
        }
        if (chunk.Count != 0) yield return chunk.ToArray();
    }

    public static IEnumerable<(T1 First, T2 Second)> Zip<T1, T2>(this IEnumerable<T1> first, IEnumerable<T2> second) => first.Zip(second, (a, b) => (a, b));

    public static IEnumerable<(T1, T2, T3)> Zip<T1, T2, T3>(this IEnumerable<T1> first, IEnumerable<T2> second, IEnumerable<T3> third) =>
        first.Zip(second).Zip(third, (pair, c) => (pair.First, pair.Second, c));

    public static IEnumerable<TResult> Zip<T1, T2, TResult>(this IEnumerable<T1> first, IEnumerable<T2> second, Func<T1, T2, TResult> resultSelector)
    {
        using IEnumerator<T1> left = first.GetEnumerator();
        using IEnumerator<T2> right = second.GetEnumerator();
        while (left.MoveNext() && right.MoveNext()) yield return resultSelector(left.Current, right.Current);
    }

    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source) => source.Distinct(null);
    public static IEnumerable<T> Distinct<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) => source.DistinctBy(item => item, comparer);
    public static IEnumerable<T> DistinctBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.DistinctBy(keySelector, null);
    public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second) => first.Concat(second).Distinct();
    public static IEnumerable<T> Union<T>(this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) => first.Concat(second).Distinct(comparer);
    public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second) => first.Except(second, null);
    public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second) => first.Intersect(second, null);

    public static IEnumerable<T> Except<T>(this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) =>
        second.Whole(seen => first.Where(seen.ToHashSet(comparer).Add));

    public static IEnumerable<T> Intersect<T>(this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer) =>
        second.Whole(kept => first.Where(kept.ToHashSet(comparer).Remove));

    public static IEnumerable<T> DistinctBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer)
    {
        var seen = new HashSet<TKey>(comparer);
        foreach (T item in source)
            if (seen.Add(keySelector(item))) yield return item;
    }
}
