namespace System;

public readonly struct Index : IEquatable<Index>
{
    // Complemented if it counts from the end.
    private readonly int _value;

    [MethodImpl(AggressiveInlining)]
    public Index(int value, bool fromEnd = false)
    {
        if (value < 0) Throw.Negative(nameof(value));
        _value = fromEnd ? ~value : value;
    }

    public static Index Start => default;
    public static Index End => new(0, true);
    public int Value => IsFromEnd ? ~_value : _value;
    public bool IsFromEnd => _value < 0;

    public static Index FromStart(int value) => new(value);
    public static Index FromEnd(int value) => new(value, true);
    public static implicit operator Index(int value) => new(value);
    public int GetOffset(int length) => IsFromEnd ? length - ~_value : _value;
    public bool Equals(Index other) => _value == other._value;
    public override bool Equals(object value) => value is Index other && Equals(other);
    public override int GetHashCode() => _value;
    public override string ToString() => (IsFromEnd ? "^" : "") + Value;
}

public readonly struct Range(Index start, Index end) : IEquatable<Range>
{
    public static Range All => new(Index.Start, Index.End);
    public Index Start => start;
    public Index End => end;

    public static Range StartAt(Index start) => new(start, Index.End);
    public static Range EndAt(Index end) => new(Index.Start, end);
    public bool Equals(Range other) => start.Equals(other.Start) && end.Equals(other.End);
    public override bool Equals(object value) => value is Range other && Equals(other);
    public override int GetHashCode() => HashCode.Combine(start, end);
    public override string ToString() => start.ToString() + ".." + end.ToString();

    public (int Offset, int Length) GetOffsetAndLength(int length)
    {
        int from = start.GetOffset(length), to = end.GetOffset(length);
        if ((uint)to > (uint)length || (uint)from > (uint)to) Throw.OutOfRange(nameof(length));
        return (from, to - from);
    }
}
