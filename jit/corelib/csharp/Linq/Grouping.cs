namespace System.Linq;

public interface IGrouping<out TKey, out T> : IEnumerable<T> { TKey Key { get; } }

public interface ILookup<TKey, T> : IEnumerable<IGrouping<TKey, T>>
{
    int Count { get; }
    IEnumerable<T> this[TKey key] { get; }
    bool Contains(TKey key);
}

public static partial class Enumerable
{
    private sealed class Group<TKey, T>(TKey key) : List<T>, IGrouping<TKey, T>
    {
        public TKey Key => key;
    }

    private sealed class Groups<TKey, T>(IEqualityComparer<TKey> comparer) : ILookup<TKey, T>
    {
        private readonly Dictionary<TKey, Group<TKey, T>> _groups = new(comparer);

        internal void Add(TKey key, T item) => (_groups.Place(key, out _) ??= new(key)).Add(item);
        public int Count => _groups.Count;
        public IEnumerable<T> this[TKey key] => Contains(key) ? _groups.Place(key, out _) : Empty<T>();
        public bool Contains(TKey key) => _groups.Find(key) >= 0;
        public IEnumerator<IGrouping<TKey, T>> GetEnumerator() => _groups.Values.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }

    public static ILookup<TKey, T> ToLookup<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) => source.ToLookup(keySelector, item => item);

    public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        source.ToLookup(keySelector, elementSelector, null);

    public static ILookup<TKey, TElement> ToLookup<T, TKey, TElement>(
        this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector, IEqualityComparer<TKey> comparer)
    {
        var groups = new Groups<TKey, TElement>(comparer);
        foreach (T item in source) groups.Add(keySelector(item), elementSelector(item));
        return groups;
    }

    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector) =>
        source.GroupBy(keySelector, item => item);

    public static IEnumerable<IGrouping<TKey, T>> GroupBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> comparer) =>
        source.Whole(items => items.ToLookup(keySelector, item => item, comparer));

    public static IEnumerable<IGrouping<TKey, TElement>> GroupBy<T, TKey, TElement>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<T, TElement> elementSelector) =>
        source.Whole(items => items.ToLookup(keySelector, elementSelector));

    public static IEnumerable<TResult> GroupBy<T, TKey, TResult>(this IEnumerable<T> source, Func<T, TKey> keySelector, Func<TKey, IEnumerable<T>, TResult> resultSelector) =>
        source.GroupBy(keySelector).Select(group => resultSelector(group.Key, group));

    public static IEnumerable<KeyValuePair<TKey, int>> CountBy<T, TKey>(this IEnumerable<T> source, Func<T, TKey> keySelector, IEqualityComparer<TKey> keyComparer) =>
        source.GroupBy(keySelector, keyComparer).Select(group => KeyValuePair.Create(group.Key, group.Count()));

    public static IEnumerable<TResult> GroupJoin<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
        Func<TOuter, IEnumerable<TInner>, TResult> resultSelector)
    {
        ILookup<TKey, TInner> groups = inner.ToLookup(innerKeySelector);
        foreach (TOuter item in outer) yield return resultSelector(item, outerKeySelector(item) is TKey key ? groups[key] : Empty<TInner>());
    }

    public static IEnumerable<TResult> Join<TOuter, TInner, TKey, TResult>(
        this IEnumerable<TOuter> outer, IEnumerable<TInner> inner, Func<TOuter, TKey> outerKeySelector, Func<TInner, TKey> innerKeySelector,
        Func<TOuter, TInner, TResult> resultSelector) =>
        outer.GroupJoin(inner, outerKeySelector, innerKeySelector, (item, matches) => matches.Select(match => resultSelector(item, match))).SelectMany(results => results);
}
