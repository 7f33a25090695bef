namespace System;

public enum TypeCode
{
    Empty, Object, DBNull, Boolean, Char, SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64, Single, Double, Decimal,
    DateTime, String = 18,
}

// The library's own types rely on the defaults, which Convert never calls for them.
public partial interface IConvertible
{
    TypeCode GetTypeCode();
    bool ToBoolean(IFormatProvider provider) => Convert.ToBoolean(this);
    char ToChar(IFormatProvider provider) => Convert.ToChar(this);
    string ToString(IFormatProvider provider) => ToString();
    object ToType(Type conversionType, IFormatProvider provider) => Convert.ChangeType(this, conversionType);
    DateTime ToDateTime(IFormatProvider provider) => throw new InvalidCastException();
}

public static partial class Convert
{
    public static bool ToBoolean(bool value) => value;
    public static bool ToBoolean(string value) => value != null && bool.Parse(value);
    public static bool ToBoolean(object value) => value is string text ? bool.Parse(text) : ToDouble(value) != 0;
    public static char ToChar(char value) => value;
    public static char ToChar(string value) => char.Parse(value);
    public static char ToChar(object value) => value is string text ? char.Parse(text) : ToChar(ToInt64(value));
    public static string ToString(bool value) => value.ToString();
    public static string ToString(char value) => value.ToString();
    public static string ToString(string value) => value;
    public static string ToString(object value) => value == null ? "" : value.ToString();
    public static string ToString(object value, IFormatProvider provider) => ToString(value);
    public static string ToString(byte value, int toBase) => ToDigits(value, value, toBase);
    public static string ToString(short value, int toBase) => ToDigits(value, (ushort)value, toBase);
    public static string ToString(int value, int toBase) => ToDigits(value, (uint)value, toBase);
    public static string ToString(long value, int toBase) => ToDigits(value, (ulong)value, toBase);
    public static string ToHexString(byte[] inArray) => ToHexString(inArray.AsSpan());
    public static string ToHexString(ReadOnlySpan<byte> bytes) => BitConverter.ToString(bytes.ToArray()).Replace("-", "");
    public static string ToHexStringLower(byte[] inArray) => ToHexString(inArray).ToLower();
    public static string ToHexStringLower(ReadOnlySpan<byte> bytes) => ToHexString(bytes).ToLower();
    public static TypeCode GetTypeCode(object value) => Type.GetTypeCode(value?.GetType());
    public static object ChangeType(object value, Type conversionType, IFormatProvider provider) => ChangeType(value, conversionType);

    public static byte[] FromHexString(string s)
    {
        if (s.Length % 2 != 0) throw new FormatException();
        var bytes = new byte[s.Length / 2];
        for (int i = 0; i < bytes.Length; i++) bytes[i] = ToByte(s.Substring(2 * i, 2), 16);
        return bytes;
    }

    private const string Base64 = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

    public static string ToBase64String(byte[] inArray)
    {
        var text = new StringBuilder();
        for (int bit = 0; bit < 8 * inArray.Length; bit += 6)
        {
            int pair = inArray[bit / 8] << 8 | (bit / 8 + 1 < inArray.Length ? inArray[bit / 8 + 1] : 0);
            text.Append(Base64[pair >> (10 - bit % 8) & 63]);
        }
        return text.Append('=', -text.Length & 3).ToString();
    }

    public static byte[] FromBase64String(string s)
    {
        var bytes = new List<byte>();
        int bits = 0, count = 0;
        foreach (char symbol in s.TrimEnd('='))
        {
            bits = bits << 6 | (Base64.Contains(symbol) && s.Length % 4 == 0 ? Base64.IndexOf(symbol) : throw new FormatException());
            if ((count += 6) >= 8) bytes.Add((byte)(bits >> (count -= 8)));
        }
        return bytes.ToArray();
    }

    public static object ChangeType(object value, Type conversionType) => Type.GetTypeCode(conversionType) switch
    {
        _ when conversionType.IsInstanceOfType(value) => value,
        TypeCode.Boolean => ToBoolean(value),
        TypeCode.Char => ToChar(value),
        TypeCode.SByte => ToSByte(value),
        TypeCode.Byte => ToByte(value),
        TypeCode.Int16 => ToInt16(value),
        TypeCode.UInt16 => ToUInt16(value),
        TypeCode.Int32 => ToInt32(value),
        TypeCode.UInt32 => ToUInt32(value),
        TypeCode.Int64 => ToInt64(value),
        TypeCode.UInt64 => ToUInt64(value),
        TypeCode.Single => ToSingle(value),
        TypeCode.Double => ToDouble(value),
        TypeCode.Decimal => ToDecimal(value),
        TypeCode.String => value?.ToString(),
        _ => throw new InvalidCastException(),
    };

    /// <summary>Rounds to the nearest integer, which must be in range.</summary>
    internal static TTo Fit<TFrom, TTo>(TFrom value, string overflow) where TFrom : INumberBase<TFrom> where TTo : INumberBase<TTo>
    {
        Int128 whole = value is decimal exact ? decimal.Whole(decimal.Round(exact))
            : TFrom.Kind == NumberKind.Float ? (Int128)Math.Round(TFrom.Real(value))
            : Int128.CreateTruncating(value);
        TTo result = TTo.CreateTruncating(whole);
        return Int128.CreateTruncating(result) == whole && !TFrom.IsNaN(value) ? result : throw new OverflowException(overflow);
    }

    private static TTo Approximate<TFrom, TTo>(TFrom value, string overflow) where TFrom : INumberBase<TFrom> where TTo : INumberBase<TTo> =>
        TTo.CreateChecked(value);

    /// <summary>Any integer or enum as a <c>long</c> or <c>ulong</c>. Other objects stay as they are.</summary>
    internal static object Widen(object value) => value switch
    {
        bool flag => flag ? 1L : 0L,
        char number => (long)number,
        sbyte number => (long)number,
        byte number => (long)number,
        short number => (long)number,
        ushort number => (long)number,
        int number => (long)number,
        uint number => (long)number,
        Enum constant => Widen(constant.Underlying),
        _ => value,
    };

    private static int Radix(int radix) => radix is 2 or 8 or 10 or 16 ? radix : throw new ArgumentException("Invalid Base.");

    private static T FromDigits<T>(string text, int radix, string overflow) where T : IBinaryInteger<T>, IMinMaxValue<T> =>
        Number.ReadDigits(radix == 16 && text is ['0', 'x' or 'X', ..] ? text[2..] : text, Radix(radix), out T result) switch
        {
            Parsed.Valid => result,
            Parsed.TooLarge => throw new OverflowException(overflow),
            _ => throw new FormatException("Could not find any recognizable digits."),
        };

    private static string ToDigits(long value, ulong bits, int radix) => Radix(radix) switch
    {
        2 => bits.ToString("b"),
        8 => (bits < 8 ? "" : ToDigits(0, bits / 8, 8)) + bits % 8,
        10 => value.ToString(),
        _ => bits.ToString("x"),
    };
}
