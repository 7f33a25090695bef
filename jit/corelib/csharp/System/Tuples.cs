namespace System;

public partial struct ValueTuple : IEquatable<ValueTuple>
{
    public static ValueTuple Create() => default;
    public bool Equals(ValueTuple other) => true;
    public override string ToString() => "()";
}

public struct ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>(T1 item1, T2 item2, T3 item3, T4 item4, T5 item5, T6 item6, T7 item7, TRest rest) :
    IEquatable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, IComparable<ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest>>, ITuple
    where TRest : struct
{
    public T1 Item1 = item1;
    public T2 Item2 = item2;
    public T3 Item3 = item3;
    public T4 Item4 = item4;
    public T5 Item5 = item5;
    public T6 Item6 = item6;
    public T7 Item7 = item7;
    public TRest Rest = rest;

    private ((T1, T2, T3, T4, T5, T6, T7) First, TRest Others) Parts => ((Item1, Item2, Item3, Item4, Item5, Item6, Item7), Rest);

    public bool Equals(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) => Parts.Equals(other.Parts);
    public int CompareTo(ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other) => Parts.CompareTo(other.Parts);
    public override bool Equals(object obj) => obj is ValueTuple<T1, T2, T3, T4, T5, T6, T7, TRest> other && Equals(other);
    public override int GetHashCode() => Parts.GetHashCode();
    public override string ToString() => Tuple.Spell(this);
    int ITuple.Length => 7 + ((ITuple)Rest).Length;
    object ITuple.this[int index] => index < 7 ? ((ITuple)Parts.First)[index] : ((ITuple)Rest)[index - 7];
}

public static partial class Tuple
{
    internal static string Spell(ITuple tuple)
    {
        string text = "(";
        for (int i = 0; i < tuple.Length; i++) text += (i == 0 ? "" : ", ") + tuple[i];
        return text + ")";
    }
}
