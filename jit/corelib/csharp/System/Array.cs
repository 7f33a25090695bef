// Arrays. An index that is called flat counts elements from the first, whatever the rank and bounds.

namespace System;

public abstract partial class Array : ICloneable, IList
{
    private protected Array() { }

    public int Length => Unsafe.As<byte[]>(this).Length;
    public long LongLength => Length;
    public int Rank => RuntimeType.Rank(RuntimeType.HandleOf(this));
    public object Clone() => MemberwiseClone();
    public IEnumerator GetEnumerator() => new Enumerator(this);
    public int GetUpperBound(int dimension) => GetLowerBound(dimension) + GetLength(dimension) - 1;
    public long GetLongLength(int dimension) => GetLength(dimension);

    [MethodImpl(InternalCall)] public extern int GetLength(int dimension);
    [MethodImpl(InternalCall)] public extern int GetLowerBound(int dimension);

    public static int MaxLength => 0x7FFFFFC7;
    public static T[] Empty<T>() => EmptyArray<T>.Value;

    public void CopyTo(Array array, int index) => Copy(this, FirstIndex(this), array, index, Length);

    public static void Copy(Array sourceArray, Array destinationArray, int length) =>
        Copy(sourceArray, FirstIndex(sourceArray), destinationArray, FirstIndex(destinationArray), length);

    public static void Copy(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        ThrowIfNull(sourceArray);
        ThrowIfNull(destinationArray);
        nuint size = RuntimeType.HandleOf(sourceArray) == RuntimeType.HandleOf(destinationArray) ? VectorStride(sourceArray) : 0;
        if (size != 0 && sourceArray.Has(sourceIndex, length) && destinationArray.Has(destinationIndex, length))
            Buffer.MoveBytes(ref destinationArray.Bytes(destinationIndex, size), ref sourceArray.Bytes(sourceIndex, size), (uint)length * size);
        else
            CopyAny(sourceArray, sourceIndex, destinationArray, destinationIndex, length);
    }

