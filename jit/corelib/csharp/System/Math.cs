// The members of Math that no template covers.

namespace System;

public enum MidpointRounding { ToEven, AwayFromZero, ToZero, ToNegativeInfinity, ToPositiveInfinity }

public static partial class Math
{
    public static long BigMul(int a, int b) => (long)a * b;
    public static ulong BigMul(uint a, uint b) => (ulong)a * b;
    public static Int128 BigMul(long a, long b) => new((ulong)BigMul(a, b, out long low), (ulong)low);
    public static UInt128 BigMul(ulong a, ulong b) => new(BigMul(a, b, out ulong low), low);

    [MethodImpl(AggressiveInlining)]
    public static ulong BigMul(ulong a, ulong b, out ulong low)
    {
        ulong a0 = (uint)a, a1 = a >> 32, b0 = (uint)b, b1 = b >> 32;
        ulong middle = a1 * b0 + (a0 * b0 >> 32);
        low = a * b;
        return a1 * b1 + (middle >> 32) + ((a0 * b1 + (uint)middle) >> 32);
    }

    public static long BigMul(long a, long b, out long low)
    {
        low = a * b;
        return (long)BigMul((ulong)a, (ulong)b, out _) - (a >> 63 & b) - (b >> 63 & a);
    }

    public static int DivRem(int a, int b, out int result) => (a - (result = a % b)) / b;
    public static long DivRem(long a, long b, out long result) => (a - (result = a % b)) / b;

    public static decimal Abs(decimal value) => decimal.Abs(value);
    public static int Sign(decimal value) => decimal.Sign(value);
    public static decimal Max(decimal val1, decimal val2) => decimal.Max(val1, val2);
    public static decimal Min(decimal val1, decimal val2) => decimal.Min(val1, val2);
    public static decimal Clamp(decimal value, decimal min, decimal max) => Number.Clamp(value, min, max);
    public static decimal Floor(decimal d) => decimal.Floor(d);
    public static decimal Ceiling(decimal d) => decimal.Ceiling(d);
    public static decimal Truncate(decimal d) => decimal.Truncate(d);
    public static decimal Round(decimal d) => decimal.Round(d);
    public static decimal Round(decimal d, int decimals) => decimal.Round(d, decimals);
    public static decimal Round(decimal d, MidpointRounding mode) => decimal.Round(d, mode);
    public static decimal Round(decimal d, int decimals, MidpointRounding mode) => decimal.Round(d, decimals, mode);

    public static double ScaleB(double x, int n) => Scale(x, n);
    [MethodImpl(InternalCall)] private static extern double Scale(double x, double exponent);

    public static int ILogB(double x)
    {
        const int SubnormalShift = 64;
        if (x == 0 || !double.IsFinite(x)) return x == 0 ? int.MinValue : int.MaxValue;
        if (double.IsSubnormal(x)) return ILogB(ScaleB(x, SubnormalShift)) - SubnormalShift;
        return (int)(BitConverter.DoubleToInt64Bits(Abs(x)) >> 52) - 1023;
    }
}

public static partial class MathF
{
    public static float Abs(float x) => Math.Abs(x);
    public static float Max(float x, float y) => Math.Max(x, y);
    public static float Min(float x, float y) => Math.Min(x, y);
    public static int Sign(float x) => Math.Sign(x);
    public static float ScaleB(float x, int n) => (float)Math.ScaleB(x, n);
    public static int ILogB(float x) => Math.ILogB(x);
}
