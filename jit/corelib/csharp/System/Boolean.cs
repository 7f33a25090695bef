namespace System;

public readonly struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>, IConvertible
{
    private readonly bool m_value;

    public static readonly string TrueString = "True", FalseString = "False";

    public int CompareTo(bool value) => m_value == value ? 0 : m_value ? 1 : -1;
    public int CompareTo(object obj) => obj == null ? 1 : CompareTo(Throw.UnlessIs<bool>(obj));
    public bool Equals(bool obj) => m_value == obj;
    public override bool Equals(object obj) => obj is bool other && m_value == other;
    public override int GetHashCode() => m_value ? 1 : 0;
    public override string ToString() => m_value ? "True" : "False";
    public string ToString(IFormatProvider provider) => ToString();
    public TypeCode GetTypeCode() => TypeCode.Boolean;

    public static bool Parse(string value) =>
        TryParse(value, out bool result) ? result : throw new FormatException($"String '{value}' was not recognized as a valid Boolean.");

    public static bool TryParse(string value, out bool result)
    {
        value = value?.Trim().ToLower();
        return (result = value == "true") || value == "false";
    }
}
