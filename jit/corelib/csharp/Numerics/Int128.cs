namespace System;

public readonly partial struct Int128
{
    public static Int128 NegativeOne => ~Zero;
}

public readonly partial struct UInt128
{
    internal static UInt128 Divide(UInt128 rest, UInt128 divisor)
    {
        if (divisor == Zero) throw new DivideByZeroException();
        if ((rest.Upper | divisor.Upper) == 0) return rest.Lower / divisor.Lower;
        UInt128 quotient = Zero;
        for (int shift = BitOperations.Log2(rest) - BitOperations.Log2(divisor); shift >= 0; shift--)
        {
            quotient <<= 1;
            if (rest >= divisor << shift) (rest, quotient) = (rest - (divisor << shift), quotient | One);
        }
        return quotient;
    }
}
