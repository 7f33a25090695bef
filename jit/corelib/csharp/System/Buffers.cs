namespace System.Buffers;

public delegate void SpanAction<T, in TArg>(Span<T> span, TArg arg);

public abstract class ArrayPool<T>
{
    public static ArrayPool<T> Shared { get; } = new Unpooled();

    public abstract T[] Rent(int minimumLength);
    public abstract void Return(T[] array, bool clearArray);

    // A pool may always hand out a new array. The lengths are .NET's.
    private sealed class Unpooled : ArrayPool<T>
    {
        public override T[] Rent(int minimumLength) =>
            new T[minimumLength <= 0 ? minimumLength : Math.Max(16, BitOperations.RoundUpToPowerOf2((uint)minimumLength))];

        public override void Return(T[] array, bool clearArray)
        {
            if (clearArray) Array.Clear(array);
        }
    }
}
