namespace System;

// .NET seeds this at random, so no program depends on its values. `Combine` is in Tuples.cs.in.
public partial struct HashCode
{
    private uint _state;

    [MethodImpl(AggressiveInlining)]
    public void Add<T>(T value) => _state = (BitOperations.RotateLeft(_state, 13) + (uint)Equality.Hash(value) + 1) * Equality.GoldenRatio;

    public void Add<T>(T value, IEqualityComparer<T> comparer) => Add(Equality.Hash(value, comparer));
    public int ToHashCode() => (int)(_state ^ _state >> 15);

    public static int Combine<T1, T2, T3, T4, T5, T6, T7, T8>(T1 value1, T2 value2, T3 value3, T4 value4, T5 value5, T6 value6, T7 value7, T8 value8) =>
        Combine(Combine(value1, value2, value3, value4, value5, value6, value7), value8);
}
