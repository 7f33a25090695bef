// Types as objects. A type handle is the pointer with which every object of the type begins.

namespace System.Reflection
{
    public abstract class MemberInfo
    {
        public abstract string Name { get; }
        public static bool operator ==(MemberInfo left, MemberInfo right) => (object)left == right;
        public static bool operator !=(MemberInfo left, MemberInfo right) => (object)left != right;
    }
}

namespace System
{
    public abstract partial class Type : Reflection.MemberInfo
    {
        private protected nint _handle;

        internal nint Handle => _handle;

        public override string Name => RuntimeType.ShortName(_handle);
        public virtual string FullName => IsGenericTypeDefinition ? ToString().Split('[')[0] : ToString();
        public virtual string Namespace => ToString().Split('[', '+')[0] is var name && name.Contains('.') ? name[..name.LastIndexOf('.')] : null;
        public virtual RuntimeTypeHandle TypeHandle => new RuntimeTypeHandle(_handle);
        public virtual Type BaseType => RuntimeType.From(RuntimeType.Base(_handle));
        public bool IsValueType => RuntimeType.IsValue(_handle);
        public bool IsInterface => RuntimeType.IsInterfaceType(_handle);
        public bool IsArray => RuntimeType.Rank(_handle) != 0;
        public virtual bool IsEnum => BaseType == typeof(Enum);

        public virtual Type UnderlyingSystemType => this;
        public bool IsClass => !IsValueType && !IsInterface;
        public bool IsPrimitive => !IsEnum && (GetTypeCode(this) is >= TypeCode.Boolean and <= TypeCode.Double || this == typeof(nint) || this == typeof(nuint));
        public bool IsAbstract => Has(Trait.Abstract);
        public bool IsSealed => Has(Trait.Sealed);
        public bool IsPointer => Has(Trait.Pointer);
        public bool IsByRef => Has(Trait.ByRef);
        public virtual bool IsByRefLike => Has(Trait.ByRefLike);
        public virtual bool IsSZArray => Has(Trait.Vector);
        public bool HasElementType => GetElementType() is not null;
        public virtual bool IsGenericType => Has(Trait.Generic);
        public virtual bool IsGenericTypeDefinition => IsGenericType && RuntimeType.Definition(_handle) == _handle;
        public virtual bool IsConstructedGenericType => IsGenericType && !IsGenericTypeDefinition;
        public virtual Type[] GenericTypeArguments => GetGenericArguments();

        // In the order of the native that gives them.
        [Flags] private enum Trait { Abstract = 1, Sealed = 2, Generic = 4, Vector = 8, Pointer = 16, ByRef = 32, ByRefLike = 64 }

        private bool Has(Trait trait) => (RuntimeType.Traits(_handle) & (int)trait) != 0;

        private Type[] List(Func<nint, int, nint> item)
        {
            var types = new List<Type>();
            while (RuntimeType.From(item(_handle, types.Count)) is Type next) types.Add(next);
            return types.ToArray();
        }

        public virtual Type[] GetGenericArguments() => List(RuntimeType.Argument);
        public virtual Type[] GetInterfaces() => List(RuntimeType.Interface);
        public virtual int GetArrayRank() => IsArray ? RuntimeType.Rank(_handle) : throw new ArgumentException("Must be an array type.");
        public virtual Type MakeArrayType() => RuntimeType.From(RuntimeType.ArrayOf(_handle, 0));
        public virtual Type MakeArrayType(int rank) => RuntimeType.From(rank is >= 1 and <= 32 ? RuntimeType.ArrayOf(_handle, rank) : throw new IndexOutOfRangeException());
        public virtual Type GetEnumUnderlyingType() => RuntimeType.From(RuntimeType.Underlying(_handle)) ?? throw new ArgumentException("Type provided must be an Enum.", "enumType");
        public virtual bool IsSubclassOf(Type c) => BaseType is Type parent && (parent == c || parent.IsSubclassOf(c));
        public bool IsAssignableTo(Type targetType) => targetType is not null && targetType.IsAssignableFrom(this);
        public static Type GetType(string typeName) => Throw.IfNull(typeName).IndexOfAny([',', '[', '+', '*', '&']) < 0
            ? RuntimeType.From(RuntimeType.Find(typeName))
            : Throw.Missing<Type>("System.Type::GetType() of anything but a plain name");

