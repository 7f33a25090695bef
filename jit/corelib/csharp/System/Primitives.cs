// The primitives that no template covers, and the conversion of numbers to text.

namespace System;

public readonly partial struct Boolean : IComparable, IComparable<bool>, IEquatable<bool>
{
    private readonly bool m_value;

    public int CompareTo(bool value) => m_value == value ? 0 : m_value ? 1 : -1;
    public int CompareTo(object obj) => obj == null ? 1 : CompareTo(Throw.UnlessIs<bool>(obj));
    public bool Equals(bool obj) => m_value == obj;
    public override bool Equals(object obj) => obj is bool other && m_value == other;
    public override int GetHashCode() => m_value ? 1 : 0;
    public override string ToString() => m_value ? "True" : "False";
}

public readonly partial struct Char : IComparable, IComparable<char>, IEquatable<char>
{
    private readonly char m_value;

    public const char MinValue = '\0';
    public const char MaxValue = '\uFFFF';

    public int CompareTo(char value) => m_value - value;
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessIs<char>(value));
    public bool Equals(char obj) => m_value == obj;
    public override bool Equals(object obj) => obj is char other && m_value == other;
    public override int GetHashCode() => m_value | (m_value << 16);
    public override string ToString() => new string(m_value, 1);
    public static string ToString(char c) => new string(c, 1);
}

internal static partial class Number
{
    [MethodImpl(InternalCall)] internal static extern string Format(long value);
    [MethodImpl(InternalCall)] internal static extern string Format(ulong value);
    [MethodImpl(InternalCall)] internal static extern string Format(float value);
    [MethodImpl(InternalCall)] internal static extern string Format(double value);
}
