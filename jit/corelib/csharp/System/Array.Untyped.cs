// Arrays whose element type the caller does not name.

namespace System;

public abstract partial class Array
{
    public static Array CreateInstance(Type elementType, int length) => CreateInstance(elementType, [length]);
    public static Array CreateInstance(Type elementType, int length1, int length2) => CreateInstance(elementType, [length1, length2]);
    public static Array CreateInstance(Type elementType, params int[] lengths) => CreateInstance(elementType, lengths, new int[lengths.Length]);

    public static Array CreateInstance(Type elementType, int length1, int length2, int length3) =>
        CreateInstance(elementType, [length1, length2, length3]);

    public static unsafe Array CreateInstance(Type elementType, int[] lengths, int[] lowerBounds)
    {
        ThrowIfNull(elementType);
        if (lengths.Length == 0 || lengths.Length != lowerBounds.Length) throw new ArgumentException();
        var bounds = new int[2 * lengths.Length];
        for (int i = 0; i < lengths.Length; i++)
        {
            ArgumentOutOfRangeException.ThrowIfNegative(lengths[i], "length");
            (bounds[2 * i], bounds[2 * i + 1]) = (lowerBounds[i], lengths[i]);
        }
        if (lowerBounds is [0]) return (Array)RuntimeType.Allocate(elementType.MakeArrayType().Handle, lengths[0]);
        fixed (int* arguments = bounds) return (Array)Allocate(elementType.MakeArrayType(lengths.Length).Handle, bounds.Length, arguments);
    }

    public object GetValue(int index) => GetValue([index]);
    public object GetValue(long index) => GetValue(checked((int)index));
    public object GetValue(int index1, int index2) => GetValue([index1, index2]);
    public object GetValue(int index1, int index2, int index3) => GetValue([index1, index2, index3]);
    public object GetValue(params int[] indices) => BoxElement(Flatten(indices));
    public void SetValue(object value, int index) => SetValue(value, [index]);
    public void SetValue(object value, long index) => SetValue(value, checked((int)index));
    public void SetValue(object value, int index1, int index2) => SetValue(value, [index1, index2]);
    public void SetValue(object value, int index1, int index2, int index3) => SetValue(value, [index1, index2, index3]);

    public void SetValue(object value, params int[] indices)
    {
        Type element = GetType().GetElementType();
        if (value == null) ClearElements(this, Flatten(indices), 1);
        else UnboxElement(Flatten(indices), element.Widens(value.GetType()) ? Convert.ChangeType(value, element) : value);
    }

    private int Flatten(int[] indices)
    {
        if (indices.Length != Rank) throw new ArgumentException("Indices length does not match the array rank.");
        int flat = 0;
        for (int dimension = 0; dimension < indices.Length; dimension++)
        {
            int index = indices[dimension] - GetLowerBound(dimension);
            if ((uint)index >= (uint)GetLength(dimension)) ThrowHelper.ThrowIndexOutOfRangeException();
            flat = flat * GetLength(dimension) + index;
        }
        return flat;
    }

    public static void Copy(Array sourceArray, Array destinationArray, long length) => Copy(sourceArray, destinationArray, checked((int)length));

    public static void Copy(Array sourceArray, long sourceIndex, Array destinationArray, long destinationIndex, long length) =>
        Copy(sourceArray, checked((int)sourceIndex), destinationArray, checked((int)destinationIndex), checked((int)length));

    public static int IndexOf(Array array, object value) => IndexOf(Boxed(array), value) + array.GetLowerBound(0);
    public static int LastIndexOf(Array array, object value) => LastIndexOf(Boxed(array), value) + array.GetLowerBound(0);
    public static int BinarySearch(Array array, object value) => BinarySearch(Boxed(array), value);
    public static void Reverse(Array array) => Rearrange(array, Reverse);
    public static void Reverse(Array array, int index, int length) => Rearrange(array, items => Reverse(items, index - array.GetLowerBound(0), length));
    public static void Sort(Array array) => Rearrange(array, Sort);
    public static void Sort(Array array, IComparer comparer) => Rearrange(array, items => Sort(items, (comparer ?? Comparer.Default).Compare));

    public static void Sort(Array keys, Array items) => Rearrange(keys, boxedKeys => Rearrange(items, boxedItems => Sort(boxedKeys, boxedItems)));

    private static object[] Boxed(Array array)
    {
        var items = new object[Throw.IfNull(array).Rank == 1 ? array.Length : throw new RankException()];
        for (int i = 0; i < items.Length; i++) items[i] = array.BoxElement(i);
        return items;
    }

    private static void Rearrange(Array array, Action<object[]> change)
    {
        object[] items = Boxed(array);
        change(items);
        for (int i = 0; i < items.Length; i++) array.UnboxElement(i, items[i]);
    }

    public void Initialize()
    {
        Type element = GetType().GetElementType();
        if (!element.IsValueType || Activator.DefaultConstructor(element.Handle) == 0) return;
        for (int i = 0; i < Length; i++) UnboxElement(i, Activator.CreateInstance(element));
    }

    public bool IsFixedSize => true;
    public bool IsSynchronized => false;
    public object SyncRoot => this;
    public bool IsReadOnly => false;
    int ICollection.Count => Length;
    object IList.this[int index] { get => GetValue(index); set => SetValue(value, index); }
    bool IList.Contains(object value) => Boxed(this).Contains(value);
    int IList.IndexOf(object value) => IndexOf(this, value);
    void IList.Clear() => Clear(this);
    int IList.Add(object value) => throw FixedSize();
    void IList.Insert(int index, object value) => throw FixedSize();
    void IList.Remove(object value) => throw FixedSize();
    void IList.RemoveAt(int index) => throw FixedSize();

    internal static Exception FixedSize() => new NotSupportedException("Collection was of a fixed size.");
}
