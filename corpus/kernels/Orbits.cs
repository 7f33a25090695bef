// Small structs with operators, passed and returned by value.
using System;

readonly struct Vector
{
    public readonly double X, Y, Z;

    public Vector(double x, double y, double z) => (X, Y, Z) = (x, y, z);

    public static Vector operator +(Vector a, Vector b) => new Vector(a.X + b.X, a.Y + b.Y, a.Z + b.Z);
    public static Vector operator -(Vector a, Vector b) => new Vector(a.X - b.X, a.Y - b.Y, a.Z - b.Z);
    public static Vector operator *(Vector a, double k) => new Vector(a.X * k, a.Y * k, a.Z * k);
    public double Dot(Vector other) => X * other.X + Y * other.Y + Z * other.Z;
}

struct Body
{
    public Vector Position, Velocity;
    public double Mass;
}

static class Orbits
{
    static void Advance(Body[] bodies, double step)
    {
        for (int i = 0; i < bodies.Length; i++)
        {
            ref Body a = ref bodies[i];
            for (int j = i + 1; j < bodies.Length; j++)
            {
                ref Body b = ref bodies[j];
                Vector apart = a.Position - b.Position;
                double squared = apart.Dot(apart) + 0.01;
                double pull = step / (squared * Math.Sqrt(squared));
                a.Velocity -= apart * (b.Mass * pull);
                b.Velocity += apart * (a.Mass * pull);
            }
            a.Position += a.Velocity * step;
        }
    }

    static void Main()
    {
        var bodies = new Body[8];
        for (int i = 0; i < bodies.Length; i++)
        {
            var position = new Vector(i + 1, i % 3, i % 2);
            bodies[i] = new Body { Position = position, Velocity = new Vector(0, 1.0 / (i + 1), 0), Mass = 1 + i };
        }
        for (int round = 0; round < 3_000_000; round++) Advance(bodies, 1e-6);
        Console.WriteLine((long)(bodies[0].Position.Dot(bodies[1].Velocity) * 1e6));
    }
}
