namespace System.Text;

public sealed partial class StringBuilder
{
    private const int DefaultCapacity = 16;

    private char[] _buffer;
    private int _length;

    public StringBuilder() => _buffer = new char[DefaultCapacity];
    public StringBuilder(string value) : this() => Append(value);
    public StringBuilder(string value, int capacity) : this(capacity) => Append(value);

    public StringBuilder(int capacity)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(capacity);
        _buffer = new char[capacity == 0 ? DefaultCapacity : capacity];
    }

    public int Capacity
    {
        get => _buffer.Length;
        set => Array.Resize(ref _buffer, value >= _length ? value : throw new ArgumentOutOfRangeException(nameof(value)));
    }

    private Span<char> Text => new(ref MemoryMarshal.GetArrayDataReference(_buffer), _length);

    public int Length
    {
        get => _length;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            if (value > _length) Append('\0', value - _length);
            _length = value;
        }
    }

    [IndexerName("Chars")]
    public char this[int index]
    {
        get => Text[index];
        set => _buffer[Throw.UnlessIndex(index, _length)] = value;
    }

    [MethodImpl(NoInlining)]
    public int EnsureCapacity(int capacity)
    {
        if (capacity > _buffer.Length) Array.Resize(ref _buffer, Math.Max(capacity, 2 * _buffer.Length));
        return _buffer.Length;
    }

    /// <summary>Lengthens the text, and gives the first of the new characters.</summary>
    [MethodImpl(AggressiveInlining)]
    private ref char Extend(int count)
    {
        int length = _length;
        if (count > _buffer.Length - length) EnsureCapacity(checked(length + count));
        _length = length + count;
        return ref Unsafe.Add(ref MemoryMarshal.GetArrayDataReference(_buffer), (nuint)(uint)length);
    }

    [MethodImpl(AggressiveInlining)]
    public StringBuilder Append(char value)
    {
        Extend(1) = value;
        return this;
    }

    public StringBuilder Append(ReadOnlySpan<char> value)
    {
        const int ShortText = 8;
        ref char destination = ref Extend(value.Length);
        if (value.Length > ShortText) Buffer.Move(ref destination, ref value._reference, value.Length);
        else for (int i = 0; i < value.Length; i++) Unsafe.Add(ref destination, i) = value[i];
        return this;
    }

    public StringBuilder Append(char value, int repeatCount)
    {
        if (repeatCount < 0) Throw.Negative(nameof(repeatCount));
        new Span<char>(ref Extend(repeatCount), repeatCount).Fill(value);
        return this;
    }

    public StringBuilder Append(string value) => Append(value.AsSpan());
    public StringBuilder Append(string value, int startIndex, int count) => Append(value.AsSpan(startIndex, count));
    public StringBuilder Append(char[] value, int startIndex, int charCount) => Append(value.AsSpan(startIndex, charCount));
    public StringBuilder Append(StringBuilder value) => value is null ? this : Append(value.Text);
    public StringBuilder Append(sbyte value) => Append((int)value);
    public StringBuilder Append(byte value) => Append((int)value);
    public StringBuilder Append(short value) => Append((int)value);
    public StringBuilder Append(ushort value) => Append((int)value);
    public StringBuilder AppendLine() => Append('\n');
    public StringBuilder AppendLine(string value) => Append(value).AppendLine();

    // The handler has appended everything already.
    public StringBuilder Append(ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder AppendLine(ref AppendInterpolatedStringHandler handler) => AppendLine();
    public StringBuilder Append(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) => this;
    public StringBuilder AppendLine(IFormatProvider provider, ref AppendInterpolatedStringHandler handler) => AppendLine();

    public StringBuilder Insert(int index, char value) => Insert(index, new ReadOnlySpan<char>(in value));
    public StringBuilder Insert(int index, string value) => Insert(index, value.AsSpan());
    public StringBuilder Insert(int index, string value, int count) => Insert(index, string.Concat(Linq.Enumerable.Repeat(value, count)));

    public StringBuilder Insert(int index, ReadOnlySpan<char> value)
    {
        Throw.UnlessIndex(index, _length + 1);
        Extend(value.Length);
        Text[index..^value.Length].CopyTo(Text[(index + value.Length)..]);
        value.CopyTo(Text[index..]);
        return this;
    }

    public StringBuilder Remove(int startIndex, int length)
    {
        Text[startIndex..][length..].CopyTo(Text[startIndex..]);
        _length -= length;
        return this;
    }

    public StringBuilder Clear() => Remove(0, _length);

    public StringBuilder Replace(char oldChar, char newChar)
    {
        Text.Replace(oldChar, newChar);
        return this;
    }

    public StringBuilder Replace(string oldValue, string newValue)
    {
        string replaced = ToString().Replace(oldValue, newValue);
        return Clear().Append(replaced);
    }

    public bool Equals(StringBuilder sb) => sb is not null && Equals(sb.Text);
    public bool Equals(ReadOnlySpan<char> span) => span.SequenceEqual(Text);
    public void CopyTo(int sourceIndex, Span<char> destination, int count) => Text.Slice(sourceIndex, count).CopyTo(destination);
    public void CopyTo(int sourceIndex, char[] destination, int destinationIndex, int count) => CopyTo(sourceIndex, destination.AsSpan(destinationIndex), count);
    public override string ToString() => new(Text);
    public string ToString(int startIndex, int length) => new(Text.Slice(startIndex, length));

    /// <summary>Pads on the left to a positive alignment, and on the right to a negative one.</summary>
    internal StringBuilder AppendAligned(ReadOnlySpan<char> text, int alignment)
    {
        if (alignment > text.Length) Append(' ', alignment - text.Length);
        Append(text);
        return -alignment > text.Length ? Append(' ', -alignment - text.Length) : this;
    }

    internal StringBuilder AppendItem<T>(T value, int alignment, string format) => AppendAligned(
        RuntimeHelpers.IsInteger<T>() && format is null ? value.ToString()
        : value is IFormattable formattable ? formattable.ToString(format, null)
        : value?.ToString(),
        alignment);

    /// <summary>Replaces each <c>{index,alignment:format}</c> with an argument.</summary>
    internal StringBuilder AppendComposite(string format, ReadOnlySpan<object> args)
    {
        ThrowIfNull(format);
        for (int at = 0; at < format.Length; at++)
        {
            char symbol = format[at];
            if (symbol is not ('{' or '}') || (at + 1 < format.Length && format[at + 1] == symbol && ++at > 0))
            {
                Append(symbol);
                continue;
            }
            if (symbol == '}') throw Malformed();
            int index = ReadNumber(format, ref at), alignment = 0;
            if (format[at] == ',')
            {
                while (at + 1 < format.Length && format[at + 1] == ' ') at++;
                alignment = at + 1 < format.Length && format[at + 1] == '-' && ++at > 0 ? -ReadNumber(format, ref at) : ReadNumber(format, ref at);
            }
            int end = format[at] == ':' ? format.IndexOf('}', at) : at;
            if (end < 0 || format[end] != '}') throw Malformed();
            if (index >= args.Length)
                throw new FormatException("Index (zero based) must be greater than or equal to zero and less than the size of the argument list.");
            AppendItem(args[index], alignment, end > at + 1 ? format[(at + 1)..end] : null);
            at = end;
        }
        return this;
    }

    /// <summary>Reads the digits and spaces after <paramref name="at"/>, and moves it to the character that must follow them.</summary>
    private static int ReadNumber(string format, ref int at)
    {
        const int Limit = 1_000_000;
        int first = ++at, value = 0;
        while (at < format.Length && char.IsAsciiDigit(format[at]) && value < Limit) value = value * 10 + format[at++] - '0';
        if (at == first) throw Malformed();
        while (at < format.Length && format[at] == ' ') at++;
        return at < format.Length ? value : throw Malformed();
    }

    private static FormatException Malformed() => new("Input string was not in a correct format.");
}
