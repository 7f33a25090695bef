// Values as bytes. The members for each primitive are in Bytes.cs.in and BinaryPrimitives.cs.in.

namespace System
{
    public static partial class BitConverter
    {
        public static readonly bool IsLittleEndian = true;

        public static string ToString(byte[] value) => ToString(value, 0);
        public static string ToString(byte[] value, int startIndex) => ToString(value, startIndex, value.Length - startIndex);

        public static string ToString(byte[] value, int startIndex, int length) =>
            string.Join("-", Array.ConvertAll(value.AsSpan(startIndex, length).ToArray(), each => each.ToString("X2")));

        private static Span<byte> From(byte[] value, int startIndex, int size)
        {
            ThrowIfNull(value);
            Throw.UnlessIndex(startIndex, value.Length);
            return startIndex <= value.Length - size ? value.AsSpan(startIndex) : throw new ArgumentException(null, nameof(value));
        }
    }

    public static unsafe class Buffer
    {
        public static int ByteLength(Array array) => Bytes(array).Length;
        public static byte GetByte(Array array, int index) => Bytes(array).Slice(index, 1)[0];
        public static void SetByte(Array array, int index, byte value) => Bytes(array).Slice(index, 1)[0] = value;

        public static void BlockCopy(Array src, int srcOffset, Array dst, int dstOffset, int count)
        {
            Span<byte> from = Bytes(src), to = Bytes(dst);
            if ((srcOffset | dstOffset | count) < 0) Throw.OutOfRange(null);
            if (count > from.Length - srcOffset || count > to.Length - dstOffset) Throw.BadRange();
            from.Slice(srcOffset, count).CopyTo(to[dstOffset..]);
        }

        public static void MemoryCopy(void* source, void* destination, long destinationSizeInBytes, long sourceBytesToCopy) =>
            MemoryCopy(source, destination, (ulong)destinationSizeInBytes, checked((ulong)sourceBytesToCopy));

        public static void MemoryCopy(void* source, void* destination, ulong destinationSizeInBytes, ulong sourceBytesToCopy)
        {
            if (sourceBytesToCopy > destinationSizeInBytes) Throw.OutOfRange(nameof(sourceBytesToCopy));
            MoveBytes(ref *(byte*)destination, ref *(byte*)source, checked((nuint)sourceBytesToCopy));
        }

        private static Span<byte> Bytes(Array array)
        {
            ThrowIfNull(array);
            Type element = array.GetType().GetElementType();
            if (!element.IsPrimitive) throw new ArgumentException("Object must be an array of primitives.", nameof(array));
            return new(ref MemoryMarshal.GetArrayDataReference(array), array.Length * RuntimeType.SizeOf(element.Handle));
        }

        [MethodImpl(AggressiveInlining)]
        internal static void Move<T>(ref T destination, ref T source, int count) =>
            MoveBytes(ref Unsafe.As<T, byte>(ref destination), ref Unsafe.As<T, byte>(ref source), (uint)count * (nuint)Unsafe.SizeOf<T>());

        /// <summary>The bytes may overlap, and may hold references.</summary>
        [MethodImpl(InternalCall)] internal static extern void MoveBytes(ref byte destination, ref byte source, nuint size);
    }
}

namespace System.Buffers.Binary
{
    public static partial class BinaryPrimitives
    {
        public static byte ReverseEndianness(byte value) => value;
        public static sbyte ReverseEndianness(sbyte value) => value;
        public static short ReverseEndianness(short value) => (short)ReverseEndianness((ushort)value);
        public static int ReverseEndianness(int value) => (int)ReverseEndianness((uint)value);
        public static long ReverseEndianness(long value) => (long)ReverseEndianness((ulong)value);
        public static ushort ReverseEndianness(ushort value) => (ushort)(value >> 8 | value << 8);
        public static uint ReverseEndianness(uint value) => value >> 24 | value >> 8 & 0xFF00 | (value & 0xFF00) << 8 | value << 24;
        public static ulong ReverseEndianness(ulong value) => (ulong)ReverseEndianness((uint)value) << 32 | ReverseEndianness((uint)(value >> 32));
    }
}
