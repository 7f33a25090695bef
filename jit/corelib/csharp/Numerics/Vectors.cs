// What only some of the vectors have. The rest is in Vectors.cs.in.

namespace System.Numerics;

public partial struct Vector3
{
    public Vector3(Vector2 value, float z) : this(value.X, value.Y, z) { }

    public static Vector3 UnitZ => new() { Z = 1 };
    public static Vector3 Cross(Vector3 a, Vector3 b) => new(a.Y * b.Z - a.Z * b.Y, a.Z * b.X - a.X * b.Z, a.X * b.Y - a.Y * b.X);
}

public partial struct Vector4
{
    public Vector4(Vector2 value, float z, float w) : this(value.X, value.Y, z, w) { }
    public Vector4(Vector3 value, float w) : this(value.X, value.Y, value.Z, w) { }

    public static Vector4 UnitZ => new() { Z = 1 };
    public static Vector4 UnitW => new() { W = 1 };
}
