// Parts of arrays that may be stored on the heap.

namespace System;

public readonly partial struct Memory<T>
{
    public static implicit operator ReadOnlyMemory<T>(Memory<T> memory) => new(memory._owner, memory._start, memory._length);
}

public readonly struct ArraySegment<T> : IReadOnlyList<T>
{
    public ArraySegment(T[] array) : this(array, 0, array.Length) { }

    public ArraySegment(T[] array, int offset, int count)
    {
        Throw.UnlessPart(offset, count, array.Length);
        (Array, Offset, Count) = (array, offset, count);
    }

    public T[] Array { get; }
    public int Offset { get; }
    public int Count { get; }

    public T this[int index]
    {
        get => Array[Offset + Throw.UnlessIndex(index, Count)];
        set => Array[Offset + Throw.UnlessIndex(index, Count)] = value;
    }

    public ArraySegment<T> Slice(int index) => Slice(index, Count - index);
    public ArraySegment<T> Slice(int index, int count) => new(Array, Offset + index, this.AsSpan().Slice(index, count).Length);
    public T[] ToArray() => this.AsSpan().ToArray();
    public static implicit operator ArraySegment<T>(T[] array) => array == null ? default : new(array);
    public Enumerator GetEnumerator() => new(this);
    IEnumerator<T> IEnumerable<T>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public struct Enumerator(ArraySegment<T> segment) : IEnumerator<T>
    {
        private int _taken;

        public T Current => segment[_taken - 1];
        object IEnumerator.Current => Current;
        public bool MoveNext() => _taken++ < segment.Count;
        public void Reset() => _taken = 0;
        public void Dispose() { }
    }
}
