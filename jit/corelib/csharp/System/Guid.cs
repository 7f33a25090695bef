namespace System;

public readonly struct Guid(int a, short b, short c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k) : IEquatable<Guid>
{
    private readonly int _a = a;
    private readonly short _b = b, _c = c;
    private readonly byte _d = d, _e = e, _f = f, _g = g, _h = h, _i = i, _j = j, _k = k;

    public static readonly Guid Empty;

    public Guid(uint a, ushort b, ushort c, byte d, byte e, byte f, byte g, byte h, byte i, byte j, byte k)
        : this((int)a, (short)b, (short)c, d, e, f, g, h, i, j, k) { }

    public Guid(string g) : this(Convert.FromHexString(g.Trim('{', '}').Replace("-", "")), bigEndian: true) { }
    public Guid(byte[] b) : this(b, bigEndian: false) { }

    public Guid(ReadOnlySpan<byte> b, bool bigEndian) : this(
        b.Length != 16 ? throw new ArgumentException(null, nameof(b)) : Number(b[..4], bigEndian), (short)Number(b[4..6], bigEndian),
        (short)Number(b[6..8], bigEndian), b[8], b[9], b[10], b[11], b[12], b[13], b[14], b[15]) { }

    private static int Number(ReadOnlySpan<byte> bytes, bool bigEndian) =>
        bytes.IsEmpty ? 0 : bigEndian ? Number(bytes[..^1], true) << 8 | bytes[^1] : Number(bytes[1..], false) << 8 | bytes[0];

    public static Guid Parse(string input) => new(input);

    public static Guid NewGuid()
    {
        var bytes = new byte[16];
        Random.Shared.NextBytes(bytes);
        (bytes[6], bytes[8]) = ((byte)(bytes[6] & 0x0F | 0x40), (byte)(bytes[8] & 0x3F | 0x80));
        return new(bytes, bigEndian: true);
    }

    private UInt128 Bits => Unsafe.BitCast<Guid, UInt128>(this);
    public byte[] ToByteArray() => MemoryMarshal.AsBytes(new ReadOnlySpan<Guid>(in this)).ToArray();
    public bool Equals(Guid g) => Bits == g.Bits;
    public override bool Equals(object o) => o is Guid other && Equals(other);
    public override int GetHashCode() => (int)(Bits ^ Bits >> 32 ^ Bits >> 64 ^ Bits >> 96);
    public override string ToString() => $"{_a:x8}-{_b:x4}-{_c:x4}-{_d:x2}{_e:x2}-{_f:x2}{_g:x2}{_h:x2}{_i:x2}{_j:x2}{_k:x2}";
    public static bool operator ==(Guid a, Guid b) => a.Equals(b);
    public static bool operator !=(Guid a, Guid b) => !a.Equals(b);
}
