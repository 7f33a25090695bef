// Making and comparing strings. Every comparison is by code unit.

namespace System;

public enum StringComparison { CurrentCulture, CurrentCultureIgnoreCase, InvariantCulture, InvariantCultureIgnoreCase, Ordinal, OrdinalIgnoreCase }

public sealed partial class String : IComparable, IComparable<string>, IEquatable<string>, ICloneable, IEnumerable<char>, IConvertible
{
    // The engines build strings themselves: the length, the characters and a terminating zero.
    private readonly int _stringLength;
    private char _firstChar;

    public static readonly string Empty = "";

    // `newobj` of a constructor calls the `Ctor` that has the same parameters.
    [MethodImpl(InternalCall)] public extern String(char c, int count);
    [MethodImpl(InternalCall)] public extern String(char[] value);
    [MethodImpl(InternalCall)] public extern String(char[] value, int startIndex, int length);
    [MethodImpl(InternalCall)] public extern String(ReadOnlySpan<char> value);
    [MethodImpl(InternalCall)] public extern unsafe String(char* value);
    [MethodImpl(InternalCall)] public extern unsafe String(char* value, int startIndex, int length);

    private static string Ctor(char c, int count)
    {
        if (count < 0) Throw.OutOfRange(nameof(count));
        if (count == 0) return "";
        string result = Allocate(count);
        for (int i = 0; i < count; i++) result.At(i) = c;
        return result;
    }

    private static string Ctor(char[] value) => Ctor(new ReadOnlySpan<char>(value));
    private static string Ctor(char[] value, int startIndex, int length) => Ctor(new ReadOnlySpan<char>(Throw.IfNull(value), startIndex, length));
    private static string Ctor(ReadOnlySpan<char> value) => Copy(ref value._reference, value.Length);
    private static unsafe string Ctor(char* value, int startIndex, int length) => Ctor(new ReadOnlySpan<char>(value + startIndex, length));

    private static unsafe string Ctor(char* value)
    {
        int length = 0;
        while (value != null && value[length] != 0) length++;
        return Ctor(value, 0, length);
    }

    private static string Copy(ref char source, int length)
    {
        if (length == 0) return "";
        string result = Allocate(length);
        CopyChars(ref result._firstChar, ref source, length);
        return result;
    }

    public static string Copy(string str) => Ctor(Throw.IfNull(str).AsSpan());

    public static string Create<TState>(int length, TState state, Buffers.SpanAction<char, TState> action)
    {
        string result = Ctor('\0', length);
        if (length != 0) action(result.Writable, state);
        return result;
    }

    public int Length => _stringLength;

    [IndexerName("Chars")]
    public char this[int index]
    {
        [MethodImpl(AggressiveInlining)]
        get
        {
            if ((uint)index >= (uint)_stringLength) ThrowHelper.ThrowIndexOutOfRangeException();
            return Unsafe.Add(ref _firstChar, (nuint)(uint)index);
        }
    }

