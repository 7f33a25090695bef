// The roots of the type hierarchy.

namespace System;

public class Object
{
    public Object() { }

    ~Object() { }

    public virtual string ToString() => GetType().ToString();
    public virtual bool Equals(object obj) => this == obj;
    public virtual int GetHashCode() => RuntimeHelpers.GetHashCode(this);
    public Type GetType() => RuntimeType.From(RuntimeType.HandleOf(this));

    public static bool Equals(object objA, object objB) =>
        objA == objB || (objA != null && objB != null && objA.Equals(objB));

    public static bool ReferenceEquals(object objA, object objB) => objA == objB;

    [MethodImpl(InternalCall)] protected internal extern object MemberwiseClone();
}

public abstract class ValueType
{
    public override bool Equals(object obj)
    {
        if (obj == null || RuntimeType.HandleOf(obj) != RuntimeType.HandleOf(this)) return false;
        for (int i = FieldCount(this) - 1; i >= 0; i--)
            if (!Equals(BoxField(this, i), BoxField(obj, i))) return false;
        return true;
    }

    public override int GetHashCode()
    {
        int hash = 0;
        for (int i = FieldCount(this) - 1; i >= 0; i--)
            hash = hash * 31 + (BoxField(this, i)?.GetHashCode() ?? 0);
        return hash;
    }

    public override string ToString() => GetType().ToString();

    [MethodImpl(InternalCall)] private static extern int FieldCount(object box);
    [MethodImpl(InternalCall)] internal static extern object BoxField(object box, int index);
}

public struct Void { }
