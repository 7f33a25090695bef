namespace System.Collections.Generic;

public abstract class EqualityComparer<T> : IEqualityComparer<T>, IEqualityComparer
{
    private static EqualityComparer<T> s_default;

    public static EqualityComparer<T> Default => s_default ?? Choose();

    public abstract bool Equals(T x, T y);
    public abstract int GetHashCode(T obj);
    bool IEqualityComparer.Equals(object x, object y) => x == y || (x != null && y != null && Equals((T)x, (T)y));
    int IEqualityComparer.GetHashCode(object obj) => obj == null ? 0 : GetHashCode((T)obj);

    public static EqualityComparer<T> Create(Func<T, T, bool> equals, Func<T, int> getHashCode) => new ByDelegates(equals, getHashCode);

    private static EqualityComparer<T> Choose() => s_default =
        RuntimeHelpers.IsInteger<T>() ? new ByObjects()
        : typeof(IEquatable<T>).IsAssignableFrom(typeof(T)) ? Activator.Instantiate<EqualityComparer<T>>(typeof(EquatableComparer<>), typeof(T))
        : Nullable.GetUnderlyingType(typeof(T)) is Type inner ? Activator.Instantiate<EqualityComparer<T>>(typeof(NullableEquality<>), inner)
        : new ByObjects();

    private sealed class ByObjects : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) =>
            RuntimeHelpers.IsInteger<T>() ? Equality.Holds(x, y) : x == null ? y == null : y != null && x.Equals(y);

        public override int GetHashCode(T obj) => obj == null ? 0 : obj.GetHashCode();
    }

    private sealed class ByDelegates(Func<T, T, bool> equals, Func<T, int> hash) : EqualityComparer<T>
    {
        public override bool Equals(T x, T y) => equals(x, y);
        public override int GetHashCode(T obj) => hash is null ? throw new NotSupportedException() : hash(obj);
    }
}

internal sealed class EquatableComparer<T> : EqualityComparer<T> where T : IEquatable<T>
{
    public override bool Equals(T x, T y) => x == null ? y == null : y != null && x.Equals(y);
    public override int GetHashCode(T obj) => obj == null ? 0 : obj.GetHashCode();
}

internal sealed class NullableEquality<T> : EqualityComparer<T?> where T : struct
{
    public override bool Equals(T? x, T? y) => x.HasValue == y.HasValue && (!x.HasValue || Equality.Holds(x.value, y.value));
    public override int GetHashCode(T? obj) => obj.GetHashCode();
}

public sealed class ReferenceEqualityComparer : IEqualityComparer<object>, IEqualityComparer
{
    public static ReferenceEqualityComparer Instance { get; } = new();

    public new bool Equals(object x, object y) => x == y;
    public int GetHashCode(object obj) => RuntimeHelpers.GetHashCode(obj);
}

/// <summary>The default equality, with no call for integers and enums. A null comparer means this too.</summary>
internal static class Equality
{
    internal const uint GoldenRatio = 0x9E3779B9;

    [MethodImpl(AggressiveInlining)]
    internal static bool Holds<T>(T x, T y) =>
        RuntimeHelpers.IsInteger<T>() ? RuntimeHelpers.IntegersAreEqual(x, y) : EqualityComparer<T>.Default.Equals(x, y);

    [MethodImpl(AggressiveInlining)]
    internal static bool Holds<T>(T x, T y, IEqualityComparer<T> comparer) => comparer is null ? Holds(x, y) : comparer.Equals(x, y);

    /// <summary>Not always what <c>GetHashCode</c> gives.</summary>
    [MethodImpl(AggressiveInlining)]
    internal static int Hash<T>(T value) =>
        RuntimeHelpers.IsInteger<T>() ? RuntimeHelpers.FoldInteger(value) : value == null ? 0 : value.GetHashCode();

    [MethodImpl(AggressiveInlining)]
    internal static int Hash<T>(T value, IEqualityComparer<T> comparer) =>
        comparer is null ? Hash(value) : value == null ? 0 : comparer.GetHashCode(value);
}
