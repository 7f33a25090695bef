// Collections that give their items back in an order of their own.

namespace System.Collections.Generic;

public partial class Stack<T>
{
    private readonly List<T> _items;

    public Stack() => _items = new();
    public Stack(int capacity) => _items = new(capacity);
    public Stack(IEnumerable<T> collection) => _items = new(collection);

    public int Count => _items.Count;
    public void TrimExcess() => _items.TrimExcess();
    public void Push(T item) => _items.Add(item);
    public void Clear() => _items.Clear();
    public bool Contains(T item) => _items.Contains(item);
    public T[] ToArray() => new List<T>(this).ToArray();

    [MethodImpl(AggressiveInlining)]
    public T Peek()
    {
        if (Count == 0) Throw.InvalidOperation("Stack empty.");
        return _items[^1];
    }

    public T Pop()
    {
        T item = Peek();
        _items.RemoveAt(Count - 1);
        return item;
    }

    public bool TryPeek(out T result)
    {
        result = Count == 0 ? default : Peek();
        return Count != 0;
    }

    public bool TryPop(out T result)
    {
        bool hasItem = Count != 0;
        result = hasItem ? Pop() : default;
        return hasItem;
    }

    public partial struct Enumerator
    {
        private readonly Stack<T> _source;

        // Counts the items, and notices a change.
        private List<T>.Enumerator _upwards;
        private int _taken;

        internal Enumerator(Stack<T> source) => (_source, _upwards) = (source, source._items.GetEnumerator());

        public T Current => _source._items[^_taken];
        public bool MoveNext() => _upwards.MoveNext() && ++_taken > 0;
    }
}

public partial class Queue<T>(int capacity)
{
    // A ring whose length is a power of two.
    private T[] _ring = new T[BitOperations.RoundUpToPowerOf2((uint)Math.Max(capacity, 4))];
    private int _head, _count, _version;

    public Queue() : this(0) { }

    public Queue(IEnumerable<T> collection) : this(0)
    {
        foreach (T item in Throw.IfNull(collection)) Enqueue(item);
    }

    public int Count => _count;
    private ref T At(int position) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(_ring), (_head + position) & (_ring.Length - 1));
    public bool Contains(T item) => ToArray().Contains(item);
    public T[] ToArray() => ToArray(_count);

    private T[] ToArray(int length)
    {
        var items = new T[length];
        for (int i = 0; i < _count; i++) items[i] = At(i);
        return items;
    }

    public void Enqueue(T item)
    {
        if (_count == _ring.Length) (_ring, _head) = (ToArray(2 * _count), 0);
        At(_count++) = item;
        _version++;
    }

    [MethodImpl(AggressiveInlining)]
    public T Peek()
    {
        if (_count == 0) Throw.InvalidOperation("Queue empty.");
        return At(0);
    }

    public T Dequeue()
    {
        T item = Peek();
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) At(0) = default;
        _head++;
        _count--;
        _version++;
        return item;
    }

    public bool TryPeek(out T result)
    {
        result = _count == 0 ? default : Peek();
        return _count != 0;
    }

    public bool TryDequeue(out T result)
    {
        bool hasItem = _count != 0;
        result = hasItem ? Dequeue() : default;
        return hasItem;
    }

    public void Clear()
    {
        while (_count != 0) Dequeue();
    }

    public partial struct Enumerator
    {
        private readonly Queue<T> _source;
        private readonly int _version;
        private int _taken;

        internal Enumerator(Queue<T> source) => (_source, _version) = (source, source._version);

        public T Current => _source.At(_taken - 1);

        public bool MoveNext()
        {
            if (_version != _source._version) Throw.Modified();
            return _taken < _source._count && ++_taken > 0;
        }
    }
}

/// <summary>A heap of four children to a node, as on .NET, so that equal priorities leave in the same order.</summary>
public class PriorityQueue<TElement, TPriority>(int initialCapacity, IComparer<TPriority> comparer)
{
    private const int Children = 4;

    private readonly List<(TElement Element, TPriority Priority)> _nodes = new(initialCapacity);

    public PriorityQueue() : this(0, null) { }
    public PriorityQueue(int initialCapacity) : this(initialCapacity, null) { }
    public PriorityQueue(IComparer<TPriority> comparer) : this(0, comparer) { }

    public int Count => _nodes.Count;
    public void Clear() => _nodes.Clear();
    public TElement Peek() => TryPeek(out TElement element, out _) ? element : throw new InvalidOperationException("Queue empty.");
    public TElement Dequeue() => TryDequeue(out TElement element, out _) ? element : Peek();

    public bool TryPeek(out TElement element, out TPriority priority)
    {
        (element, priority) = Count == 0 ? default : _nodes[0];
        return Count != 0;
    }

    public void Enqueue(TElement element, TPriority priority)
    {
        int index = Count;
        _nodes.Add(default);
        var nodes = _nodes.Items;
        for (int parent; index > 0 && Precedes(priority, nodes[parent = (index - 1) / Children].Priority); index = parent)
            nodes[index] = nodes[parent];
        nodes[index] = (element, priority);
    }

    public bool TryDequeue(out TElement element, out TPriority priority)
    {
        if (!TryPeek(out element, out priority)) return false;
        var last = _nodes[^1];
        _nodes.RemoveAt(Count - 1);
        if (Count != 0) ReplaceRoot(last);
        return true;
    }

    public TElement EnqueueDequeue(TElement element, TPriority priority) =>
        Count != 0 && Precedes(_nodes[0].Priority, priority) ? DequeueEnqueue(element, priority) : element;

    public TElement DequeueEnqueue(TElement element, TPriority priority)
    {
        TElement first = Peek();
        ReplaceRoot((element, priority));
        return first;
    }

    private void ReplaceRoot((TElement Element, TPriority Priority) node)
    {
        var nodes = _nodes.Items;
        int index = 0;
        for (int first = 1; first < nodes.Length; first = Children * index + 1)
        {
            int least = first;
            for (int child = first + 1; child < Math.Min(first + Children, nodes.Length); child++)
                if (Precedes(nodes[child].Priority, nodes[least].Priority)) least = child;
            if (!Precedes(nodes[least].Priority, node.Priority)) break;
            nodes[index] = nodes[least];
            index = least;
        }
        nodes[index] = node;
    }

    private bool Precedes(TPriority a, TPriority b) => Ordering.Of(a, b, comparer) < 0;
}
