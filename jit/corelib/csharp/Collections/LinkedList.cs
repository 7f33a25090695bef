namespace System.Collections.Generic;

public sealed class LinkedListNode<T>(T item)
{
    private T _item = item;

    public LinkedList<T> List { get; internal set; }
    public LinkedListNode<T> Next { get; internal set; }
    public LinkedListNode<T> Previous { get; internal set; }
    public T Value { get => _item; set => _item = value; }
    public ref T ValueRef => ref _item;
}

public partial class LinkedList<T> : ICollection<T>
{
    private int _version;

    public LinkedList() { }

    public LinkedList(IEnumerable<T> collection)
    {
        foreach (T item in Throw.IfNull(collection)) AddLast(item);
    }

    public int Count { get; private set; }
    public LinkedListNode<T> First { get; private set; }
    public LinkedListNode<T> Last { get; private set; }

    public LinkedListNode<T> AddFirst(T value) => Insert(null, new(value), First);
    public LinkedListNode<T> AddLast(T value) => Insert(Last, new(value), null);
    public LinkedListNode<T> AddAfter(LinkedListNode<T> node, T value) => Insert(Own(node), new(value), node.Next);
    public LinkedListNode<T> AddBefore(LinkedListNode<T> node, T value) => Insert(Own(node).Previous, new(value), node);
    public void AddFirst(LinkedListNode<T> node) => Insert(null, node, First);
    public void AddLast(LinkedListNode<T> node) => Insert(Last, node, null);
    public void AddAfter(LinkedListNode<T> node, LinkedListNode<T> newNode) => Insert(Own(node), newNode, node.Next);
    public void AddBefore(LinkedListNode<T> node, LinkedListNode<T> newNode) => Insert(Own(node).Previous, newNode, node);
    public void RemoveFirst() => Remove(First ?? throw new InvalidOperationException("The LinkedList is empty."));
    public void RemoveLast() => Remove(Last ?? throw new InvalidOperationException("The LinkedList is empty."));
    public bool Contains(T value) => Find(value) != null;
    bool ICollection<T>.IsReadOnly => false;
    void ICollection<T>.Add(T item) => AddLast(item);

    public LinkedListNode<T> Find(T value)
    {
        LinkedListNode<T> node = First;
        while (node != null && !Equality.Holds(node.Value, value)) node = node.Next;
        return node;
    }

    public bool Remove(T value)
    {
        LinkedListNode<T> node = Find(value);
        if (node != null) Remove(node);
        return node != null;
    }

    public void Remove(LinkedListNode<T> node)
    {
        Join(Own(node).Previous, node.Next);
        (node.List, node.Previous, node.Next) = (null, null, null);
        Count--;
    }

    public void Clear()
    {
        while (First != null) Remove(First);
    }

    private LinkedListNode<T> Own(LinkedListNode<T> node) =>
        Throw.IfNull(node).List == this ? node : throw new InvalidOperationException("The LinkedList node does not belong to current LinkedList.");

    private LinkedListNode<T> Insert(LinkedListNode<T> before, LinkedListNode<T> node, LinkedListNode<T> after)
    {
        if (node.List != null) Throw.InvalidOperation("The LinkedList node already belongs to a LinkedList.");
        Join(before, node);
        Join(node, after);
        node.List = this;
        Count++;
        return node;
    }

    private void Join(LinkedListNode<T> before, LinkedListNode<T> after)
    {
        if (before == null) First = after;
        else before.Next = after;
        if (after == null) Last = before;
        else after.Previous = before;
        _version++;
    }

    public partial struct Enumerator
    {
        private readonly LinkedList<T> _source;
        private readonly int _version;
        private LinkedListNode<T> _next;

        internal Enumerator(LinkedList<T> source) => (_source, _version, _next) = (source, source._version, source.First);

        public T Current { get; private set; }

        public bool MoveNext()
        {
            if (_version != _source._version) Throw.Modified();
            if (_next == null) return false;
            (Current, _next) = (_next.Value, _next.Next);
            return true;
        }
    }
}
