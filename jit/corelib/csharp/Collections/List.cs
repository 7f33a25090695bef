namespace System.Collections.Generic;

public partial class List<T> : IList<T>, IReadOnlyList<T>, IList
{
    private T[] _items;
    private int _size;
    private int _version;

    public List() => _items = Array.Empty<T>();

    public List(int capacity)
    {
        if (capacity < 0) Throw.Negative(nameof(capacity));
        _items = new T[capacity];
    }

    public List(IEnumerable<T> collection) : this(collection is ICollection<T> known ? known.Count : 0) => AddRange(collection);

    public int Count => _size;
    internal Span<T> Items => new(ref MemoryMarshal.GetArrayDataReference(_items), _size);

    public int Capacity
    {
        get => _items.Length;
        set => Array.Resize(ref _items, value >= _size ? value : throw new ArgumentOutOfRangeException(nameof(value)));
    }

    // The array is of exactly T, and has room for every index below the size.
    private ref T At(int index) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(_items), (nuint)(uint)index);

    public T this[int index]
    {
        [MethodImpl(AggressiveInlining)]
        get => At(Throw.UnlessIndex(index, _size));

        [MethodImpl(AggressiveInlining)]
        set
        {
            At(Throw.UnlessIndex(index, _size)) = value;
            _version++;
        }
    }

    [MethodImpl(AggressiveInlining)]
    public void Add(T item)
    {
        int size = _size;
        if (size == _items.Length) EnsureCapacity(size + 1);
        _size = size + 1;
        _version++;
        At(size) = item;
    }

    [MethodImpl(NoInlining)]
    public int EnsureCapacity(int capacity)
    {
        if (capacity > _items.Length) Capacity = Math.Max(capacity, _items.Length == 0 ? 4 : 2 * _items.Length);
        return _items.Length;
    }

    internal void SetCount(int count)
    {
        EnsureCapacity(count);
        if (count < _size && RuntimeHelpers.IsReferenceOrContainsReferences<T>()) Items[count..].Clear();
        _size = count;
        _version++;
    }

    /// <summary>Makes room for items, and gives it.</summary>
    internal Span<T> Open(int index, int count)
    {
        if ((uint)index > (uint)_size) throw new ArgumentOutOfRangeException(nameof(index), "Index must be within the bounds of the List.");
        SetCount(_size + count);
        Items[index..^count].CopyTo(Items[(index + count)..]);
        return Items.Slice(index, count);
    }

    public void Insert(int index, T item) => Open(index, 1)[0] = item;
    public void AddRange(IEnumerable<T> collection) => InsertRange(_size, collection);

    public void InsertRange(int index, IEnumerable<T> collection)
    {
        ThrowIfNull(collection);
        if (collection is List<T> or T[])
        {
            T[] items = collection as T[] ?? ((List<T>)collection).ToArray();
            items.CopyTo(Open(index, items.Length));
        }
        else if (collection is ICollection<T> known)
        {
            Open(index, known.Count);
            known.CopyTo(_items, index);
        }
        else
        {
            foreach (T item in collection)
                if (index++ == _size) Add(item);
                else Insert(index - 1, item);
        }
    }

    public void Clear() => SetCount(0);

    public void RemoveAt(int index)
    {
        if (Throw.UnlessIndex(index, _size) < --_size) Buffer.Move(ref At(index), ref At(index + 1), _size - index);
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) At(_size) = default;
        _version++;
    }

    public void RemoveRange(int index, int count)
    {
        Throw.UnlessPart(index, count, _size);
        Items[(index + count)..].CopyTo(Items[index..]);
        SetCount(_size - count);
    }

    public bool Remove(T item)
    {
        int index = IndexOf(item);
        if (index >= 0) RemoveAt(index);
        return index >= 0;
    }

    public int RemoveAll(Predicate<T> match)
    {
        int kept = 0;
        for (int i = 0; i < _size; i++)
            if (!match(_items[i])) _items[kept++] = _items[i];
        int removed = _size - kept;
        if (removed != 0) SetCount(kept);
        return removed;
    }

    public void TrimExcess()
    {
        if (_size < (int)(_items.Length * 0.9)) Capacity = _size;
    }

    private Span<T> Part(int index, int count)
    {
        Throw.UnlessPart(index, count, _size);
        return Items.Slice(index, count);
    }

    /// <summary>A part that the caller will rearrange.</summary>
    private Span<T> Changing(int index, int count)
    {
        _version++;
        return Part(index, count);
    }

    public T[] ToArray() => Items.ToArray();
    public void CopyTo(T[] array) => CopyTo(array, 0);
    public void CopyTo(int index, T[] array, int arrayIndex, int count) => Array.Copy(_items, index, array, arrayIndex, Part(index, count).Length);
    public List<T> GetRange(int index, int count) => new(Part(index, count).ToArray());
    public List<T> Slice(int start, int length) => GetRange(start, length);
    public ObjectModel.ReadOnlyCollection<T> AsReadOnly() => new(this);
    public List<TOutput> ConvertAll<TOutput>(Converter<T, TOutput> converter) => new(Array.ConvertAll(ToArray(), converter));
    public void Reverse() => Reverse(0, _size);
    public void Reverse(int index, int count) => Changing(index, count).Reverse();
    public void Sort() => Changing(0, _size).Sort();
    public void Sort(Comparison<T> comparison) => Changing(0, _size).Sort(Throw.IfNull(comparison));
    public void Sort(IComparer<T> comparer) => Sort(0, _size, comparer);
    public void Sort(int index, int count, IComparer<T> comparer) => Changing(index, count).Sort(comparer);

    public bool Contains(T item) => IndexOf(item) >= 0;
    public int IndexOf(T item) => Items.IndexOf(item);
    public int IndexOf(T item, int index) => Array.From(index, Items[index..].IndexOf(item));
    public int LastIndexOf(T item) => Items.LastIndexOf(item);
    public int BinarySearch(T item) => BinarySearch(item, null);
    public int BinarySearch(T item, IComparer<T> comparer) => Ordering.Search(Items, item, comparer);
    public bool Exists(Predicate<T> match) => FindIndex(match) >= 0;
    public bool TrueForAll(Predicate<T> match) => !Exists(item => !match(item));
    public T Find(Predicate<T> match) => FindIndex(match) is >= 0 and int found ? _items[found] : default;
    public T FindLast(Predicate<T> match) => FindLastIndex(match) is >= 0 and int found ? _items[found] : default;
    public int FindIndex(Predicate<T> match) => FindIndex(0, match);
    public int FindIndex(int startIndex, Predicate<T> match) => Array.FindIndex(_items, startIndex, _size - startIndex, match);
    public int FindLastIndex(Predicate<T> match) => Array.FindLastIndex(_items, _size - 1, match);

    public List<T> FindAll(Predicate<T> match)
    {
        var found = new List<T>();
        foreach (T item in this)
            if (match(item)) found.Add(item);
        return found;
    }

    public void ForEach(Action<T> action)
    {
        foreach (T item in this) action(item);
    }

    bool ICollection<T>.IsReadOnly => false;
    object IList.this[int index] { get => this[index]; set => this[index] = AsItem(value); }
    bool IList.Contains(object value) => ((IList)this).IndexOf(value) >= 0;
    int IList.IndexOf(object value) => IsItem(value) ? IndexOf((T)value) : -1;
    void IList.Insert(int index, object value) => Insert(index, AsItem(value));
    void IList.Remove(object value) => _ = IsItem(value) && Remove((T)value);

    int IList.Add(object value)
    {
        Add(AsItem(value));
        return _size - 1;
    }

    private static bool IsItem(object value) => value is T || (value == null && default(T) == null);
    private static T AsItem(object value) => IsItem(value) ? (T)value : throw new ArgumentException(null, nameof(value));

    public partial struct Enumerator
    {
        private readonly List<T> _source;
        private readonly int _version;
        private int _index;
        private T _current;

        [MethodImpl(AggressiveInlining)]
        internal Enumerator(List<T> list)
        {
            _source = list;
            _version = list._version;
        }

        public T Current => _current;

        [MethodImpl(AggressiveInlining)]
        public bool MoveNext()
        {
            if (_version != _source._version) Throw.Modified();
            if (_index >= _source._size)
            {
                _current = default;
                return false;
            }
            _current = _source.At(_index++);
            return true;
        }
    }
}
