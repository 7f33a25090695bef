// The operators that give one value.

namespace System.Linq;

public static partial class Enumerable
{
    private const string NoElements = "Sequence contains no elements", NoMatch = "Sequence contains no matching element";

    public static T[] ToArray<T>(this IEnumerable<T> source) => source.ToList().ToArray();
    public static List<T> ToList<T>(this IEnumerable<T> source) => new(Throw.IfNull(source));
    public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source) => new(source);
    public static HashSet<T> ToHashSet<T>(this IEnumerable<T> source, IEqualityComparer<T> comparer) => new(source, comparer);
    public static Dictionary<TKey, TValue> ToDictionary<TKey, TValue>(this IEnumerable<KeyValuePair<TKey, TValue>> source) => new(source);
    public static Dictionary<TKey, T> ToDictionary<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.ToDictionary(keySelector, item => item);

    public static Dictionary<TKey, TValue> ToDictionary<T, TKey, TValue>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector) =>
        source.ToDictionary(keySelector, elementSelector, null);

    public static Dictionary<TKey, TValue> ToDictionary<T, TKey, TValue>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TValue> elementSelector, IEqualityComparer<TKey> comparer) =>
        new(source.Select(item => KeyValuePair.Create(keySelector(item), elementSelector(item))), comparer);

    public static bool Any<T>(this IEnumerable<T> source) => source.TryFirst(out _);
    public static bool Any<T>(this IEnumerable<T> source, Func<T, bool> predicate) => source.Where(predicate).Any();
    public static bool All<T>(this IEnumerable<T> source, Func<T, bool> predicate) => !source.Any(item => !predicate(item));
    public static bool Contains<T>(this IEnumerable<T> source, T value) => (source as ICollection<T>)?.Contains(value) ?? source.Contains(value, null);
    public static bool Contains<T>(this IEnumerable<T> source, T value, IEqualityComparer<T> comparer) => source.Any(item => Equality.Holds(item, value, comparer));
    public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second) => first.SequenceEqual(second, null);
    public static int Count<T>(this IEnumerable<T> source) => source.TryGetNonEnumeratedCount(out int count) ? count : checked((int)source.LongCount());
    public static int Count<T>(this IEnumerable<T> source, Func<T, bool> predicate) => source.Where(predicate).Count();
    public static long LongCount<T>(this IEnumerable<T> source) => source.Aggregate(0L, (count, _) => count + 1);
    public static long LongCount<T>(this IEnumerable<T> source, Func<T, bool> predicate) => source.Where(predicate).LongCount();

    public static bool TryGetNonEnumeratedCount<T>(this IEnumerable<T> source, out int count)
    {
        count = (source as ICollection<T>)?.Count ?? (source as ICollection)?.Count ?? 0;
        return source is ICollection<T> or ICollection;
    }

    public static bool SequenceEqual<T>(this IEnumerable<T> first, IEnumerable<T> second, IEqualityComparer<T> comparer)
    {
        using IEnumerator<T> left = first.GetEnumerator(), right = second.GetEnumerator();
        while (left.MoveNext())
            if (!right.MoveNext() || !Equality.Holds(left.Current, right.Current, comparer)) return false;
        return !right.MoveNext();
    }

    private static bool TryFirst<T>(this IEnumerable<T> source, out T found)
    {
        using IEnumerator<T> items = Throw.IfNull(source).GetEnumerator();
        bool hasItem = items.MoveNext();
        found = hasItem ? items.Current : default;
        return hasItem;
    }

    private static bool TryLast<T>(this IEnumerable<T> source, out T found) =>
        source is IList<T> { Count: > 0 } list ? source.TryAt(list.Count - 1, out found) : source.TryReduce((_, item) => item, out found);

    private static bool TrySingle<T>(this IEnumerable<T> source, out T found) =>
        source.TryReduce((_, _) => throw new InvalidOperationException("Sequence contains more than one element"), out found);

    private static bool TryAt<T>(this IEnumerable<T> source, int index, out T found)
    {
        found = default;
        if (source is not IList<T> list) return index >= 0 && source.Skip(index).TryFirst(out found);
        if ((uint)index >= (uint)list.Count) return false;
        found = list[index];
        return true;
    }

    private static bool TryReduce<T>(this IEnumerable<T> source, Func<T, T, T> combine, out T result)
    {
        using IEnumerator<T> items = Throw.IfNull(source).GetEnumerator();
        result = default;
        if (!items.MoveNext()) return false;
        result = items.Current;
        while (items.MoveNext()) result = combine(result, items.Current);
        return true;
    }

    public static T ElementAt<T>(this IEnumerable<T> source, int index) => source.TryAt(index, out T found) ? found : throw new ArgumentOutOfRangeException(nameof(index));
    public static T ElementAt<T>(this IEnumerable<T> source, Index index) => source.ToList()[index];
    public static T ElementAtOrDefault<T>(this IEnumerable<T> source, int index) => source.TryAt(index, out T found) ? found : default;

    public static T Aggregate<T>(this IEnumerable<T> source, Func<T, T, T> func) =>
        source.TryReduce(func, out T result) ? result : throw new InvalidOperationException(NoElements);

    public static TSum Aggregate<T, TSum>(this IEnumerable<T> source, TSum seed, Func<TSum, T, TSum> func)
    {
        foreach (T item in Throw.IfNull(source)) seed = func(seed, item);
        return seed;
    }

    public static TResult Aggregate<T, TSum, TResult>(this IEnumerable<T> source, TSum seed, Func<TSum, T, TSum> func, Func<TSum, TResult> resultSelector) =>
        resultSelector(source.Aggregate(seed, func));

    public static T Min<T>(this IEnumerable<T> source) => source.Extreme(item => item, -1);
    public static T Max<T>(this IEnumerable<T> source) => source.Extreme(item => item, 1);
    public static TResult Min<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) => source.Select(selector).Min();
    public static TResult Max<T, TResult>(this IEnumerable<T> source, Func<T, TResult> selector) => source.Select(selector).Max();
    public static T MinBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.Extreme(keySelector, -1);
    public static T MaxBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.Extreme(keySelector, 1);

    /// <summary>The first item whose key lies furthest in a direction. Null keys come last.</summary>
    private static T Extreme<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keyOf, int direction)
    {
        (bool isFound, T best, TKey bestKey) = (false, default, default);
        foreach (T item in Throw.IfNull(source))
        {
            TKey key = keyOf(item);
            if (!isFound || (key != null && (bestKey == null || Math.Sign(Ordering.Of(key, bestKey, null)) == direction)))
                (isFound, best, bestKey) = (true, item, key);
        }
        return isFound || default(T) == null ? best : throw new InvalidOperationException(NoElements);
    }

    private static TSum Total<T, TSum>(IEnumerable<T> source, out long count) where T : INumberBase<T> where TSum : INumberBase<TSum>
    {
        TSum sum = TSum.Zero;
        count = 0;
        foreach (T item in Throw.IfNull(source)) (sum, count) = (checked(sum + TSum.CreateChecked(item)), count + 1);
        return sum;
    }
}
