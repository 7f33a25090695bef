// Memory seen as other types, and memory outside the heap.

namespace System.Runtime.InteropServices;

public static partial class MemoryMarshal
{
    [Intrinsic] public static ref T GetArrayDataReference<T>(T[] array) => throw null;
    [MethodImpl(InternalCall)] public static extern ref byte GetArrayDataReference(Array array);

    public static T Read<T>(ReadOnlySpan<byte> source) => Unsafe.ReadUnaligned<T>(ref Holding<T>(source));
    public static void Write<T>(Span<byte> destination, in T value) => Unsafe.WriteUnaligned(ref Holding<T>(destination), value);

    public static bool TryRead<T>(ReadOnlySpan<byte> source, out T value)
    {
        value = source.Length < Unsafe.SizeOf<T>() ? default : Read<T>(source);
        return source.Length >= Unsafe.SizeOf<T>();
    }

    public static bool TryWrite<T>(Span<byte> destination, in T value)
    {
        if (destination.Length < Unsafe.SizeOf<T>()) return false;
        Write(destination, in value);
        return true;
    }

    /// <summary>The first of the bytes, which must be enough for a value.</summary>
    [MethodImpl(AggressiveInlining)]
    private static ref byte Holding<T>(ReadOnlySpan<byte> bytes)
    {
        Throw.IfReferences<T>();
        if (bytes.Length < Unsafe.SizeOf<T>()) Throw.OutOfRange("length");
        return ref bytes._reference;
    }
}

// Blocks are kept for reuse by their size, which is a power of two and is stored before them.
public static unsafe class NativeMemory
{
    private const int HeaderSize = 16;

    private struct Header
    {
        internal int Order;
        internal Header* NextFree;
    }

    private static nint[] s_free;

    public static void* Alloc(nuint elementCount, nuint elementSize) => Alloc(checked(elementCount * elementSize));
    public static void* AllocZeroed(nuint elementCount, nuint elementSize) => AllocZeroed(checked(elementCount * elementSize));
    public static void Clear(void* ptr, nuint byteCount) => Fill(ptr, byteCount, 0);
    public static void Fill(void* ptr, nuint byteCount, byte value) => Unsafe.InitBlockUnaligned(ptr, value, checked((uint)byteCount));
    public static void Copy(void* source, void* destination, nuint byteCount) => Buffer.MemoryCopy(source, destination, byteCount, byteCount);

    public static void* Alloc(nuint byteCount)
    {
        if (byteCount > int.MaxValue / 2) throw new OutOfMemoryException();
        int order = BitOperations.Log2(byteCount | 8) + 1;
        var header = (Header*)(s_free ??= new nint[32])[order];
        if (header != null) s_free[order] = (nint)header->NextFree;
        else header = (Header*)Allocate(HeaderSize + (1 << order));
        header->Order = order;
        return (byte*)header + HeaderSize;
    }

    public static void* AllocZeroed(nuint byteCount)
    {
        void* block = Alloc(byteCount);
        Clear(block, byteCount);
        return block;
    }

    public static void* Realloc(void* ptr, nuint byteCount)
    {
        void* block = Alloc(byteCount);
        if (ptr != null) Copy(ptr, block, Math.Min(byteCount, (nuint)1 << HeaderOf(ptr)->Order));
        Free(ptr);
        return block;
    }

    public static void Free(void* ptr)
    {
        if (ptr == null) return;
        HeaderOf(ptr)->NextFree = (Header*)s_free[HeaderOf(ptr)->Order];
        s_free[HeaderOf(ptr)->Order] = (nint)HeaderOf(ptr);
    }

    private static Header* HeaderOf(void* block) => (Header*)((byte*)block - HeaderSize);

    [MethodImpl(InternalCall)] private static extern nint Allocate(int size);
}

