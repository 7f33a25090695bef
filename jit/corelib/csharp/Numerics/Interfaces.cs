// The interfaces of generic math that stand for a kind of number. Where most numbers would
// implement a member alike it has a default, which keeps the primitives quick to load.

namespace System.Numerics;

/// <summary>Which value a conversion takes from a number: see <c>INumberBase.Bits</c>.</summary>
internal enum NumberKind { Foreign, Signed, Unsigned, Float, Wide }

public partial interface INumberBase<T> :
    IAdditionOperators<T, T, T>, ISubtractionOperators<T, T, T>, IMultiplyOperators<T, T, T>, IDivisionOperators<T, T, T>,
    IAdditiveIdentity<T, T>, IMultiplicativeIdentity<T, T>, IIncrementOperators<T>, IDecrementOperators<T>,
    IUnaryPlusOperators<T, T>, IUnaryNegationOperators<T, T>, IEqualityOperators<T, T, bool>, IEquatable<T>,
    ISpanFormattable, ISpanParsable<T>
    where T : INumberBase<T>
{
    static abstract T One { get; }
    static abstract T Zero { get; }
    static virtual int Radix => typeof(T) == typeof(decimal) ? 10 : 2;

    static abstract T Abs(T value);
    static abstract bool IsNegative(T value);
    static abstract bool IsPositive(T value);
    static abstract bool IsEvenInteger(T value);
    static abstract bool IsOddInteger(T value);
    static abstract T MaxMagnitude(T x, T y);
    static abstract T MinMagnitude(T x, T y);
    static abstract T Parse(string s, NumberStyles style, IFormatProvider provider);
    static abstract T Parse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider);
    static abstract bool TryParse(string s, NumberStyles style, IFormatProvider provider, out T result);
    static abstract bool TryParse(ReadOnlySpan<char> s, NumberStyles style, IFormatProvider provider, out T result);

    static virtual bool IsZero(T value) => value == T.Zero;
    static virtual bool IsCanonical(T value) => true;
    static virtual bool IsComplexNumber(T value) => false;
    static virtual bool IsImaginaryNumber(T value) => false;
    static virtual bool IsRealNumber(T value) => !T.IsNaN(value);
    static virtual bool IsInteger(T value) => true;
    static virtual bool IsFinite(T value) => true;
    static virtual bool IsInfinity(T value) => false;
    static virtual bool IsPositiveInfinity(T value) => false;
    static virtual bool IsNegativeInfinity(T value) => false;
    static virtual bool IsNaN(T value) => false;
    static virtual bool IsNormal(T value) => value != T.Zero;
    static virtual bool IsSubnormal(T value) => false;
    static virtual T MaxMagnitudeNumber(T x, T y) => T.IsNaN(x) ? y : T.IsNaN(y) ? x : T.MaxMagnitude(x, y);
    static virtual T MinMagnitudeNumber(T x, T y) => T.IsNaN(x) ? y : T.IsNaN(y) ? x : T.MinMagnitude(x, y);
    static virtual T MultiplyAddEstimate(T left, T right, T addend) => left * right + addend;

    internal static virtual NumberKind Kind => NumberKind.Foreign;

    /// <summary>The value of a <c>Signed</c> or <c>Unsigned</c> number.</summary>
    internal static virtual long Bits(T value) => 0;

    /// <summary>The value of a <c>Float</c> number, and the nearest to that of a <c>Wide</c> one.</summary>
    internal static virtual double Real(T value) => 0;

    /// <summary>The whole part of a <c>Wide</c> number, in two's complement.</summary>
    internal static virtual UInt128 WideBits(T value) => default;
}

public interface INumber<T> : INumberBase<T>, IComparable, IComparable<T>, IComparisonOperators<T, T, bool>, IModulusOperators<T, T, T>
    where T : INumber<T>
{
    static virtual T Max(T x, T y) => x >= y ? x : y;
    static virtual T Min(T x, T y) => x <= y ? x : y;
    static virtual T MaxNumber(T x, T y) => T.IsNaN(x) ? y : T.IsNaN(y) ? x : T.Max(x, y);
    static virtual T MinNumber(T x, T y) => T.IsNaN(x) ? y : T.IsNaN(y) ? x : T.Min(x, y);
    static virtual T Clamp(T value, T min, T max) => Number.Clamp(value, min, max);
    static virtual T CopySign(T value, T sign) => T.IsNegative(value) == T.IsNegative(sign) ? value : checked(-value);
    static virtual int Sign(T value) => value == T.Zero ? 0 : T.IsNegative(value) ? -1 : 1;
}

