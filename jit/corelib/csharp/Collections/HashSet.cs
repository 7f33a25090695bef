namespace System.Collections.Generic;

// The operations on whole sets are in Sets.cs.in.
public partial class HashSet<T>(int capacity, IEqualityComparer<T> comparer)
{
    private readonly Dictionary<T, bool> _table = new(capacity, comparer);

    public HashSet() : this(0, null) { }
    public HashSet(int capacity) : this(capacity, null) { }
    public HashSet(IEqualityComparer<T> comparer) : this(0, comparer) { }
    public HashSet(IEnumerable<T> collection) : this(collection, null) { }
    public HashSet(IEnumerable<T> collection, IEqualityComparer<T> comparer) : this(0, comparer) => UnionWith(Throw.IfNull(collection));

    public int Count => _table.Count;
    public IEqualityComparer<T> Comparer => _table.Comparer;
    public bool Contains(T item) => _table.Find(item) >= 0;
    public bool Remove(T item) => _table.Delete(item, out _);
    public void Clear() => _table.Clear();
    public void TrimExcess() => _table.TrimExcess();
    public int EnsureCapacity(int capacity) => _table.EnsureCapacity(capacity);

    public bool Add(T item)
    {
        _table.Place(item, out bool existed);
        return !existed;
    }

    public bool TryGetValue(T equalValue, out T actualValue)
    {
        int index = _table.Find(equalValue);
        actualValue = index < 0 ? default : _table.KeyAt(index);
        return index >= 0;
    }

    public partial struct Enumerator
    {
        private readonly HashSet<T> _source;
        private Dictionary<T, bool>.Enumerator _pairs;

        internal Enumerator(HashSet<T> source) => (_source, _pairs) = (source, source._table.GetEnumerator());

        public T Current => _pairs.Current.Key;
        public bool MoveNext() => _pairs.MoveNext();
    }
}
