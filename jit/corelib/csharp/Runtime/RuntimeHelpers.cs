namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    public static int OffsetToStringData => nint.Size + sizeof(int);

    [MethodImpl(InternalCall)] public static extern int GetHashCode(object o);

    [Intrinsic] public static bool IsReferenceOrContainsReferences<T>() where T : allows ref struct => throw null;

    // For comparers. Enums count as integers, and the last three give zero for other types.
    [Intrinsic] internal static bool IsInteger<T>() => throw null;
    [Intrinsic] internal static bool IntegersAreEqual<T>(T x, T y) => throw null;
    [Intrinsic] internal static bool IntegerIsLess<T>(T x, T y) => throw null;

    /// <summary>The low 32 bits, mixed with any others.</summary>
    [Intrinsic] internal static int FoldInteger<T>(T value) => throw null;

    public static new bool Equals(object o1, object o2) => o1 == o2 || (o1 is ValueType && o1.Equals(o2));
    public static int SizeOf(RuntimeTypeHandle type) => RuntimeType.SizeOf(type._value);
    public static object GetUninitializedObject(Type type) => RuntimeType.Allocate(type.Handle, 0);
    public static T[] GetSubArray<T>(T[] array, Range range) => CopyPart(Throw.IfNull(array), range.GetOffsetAndLength(array.Length));

    private static T[] CopyPart<T>(T[] array, (int Offset, int Length) part)
    {
        T[] copy = typeof(T).IsValueType ? new T[part.Length] : (T[])RuntimeType.Allocate(RuntimeType.HandleOf(array), part.Length);
        Array.Items(array).Slice(part.Offset, part.Length).CopyTo(Array.Items(copy));
        return copy;
    }

    // Records call this as they print. A stack that does run out ends the program with its own message.
    public static void EnsureSufficientExecutionStack() { }

    public static ReadOnlySpan<T> CreateSpan<T>(RuntimeFieldHandle fldHandle) =>
        new(ref Unsafe.As<byte, T>(ref FieldData(fldHandle._value, out int size)), size / Unsafe.SizeOf<T>());

    [MethodImpl(InternalCall)] private static extern ref byte FieldData(nint field, out int size);

    public static object GetObjectValue(object obj) => obj is ValueType ? obj.MemberwiseClone() : obj;

    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle)
    {
        ThrowIfNull(array);
        if (!TryCopyFieldData(array, fldHandle._value)) throw new ArgumentException();
    }

    /// <summary>Fills an array of primitives from a field's initial data, unless there is too little.</summary>
    [MethodImpl(InternalCall)] private static extern bool TryCopyFieldData(Array array, nint field);
}

/// <summary>Any object, seen as the bytes that follow its type pointer.</summary>
internal sealed class RawData
{
    internal byte Data;
}

public interface ITuple
{
    int Length { get; }
    object this[int index] { get; }
}

public class StrongBox<T>(T value)
{
    public T Value = value;

    public StrongBox() : this(default) { }
}

public partial class SwitchExpressionException
{
    public SwitchExpressionException(object unmatchedValue) => UnmatchedValue = unmatchedValue;

    public object UnmatchedValue { get; }
    public override string Message => UnmatchedValue is null ? base.Message : $"{base.Message}\nUnmatched value was {UnmatchedValue}.";
}

public static class RuntimeFeature
{
    public const string ByRefFields = nameof(ByRefFields);
    public const string ByRefLikeGenerics = nameof(ByRefLikeGenerics);
    public const string DefaultImplementationsOfInterfaces = nameof(DefaultImplementationsOfInterfaces);
    public const string NumericIntPtr = nameof(NumericIntPtr);
    public const string VirtualStaticsInInterfaces = nameof(VirtualStaticsInInterfaces);
}
