// Spans, slices, stack buffers and bit twiddling.
using System;

static class Checksums
{
    static readonly uint[] Table = MakeTable();

    static uint[] MakeTable()
    {
        var table = new uint[256];
        for (uint i = 0; i < table.Length; i++)
        {
            uint entry = i;
            for (int bit = 0; bit < 8; bit++) entry = (entry & 1) != 0 ? 0xEDB88320 ^ entry >> 1 : entry >> 1;
            table[i] = entry;
        }
        return table;
    }

    static uint Crc(ReadOnlySpan<byte> bytes)
    {
        uint crc = ~0u;
        foreach (byte b in bytes) crc = Table[(byte)(crc ^ b)] ^ crc >> 8;
        return ~crc;
    }

    static uint Adler(ReadOnlySpan<byte> bytes)
    {
        uint low = 1, high = 0;
        for (int i = 0; i < bytes.Length; i++)
        {
            low = (low + bytes[i]) % 65521;
            high = (high + low) % 65521;
        }
        return high << 16 | low;
    }

    static uint Blocks(ReadOnlySpan<byte> bytes)
    {
        Span<byte> block = stackalloc byte[64];
        uint sum = 0;
        for (; bytes.Length >= block.Length; bytes = bytes.Slice(block.Length))
        {
            bytes.Slice(0, block.Length).CopyTo(block);
            block[(int)(sum % 64)] ^= 0x5a;
            sum = (sum << 5 | sum >> 27) + Crc(block);
        }
        return sum;
    }

    static void Main()
    {
        var data = new byte[1 << 16];
        for (int i = 0; i < data.Length; i++) data[i] = (byte)(i * i >> 3);
        uint sum = 0;
        for (int round = 0; round < 1000; round++) sum += Crc(data) ^ Adler(data.AsSpan(round)) ^ Blocks(data);
        Console.WriteLine(sum);
    }
}