    public ref readonly char GetPinnableReference() => ref _firstChar;
    public static implicit operator ReadOnlySpan<char>(string value) => value.AsSpan();
    public static bool IsNullOrEmpty(string value) => value is null || value.Length == 0;
    public static bool IsNullOrWhiteSpace(string value) => value.AsSpan().IsWhiteSpace();
    public override string ToString() => this;
    public string ToString(IFormatProvider provider) => this;
    public TypeCode GetTypeCode() => TypeCode.String;
    public object Clone() => this;
    public char[] ToCharArray() => Text.ToArray();
    public char[] ToCharArray(int startIndex, int length) => Text.Slice(startIndex, length).ToArray();
    public void CopyTo(Span<char> destination) => Text.CopyTo(destination);
    public bool TryCopyTo(Span<char> destination) => Text.TryCopyTo(destination);
    public CharEnumerator GetEnumerator() => new(this);
    IEnumerator<char> IEnumerable<char>.GetEnumerator() => GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) =>
        Text.Slice(sourceIndex, count).CopyTo(destination.AsSpan(destinationIndex, count));

    internal bool TryCopyTo(Span<char> destination, out int written)
    {
        written = TryCopyTo(destination) ? Length : 0;
        return written == Length;
    }

    public static bool operator ==(string a, string b) => Equals(a, b);
    public static bool operator !=(string a, string b) => !Equals(a, b);
    public bool Equals(string value) => Equals(this, value);
    public override bool Equals(object obj) => Equals(this, obj as string);
    public bool Equals(string value, StringComparison comparisonType) => Equals(this, value, comparisonType);
    public static bool Equals(string a, string b, StringComparison comparisonType) => Compare(a, b, comparisonType) == 0;
    public int CompareTo(string strB) => Compare(this, strB);
    public int CompareTo(object value) => value == null ? 1 : CompareTo(Throw.UnlessIs<string>(value));
    public static int Compare(string strA, string strB) => Compare(strA, strB, StringComparison.CurrentCulture);
    public static int Compare(string strA, string strB, bool ignoreCase) => Compare(strA, strB, (StringComparison)(ignoreCase ? 1 : 0));

    public static int Compare(string strA, string strB, StringComparison comparisonType) =>
        strA is null || strB is null ? (strA is not null).CompareTo(strB is not null)
        : comparisonType == StringComparison.Ordinal && strA._firstChar != strB._firstChar ? strA._firstChar - strB._firstChar
        : strA.Text.CompareTo(strB, comparisonType);

    public static int Compare(string strA, string strB, bool ignoreCase, CultureInfo culture) => Compare(strA, strB, ignoreCase);
    public static int CompareOrdinal(string strA, string strB) => Compare(strA, strB, StringComparison.Ordinal);

    public static int CompareOrdinal(string strA, int indexA, string strB, int indexB, int length) =>
        strA.AsSpan(indexA, Math.Min(length, strA.Length - indexA)).SequenceCompareTo(strB.AsSpan(indexB, Math.Min(length, strB.Length - indexB)));

    public static bool Equals(string a, string b)
    {
        if ((object)a == b) return true;
        if (a is null || b is null || a.Length != b.Length) return false;
        for (int i = 0; i < a.Length; i += 2)
            if (a.PairAt(i) != b.PairAt(i)) return false;
        return true;
    }

    public override int GetHashCode()
    {
        uint hash = 0;
        for (int i = 0; i < _stringLength; i += 2) hash = (BitOperations.RotateLeft(hash, 5) ^ PairAt(i)) * Equality.GoldenRatio;
        return (int)hash;
    }

    public int GetHashCode(StringComparison comparisonType) => MemoryExtensions.Fold(this, comparisonType).ToString().GetHashCode();

    public string Substring(int startIndex) => Substring(startIndex, _stringLength - startIndex);

    public string Substring(int startIndex, int length)
    {
        if ((startIndex | length) < 0 || length > _stringLength - startIndex) RejectPart(startIndex, length);
        return length == _stringLength ? this : Copy(ref At(startIndex), length);
    }

    private void RejectPart(int startIndex, int length)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(startIndex);
        if (startIndex > Length) throw new ArgumentOutOfRangeException(nameof(startIndex), "startIndex cannot be larger than length of string.");
        ArgumentOutOfRangeException.ThrowIfNegative(length);
        throw new ArgumentOutOfRangeException(nameof(length), "Index and length must refer to a location within the string.");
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

    public static string Concat(string str0, string str1, string str2) => Concat(str0, str1, str2, null);
    public static string Concat(string str0, string str1, string str2, string str3) => Concat(str0.AsSpan(), str1.AsSpan(), str2.AsSpan(), str3.AsSpan());
    public static string Concat(object arg0) => arg0?.ToString() ?? "";
    public static string Concat(object arg0, object arg1) => Concat(Concat(arg0), Concat(arg1));
    public static string Concat(object arg0, object arg1, object arg2) => Concat(Concat(arg0, arg1), Concat(arg2));
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1) => Concat(str0, str1, default, default);
    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2) => Concat(str0, str1, str2, default);

    public static string Concat(ReadOnlySpan<char> str0, ReadOnlySpan<char> str1, ReadOnlySpan<char> str2, ReadOnlySpan<char> str3)
    {
        int length = checked(str0.Length + str1.Length + str2.Length + str3.Length);
        if (length == 0) return "";
        string result = Allocate(length);
        result.Put(result.Put(result.Put(result.Put(0, str0), str1), str2), str3);
        return result;
    }

    /// <summary>Copies text into a new string, and gives the index after it.</summary>
    [MethodImpl(AggressiveInlining)]
    private int Put(int index, ReadOnlySpan<char> text)
    {
        if (!text.IsEmpty) CopyChars(ref At(index), ref text._reference, text.Length);
        return index + text.Length;
    }

    private ReadOnlySpan<char> Text => Writable;
    private Span<char> Writable => new(ref _firstChar, _stringLength);

    /// <summary>A character, without a bounds check.</summary>
    internal ref char At(int index) => ref Unsafe.Add(ref _firstChar, index);

    /// <summary>Two characters from an even index. The second may be the terminating zero.</summary>
    private uint PairAt(int index) => Unsafe.As<char, uint>(ref At(index));

    /// <summary>A string of zeros, for the caller to fill.</summary>
    [MethodImpl(InternalCall)] internal static extern string Allocate(int length);

    [MethodImpl(InternalCall)] private static extern void CopyChars(ref char destination, ref char source, int count);
}

public sealed class CharEnumerator : IEnumerator<char>
{
    private readonly string _text;
    private int _taken;

    internal CharEnumerator(string text) => _text = text;

    public char Current => _text[_taken - 1];
    object IEnumerator.Current => Current;
    public bool MoveNext() => _taken++ < _text.Length;
    public void Reset() => _taken = 0;
    public void Dispose() { }
}

public abstract class StringComparer : IComparer<string>, IEqualityComparer<string>
{
    public static StringComparer Ordinal { get; } = new Builtin(StringComparison.Ordinal);
    public static StringComparer OrdinalIgnoreCase { get; } = new Builtin(StringComparison.OrdinalIgnoreCase);
    public static StringComparer InvariantCulture => Ordinal;
    public static StringComparer InvariantCultureIgnoreCase => OrdinalIgnoreCase;
    public static StringComparer CurrentCulture => Ordinal;
    public static StringComparer CurrentCultureIgnoreCase => OrdinalIgnoreCase;

    public abstract int Compare(string x, string y);
    public abstract bool Equals(string x, string y);
    public abstract int GetHashCode(string obj);

    private sealed class Builtin(StringComparison comparison) : StringComparer
    {
        public override int Compare(string x, string y) => string.Compare(x, y, comparison);
        public override bool Equals(string x, string y) => Compare(x, y) == 0;
        public override int GetHashCode(string obj) => obj.GetHashCode(comparison);
    }
}
