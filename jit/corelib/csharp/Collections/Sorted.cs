// The sorted collections keep their items in a list, in order. A change moves those after it.

namespace System.Collections.Generic;

public partial class SortedSet<T>(IComparer<T> comparer)
{
    private readonly List<T> _items = new();

    public SortedSet() : this((IComparer<T>)null) { }
    public SortedSet(IEnumerable<T> collection) : this(collection, null) { }
    public SortedSet(IEnumerable<T> collection, IComparer<T> comparer) : this(comparer) => UnionWith(Throw.IfNull(collection));

    public int Count => _items.Count;
    public IComparer<T> Comparer => comparer ?? Comparer<T>.Default;
    public T Min => Count == 0 ? default : _items[0];
    public T Max => Count == 0 ? default : _items[^1];
    public bool Contains(T item) => _items.BinarySearch(item, comparer) >= 0;
    public void Clear() => _items.Clear();
    public IEnumerable<T> Reverse() => Linq.Enumerable.Reverse(_items);

    public bool Add(T item)
    {
        int index = _items.BinarySearch(item, comparer);
        if (index < 0) _items.Insert(~index, item);
        return index < 0;
    }

    public bool Remove(T item)
    {
        int index = _items.BinarySearch(item, comparer);
        if (index >= 0) _items.RemoveAt(index);
        return index >= 0;
    }

    public partial struct Enumerator
    {
        private readonly SortedSet<T> _source;
        private List<T>.Enumerator _items;

        internal Enumerator(SortedSet<T> source) => (_source, _items) = (source, source._items.GetEnumerator());

        public T Current => _items.Current;
        public bool MoveNext() => _items.MoveNext();
    }
}

public partial class SortedDictionary<TKey, TValue>(IComparer<TKey> comparer)
{
    private readonly List<TKey> _keys = new();
    private readonly List<TValue> _values = new();

    public SortedDictionary() : this((IComparer<TKey>)null) { }
    public SortedDictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }

    public SortedDictionary(IDictionary<TKey, TValue> dictionary, IComparer<TKey> comparer) : this(comparer)
    {
        foreach ((TKey key, TValue value) in dictionary) Add(key, value);
    }

    public int Count => _keys.Count;
    public IComparer<TKey> Comparer => comparer ?? Comparer<TKey>.Default;

    public TValue this[TKey key]
    {
        get
        {
            if (!TryGetValue(key, out TValue value)) Throw.KeyNotFound(key);
            return value;
        }
        set
        {
            if (!TryAdd(key, value)) _values[Find(key)] = value;
        }
    }

    private int Find(TKey key) => _keys.BinarySearch(Throw.IfNull(key), comparer);
    public bool ContainsKey(TKey key) => Find(key) >= 0;

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = Find(key);
        value = index < 0 ? default : _values[index];
        return index >= 0;
    }

    private bool TryAdd(TKey key, TValue value)
    {
        int index = ~Find(key);
        if (index < 0) return false;
        _keys.Insert(index, key);
        _values.Insert(index, value);
        return true;
    }

    public bool Remove(TKey key)
    {
        int index = Find(key);
        if (index < 0) return false;
        _keys.RemoveAt(index);
        _values.RemoveAt(index);
        return true;
    }

    public void Clear()
    {
        _keys.Clear();
        _values.Clear();
    }

    public partial struct Enumerator
    {
        internal readonly SortedDictionary<TKey, TValue> _source;
        private List<TKey>.Enumerator _keys;
        private List<TValue>.Enumerator _values;

        internal Enumerator(SortedDictionary<TKey, TValue> source) =>
            (_source, _keys, _values) = (source, source._keys.GetEnumerator(), source._values.GetEnumerator());

        public KeyValuePair<TKey, TValue> Current => new(_keys.Current, _values.Current);
        public bool MoveNext() => _keys.MoveNext() & _values.MoveNext();
    }
}
