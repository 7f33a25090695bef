namespace System.Collections.Generic;

/// <summary>
/// A chained hash table whose entries lie in one array. A new entry takes the place of the last one
/// removed, or else goes at the end, so entries are enumerated in the same order as on .NET.
/// </summary>
public partial class Dictionary<TKey, TValue> : IDictionary
{
    private struct Entry
    {
        internal uint Hash;

        // One more than the index of the next entry in the chain, or zero. A free entry holds the
        // complement of its link in the free list.
        internal int Next;
        internal TKey Key;
        internal TValue Value;
    }

    private const int SmallestCapacity = 4;

    // Null for the default equality of a value type, which is inlined.
    private readonly IEqualityComparer<TKey> _comparer;

    // A bucket is found from the top bits of a hash, which `_shift` brings down.
    private int[] _buckets;
    private Entry[] _entries;
    private int _shift, _used, _free, _count, _version;

    public Dictionary() : this(0, null) { }
    public Dictionary(int capacity) : this(capacity, null) { }
    public Dictionary(IEqualityComparer<TKey> comparer) : this(0, comparer) { }
    public Dictionary(IDictionary<TKey, TValue> dictionary) : this(dictionary, null) { }
    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection) : this(collection, null) { }

    public Dictionary(IDictionary<TKey, TValue> dictionary, IEqualityComparer<TKey> comparer)
        : this((IEnumerable<KeyValuePair<TKey, TValue>>)dictionary, comparer) { }

    public Dictionary(IEnumerable<KeyValuePair<TKey, TValue>> collection, IEqualityComparer<TKey> comparer) : this(0, comparer)
    {
        foreach ((TKey key, TValue value) in Throw.IfNull(collection)) Add(key, value);
    }

    public Dictionary(int capacity, IEqualityComparer<TKey> comparer)
    {
        if (capacity < 0) Throw.OutOfRange(nameof(capacity));
        _comparer = comparer ?? (typeof(TKey).IsValueType ? null : EqualityComparer<TKey>.Default);
        Resize(Math.Max(capacity, SmallestCapacity));
    }

    public int Count => _count;
    public IEqualityComparer<TKey> Comparer => _comparer ?? EqualityComparer<TKey>.Default;

    public TValue this[TKey key]
    {
        get
        {
            int index = Find(Throw.IfNull(key));
            if (index < 0) Throw.KeyNotFound(key);
            return _entries[index].Value;
        }
        set => Place(Throw.IfNull(key), out _) = value;
    }

    public bool ContainsKey(TKey key) => Find(Throw.IfNull(key)) >= 0;

    public bool TryGetValue(TKey key, out TValue value)
    {
        int index = Find(Throw.IfNull(key));
        value = index < 0 ? default : _entries[index].Value;
        return index >= 0;
    }

    public bool TryAdd(TKey key, TValue value)
    {
        ref TValue place = ref Place(Throw.IfNull(key), out bool existed);
        if (!existed) place = value;
        return !existed;
    }

    public bool Remove(TKey key) => Delete(Throw.IfNull(key), out _);
    public bool Remove(TKey key, out TValue value) => Delete(Throw.IfNull(key), out value);

    public void Clear()
    {
        _buckets.AsSpan().Clear();
        Array.Items(_entries)[.._used].Clear();
        _used = _free = _count = 0;
    }

    public int EnsureCapacity(int capacity)
    {
        if (capacity > _entries.Length) Resize(capacity);
        return _entries.Length;
    }

    public void TrimExcess()
    {
        var pairs = new List<KeyValuePair<TKey, TValue>>(this);
        Clear();
        Resize(Math.Max(pairs.Count, SmallestCapacity));
        foreach ((TKey key, TValue value) in pairs) Place(key, out _) = value;
    }

    // The members from here on accept a null key, for the sake of HashSet.

    [MethodImpl(AggressiveInlining)]
    private uint Hash(TKey key) => (uint)Equality.Hash(key, _comparer) * Equality.GoldenRatio;

    [MethodImpl(AggressiveInlining)]
    private int Find(TKey key, uint hash)
    {
        Entry[] entries = _entries;
        int index = _buckets[hash >> _shift] - 1;
        while ((uint)index < (uint)entries.Length)
        {
            ref Entry entry = ref entries[index];
            if (entry.Hash == hash && Equality.Holds(entry.Key, key, _comparer)) break;
            index = entry.Next - 1;
        }
        return index;
    }

    /// <summary>The index of the key's entry, or -1.</summary>
    internal int Find(TKey key) => Find(key, Hash(key));

    internal TKey KeyAt(int index) => _entries[index].Key;
    internal ref TValue ValueAt(int index) => ref _entries[index].Value;

    /// <summary>The key's value, which is the default in a new entry.</summary>
    internal ref TValue Place(TKey key, out bool existed)
    {
        uint hash = Hash(key);
        int index = Find(key, hash);
        if (existed = index >= 0) return ref _entries[index].Value;
        if (_free == 0 && _used == _entries.Length) Resize(2 * _used);
        index = _free == 0 ? _used++ : _free - 1;
        ref Entry entry = ref _entries[index];
        if (_free != 0) _free = ~entry.Next;
        ref int bucket = ref _buckets[hash >> _shift];
        entry.Hash = hash;
        entry.Key = key;
        entry.Next = bucket;
        bucket = index + 1;
        _count++;
        _version++;
        return ref entry.Value;
    }

    internal bool Delete(TKey key, out TValue value)
    {
        int index = Find(key);
        value = index < 0 ? default : _entries[index].Value;
        if (index < 0) return false;
        ref int link = ref _buckets[_entries[index].Hash >> _shift];
        while (link != index + 1) link = ref _entries[link - 1].Next;
        link = _entries[index].Next;
        _entries[index] = new Entry { Next = ~_free };
        _free = index + 1;
        _count--;
        return true;
    }

    private void Resize(int capacity)
    {
        _shift = BitOperations.LeadingZeroCount((uint)capacity - 1) - 1;
        _buckets = new int[1 << (32 - _shift)];
        Array.Resize(ref _entries, _buckets.Length / 2);
        for (int i = 0; i < _used; i++)
        {
            ref Entry entry = ref _entries[i];
            if (entry.Next >= 0) (entry.Next, _buckets[entry.Hash >> _shift]) = (_buckets[entry.Hash >> _shift], i + 1);
        }
    }

    object IDictionary.this[object key]
    {
        get => key is TKey typed && TryGetValue(typed, out TValue value) ? value : null;
        set => this[(TKey)key] = (TValue)value;
    }

    ICollection IDictionary.Keys => Keys;
    ICollection IDictionary.Values => Values;
    void IDictionary.Add(object key, object value) => Add((TKey)key, (TValue)value);
    bool IDictionary.Contains(object key) => key is TKey typed && ContainsKey(typed);
    void IDictionary.Remove(object key) => _ = key is TKey typed && Remove(typed);

    public partial struct Enumerator
    {
        internal readonly Dictionary<TKey, TValue> _source;
        private readonly int _version;
        private int _index;
        private KeyValuePair<TKey, TValue> _current;

        internal Enumerator(Dictionary<TKey, TValue> source) => (_source, _version) = (source, source._version);

        public KeyValuePair<TKey, TValue> Current => _current;

        [MethodImpl(AggressiveInlining)]
        public bool MoveNext()
        {
            if (_version != _source._version) Throw.Modified();
            while (_index < _source._used)
            {
                ref Entry entry = ref _source._entries[_index++];
                if (entry.Next < 0) continue;
                _current = new(entry.Key, entry.Value);
                return true;
            }
            _current = default;
            return false;
        }
    }
}
