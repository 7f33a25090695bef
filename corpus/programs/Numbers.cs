// Formatting, parsing and converting numbers; Math, decimal, Int128, generic math and Random.
using System;
using System.Globalization;
using System.Linq;
using System.Numerics;

static class Numbers
{
    static void Show(params object[] items) => Console.WriteLine(string.Join(" | ", items));

    static void Formats(string formats, params IFormattable[] values)
    {
        foreach (IFormattable value in values) Show([.. formats.Split(' ').Select(format => value.ToString(format, null))]);
    }

    static T Mean<T>(params T[] values) where T : INumber<T>
    {
        T total = T.Zero;
        foreach (T value in values) total = checked(total + T.Abs(value));
        return T.Clamp(total / T.CreateChecked(values.Length), T.One, T.CreateSaturating(1e9));
    }

    static void Bits<T>(T value) where T : IBinaryInteger<T>, IMinMaxValue<T> => Show(
        T.PopCount(value), T.LeadingZeroCount(value), T.TrailingZeroCount(value), T.RotateLeft(value, 11), value >>> 3, value >> 67, ~value, -value,
        T.IsOddInteger(value), T.IsPow2(value), T.MaxMagnitude(value, T.MinValue), T.DivRem(T.MaxValue, value), T.Parse(T.MinValue.ToString(), null),
        byte.CreateSaturating(value), short.CreateTruncating(value), double.CreateChecked(value), T.CreateSaturating(-1e30f), T.TryParse(T.MaxValue + "0", null, out _));

    static T Norm<T>(T x, T y) where T : IFloatingPointIeee754<T> => T.Sqrt(x * x + T.Pow(y, T.One + T.One)) * T.Pi;

    static void Main()
    {
        const string Common = "G G3 F0 F2 N N1 E2 e P1 C 0.00 #,##0.# 000 0.0E+00 #.##% 0;(0);zero";
        Formats(Common + " D6 X x4 b8", 0, -1234567, (sbyte)-5, ulong.MaxValue, long.MinValue);
        Formats(Common + " R G17", 0.0, -0.001, 2.5, 0.125, 1234.5678, 1e15, 1e21, 1.5e-7, 0.1f, 16777216f, double.NaN);
        Formats(Common, 0m, 2.5m, -1234.5650m, 0.00001m, decimal.MaxValue);

        Show(int.Parse(" -42 "), uint.Parse("ff", NumberStyles.HexNumber), long.TryParse("1.0", out _), byte.TryParse("-0", out _), double.Parse("1,234.5e-2"), float.Parse("-Infinity"), decimal.Parse("1.50"), bool.Parse("TRUE"));
        Show(Convert.ToInt32(2.5), Convert.ToInt32(3.5m), Convert.ToByte("101", 2), Convert.ToInt32("-7"), Convert.ToString(-1, 16), Convert.ToString(64, 8), Convert.ToDouble((object)3), Convert.ToChar(65), Convert.ToBoolean(2), Convert.ChangeType(7, typeof(float)), ((IConvertible)DayOfWeek.Friday).ToInt64(null));

        foreach (double x in new[] { -2.5, -0.0, 0.49999999999999994, 1.005, 7.75 })
        {
            Show(Math.Round(x), Math.Round(x, MidpointRounding.AwayFromZero), Math.Round(x, 2), Math.Floor(x), Math.Ceiling(x), Math.Truncate(x), Math.Sign(x), Math.Max(x, 0.0), Math.Min(x, double.NaN), Math.CopySign(3, x), Math.IEEERemainder(x, 2), Math.BitIncrement(x), Math.ScaleB(x, 3), Math.ILogB(x), x.GetHashCode());
            Show([.. new[] { Math.Sqrt(x), Math.Cbrt(x), Math.Sin(x), Math.Tan(x), Math.Atan2(x, 2), Math.Asinh(x), Math.Exp(x), Math.Log(x, 3), Math.Log10(x), MathF.Cos((float)x), Math.FusedMultiplyAdd(x, x, 1) }.Select(y => y.ToString("F6"))]);
        }
        Show(Math.BigMul(-3L, long.MaxValue, out long low), low, Math.DivRem(-7, 2), BitOperations.Log2(1000u), BitOperations.TrailingZeroCount(0L), BitOperations.RotateRight(1u, 1), BitOperations.RoundUpToPowerOf2(33), BitOperations.Crc32C(0, 123456789u));

        decimal price = 19.99m, third = 1m / 3;
        Show(price * 3, price / 7, third * 3, price % 0.3m, -price + 0.010m, Math.Round(2.345m, 2), decimal.Floor(-price), (int)price, (double)third, (decimal)0.1, (decimal)1.1f, (decimal)long.MinValue, 1.0m == 1.00m, 1.0m.GetHashCode() == 1.00m.GetHashCode(), 100m / 10, 1.00m / 4, 0m * -price, price - price);

        Int128 wide = (Int128)long.MaxValue * -1_000_000_007;
        Show(wide, wide / 12345, wide % 1000, wide >> 70, (UInt128)wide, (double)wide, (Int128)1e30, (long)wide, wide < 0, (decimal)wide);
        Show(Mean(1, -4, 9), Mean(1.5, 2), Mean(10m, 0.5m), Mean<byte>(100, 50), Mean(wide, 1), Norm(3f, 4f), Norm(1.0, 1.0));
        Bits<sbyte>(-96);
        Bits<ushort>(1024);
        Bits(-123456789);
        Bits(0xF000_0000_0000_0001);
        Bits(wide);

        var random = new Random(20010415);
        int[] cards = [1, 2, 3, 4, 5, 6];
        random.Shuffle(cards);
        Show(random.Next(), random.Next(10), random.Next(-5, 5), random.Next(int.MinValue, int.MaxValue), random.NextDouble(), random.NextSingle(), random.NextInt64(), random.NextInt64(1000), string.Concat(cards), new Random(-1).Next());
    }
}
