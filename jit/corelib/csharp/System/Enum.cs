namespace System;

public abstract partial class Enum : ValueType, IComparable
{
    /// <summary>The value, boxed as its underlying type.</summary>
    private object Underlying => BoxField(this, 0);

    public override bool Equals(object obj) => IsSameType(obj) && Bits(this) == Bits(obj);
    public override int GetHashCode() => Underlying.GetHashCode();
    public override string ToString() => Names(this) ?? Underlying.ToString();

    public int CompareTo(object target) =>
        target == null ? 1 : ((IComparable)Underlying).CompareTo(RequireSameType(target).Underlying);

    public bool HasFlag(Enum flag)
    {
        ArgumentNullException.ThrowIfNull(flag, nameof(flag));
        ulong bits = Bits(RequireSameType(flag));
        return (Bits(this) & bits) == bits;
    }

    private bool IsSameType(object other) =>
        other != null && RuntimeType.HandleOf(other) == RuntimeType.HandleOf(this);

    private Enum RequireSameType(object other) =>
        IsSameType(other) ? (Enum)other : throw new ArgumentException("Object must be the same type as the enum.");

    /// <summary>The value, zero-extended.</summary>
    [MethodImpl(InternalCall)] private static extern ulong Bits(object box);

    /// <summary>The constant, or list of flags, that spells the value; null if there is none.</summary>
    [MethodImpl(InternalCall)] private static extern string Names(object box);
}