        public static RuntimeTypeHandle GetTypeHandle(object o) => o.GetType().TypeHandle;

        public virtual Type GetGenericTypeDefinition() =>
            IsGenericType ? RuntimeType.From(RuntimeType.Definition(_handle)) : throw new InvalidOperationException("This operation is only valid on generic types.");

        public virtual Type MakeGenericType(params Type[] typeArguments)
        {
            var handles = new nint[typeArguments.Length];
            for (int i = 0; i < handles.Length; i++) handles[i] = typeArguments[i]._handle;
            return RuntimeType.From(RuntimeType.Instantiate(_handle, handles)) ?? throw new ArgumentException(null, nameof(typeArguments));
        }

        public static TypeCode GetTypeCode(Type type) =>
            type is null ? TypeCode.Empty
            : type.IsEnum ? GetTypeCode(type.GetEnumUnderlyingType())
            : type == typeof(string) ? TypeCode.String
            : TypeCode.Boolean + Array.IndexOf(
                [
                    typeof(bool), typeof(char), typeof(sbyte), typeof(byte), typeof(short), typeof(ushort), typeof(int), typeof(uint),
                    typeof(long), typeof(ulong), typeof(float), typeof(double), typeof(decimal), typeof(DateTime),
                ], type) is >= TypeCode.Boolean and var code ? code : TypeCode.Object;

        /// <summary>Whether this primitive holds every value of another, as arrays judge it.</summary>
        internal bool Widens(Type from)
        {
            TypeCode target = GetTypeCode(this), source = from == typeof(char) ? TypeCode.UInt16 : GetTypeCode(from);
            bool losesSign = target < TypeCode.Single && (int)target % 2 == 0 && (int)source % 2 == 1;
            return IsPrimitive && from.IsPrimitive && source > TypeCode.Boolean && !losesSign && (source < target || from == typeof(char) && source == target);
        }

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

        [MethodImpl(InternalCall)] internal static extern int Traits(nint handle);
        [MethodImpl(InternalCall)] internal static extern int SizeOf(nint handle);
        [MethodImpl(InternalCall)] internal static extern nint Definition(nint handle);

        /// <summary>A rank of zero asks for a vector.</summary>
        [MethodImpl(InternalCall)] internal static extern nint ArrayOf(nint element, int rank);

        /// <summary>A zeroed object, box or vector.</summary>
        [MethodImpl(InternalCall)] internal static extern object Allocate(nint handle, int length);

        // These give zero where there is no such thing.
        [MethodImpl(InternalCall)] internal static extern nint Find(string name);
        [MethodImpl(InternalCall)] internal static extern nint Instantiate(nint generic, nint[] arguments);
        [MethodImpl(InternalCall)] internal static extern nint Argument(nint handle, int index);
        [MethodImpl(InternalCall)] internal static extern nint Interface(nint handle, int index);
        [MethodImpl(InternalCall)] internal static extern nint Underlying(nint handle);
        [MethodImpl(InternalCall)] internal static extern nint Base(nint handle);
        [MethodImpl(InternalCall)] internal static extern nint Element(nint handle);
        [MethodImpl(InternalCall)] internal static extern int Rank(nint handle);

        /// <summary>What <c>box</c> gives for the value at <paramref name="data"/>.</summary>
        [MethodImpl(InternalCall)] internal static extern object Box(nint handle, ref byte data);
    }

    public partial struct RuntimeTypeHandle
    {
        public static bool operator ==(RuntimeTypeHandle left, object right) => left.Equals(right);
        public static bool operator !=(RuntimeTypeHandle left, object right) => !left.Equals(right);
        public static bool operator ==(object left, RuntimeTypeHandle right) => right.Equals(left);
        public static bool operator !=(object left, RuntimeTypeHandle right) => !right.Equals(left);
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
