namespace System;

public abstract class Enum : ValueType, IComparable, IFormattable, IConvertible
{
    /// <summary>The value, boxed as its underlying type.</summary>
    internal object Underlying => BoxField(this, 0);

    public override bool Equals(object obj) => IsSameType(obj) && Bits(this) == Bits(obj);
    public override int GetHashCode() => Underlying.GetHashCode();
    public override string ToString() => Names(this, asFlags: false) ?? Underlying.ToString();
    public string ToString(string format, IFormatProvider provider) => ToString(format);
    public TypeCode GetTypeCode() => Type.GetTypeCode(GetType());

    public string ToString(string format) => format switch
    {
        null or "" or "G" or "g" => ToString(),
        "D" or "d" => Underlying.ToString(),
        "F" or "f" => Names(this, asFlags: true) ?? Underlying.ToString(),
        "X" or "x" => Bits(this).ToString("X" + 2 * RuntimeType.SizeOf(RuntimeType.HandleOf(this))),
        _ => Throw.BadFormat(),
    };

    public int CompareTo(object target) =>
        target == null ? 1 : ((IComparable)Underlying).CompareTo(RequireSameType(target).Underlying);

    public bool HasFlag(Enum flag)
    {
        ThrowIfNull(flag);
        ulong bits = Bits(RequireSameType(flag));
        return (Bits(this) & bits) == bits;
    }

    public static Type GetUnderlyingType(Type enumType) => enumType.GetEnumUnderlyingType();
    public static string[] GetNames(Type enumType) => Constants(enumType).ConvertAll(each => each.Name).ToArray();
    public static string[] GetNames<TEnum>() => GetNames(typeof(TEnum));
    public static TEnum[] GetValues<TEnum>() => (TEnum[])GetValues(typeof(TEnum));
    public static string GetName<TEnum>(TEnum value) => GetName(typeof(TEnum), value);
    public static bool IsDefined<TEnum>(TEnum value) => GetName(value) != null;
    public static bool IsDefined(Type enumType, object value) => value is string name ? GetNames(enumType).Contains(name) : GetName(enumType, value) != null;
    public static string GetName(Type enumType, object value) => Constants(enumType).Find(each => each.Bits == Bits(ToObject(enumType, value))).Name;
    public static string Format(Type enumType, object value, string format) => ((Enum)ToObject(enumType, value)).ToString(format);
    public static object ToObject(Type enumType, byte value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, int value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, uint value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, long value) => ToObject(enumType, (ulong)value);
    public static object ToObject(Type enumType, object value) => ToObject(enumType, Bits(Convert.Widen(value)));
    public static object ToObject(Type enumType, ulong value) => RuntimeType.Box(Checked(enumType), ref Unsafe.As<ulong, byte>(ref value));

    public static Array GetValues(Type enumType)
    {
        var constants = Constants(enumType);
        Array values = Array.CreateInstance(enumType, constants.Count);
        for (int i = 0; i < constants.Count; i++) values.UnboxElement(i, ToObject(enumType, constants[i].Bits));
        return values;
    }

    public static TEnum Parse<TEnum>(string value) => (TEnum)Parse(typeof(TEnum), value);
    public static TEnum Parse<TEnum>(string value, bool ignoreCase) => (TEnum)Parse(typeof(TEnum), value, ignoreCase);
    public static object Parse(Type enumType, string value) => Parse(enumType, value, false);
    public static bool TryParse<TEnum>(string value, out TEnum result) => TryParse(value, false, out result);
    public static bool TryParse(Type enumType, string value, out object result) => TryParse(enumType, value, false, out result);

    public static object Parse(Type enumType, string value, bool ignoreCase) =>
        TryParse(enumType, Throw.IfNull(value), ignoreCase, out object result) ? result : throw new ArgumentException($"Requested value '{value}' was not found.");

    public static bool TryParse<TEnum>(string value, bool ignoreCase, out TEnum result)
    {
        result = TryParse(typeof(TEnum), value, ignoreCase, out object boxed) ? (TEnum)boxed : default;
        return boxed != null;
    }

    public static bool TryParse(Type enumType, string value, bool ignoreCase, out object result)
    {
        if (long.TryParse(value, out long number))
        {
            result = ToObject(enumType, number);
            if (Convert.ToDecimal(result) == number) return true;
        }
        result = null;
        ulong bits = 0;
        foreach (string part in (value ?? "").Split(',', StringSplitOptions.TrimEntries))
        {
            (string name, ulong flags) = Constants(enumType).Find(each => string.Compare(each.Name, part, ignoreCase) == 0);
            if (name == null) return false;
            bits |= flags;
        }
        result = ToObject(enumType, bits);
        return true;
    }

    private static nint Checked(Type enumType) => enumType.IsEnum ? enumType.Handle : throw new ArgumentException("Type provided must be an Enum.", nameof(enumType));

    private static List<(string Name, ulong Bits)> Constants(Type enumType)
    {
        var constants = new List<(string, ulong)>();
        while (Constant(Checked(enumType), constants.Count, out ulong bits) is string name) constants.Add((name, bits));
        return constants;
    }

    private bool IsSameType(object other) =>
        other != null && RuntimeType.HandleOf(other) == RuntimeType.HandleOf(this);

    private Enum RequireSameType(object other) =>
        IsSameType(other) ? (Enum)other : throw new ArgumentException("Object must be the same type as the enum.");

    /// <summary>The value, zero-extended.</summary>
    [MethodImpl(InternalCall)] private static extern ulong Bits(object box);

    /// <summary>The constant, or list of flags, that spells the value; null if there is none.</summary>
    [MethodImpl(InternalCall)] private static extern string Names(object box, bool asFlags);

    /// <summary>The name of a constant, counting from the smallest; null past the last.</summary>
    [MethodImpl(InternalCall)] private static extern string Constant(nint type, int index, out ulong bits);
}
