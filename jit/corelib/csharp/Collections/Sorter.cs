namespace System.Collections.Generic;

/// <summary>
/// Introsort of keys, and of their items if there are any. It is not stable, so it makes the same
/// comparisons and exchanges as .NET, to leave equal keys in the same order.
/// </summary>
internal readonly ref struct Sorter<TKey, TItem>
{
    private const int InsertionLimit = 16;

    private readonly Span<TKey> _keys;
    private readonly Span<TItem> _items;

    // Null for the default order.
    private readonly Comparison<TKey> _comparison;

    internal Sorter(Span<TKey> keys, Span<TItem> items, Comparison<TKey> comparison)
    {
        _keys = keys;
        _items = items;
        _comparison = comparison;
    }

    internal void Sort()
    {
        try
        {
            Sort(0, _keys.Length - 1, 2 * (int.Log2(_keys.Length) + 1));
        }
        catch (Exception cause)
        {
            throw new InvalidOperationException("Failed to compare two elements in the array.", cause);
        }
    }

    [MethodImpl(AggressiveInlining)]
    private bool Precedes(TKey a, TKey b) => _comparison is null ? Ordering.Precedes(a, b) : _comparison(a, b) < 0;

    [MethodImpl(AggressiveInlining)]
    private void Swap(int i, int j)
    {
        (_keys[i], _keys[j]) = (_keys[j], _keys[i]);
        if (!_items.IsEmpty) (_items[i], _items[j]) = (_items[j], _items[i]);
    }

    private void Order(int i, int j)
    {
        if (_comparison is null ? Ordering.Precedes(_keys[j], _keys[i]) : _comparison(_keys[i], _keys[j]) > 0) Swap(i, j);
    }

    private void Order(int first, int second, int third)
    {
        Order(first, second);
        Order(first, third);
        Order(second, third);
    }

    private void Sort(int first, int last, int depth)
    {
        for (; last - first >= InsertionLimit && depth > 0; depth--)
        {
            int pivot = Partition(first, last);
            Sort(pivot + 1, last, depth - 1);
            last = pivot - 1;
        }
        if (last - first >= InsertionLimit) SortAsHeap(first - 1, last - first + 1);
        else if (last - first == 1) Order(first, last);
        else if (last - first == 2) Order(first, first + 1, last);
        else SortByInsertion(first, last);
    }

    private int Partition(int first, int last)
    {
        int middle = first + (last - first) / 2, left = first, right = last - 1;
        Order(first, middle, last);
        Span<TKey> keys = _keys;
        TKey pivot = keys[middle];
        Swap(middle, right);
        while (left < right)
        {
            while (Precedes(keys[++left], pivot)) { }
            while (Precedes(pivot, keys[--right])) { }
            if (left < right) Swap(left, right);
        }
        Swap(left, last - 1);
        return left;
    }

    private void SortByInsertion(int first, int last)
    {
        for (int next = first + 1; next <= last; next++)
            for (int i = next; i > first && Precedes(_keys[i], _keys[i - 1]); i--) Swap(i, i - 1);
    }

    /// <summary>The heap's nodes are numbered from 1, and lie after <paramref name="before"/>.</summary>
    private void SortAsHeap(int before, int count)
    {
        for (int node = count / 2; node >= 1; node--) Sink(before, node, count);
        while (count > 1)
        {
            Swap(before + 1, before + count);
            Sink(before, 1, --count);
        }
    }

    private void Sink(int before, int node, int count)
    {
        for (int child; (child = 2 * node) <= count; node = child)
        {
            if (child < count && Precedes(_keys[before + child], _keys[before + child + 1])) child++;
            if (!Precedes(_keys[before + node], _keys[before + child])) return;
            Swap(before + node, before + child);
        }
    }
}
