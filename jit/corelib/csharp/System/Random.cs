namespace System;

/// <summary>Knuth's subtractive generator, seeded as .NET seeds it, so that a seed gives the same numbers.</summary>
public class Random
{
    private const int Modulus = int.MaxValue, Length = 55, Lag = 21, Golden = 161803398;

    // Counted from 1.
    private readonly int[] _state = new int[Length + 1];
    private int _position;

    private static Random s_shared;

    public static Random Shared => s_shared ??= new();

    public Random() : this((int)Environment.Clock()) { }

    public Random(int Seed)
    {
        int previous = _state[Length] = Golden - (Seed == int.MinValue ? Modulus : Math.Abs(Seed)), current = 1;
        for (int i = 1; i < Length; i++)
        {
            _state[Lag * i % Length] = current;
            (previous, current) = (current, Difference(previous, current));
        }
        for (int round = 0; round < 4; round++)
            for (int i = 1; i <= Length; i++) _state[i] = Difference(_state[i], _state[1 + (i + 30) % Length]);
    }

    private static int Difference(int a, int b) => a - b < 0 ? a - b + Modulus : a - b;

    private int Draw()
    {
        int at = _position = _position == Length ? 1 : _position + 1;
        int a = _state[at], b = _state[at + Lag > Length ? at + Lag - Length : at + Lag];
        return _state[at] = a - b == Modulus ? Modulus - 1 : Difference(a, b);
    }

    protected virtual double Sample() => Draw() * (1.0 / Modulus);
    public virtual double NextDouble() => Sample();
    public virtual int Next() => Draw();

    public virtual float NextSingle()
    {
        float sample = (float)Sample();
        return sample < 1 ? sample : NextSingle();
    }

    public virtual int Next(int maxValue)
    {
        if (maxValue < 0) ArgumentOutOfRangeException.ThrowIfNegative(maxValue);
        return (int)(Sample() * maxValue);
    }

    public virtual int Next(int minValue, int maxValue)
    {
        long range = (long)maxValue - minValue;
        if (range < 0) throw Reversed();
        if (range <= Modulus) return (int)(Sample() * range) + minValue;
        int magnitude = Draw();
        double sample = ((Draw() % 2 == 0 ? -magnitude : magnitude) + (Modulus - 1.0)) / (2.0 * Modulus - 1);
        return (int)((long)(sample * range) + minValue);
    }

    public virtual long NextInt64() => NextInt64(long.MaxValue);
    public virtual long NextInt64(long maxValue) => NextInt64(0, maxValue);

    public virtual long NextInt64(long minValue, long maxValue)
    {
        if (minValue > maxValue) throw Reversed();
        ulong range = (ulong)(maxValue - minValue);
        while (range > 1)
        {
            ulong bits = (uint)Next(1 << 22) | (ulong)Next(1 << 22) << 22 | (ulong)Next(1 << 20) << 44;
            if ((bits >>= BitOperations.LeadingZeroCount(range - 1)) < range) return minValue + (long)bits;
        }
        return minValue;
    }

    public virtual void NextBytes(byte[] buffer) => NextBytes(Throw.IfNull(buffer).AsSpan());

    public virtual void NextBytes(Span<byte> buffer)
    {
        foreach (ref byte each in buffer) each = (byte)Draw();
    }

    public void Shuffle<T>(T[] values) => Shuffle(Array.Items(values));

    public void Shuffle<T>(Span<T> values)
    {
        for (int i = 0; i < values.Length - 1; i++)
        {
            int other = Next(i, values.Length);
            (values[i], values[other]) = (values[other], values[i]);
        }
    }

    private static Exception Reversed() => new ArgumentOutOfRangeException("minValue", "'minValue' cannot be greater than maxValue.");
}
