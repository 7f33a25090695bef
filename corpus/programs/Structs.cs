// Structs of odd sizes through registers, the stack and byrefs.
using System;
using System.Runtime.CompilerServices;

struct Rgb(int seed) { public byte R = (byte)seed, G = (byte)(seed * 7), B = (byte)~seed; }
struct Mixed(int seed) { public float Weight = seed / 4f; public short Count = (short)-seed; public double Mean = seed * 1.5; }
struct Quad(float seed) { public float X = seed, Y = seed + 1, Z = seed * 2, W = -seed; }

struct Large(int seed)
{
    public Rgb Colour = new(seed);
    public Mixed Sample = new(seed + 1);
    public Quad Corner = new(seed);
    public long Total = seed * 1_000_000_007L;

    public void Absorb(in Large other) => Total += other.Total + other.Colour.B;
}

static class Structs
{
    static Large shared = new(9);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Mixed Crowd(sbyte a, Rgb b, long c, Quad d, Mixed e, float f, Large g, ushort h, Quad i, Rgb j, double k, byte l, Mixed m, sbyte n)
    {
        g.Total++;
        m.Mean += a + b.G + c + d.W + e.Count + f + g.Total + g.Corner.Z + h + i.Y + j.B + k + l + n;
        return m;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Large Exchange(Large first, ref Large second)
    {
        Large old = second;
        second = first;
        first.Total = 0;
        return old;
    }

    static Quad Rotate(Quad q) => q with { X = q.Y, Y = q.Z, Z = q.W, W = q.X };
    static ref long Larger(ref long a, ref long b) => ref a > b ? ref a : ref b;

    static void Main()
    {
        Large local = new(3);
        for (int i = 1; i < 6; i++)
        {
            Mixed result = Crowd((sbyte)-i, new(i), 1L << 35, new(i), local.Sample, 0.5f, local, 65000, Rotate(Rotate(new(i))), shared.Colour, 2.25, 200, new(i), -128);
            Console.WriteLine(result.Mean + result.Weight + result.Count);
            local = Exchange(local, ref shared);
            local.Absorb(local);
            Larger(ref local.Total, ref shared.Total) /= 3;
            Console.WriteLine(local.Total - shared.Total);
        }
    }
}