    private static int FirstIndex(Array array) => array is null || VectorStride(array) != 0 ? 0 : array.GetLowerBound(0);
    private bool Has(int start, int count) => (start | count) >= 0 && count <= Length - start;
    private ref byte Bytes(int index, nuint size) => ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(Unsafe.As<byte[]>(this)), (uint)index * size);

    /// <summary>The size of an element, or zero if the array has bounds. It may also be zero for huge elements.</summary>
    [MethodImpl(InternalCall)] private static extern nuint VectorStride(Array array);

    private static void CopyAny(Array sourceArray, int sourceIndex, Array destinationArray, int destinationIndex, int length)
    {
        if (sourceArray.Rank != destinationArray.Rank) throw new RankException();
        int from = sourceIndex - sourceArray.GetLowerBound(0), to = destinationIndex - destinationArray.GetLowerBound(0);
        if ((from | to | length) < 0) Throw.OutOfRange(null);
        if (length > sourceArray.Length - from || length > destinationArray.Length - to)
            throw new ArgumentException("The array was not long enough.");
        if (TryCopyElements(sourceArray, from, destinationArray, to, length)) return;
        Type source = sourceArray.GetType().GetElementType(), destination = destinationArray.GetType().GetElementType();
        bool widens = destination.Widens(source);
        if (!widens && !destination.IsAssignableFrom(source) && !source.IsAssignableFrom(destination)
            && (source.IsValueType || destination.IsValueType || !(source.IsInterface || destination.IsInterface)))
            throw new ArrayTypeMismatchException();
        for (int i = 0; i < length; i++)
        {
            object item = sourceArray.BoxElement(from + i);
            destinationArray.UnboxElement(to + i, widens ? Convert.ChangeType(item, destination) : item);
        }
    }

    public static void Clear(Array array) => Clear(array, FirstIndex(array), array?.Length ?? 0);

    public static void Clear(Array array, int index, int length)
    {
        ThrowIfNull(array);
        int start = index - FirstIndex(array);
        if (!array.Has(start, length)) ThrowHelper.ThrowIndexOutOfRangeException();
        nuint size = VectorStride(array);
        if (size == 0) ClearElements(array, start, length);
        else if (length != 0) Unsafe.InitBlockUnaligned(ref array.Bytes(start, size), 0, (uint)length * (uint)size);
    }

    // The constructors and accessors that the type loader writes for arrays with bounds call these three.
    private static unsafe object Create(RuntimeTypeHandle arrayType, int rank, int count, int* arguments) =>
        Allocate(arrayType._value, count, arguments);

    private static void CheckStore(Array array, object value)
    {
        nint element = RuntimeType.Element(RuntimeType.HandleOf(array));
        if (value != null && !RuntimeType.CanCast(RuntimeType.HandleOf(value), element)) throw new ArrayTypeMismatchException();
    }

    private static void CheckAddress(Array array, RuntimeTypeHandle arrayType)
    {
        if (RuntimeType.HandleOf(array) != arrayType._value) throw new ArrayTypeMismatchException();
    }

    [MethodImpl(InternalCall)] private static extern unsafe object Allocate(nint arrayType, int count, int* arguments);
    [MethodImpl(InternalCall)] internal extern object BoxElement(int flatIndex);
    [MethodImpl(InternalCall)] internal extern void UnboxElement(int flatIndex, object value);
    [MethodImpl(InternalCall)] private static extern void ClearElements(Array array, int flatIndex, int count);

    /// <summary>Copies between flat indices, unless the elements would need a cast or a box.</summary>
    [MethodImpl(InternalCall)]
    private static extern bool TryCopyElements(Array source, int from, Array destination, int to, int count);

    private static class EmptyArray<T>
    {
        internal static readonly T[] Value = new T[0];
    }

    internal class Enumerator(Array array) : IEnumerator
    {
        private int _index = -1;

        protected int Index =>
            (uint)_index < (uint)array.Length ? _index : throw new InvalidOperationException("Enumeration is not in progress.");

        public object Current => array.BoxElement(Index);
        public bool MoveNext() => _index < array.Length && ++_index < array.Length;
        public void Reset() => _index = -1;
    }
}

/// <summary>
/// The generic interfaces of <c>T[]</c>. The type loader sends a call of <c>IList&lt;T&gt;.M</c> on an
/// array to <c>M&lt;T&gt;</c> here, so <c>this</c> is really the array.
/// </summary>
internal sealed class SZArrayHelper
{
    internal IEnumerator<T> GetEnumerator<T>() => new Enumerator<T>(Unsafe.As<T[]>(this));
    internal int get_Count<T>() => Unsafe.As<T[]>(this).Length;
    internal bool get_IsReadOnly<T>() => true;
    internal T get_Item<T>(int index) => Unsafe.As<T[]>(this)[Throw.UnlessIndex(index, get_Count<T>())];
    internal void set_Item<T>(int index, T value) => Unsafe.As<T[]>(this)[Throw.UnlessIndex(index, get_Count<T>())] = value;
    internal int IndexOf<T>(T value) => Array.IndexOf(Unsafe.As<T[]>(this), value);
    internal bool Contains<T>(T value) => IndexOf(value) >= 0;
    internal void CopyTo<T>(T[] array, int index) => Unsafe.As<Array>(this).CopyTo(array, index);
    internal void Add<T>(T value) => throw Array.FixedSize();
    internal void Insert<T>(int index, T value) => throw Array.FixedSize();
    internal bool Remove<T>(T value) => throw Array.FixedSize();
    internal void RemoveAt<T>(int index) => throw Array.FixedSize();
    internal void Clear<T>() => throw new NotSupportedException("Collection is read-only.");

    private sealed class Enumerator<T> : Array.Enumerator, IEnumerator<T>
    {
        private readonly T[] _array;

        internal Enumerator(T[] array) : base(array) => _array = array;

        public new T Current => _array[Index];
        public void Dispose() { }
    }
}
