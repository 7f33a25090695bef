// Searching strings, and making new ones from their parts.

namespace System;

[Flags]
public enum StringSplitOptions { None, RemoveEmptyEntries, TrimEntries }

public sealed partial class String
{
    private const StringComparison Ordinal = StringComparison.Ordinal;

    public bool Contains(char value) => IndexOf(value) >= 0;
    public bool Contains(string value) => IndexOf(value) >= 0;
    public bool Contains(char value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool Contains(string value, StringComparison comparisonType) => IndexOf(value, comparisonType) >= 0;
    public bool StartsWith(char value) => Text.StartsWith(value);
    public bool StartsWith(string value) => StartsWith(value, Ordinal);
    public bool StartsWith(string value, StringComparison comparisonType) => Text.StartsWith(Throw.IfNull(value), comparisonType);
    public bool EndsWith(char value) => Text.EndsWith(value);
    public bool EndsWith(string value) => EndsWith(value, Ordinal);
    public bool EndsWith(string value, StringComparison comparisonType) => Text.EndsWith(Throw.IfNull(value), comparisonType);

    public int IndexOf(char value) => Text.IndexOf(value);
    public int IndexOf(char value, int startIndex) => IndexOf(value, startIndex, Length - startIndex);
    public int IndexOf(char value, int startIndex, int count) => Array.From(startIndex, Text.Slice(startIndex, count).IndexOf(value));
    public int IndexOf(char value, StringComparison comparisonType) => IndexOf(value.ToString(), comparisonType);
    public int IndexOf(string value) => IndexOf(value, 0);
    public int IndexOf(string value, int startIndex) => IndexOf(value, startIndex, Ordinal);
    public int IndexOf(string value, int startIndex, int count) => Array.From(startIndex, Substring(startIndex, count).IndexOf(value));
    public int IndexOf(string value, StringComparison comparisonType) => IndexOf(value, 0, comparisonType);

    public int IndexOf(string value, int startIndex, StringComparison comparisonType) =>
        Array.From(startIndex, Text[startIndex..].IndexOf(Throw.IfNull(value), comparisonType));

    public int IndexOfAny(char[] anyOf) => IndexOfAny(anyOf, 0);
    public int IndexOfAny(char[] anyOf, int startIndex) => Array.From(startIndex, Text[startIndex..].IndexOfAny(anyOf));
    public int LastIndexOfAny(char[] anyOf) => Array.FindLastIndex(ToCharArray(), c => anyOf.Contains(c));
    public int LastIndexOf(char value) => Text.LastIndexOf(value);
    public int LastIndexOf(char value, int startIndex) => Length == 0 ? -1 : Text[..(startIndex + 1)].LastIndexOf(value);
    public int LastIndexOf(string value) => LastIndexOf(value, Ordinal);

    public int LastIndexOf(string value, StringComparison comparisonType) =>
        MemoryExtensions.Fold(this, comparisonType).LastIndexOf(MemoryExtensions.Fold(Throw.IfNull(value), comparisonType));

    private string Part(ReadOnlySpan<char> part) => part.Length == Length ? this : part.ToString();

    public string Trim() => Part(Text.Trim());
    public string TrimStart() => Part(Text.TrimStart());
    public string TrimEnd() => Part(Text.TrimEnd());
    public string Trim(char trimChar) => Part(Text.Trim(trimChar));
    public string TrimStart(char trimChar) => Part(Text.TrimStart(trimChar));
    public string TrimEnd(char trimChar) => Part(Text.TrimEnd(trimChar));
    public string Trim(params char[] trimChars) => Part(Text.Trim(trimChars));
    public string TrimStart(params char[] trimChars) => Part(Text.TrimStart(trimChars));
    public string TrimEnd(params char[] trimChars) => Part(Text.TrimEnd(trimChars));

    public string PadLeft(int totalWidth) => PadLeft(totalWidth, ' ');
    public string PadRight(int totalWidth) => PadRight(totalWidth, ' ');
    public string PadLeft(int totalWidth, char paddingChar) => Padding(totalWidth, paddingChar) + this;
    public string PadRight(int totalWidth, char paddingChar) => this + Padding(totalWidth, paddingChar);
    private string Padding(int totalWidth, char padding) => new(padding, totalWidth < 0 ? totalWidth : Math.Max(totalWidth - Length, 0));

    public string Insert(int startIndex, string value) => Concat(Text[..startIndex], Throw.IfNull(value), Text[startIndex..]);
    public string Remove(int startIndex) => Substring(0, startIndex);
    public string Remove(int startIndex, int count) => Concat(Text[..startIndex], Text[startIndex..][count..]);

    public string ToUpper() => Map(char.ToUpper);
    public string ToLower() => Map(char.ToLower);
    public string ToUpper(CultureInfo culture) => ToUpper();
    public string ToLower(CultureInfo culture) => ToLower();
    public string ToUpperInvariant() => ToUpper();
    public string ToLowerInvariant() => ToLower();
    public string Replace(char oldChar, char newChar) => Map(c => c == oldChar ? newChar : c);
    public string Replace(string oldValue, string newValue) => Replace(oldValue, newValue, Ordinal);

    public string ReplaceLineEndings() => ReplaceLineEndings("\n");

    public string ReplaceLineEndings(string replacementText) =>
        Join(replacementText, Replace("\r\n", "\n").Split('\r', '\n', '\f', '\u0085', '\u2028', '\u2029'));

    private string Map(Func<char, char> change)
    {
        string result = Allocate(Length);
        for (int i = 0; i < Length; i++) result.At(i) = change(At(i));
        return result == this ? this : result;
    }

    public string Replace(string oldValue, string newValue, StringComparison comparisonType)
    {
        ArgumentException.ThrowIfNullOrEmpty(oldValue, nameof(oldValue));
        ReadOnlySpan<char> text = MemoryExtensions.Fold(this, comparisonType), old = MemoryExtensions.Fold(oldValue, comparisonType);
        var result = new StringBuilder();
        int done = 0;
        for (int gap; (gap = text[done..].IndexOf(old)) >= 0; done += gap + old.Length) result.Append(this, done, gap).Append(newValue);
        return done == 0 ? this : result.Append(Text[done..]).ToString();
    }

    public string[] Split(params char[] separator) => Split(separator, StringSplitOptions.None);
    public string[] Split(params ReadOnlySpan<char> separator) => Split(separator.ToArray());
    public string[] Split(char separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
    public string[] Split(char separator, int count, StringSplitOptions options) => Split(new[] { separator }, count, options);
    public string[] Split(char[] separator, int count) => Split(separator, count, StringSplitOptions.None);
    public string[] Split(char[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
    public string[] Split(string separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);
    public string[] Split(string separator, int count, StringSplitOptions options) => Split(new[] { separator }, count, options);
    public string[] Split(string[] separator, StringSplitOptions options) => Split(separator, int.MaxValue, options);

    public string[] Split(char[] separator, int count, StringSplitOptions options) =>
        Split(at => MemoryExtensions.IsTrimmed(At(at), separator) ? 1 : 0, count, options);

    public string[] Split(string[] separator, int count, StringSplitOptions options) => separator is null or []
        ? Split((char[])null, count, options)
        : Split(at => Array.Find(separator, each => !IsNullOrEmpty(each) && Text[at..].StartsWith(each))?.Length ?? 0, count, options);

    /// <summary>Takes a function that gives the length of the separator at an index, or zero.</summary>
    private string[] Split(Func<int, int> separatorAt, int count, StringSplitOptions options)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(count);
        var parts = new List<string>();
        for (int start = 0, end = 0; parts.Count < count && start <= Length; end++)
        {
            int gap = end == Length ? 1 : separatorAt(end);
            if (gap == 0) continue;
            string part = Entry(start, end, options);
            if (part is not null && parts.Count == count - 1) part = Entry(count == 1 ? 0 : start, Length, options);
            if (part is not null) parts.Add(part);
            start = end + gap;
            end = start - 1;
        }
        return parts.ToArray();
    }

    private string Entry(int start, int end, StringSplitOptions options)
    {
        string part = (options & StringSplitOptions.TrimEntries) != 0 ? this[start..end].Trim() : this[start..end];
        return part.Length == 0 && (options & StringSplitOptions.RemoveEmptyEntries) != 0 ? null : part;
    }

    public static string Concat(params string[] values) => Join("", values);
    public static string Concat(params object[] args) => Join("", args);
    public static string Concat(params ReadOnlySpan<string> values) => Join("", values);
    public static string Concat(params ReadOnlySpan<object> args) => Join("", args);
    public static string Concat(IEnumerable<string> values) => Join<string>("", values);
    public static string Concat<T>(IEnumerable<T> values) => Join("", values);
    public static string Join(string separator, IEnumerable<string> values) => Join<string>(separator, values);
    public static string Join(string separator, string[] value, int startIndex, int count) => Join(separator, value.AsSpan(startIndex, count));

    public static string Create(IFormatProvider provider, ref DefaultInterpolatedStringHandler handler) => handler.ToStringAndClear();
}
