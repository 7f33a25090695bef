namespace System.Numerics;

public static partial class BitOperations
{
    private static bool IsNarrow => nint.Size == 4;

    public static int PopCount(nuint value) => IsNarrow ? PopCount((uint)value) : PopCount((ulong)value);
    public static int LeadingZeroCount(nuint value) => IsNarrow ? LeadingZeroCount((uint)value) : LeadingZeroCount((ulong)value);
    public static int TrailingZeroCount(nuint value) => IsNarrow ? TrailingZeroCount((uint)value) : TrailingZeroCount((ulong)value);
    public static int TrailingZeroCount(nint value) => TrailingZeroCount((nuint)value);
    public static int Log2(nuint value) => Log2((ulong)value);
    public static bool IsPow2(nuint value) => nuint.IsPow2(value);
    public static bool IsPow2(nint value) => nint.IsPow2(value);
    public static nuint RotateLeft(nuint value, int offset) => nuint.RotateLeft(value, offset);
    public static nuint RotateRight(nuint value, int offset) => nuint.RotateRight(value, offset);
    public static nuint RoundUpToPowerOf2(nuint value) => (nuint)RoundUpToPowerOf2((ulong)value);

    public static uint Crc32C(uint crc, byte data) => Crc32C(crc, data, 8);
    public static uint Crc32C(uint crc, ushort data) => Crc32C(crc, data, 16);
    public static uint Crc32C(uint crc, uint data) => Crc32C(crc, data, 32);
    public static uint Crc32C(uint crc, ulong data) => Crc32C(Crc32C(crc, (uint)data), (uint)(data >> 32));

    private static uint Crc32C(uint crc, uint data, int bits)
    {
        const uint Castagnoli = 0x82F63B78;
        for (crc ^= data; bits > 0; bits--) crc = (crc >> 1) ^ ((crc & 1) * Castagnoli);
        return crc;
    }

    internal static int PopCount(UInt128 value) => PopCount(value.Lower) + PopCount(value.Upper);
    internal static int Log2(UInt128 value) => 127 - LeadingZeroCount(value | 1);

    internal static int LeadingZeroCount(UInt128 value) =>
        value.Upper != 0 ? LeadingZeroCount(value.Upper) : 64 + LeadingZeroCount(value.Lower);

    internal static int TrailingZeroCount(UInt128 value) =>
        value.Lower != 0 ? TrailingZeroCount(value.Lower) : 64 + TrailingZeroCount(value.Upper);
}
