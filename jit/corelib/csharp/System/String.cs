namespace System;

public sealed partial class String : IComparable, IComparable<string>, IEquatable<string>, ICloneable
{
    // The engines build strings themselves: the length, the characters and a terminating zero.
    private readonly int _stringLength;
    private char _firstChar;

    public static readonly string Empty = "";

    // `newobj` of a constructor calls the `Ctor` that has the same parameters.
    [MethodImpl(InternalCall)] public extern String(char c, int count);
    [MethodImpl(InternalCall)] public extern String(char[] value);
    [MethodImpl(InternalCall)] public extern String(char[] value, int startIndex, int length);

    private static string Ctor(char c, int count)
    {
        if (count < 0) Throw.OutOfRange(nameof(count));
        string result = Allocate(count);
        for (int i = 0; i < count; i++) result.At(i) = c;
        return result;
    }

    private static string Ctor(char[] value) => value == null ? "" : Ctor(value, 0, value.Length);

    private static string Ctor(char[] value, int startIndex, int length)
    {
        ArgumentNullException.ThrowIfNull(value, nameof(value));
        Throw.UnlessRange(startIndex, length, value.Length);
        if (length == 0) return "";
        string result = Allocate(length);
        CopyChars(ref result._firstChar, ref value[startIndex], length);
        return result;
    }

    public int Length => _stringLength;

    [IndexerName("Chars")]
    public char this[int index] =>
        (uint)index < (uint)_stringLength ? At(index) : throw new IndexOutOfRangeException();

    public ref readonly char GetPinnableReference() => ref _firstChar;
    public static bool IsNullOrEmpty(string value) => (object)value == null || value.Length == 0;
    public override string ToString() => this;
    public object Clone() => this;

    public static bool operator ==(string a, string b) => Equals(a, b);
    public static bool operator !=(string a, string b) => !Equals(a, b);
    public static bool Equals(string a, string b) => CompareOrdinal(a, b) == 0;
    public bool Equals(string value) => CompareOrdinal(this, value) == 0;
    public override bool Equals(object obj) => Equals(obj as string);
    public int CompareTo(string strB) => Math.Sign(CompareOrdinal(this, strB));
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessIs<string>(value));

    [MethodImpl(InternalCall)] public static extern int CompareOrdinal(string strA, string strB);

    public override int GetHashCode()
    {
        int hash = 0;
        for (int i = 0; i < _stringLength; i++) hash = hash * 31 + At(i);
        return hash;
    }

    public string Substring(int startIndex) => Substring(startIndex, _stringLength - startIndex);

    public string Substring(int startIndex, int length)
    {
        Throw.UnlessRange(startIndex, length, _stringLength);
        if (length == _stringLength) return this;
        string result = Allocate(length);
        CopyChars(ref result._firstChar, ref At(startIndex), length);
        return result;
    }

    public static string Concat(string str0, string str1)
    {
        if (IsNullOrEmpty(str0)) return str1 ?? "";
        if (IsNullOrEmpty(str1)) return str0;
        string result = Allocate(str0.Length + str1.Length);
        CopyChars(ref result._firstChar, ref str0._firstChar, str0.Length);
        CopyChars(ref result.At(str0.Length), ref str1._firstChar, str1.Length);
        return result;
    }

    public static string Concat(string str0, string str1, string str2) => Concat(Concat(str0, str1), str2);

    public static string Concat(string str0, string str1, string str2, string str3) =>
        Concat(Concat(str0, str1), Concat(str2, str3));

    public static string Concat(object arg0) => arg0?.ToString() ?? "";
    public static string Concat(object arg0, object arg1) => Concat(Concat(arg0), Concat(arg1));
    public static string Concat(object arg0, object arg1, object arg2) => Concat(Concat(arg0, arg1), Concat(arg2));
    public static string Concat(params string[] values) => Concat((object[])values);

    public static string Concat(params object[] args)
    {
        ArgumentNullException.ThrowIfNull(args, nameof(args));
        string result = "";
        foreach (object part in args) result = Concat(result, Concat(part));
        return result;
    }

    /// <summary>A character, without a bounds check.</summary>
    internal ref char At(int index) => ref Unsafe.Add(ref _firstChar, index);

    /// <summary>A string of zeros, for the caller to fill.</summary>
    [MethodImpl(InternalCall)] internal static extern string Allocate(int length);

    [MethodImpl(InternalCall)] internal static extern void CopyChars(ref char destination, ref char source, int count);
}
