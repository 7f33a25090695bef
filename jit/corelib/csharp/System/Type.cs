// Types as objects. A type handle is the pointer with which every object of the type begins.

namespace System.Reflection
{
    public abstract class MemberInfo
    {
        public abstract string Name { get; }
    }
}

namespace System
{
    public abstract partial class Type : Reflection.MemberInfo
    {
        private protected nint _handle;

        public override string Name => RuntimeType.ShortName(_handle);
        public virtual string FullName => ToString();
        public virtual RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(_handle);
        public virtual Type BaseType => RuntimeType.From(RuntimeType.Base(_handle));
        public bool IsValueType => RuntimeType.IsValue(_handle);
        public bool IsInterface => RuntimeType.IsInterfaceType(_handle);
        public bool IsArray => RuntimeType.Rank(_handle) != 0;
        public virtual bool IsEnum => BaseType == typeof(Enum);

        public virtual Type GetElementType() => RuntimeType.From(RuntimeType.Element(_handle));
        public virtual bool IsAssignableFrom(Type c) => c is not null && RuntimeType.CanCast(c._handle, _handle);
        public virtual bool IsInstanceOfType(object o) => IsAssignableFrom(o?.GetType());
        public new Type GetType() => base.GetType();
        public override string ToString() => RuntimeType.DisplayName(_handle);
        public override bool Equals(object o) => (object)this == o;
        public virtual bool Equals(Type o) => (object)this == o;

        // From the name, because a handle differs from one engine to the next.
        public override int GetHashCode() => ToString().GetHashCode();

        public static Type GetTypeFromHandle(RuntimeTypeHandle handle) => RuntimeType.From(handle._value);
        public static bool operator ==(Type left, Type right) => (object)left == right;
        public static bool operator !=(Type left, Type right) => (object)left != right;
    }

    internal sealed partial class RuntimeType : Type
    {
        private const int Buckets = 61;

        // Every instance, so that a type has only one.
        private static RuntimeType[] s_instances;
        private RuntimeType _next;

        internal static RuntimeType From(nint handle)
        {
            if (handle == 0) return null;
            RuntimeType[] instances = s_instances ??= new RuntimeType[Buckets];
            uint bucket = (uint)handle % Buckets;
            for (RuntimeType type = instances[bucket]; type is not null; type = type._next)
                if (type._handle == handle) return type;
            return instances[bucket] = new RuntimeType { _handle = handle, _next = instances[bucket] };
        }

        [MethodImpl(InternalCall)] internal static extern nint HandleOf(object instance);
        [MethodImpl(InternalCall)] internal static extern string DisplayName(nint handle);
        [MethodImpl(InternalCall)] internal static extern string ShortName(nint handle);
        [MethodImpl(InternalCall)] internal static extern bool IsValue(nint handle);
        [MethodImpl(InternalCall)] internal static extern bool IsInterfaceType(nint handle);
        [MethodImpl(InternalCall)] internal static extern bool CanCast(nint from, nint to);

        // These three give zero where the type has no such thing.
        [MethodImpl(InternalCall)] internal static extern nint Base(nint handle);
        [MethodImpl(InternalCall)] internal static extern nint Element(nint handle);
        [MethodImpl(InternalCall)] internal static extern int Rank(nint handle);

        /// <summary>What <c>box</c> gives for the value at <paramref name="data"/>.</summary>
        [MethodImpl(InternalCall)] internal static extern object Box(nint handle, ref byte data);
    }

    public ref struct TypedReference
    {
        // `mkrefany`, `refanyval` and `refanytype` rely on these two fields and their order.
        private readonly ref byte _value;
        private readonly nint _type;

        public static Type GetTargetType(TypedReference value) => RuntimeType.From(value._type);
        public static RuntimeTypeHandle TargetTypeToken(TypedReference value) => new RuntimeTypeHandle(value._type);
        public static object ToObject(TypedReference value) => RuntimeType.Box(value._type, ref value._value);
    }

    public struct RuntimeArgumentHandle
    {
        private readonly nint _value;
    }
}
