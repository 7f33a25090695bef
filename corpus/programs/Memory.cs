// Spans, pointers, layouts and arrays of every shape, while the heap is collected.
using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Threading;

[StructLayout(LayoutKind.Explicit)]
struct Union { [FieldOffset(0)] public double Real; [FieldOffset(0)] public uint Low; [FieldOffset(6)] public short Top; }

[StructLayout(LayoutKind.Sequential, Pack = 1)]
unsafe struct Packet { public byte Kind; public long Stamp; public fixed short Samples[5]; }

[InlineArray(3)] struct Three<T> { private T first; }

ref struct Cursor(ref int position)
{
    private ref int position = ref position;
    public void Advance() => position += 10;
}

class Node(int value, Node next) { public int Value = value; public Node Next = next; }

static unsafe class Memory
{
    static ReadOnlySpan<int> Primes => [2, 3, 5, 7, 11];
    static volatile int flag;

    static string Show<T>(params ReadOnlySpan<T> items) => string.Join(",", items.ToArray());
    static int Square(int x) => x * x;

    static void Spans()
    {
        Span<int> numbers = stackalloc int[8];
        numbers.Fill(1);
        Primes[1..].CopyTo(numbers[2..]);
        numbers[..6].CopyTo(numbers[1..]);
        numbers[^3..].Reverse();
        foreach (ref int number in numbers) number *= 2;
        Console.WriteLine($"{Show<int>(numbers)} {numbers.IndexOf(22)} {numbers.Contains(4)} {numbers.SequenceEqual(Primes)} {numbers.ToString()}");
        numbers.Sort();
        Span<byte> bytes = MemoryMarshal.AsBytes(numbers);
        BinaryPrimitives.WriteInt32BigEndian(bytes[1..], 0x01020304);
        Console.WriteLine($"{Convert.ToHexString(bytes[..8])} {MemoryMarshal.Cast<byte, long>(bytes)[3]} {BitConverter.ToUInt16(bytes[3..])} {"é"u8.Length}");

        int[] joined = [.. Primes, 0, .. new List<int> { 8, 9 }];
        IReadOnlyList<string> names = ["a", "b"];
        List<long> widened = [1, .. joined[^2..]];
        Console.WriteLine($"{Show<int>(joined.AsMemory(4).Span)} {names[1]} {widened.Count} {Show("x", "y", "z")} {Show(1.5, 2)} {1..^2}");
        new Cursor(ref joined[0]).Advance();
        Unsafe.Add(ref joined[0], 2) = Unsafe.BitCast<float, int>(1f);
        Console.WriteLine(Show<int>(joined));
    }

    // Long enough to be filled, searched and compared in blocks.
    static void LongSpans<T>(T usual, T rare)
    {
        T[] items = new T[100], others = new T[100];
        Array.Fill(others, usual);
        for (int at = 1; at < 100; at += 31)
        {
            items.AsSpan(1).Fill(usual);
            items[at] = rare;
            Console.Write($"{Array.IndexOf(items, rare, 1)}/{items.AsSpan(1).CommonPrefixLength(others)} ");
        }
        Console.WriteLine($"{items[0]} {items[99]} {Array.IndexOf(others, rare)}");
    }

    static void Pointers()
    {
        var packets = new Packet[2];
        fixed (Packet* packet = &packets[1])
        fixed (char* letters = "pinned")
        {
            GC.Collect();
            packet->Stamp = -2;
            for (int i = 0; i < 5; i++) packet->Samples[i] = (short)letters[i];
        }
        delegate*<int, int> square = &Square;
        var union = new Union { Real = -1.1 };
        Console.WriteLine($"{sizeof(Packet)} {packets[1].Samples[4]} {packets[1].Stamp} {union.Low:x} {union.Top} {square(12)}");

        long* block = (long*)NativeMemory.AllocZeroed(4, sizeof(long));
        block[3] = 77;
        Buffer.MemoryCopy(block + 2, block, 16, 16);
        Console.WriteLine(Show<long>(new Span<long>(block, 4)));
        NativeMemory.Free(block);

        int counter = 5;
        TypedReference reference = __makeref(counter);
        __refvalue(reference, int) += Interlocked.Increment(ref counter);
        flag = Interlocked.CompareExchange(ref counter, 1, 11) + Volatile.Read(ref counter);
        lock (new Lock()) Console.WriteLine($"{flag} {__reftype(reference)}");
    }

    static void Arrays()
    {
        var grid = new int[2, 3] { { 1, 2, 3 }, { 4, 5, 6 } };
        grid[1, 2] *= grid.GetLength(1);
        var shifted = (string[,])Array.CreateInstance(typeof(string), [2, 2], [5, -1]);
        shifted[6, 0] = "corner";
        var wide = new double[2, 3];
        Array.Copy(grid, wide, 6);
        foreach (double cell in wide) Console.Write(cell + " ");
        Console.WriteLine($"{shifted.GetValue(6, 0)} {shifted.GetUpperBound(1)} {grid.Rank}");

        int[] row = [5, 1, 4, 2, 3];
        Array.Copy(row, 0, row, 1, 3);
        Array.Resize(ref row, 7);
        Array.Clear(row, 0, 1);
        Buffer.BlockCopy(row, 4, row, 22, 2);
        Console.WriteLine($"{Show<int>(row)} {Array.IndexOf(row, 4)} {Array.FindLast(row, x => x == 1)}");
    }

    static void Heap()
    {
        Three<Node> lists = default;
        ref int inside = ref (lists[0] = new Node(0, null)).Value;
        for (int i = 1; i < 60; i++)
        {
            lists[i % 3] = new Node(i, lists[i % 3]);
            if (i % 20 == 0) GC.Collect();
            inside += i;
        }
        foreach (Node list in lists)
        {
            int sum = 0;
            for (Node node = list; node != null; node = node.Next) sum += node.Value;
            Console.WriteLine(sum);
        }
    }

    static void Main()
    {
        Spans();
        LongSpans<sbyte>(1, -128);
        LongSpans<short>(-1, 0);
        LongSpans(int.MinValue, -7);
        LongSpans(1L, 1L << 32);
        LongSpans("usual", "rare");
        Pointers();
        Arrays();
        Heap();
    }
}
