namespace System;

// The arithmetic is native, and knows these three fields.
public readonly partial struct Decimal : IFloatingPoint<decimal>, IConvertible
{
    private readonly int _flags;
    private readonly uint _hi32;
    private readonly ulong _lo64;

    private const int MaxScale = 28;

    public const decimal Zero = 0, One = 1, MinusOne = -1;
    public const decimal MaxValue = 79228162514264337593543950335m, MinValue = -MaxValue;

    public Decimal(int value) : this((long)value) { }
    public Decimal(uint value) => _lo64 = value;
    public Decimal(ulong value) => _lo64 = value;
    public Decimal(long value) => (_flags, _lo64) = value < 0 ? (int.MinValue, (ulong)-value) : (0, (ulong)value);
    public Decimal(float value) => this = FromText(value.ToString("E6"));
    public Decimal(double value) => this = FromText(value.ToString("E14"));
    public Decimal(int[] bits) : this(bits[0], bits[1], bits[2], bits[3] < 0, (byte)(bits[3] >> 16)) { }
    private Decimal(decimal value, int flags) => (_flags, _hi32, _lo64) = (flags, value._hi32, value._lo64);

    public Decimal(int lo, int mid, int hi, bool isNegative, byte scale)
    {
        if (scale > MaxScale) Throw.OutOfRange(nameof(scale));
        (_flags, _hi32, _lo64) = ((isNegative ? int.MinValue : 0) | scale << 16, (uint)hi, (ulong)mid << 32 | (uint)lo);
    }

    public byte Scale => (byte)(_flags >> 16);
    public static int[] GetBits(decimal d) => [(int)d._lo64, (int)(d._lo64 >> 32), (int)d._hi32, d._flags];
    public TypeCode GetTypeCode() => TypeCode.Decimal;
    public int CompareTo(decimal value) => Order(in this, in value);
    public bool Equals(decimal value) => this == value;
    public override string ToString() => Format("");

    public override int GetHashCode()
    {
        decimal d = this;
        TrimInPlace(ref d);
        return d == 0 ? 0 : d._flags ^ (int)d._hi32 ^ d._lo64.GetHashCode();
    }

    public static int Compare(decimal d1, decimal d2) => Order(in d1, in d2);
    public static bool Equals(decimal d1, decimal d2) => d1 == d2;
    public static decimal Add(decimal d1, decimal d2) => d1 + d2;
    public static decimal Subtract(decimal d1, decimal d2) => d1 - d2;
    public static decimal Multiply(decimal d1, decimal d2) => d1 * d2;
    public static decimal Divide(decimal d1, decimal d2) => d1 / d2;
    public static decimal Remainder(decimal d1, decimal d2) => d1 % d2;
    public static decimal Negate(decimal d) => -d;
    public static decimal Abs(decimal value) => new(value, value._flags & int.MaxValue);
    public static decimal Max(decimal x, decimal y) => x >= y ? x : y;
    public static decimal Min(decimal x, decimal y) => x < y ? x : y;
    public static int Sign(decimal d) => Compare(d, 0);
    public static bool IsNegative(decimal value) => value._flags < 0;
    public static bool IsInteger(decimal value) => value == Truncate(value);
    public static decimal Floor(decimal d) => Round(d, MidpointRounding.ToNegativeInfinity);
    public static decimal Ceiling(decimal d) => Round(d, MidpointRounding.ToPositiveInfinity);
    public static decimal Truncate(decimal d) => Round(d, MidpointRounding.ToZero);
    public static decimal Round(decimal d) => Round(d, 0);
    public static decimal Round(decimal d, int decimals) => Round(d, decimals, MidpointRounding.ToEven);
    public static decimal Round(decimal d, MidpointRounding mode) => Round(d, 0, mode);

    public static decimal Round(decimal d, int decimals, MidpointRounding mode)
    {
        if ((uint)decimals > MaxScale) Throw.OutOfRange(nameof(decimals));
        RoundInPlace(ref d, decimals, mode);
        return d;
    }

    public static decimal operator +(decimal d) => d;
    public static decimal operator -(decimal d) => new(d, d._flags ^ int.MinValue);
    public static decimal operator ++(decimal d) => d + 1;
    public static decimal operator --(decimal d) => d - 1;
    public static decimal operator +(decimal d1, decimal d2) => TryAdd(in d1, in d2, out decimal result) ? result : Overflow();
    public static decimal operator -(decimal d1, decimal d2) => d1 + -d2;
    public static decimal operator *(decimal d1, decimal d2) => TryMultiply(in d1, in d2, out decimal result) ? result : Overflow();
    public static decimal operator /(decimal d1, decimal d2) => TryDivide(in d1, in d2, out decimal result) ? result : Overflow();
    public static decimal operator %(decimal d1, decimal d2) => TryRemainder(in d1, in d2, out decimal result) ? result : Overflow();
    public static bool operator ==(decimal d1, decimal d2) => Order(in d1, in d2) == 0;
    public static bool operator !=(decimal d1, decimal d2) => Order(in d1, in d2) != 0;
    public static bool operator <(decimal d1, decimal d2) => Order(in d1, in d2) < 0;
    public static bool operator <=(decimal d1, decimal d2) => Order(in d1, in d2) <= 0;
    public static bool operator >(decimal d1, decimal d2) => Order(in d1, in d2) > 0;
    public static bool operator >=(decimal d1, decimal d2) => Order(in d1, in d2) >= 0;

    public static implicit operator decimal(char value) => new((int)value);
    public static explicit operator char(decimal value) => (char)(ushort)value;
    public static explicit operator decimal(float value) => new(value);
    public static explicit operator decimal(double value) => new(value);
    public static explicit operator float(decimal value) => (float)ToDouble(value);
    public static explicit operator double(decimal value) => ToDouble(value);
    public static float ToSingle(decimal d) => (float)ToDouble(d);

    public static double ToDouble(decimal d) =>
        (d._lo64 + Math.ScaleB(d._hi32, 64)) / double.Parse("1e" + d.Scale) * (IsNegative(d) ? -1 : 1);

    public static decimal CreateChecked<T>(T value) where T : INumberBase<T> =>
        value is decimal same ? same
        : value is float single ? new(single)
        : T.Kind == NumberKind.Float ? new(T.Real(value))
        : T.Kind == NumberKind.Foreign ? Number.FromForeignChecked<T, decimal>(value)
        : (decimal)Int128.CreateChecked(value);

    public static decimal CreateSaturating<T>(T value) where T : INumberBase<T> =>
        T.IsNaN(value) ? 0
        : value is not decimal && Math.Abs(T.Real(value)) >= (double)MaxValue ? (T.IsNegative(value) ? MinValue : MaxValue)
        : CreateChecked(value);

    public static decimal CreateTruncating<T>(T value) where T : INumberBase<T> => CreateSaturating(value);

    static UInt128 INumberBase<decimal>.WideBits(decimal value) => (UInt128)Whole(value);
    static decimal IFloatingPointConstants<decimal>.E => 2.7182818284590452353602874714m;
    static decimal IFloatingPointConstants<decimal>.Pi => 3.1415926535897932384626433833m;
    static decimal IFloatingPointConstants<decimal>.Tau => 6.2831853071795864769252867666m;

    internal static Int128 Whole(decimal d)
    {
        d = Truncate(d);
        return IsNegative(d) ? -new Int128(d._hi32, d._lo64) : new Int128(d._hi32, d._lo64);
    }

    internal static decimal FromMagnitude(UInt128 value, bool isNegative) =>
        value.Upper > uint.MaxValue ? Overflow() : new((int)value.Lower, (int)(value.Lower >> 32), (int)value.Upper, isNegative, 0);

    private static decimal FromText(string text)
    {
        if (Read(text, NumberStyles.Float, out decimal result) != Parsed.Valid) Overflow();
        TrimInPlace(ref result);
        return result == 0 ? 0 : result;
    }

    private static Parsed Read(ReadOnlySpan<char> s, NumberStyles style, out decimal result)
    {
        string plain = Number.Plain(s, style);
        result = 0;
        return !Number.TryReadDouble(plain, out _) || char.IsAsciiLetter(plain[^1]) ? Parsed.Malformed
            : TryRead(plain, out result) ? Parsed.Valid
            : Parsed.TooLarge;
    }

    private static decimal Overflow() => throw new OverflowException(OverflowMessage);

    [MethodImpl(InternalCall)] private extern string Format(string format);
    [MethodImpl(InternalCall)] private static extern bool TryRead(string number, out decimal result);
    [MethodImpl(InternalCall)] private static extern bool TryAdd(in decimal a, in decimal b, out decimal result);
    [MethodImpl(InternalCall)] private static extern bool TryMultiply(in decimal a, in decimal b, out decimal result);
    [MethodImpl(InternalCall)] private static extern bool TryDivide(in decimal a, in decimal b, out decimal result);
    [MethodImpl(InternalCall)] private static extern bool TryRemainder(in decimal a, in decimal b, out decimal result);
    [MethodImpl(InternalCall)] private static extern int Order(in decimal a, in decimal b);
    [MethodImpl(InternalCall)] private static extern void RoundInPlace(ref decimal d, int places, MidpointRounding mode);
    [MethodImpl(InternalCall)] private static extern void TrimInPlace(ref decimal d);
}