public static unsafe class Marshal
{
    public static nint AllocHGlobal(int cb) => AllocHGlobal((nint)cb);
    public static nint AllocHGlobal(nint cb) => (nint)NativeMemory.Alloc((nuint)cb);
    public static void FreeHGlobal(nint hglobal) => NativeMemory.Free((void*)hglobal);
    public static nint AllocCoTaskMem(int cb) => AllocHGlobal(cb);
    public static void FreeCoTaskMem(nint ptr) => FreeHGlobal(ptr);

    public static byte ReadByte(nint ptr) => ReadByte(ptr, 0);
    public static int ReadInt32(nint ptr) => ReadInt32(ptr, 0);
    public static long ReadInt64(nint ptr) => ReadInt64(ptr, 0);
    public static byte ReadByte(nint ptr, int ofs) => *(byte*)(ptr + ofs);
    public static int ReadInt32(nint ptr, int ofs) => Unsafe.ReadUnaligned<int>((void*)(ptr + ofs));
    public static long ReadInt64(nint ptr, int ofs) => Unsafe.ReadUnaligned<long>((void*)(ptr + ofs));
    public static void WriteByte(nint ptr, byte val) => WriteByte(ptr, 0, val);
    public static void WriteInt32(nint ptr, int val) => WriteInt32(ptr, 0, val);
    public static void WriteInt64(nint ptr, long val) => WriteInt64(ptr, 0, val);
    public static void WriteByte(nint ptr, int ofs, byte val) => *(byte*)(ptr + ofs) = val;
    public static void WriteInt32(nint ptr, int ofs, int val) => Unsafe.WriteUnaligned((void*)(ptr + ofs), val);
    public static void WriteInt64(nint ptr, int ofs, long val) => Unsafe.WriteUnaligned((void*)(ptr + ofs), val);

    public static int SizeOf<T>() => SizeOf(typeof(T));
    public static int SizeOf<T>(T structure) => SizeOf(structure.GetType());
    public static int SizeOf(object structure) => SizeOf(structure.GetType());

    public static int SizeOf(Type t) =>
        IsBlittable(t.Handle) ? RuntimeType.SizeOf(t.Handle) : Throw.Missing<int>("System.Runtime.InteropServices.Marshal::SizeOf() of a type that needs marshalling");

    /// <summary>Whether it is a value that native code lays out as managed code does.</summary>
    [MethodImpl(InternalCall)] private static extern bool IsBlittable(nint type);
}

public enum GCHandleType { Weak, WeakTrackResurrection, Normal, Pinned }

// A handle is a position in a list, counted from 1. Nothing asks a pinned one for its address.
public struct GCHandle : IEquatable<GCHandle>
{
    private static List<object> s_targets;
    private nint _number;

    public readonly bool IsAllocated => _number != 0;

    public object Target
    {
        readonly get => s_targets[Index];
        set => s_targets[Index] = value;
    }

    private readonly int Index => IsAllocated ? (int)_number - 1 : throw new InvalidOperationException("Handle is not initialized.");

    public static GCHandle Alloc(object value) => Alloc(value, GCHandleType.Normal);
    public static GCHandle FromIntPtr(nint value) => new() { _number = value };
    public static nint ToIntPtr(GCHandle value) => value._number;
    public static explicit operator GCHandle(nint value) => FromIntPtr(value);
    public static explicit operator nint(GCHandle value) => value._number;
    public static bool operator ==(GCHandle a, GCHandle b) => a._number == b._number;
    public static bool operator !=(GCHandle a, GCHandle b) => a._number != b._number;
    public readonly bool Equals(GCHandle other) => this == other;
    public override readonly bool Equals(object o) => o is GCHandle other && this == other;
    public override readonly int GetHashCode() => (int)_number;

    public static GCHandle Alloc(object value, GCHandleType type)
    {
        if (type < GCHandleType.Normal) return Throw.Missing<GCHandle>("System.Runtime.InteropServices.GCHandle::Alloc() of a weak handle");
        (s_targets ??= new()).Add(value);
        return FromIntPtr(s_targets.Count);
    }

    public void Free() => (Target, _number) = (null, 0);
}
