// The collections from before generics.

namespace System.Collections;

public class ArrayList(int capacity) : IList
{
    private readonly List<object> _items = new(capacity);

    public ArrayList() : this(0) { }
    public ArrayList(ICollection c) : this(0) => AddRange(c);

    public virtual int Count => _items.Count;
    public virtual object this[int index] { get => _items[index]; set => _items[index] = value; }
    public virtual int Add(object value) => ((IList)_items).Add(value);
    public virtual void AddRange(ICollection c) => _items.AddRange(Linq.Enumerable.Cast<object>(c));
    public virtual void Insert(int index, object value) => _items.Insert(index, value);
    public virtual void Remove(object obj) => _items.Remove(obj);
    public virtual void RemoveAt(int index) => _items.RemoveAt(index);
    public virtual void Clear() => _items.Clear();
    public virtual bool Contains(object item) => _items.Contains(item);
    public virtual int IndexOf(object value) => _items.IndexOf(value);
    public virtual void Reverse() => _items.Reverse();
    public virtual void Sort() => _items.Sort();
    public virtual object[] ToArray() => _items.ToArray();
    public virtual IEnumerator GetEnumerator() => _items.GetEnumerator();
}

public class Hashtable(int capacity) : IDictionary
{
    private readonly IDictionary _table = new Dictionary<object, object>(capacity);

    public Hashtable() : this(0) { }

    public virtual int Count => _table.Count;
    public virtual object this[object key] { get => _table[key]; set => _table[key] = value; }
    public virtual ICollection Keys => _table.Keys;
    public virtual ICollection Values => _table.Values;
    public virtual void Add(object key, object value) => _table.Add(key, value);
    public virtual void Remove(object key) => _table.Remove(key);
    public virtual void Clear() => _table.Clear();
    public virtual bool Contains(object key) => _table.Contains(key);
    public virtual bool ContainsKey(object key) => Contains(key);

    IEnumerator IEnumerable.GetEnumerator()
    {
        foreach (object key in Keys) yield return new DictionaryEntry(key, this[key]);
    }
}

public struct DictionaryEntry(object key, object value)
{
    public object Key { get; set; } = key;
    public object Value { get; set; } = value;
}

public sealed class BitArray(int length) : ICollection
{
    private readonly bool[] _bits = new bool[length];

    public BitArray(int length, bool defaultValue) : this(length) => SetAll(defaultValue);
    public BitArray(bool[] values) : this(values.Length) => values.CopyTo(_bits, 0);

    public int Length => _bits.Length;
    public int Count => _bits.Length;
    public bool this[int index] { get => Get(index); set => Set(index, value); }
    public bool Get(int index) => _bits[Throw.UnlessIndex(index, _bits.Length)];
    public void Set(int index, bool value) => _bits[Throw.UnlessIndex(index, _bits.Length)] = value;
    public void SetAll(bool value) => _bits.AsSpan().Fill(value);
    public BitArray Not() => Combine(this, (bit, _) => !bit);
    public BitArray And(BitArray value) => Combine(value, (a, b) => a & b);
    public BitArray Or(BitArray value) => Combine(value, (a, b) => a | b);
    public BitArray Xor(BitArray value) => Combine(value, (a, b) => a ^ b);
    public IEnumerator GetEnumerator() => _bits.GetEnumerator();

    private BitArray Combine(BitArray other, Func<bool, bool, bool> operation)
    {
        if (other.Length != Length) throw new ArgumentException("Array lengths must be the same.");
        for (int i = 0; i < _bits.Length; i++) _bits[i] = operation(_bits[i], other._bits[i]);
        return this;
    }
}
