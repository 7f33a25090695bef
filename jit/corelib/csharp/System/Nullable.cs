namespace System;

public static class Nullable
{
    public static int Compare<T>(T? n1, T? n2) where T : struct => Ordering.Of(n1, n2);
    public static bool Equals<T>(T? n1, T? n2) where T : struct => Equality.Holds(n1, n2);
    public static ref readonly T GetValueRefOrDefaultRef<T>(ref readonly T? nullable) where T : struct => ref nullable.value;

    public static Type GetUnderlyingType(Type nullableType) =>
        nullableType.IsConstructedGenericType && nullableType.GetGenericTypeDefinition() == typeof(Nullable<>)
            ? nullableType.GetGenericArguments()[0]
            : null;
}

public struct Nullable<T> where T : struct
{
    // Boxing and unboxing rely on these two fields and their order.
    private readonly bool hasValue;
    internal T value;

    public Nullable(T value)
    {
        this.value = value;
        hasValue = true;
    }

    public readonly bool HasValue => hasValue;

    public readonly T Value
    {
        get
        {
            if (!hasValue) Throw.InvalidOperation("Nullable object must have a value.");
            return value;
        }
    }

    public readonly T GetValueOrDefault() => value;
    public readonly T GetValueOrDefault(T defaultValue) => hasValue ? value : defaultValue;
    public override bool Equals(object other) => hasValue ? other != null && value.Equals(other) : other == null;
    public override int GetHashCode() => hasValue ? value.GetHashCode() : 0;
    public override string ToString() => hasValue ? value.ToString() : "";
    public static implicit operator T?(T value) => new T?(value);
    public static explicit operator T(T? value) => value.Value;
}
