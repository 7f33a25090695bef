namespace System;

public readonly struct Char : IComparable, IComparable<char>, IEquatable<char>, IConvertible
{
    private readonly char m_value;

    public const char MinValue = '\0';
    public const char MaxValue = '\uFFFF';
    internal const string OverflowMessage = "Value was either too large or too small for a character.";

    public int CompareTo(char value) => m_value - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessIs<char>(value));
    public bool Equals(char obj) => m_value == obj;
    public override bool Equals(object obj) => obj is char other && m_value == other;
    public override int GetHashCode() => m_value | (m_value << 16);
    public override string ToString() => new string(m_value, 1);
    public string ToString(IFormatProvider provider) => ToString();
    public static string ToString(char c) => new string(c, 1);
    public TypeCode GetTypeCode() => TypeCode.Char;
    public static char Parse(string s) => s.Length == 1 ? s[0] : throw new FormatException("String must be exactly one character long.");

    public static bool TryParse(string s, out char result)
    {
        result = s is [char only] ? only : default;
        return s is [_];
    }

    public static bool IsBetween(char c, char min, char max) => (uint)(c - min) <= (uint)(max - min);
    public static bool IsAscii(char c) => c < 128;
    public static bool IsAsciiDigit(char c) => (uint)(c - '0') < 10;
    public static bool IsAsciiLetterUpper(char c) => (uint)(c - 'A') < 26;
    public static bool IsAsciiLetterLower(char c) => (uint)(c - 'a') < 26;
    public static bool IsAsciiLetter(char c) => IsAsciiLetterLower((char)(c | ' '));
    public static bool IsAsciiLetterOrDigit(char c) => IsAsciiLetter(c) || IsAsciiDigit(c);
    public static bool IsAsciiHexDigit(char c) => IsAsciiDigit(c) || IsBetween((char)(c | ' '), 'a', 'f');
    public static bool IsAsciiHexDigitLower(char c) => IsAsciiDigit(c) || IsBetween(c, 'a', 'f');
    public static bool IsAsciiHexDigitUpper(char c) => IsAsciiDigit(c) || IsBetween(c, 'A', 'F');

    public static bool IsDigit(char c) => IsAscii(c) ? IsAsciiDigit(c) : Category(c) == UnicodeCategory.DecimalDigitNumber;
    public static bool IsLetter(char c) => IsAscii(c) ? IsAsciiLetter(c) : Category(c) <= UnicodeCategory.OtherLetter;
    public static bool IsLetterOrDigit(char c) => IsLetter(c) || IsDigit(c);
    public static bool IsUpper(char c) => IsAscii(c) ? IsAsciiLetterUpper(c) : Category(c) == UnicodeCategory.UppercaseLetter;
    public static bool IsLower(char c) => IsAscii(c) ? IsAsciiLetterLower(c) : Category(c) == UnicodeCategory.LowercaseLetter;
    public static bool IsWhiteSpace(char c) => c is ' ' or (>= '\t' and <= '\r') or '\x85' || (!IsAscii(c) && IsSeparator(c));
    public static bool IsNumber(char c) => Category(c) is >= UnicodeCategory.DecimalDigitNumber and <= UnicodeCategory.OtherNumber;
    public static bool IsSeparator(char c) => Category(c) is >= UnicodeCategory.SpaceSeparator and <= UnicodeCategory.ParagraphSeparator;
    public static bool IsSymbol(char c) => Category(c) is >= UnicodeCategory.MathSymbol and <= UnicodeCategory.OtherSymbol;
    public static bool IsControl(char c) => c is < ' ' or (>= '\x7F' and <= '\x9F');
    public static bool IsSurrogate(char c) => IsBetween(c, '\uD800', '\uDFFF');
    public static bool IsHighSurrogate(char c) => IsBetween(c, '\uD800', '\uDBFF');
    public static bool IsLowSurrogate(char c) => IsBetween(c, '\uDC00', '\uDFFF');
    public static bool IsSurrogatePair(char high, char low) => IsHighSurrogate(high) && IsLowSurrogate(low);
    public static UnicodeCategory GetUnicodeCategory(char c) => Category(c);

    public static bool IsPunctuation(char c) =>
        Category(c) is >= UnicodeCategory.ConnectorPunctuation and <= UnicodeCategory.OtherPunctuation;

    public static bool IsDigit(string s, int index) => IsDigit(s[index]);
    public static bool IsNumber(string s, int index) => IsNumber(s[index]);
    public static bool IsLetter(string s, int index) => IsLetter(s[index]);
    public static bool IsLetterOrDigit(string s, int index) => IsLetterOrDigit(s[index]);
    public static bool IsUpper(string s, int index) => IsUpper(s[index]);
    public static bool IsLower(string s, int index) => IsLower(s[index]);
    public static bool IsWhiteSpace(string s, int index) => IsWhiteSpace(s[index]);
    public static bool IsPunctuation(string s, int index) => IsPunctuation(s[index]);
    public static bool IsSurrogate(string s, int index) => IsSurrogate(s[index]);
    public static bool IsHighSurrogate(string s, int index) => IsHighSurrogate(s[index]);
    public static bool IsLowSurrogate(string s, int index) => IsLowSurrogate(s[index]);

    public static char ToUpper(char c) => IsAsciiLetterLower(c) ? (char)(c - ' ') : IsAscii(c) ? c : ToUnicodeUpper(c);
    public static char ToLower(char c) => IsAsciiLetterUpper(c) ? (char)(c + ' ') : IsAscii(c) ? c : ToUnicodeLower(c);
    public static char ToUpper(char c, CultureInfo culture) => ToUpper(c);
    public static char ToLower(char c, CultureInfo culture) => ToLower(c);
    public static char ToUpperInvariant(char c) => ToUpper(c);
    public static char ToLowerInvariant(char c) => ToLower(c);

    // Each script's digits lie together, in order, and some scripts follow one another.
    public static double GetNumericValue(char c) => !IsDigit(c) ? -1 : (GetNumericValue((char)(c - 1)) + 1) % 10;

    public static int ConvertToUtf32(char high, char low) =>
        IsSurrogatePair(high, low) ? 0x10000 + ((high & 0x3FF) << 10 | (low & 0x3FF)) : throw new ArgumentOutOfRangeException();

    public static int ConvertToUtf32(string s, int index) => IsSurrogate(s[index]) ? ConvertToUtf32(s[index], s[index + 1]) : s[index];

    public static string ConvertFromUtf32(int utf32) =>
        utf32 < 0x10000 ? ToString((char)utf32) : new([(char)(0xD7C0 + (utf32 >> 10)), (char)(0xDC00 + (utf32 & 0x3FF))]);

    [MethodImpl(InternalCall)] private static extern UnicodeCategory Category(char c);
    [MethodImpl(InternalCall)] private static extern char ToUnicodeUpper(char c);
    [MethodImpl(InternalCall)] private static extern char ToUnicodeLower(char c);
}
