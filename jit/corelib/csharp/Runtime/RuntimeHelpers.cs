namespace System.Runtime.CompilerServices;

public static partial class RuntimeHelpers
{
    public static int OffsetToStringData => nint.Size + sizeof(int);

    [MethodImpl(InternalCall)] public static extern int GetHashCode(object o);

    [Intrinsic] public static bool IsReferenceOrContainsReferences<T>() where T : allows ref struct => throw null;

    public static object GetObjectValue(object obj) => obj is ValueType ? obj.MemberwiseClone() : obj;

    public static void InitializeArray(Array array, RuntimeFieldHandle fldHandle)
    {
        ArgumentNullException.ThrowIfNull(array, nameof(array));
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

public static class RuntimeFeature
{
    public const string ByRefFields = nameof(ByRefFields);
    public const string ByRefLikeGenerics = nameof(ByRefLikeGenerics);
    public const string DefaultImplementationsOfInterfaces = nameof(DefaultImplementationsOfInterfaces);
    public const string NumericIntPtr = nameof(NumericIntPtr);
    public const string VirtualStaticsInInterfaces = nameof(VirtualStaticsInInterfaces);
}
