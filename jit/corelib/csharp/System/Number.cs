// What the numbers share: reading and writing text, and a few comparisons.

namespace System;

internal enum Parsed { Valid, Malformed, TooLarge }

internal static partial class Number
{
    internal static string Format(long value) => value < 0 ? Format((ulong)-value, signs: 1) : Format((ulong)value, signs: 0);
    internal static string Format(ulong value) => Format(value, signs: 0);

    private static string Format(ulong magnitude, int signs)
    {
        const int MostDigits = 20;
        int digits = 1;
        for (ulong limit = 10; magnitude >= limit && digits < MostDigits; limit *= 10) digits++;
        string text = string.Allocate(signs + digits);
        text.At(0) = '-';
        int at = text.Length;
        // Only 32-bit division is quick on every target.
        for (; magnitude > uint.MaxValue; magnitude /= 10) text.At(--at) = (char)('0' + magnitude % 10);
        for (uint rest = (uint)magnitude; at > signs; rest /= 10) text.At(--at) = (char)('0' + rest % 10);
        return text;
    }

    /// <summary>Takes the value extended to 128 bits. Like the others that take a format, gives null for a bad one.</summary>
    [MethodImpl(InternalCall)]
    internal static extern string FormatInteger(ulong upper, ulong lower, int width, bool isSigned, string format);

    [MethodImpl(AggressiveInlining)]
    internal static T Clamp<T>(T value, T min, T max) where T : INumber<T>
    {
        if (min > max) ThrowReversed(min, max);
        return value < min ? min : value > max ? max : value;
    }

    private static void ThrowReversed<T>(T min, T max) => throw new ArgumentException($"'{min}' cannot be greater than {max}.");

    /// <summary>Of two equal magnitudes, the positive number counts as the larger.</summary>
    internal static T ByMagnitude<T>(T x, T y, bool larger) where T : INumber<T>
    {
        if (T.IsNaN(x) || T.IsNaN(y)) return x + y;
        bool isNegative = T.IsNegative(x);
        bool isLarger = isNegative == T.IsNegative(y) ? x < y == isNegative : isNegative ? x + y < T.Zero : x + y >= T.Zero;
        return isLarger == larger ? x : y;
    }

    /// <summary>The text without the spaces and separators that the style allows, or null if it has a part that it forbids.</summary>
    internal static string Plain(ReadOnlySpan<char> s, NumberStyles style)
    {
        if ((style & NumberStyles.AllowLeadingWhite) != 0) s = s.TrimStart();
        if ((style & NumberStyles.AllowTrailingWhite) != 0) s = s.TrimEnd();
        bool isForbidden = ((style & NumberStyles.AllowLeadingSign) == 0 && s is ['+' or '-', ..])
            || ((style & NumberStyles.AllowDecimalPoint) == 0 && s.Contains('.'))
            || ((style & (NumberStyles.AllowExponent | NumberStyles.AllowHexSpecifier)) == 0 && s.IndexOfAny('e', 'E') >= 0)
            || s is [',', ..] || s.EndsWith("inf", StringComparison.OrdinalIgnoreCase);
        return isForbidden ? null : (style & NumberStyles.AllowThousands) != 0 ? s.ToString().Replace(",", "") : s.ToString();
    }

    internal static Parsed ReadInteger<T>(ReadOnlySpan<char> s, NumberStyles style, out T result)
        where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        int radix = (style & NumberStyles.AllowHexSpecifier) != 0 ? 16 : (style & NumberStyles.AllowBinarySpecifier) != 0 ? 2 : 10;
        return ReadDigits(Plain(s, style), radix, out result);
    }

    /// <summary>Decimal digits may have a sign. Others spell a pattern of bits.</summary>
    internal static Parsed ReadDigits<T>(ReadOnlySpan<char> s, int radix, out T result) where T : IBinaryInteger<T>, IMinMaxValue<T>
    {
        result = T.Zero;
        bool isNegative = radix == 10 && s is ['-', ..], isTooLarge = false;
        if (isNegative || s is ['+', ..]) s = s[1..];
        if (s.IsEmpty) return Parsed.Malformed;
        T value = T.Zero, factor = T.CreateTruncating(radix);
        foreach (char symbol in s)
        {
            int worth = char.IsAsciiDigit(symbol) ? symbol - '0' : char.IsAsciiLetter(symbol) ? (symbol | ' ') - 'a' + 10 : radix;
            if (worth >= radix) return Parsed.Malformed;
            T digit = T.CreateTruncating(worth);
            isTooLarge |= radix != 10 ? (value * factor) >>> int.Log2(radix) != value
                : !isNegative ? value > (T.MaxValue - digit) / factor
                : T.IsZero(T.MinValue) ? worth != 0
                : value < (T.MinValue + digit) / factor;
            value = isNegative ? value * factor - digit : value * factor + digit;
        }
        if (isTooLarge) return Parsed.TooLarge;
        result = value;
        return Parsed.Valid;
    }
}
