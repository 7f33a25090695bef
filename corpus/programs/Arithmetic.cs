// Integer and floating-point operators and conversions at their boundary values.
using System;
using System.Runtime.CompilerServices;

static class Arithmetic
{
    static ulong hash = 14695981039346656037;

    static void Mix(long value) => hash = (hash ^ (ulong)value) * 1099511628211;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static long Boundary(int index)
    {
        long power = 1L << (index / 4 * 8 + 7);
        return (index % 4) switch { 0 => power - 1, 1 => power, 2 => -power, _ => 2 * power - 1 };
    }

    static void Integers(long a, long b)
    {
        int x = (int)a, y = (int)b;
        Mix(a + b ^ a - b ^ a * b);
        Mix(x + y ^ x - y ^ x * y);
        Mix(a << y ^ a >> y ^ a >>> y);
        Mix(x << y ^ x >> y ^ (uint)x >> y);
        if (b != 0 && b != -1) Mix(a / b + a % b + (long)((ulong)a / (ulong)b + (ulong)a % (ulong)b));
        if (y != 0 && y != -1) Mix(x / y + x % y + (uint)x / (uint)y + (uint)x % (uint)y);
        Mix(a / 7 + a % 10 + x / -3 + x % 16 + (long)((ulong)a / 1000) + (uint)x / 19);
        Mix((sbyte)a + (byte)b + (short)a + (ushort)b + (char)a);
        Mix((a < b ? 1 : 0) + ((ulong)a < (ulong)b ? 2 : 0) + (x >= y ? 4 : 0) + ((uint)x > (uint)y ? 8 : 0));
    }

    static void Reals(double value)
    {
        Console.WriteLine(value);
        Console.WriteLine((float)value);
        Console.WriteLine((int)value);
        Console.WriteLine((uint)value);
        Console.WriteLine((long)value);
        Console.WriteLine((ulong)value);
        Console.WriteLine(value % 2.5 - value / 3);
        Console.WriteLine(value < 1 || value >= 1);
    }

    static int Main()
    {
        for (int i = 0; i < 32; i++)
        {
            for (int j = 0; j < 32; j++) Integers(Boundary(i), Boundary(j));
            Console.WriteLine(hash);
            Console.WriteLine((double)(ulong)Boundary(i) + (float)Boundary(i));
        }
        for (double value = -0.7; value > -1e25 && value < 1e25; value *= -70001.5) Reals(value);
        Reals(double.NaN);
        Reals(-0.0);
        return (int)(hash % 100);
    }
}