public interface ISignedNumber<T> : INumberBase<T> where T : ISignedNumber<T>
{
    static virtual T NegativeOne => -T.One;
}

public interface IUnsignedNumber<T> : INumberBase<T> where T : IUnsignedNumber<T> { }

public interface IBinaryNumber<T> : INumber<T>, IBitwiseOperators<T, T, T> where T : IBinaryNumber<T>
{
    static virtual T AllBitsSet => ~T.Zero;
    static abstract bool IsPow2(T value);
    static abstract T Log2(T value);
}

public interface IBinaryInteger<T> : IBinaryNumber<T>, IShiftOperators<T, int, T> where T : IBinaryInteger<T>
{
    static abstract (T Quotient, T Remainder) DivRem(T left, T right);
    static abstract T LeadingZeroCount(T value);
    static abstract T TrailingZeroCount(T value);
    static abstract T PopCount(T value);
    static abstract T RotateLeft(T value, int rotateAmount);
    static abstract T RotateRight(T value, int rotateAmount);
    int GetByteCount() => Unsafe.SizeOf<T>();
}

public interface IFloatingPointConstants<T> : INumberBase<T> where T : IFloatingPointConstants<T>
{
    static abstract T E { get; }
    static abstract T Pi { get; }
    static abstract T Tau { get; }
}

public interface IFloatingPoint<T> : IFloatingPointConstants<T>, INumber<T>, ISignedNumber<T> where T : IFloatingPoint<T>
{
    static abstract T Ceiling(T x);
    static abstract T Floor(T x);
    static abstract T Truncate(T x);
    static abstract T Round(T x);
    static abstract T Round(T x, int digits);
    static abstract T Round(T x, MidpointRounding mode);
    static abstract T Round(T x, int digits, MidpointRounding mode);
}

public interface IRootFunctions<T> : IFloatingPointConstants<T> where T : IRootFunctions<T>
{
    static abstract T Sqrt(T x);
    static abstract T Cbrt(T x);
}

public interface IPowerFunctions<T> : INumberBase<T> where T : IPowerFunctions<T>
{
    static abstract T Pow(T x, T y);
}

public interface IExponentialFunctions<T> : IFloatingPointConstants<T> where T : IExponentialFunctions<T>
{
    static abstract T Exp(T x);
}

public interface ILogarithmicFunctions<T> : IFloatingPointConstants<T> where T : ILogarithmicFunctions<T>
{
    static abstract T Log(T x);
    static abstract T Log2(T x);
    static abstract T Log10(T x);
}

public interface ITrigonometricFunctions<T> : IFloatingPointConstants<T> where T : ITrigonometricFunctions<T>
{
    static abstract T Sin(T x);
    static abstract T Cos(T x);
    static abstract T Tan(T x);
    static abstract T Asin(T x);
    static abstract T Acos(T x);
    static abstract T Atan(T x);
}

public interface IFloatingPointIeee754<T> :
    IFloatingPoint<T>, IRootFunctions<T>, IPowerFunctions<T>, IExponentialFunctions<T>, ILogarithmicFunctions<T>,
    ITrigonometricFunctions<T>
    where T : IFloatingPointIeee754<T>
{
    static abstract T Epsilon { get; }
    static virtual T NaN => T.Zero / T.Zero;
    static virtual T NegativeZero => -T.Zero;
    static virtual T PositiveInfinity => T.One / T.Zero;
    static virtual T NegativeInfinity => -T.One / T.Zero;
    static abstract T Atan2(T y, T x);
    static abstract T FusedMultiplyAdd(T left, T right, T addend);
}

public interface IBinaryFloatingPointIeee754<T> : IBinaryNumber<T>, IFloatingPointIeee754<T>
    where T : IBinaryFloatingPointIeee754<T> { }
