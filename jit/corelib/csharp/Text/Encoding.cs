namespace System.Text;

public abstract class Encoding
{
    public static Encoding UTF8 { get; } = new UTF8Encoding();
    public static Encoding ASCII { get; } = new Ascii();

    private protected abstract byte[] Encode(string text);
    private protected abstract string Decode(byte[] bytes);

    public virtual byte[] GetBytes(string s) => Encode(Throw.IfNull(s));
    public virtual byte[] GetBytes(char[] chars) => Encode(new string(chars));
    public virtual int GetByteCount(string s) => GetBytes(s).Length;
    public virtual string GetString(byte[] bytes) => Decode(Throw.IfNull(bytes));
    public virtual string GetString(byte[] bytes, int index, int count) => GetString(bytes.AsSpan(index, count));
    public string GetString(ReadOnlySpan<byte> bytes) => Decode(bytes.ToArray());

    public virtual int GetBytes(char[] chars, int charIndex, int charCount, byte[] bytes, int byteIndex) =>
        GetBytes(chars.AsSpan(charIndex, charCount), bytes.AsSpan(byteIndex));

    public virtual unsafe int GetBytes(char* chars, int charCount, byte* bytes, int byteCount) => GetBytes(new(chars, charCount), new(bytes, byteCount));

    public virtual int GetBytes(ReadOnlySpan<char> chars, Span<byte> bytes)
    {
        byte[] encoded = Encode(chars.ToString());
        encoded.CopyTo(bytes);
        return encoded.Length;
    }

    private sealed class Ascii : Encoding
    {
        private static char Keep(int code) => code < 128 ? (char)code : '?';
        private protected override byte[] Encode(string text) => Array.ConvertAll(text.ToCharArray(), c => (byte)Keep(c));
        private protected override string Decode(byte[] bytes) => new(Array.ConvertAll(bytes, b => Keep(b)));
    }
}

public class UTF8Encoding : Encoding
{
    public UTF8Encoding() { }
    public UTF8Encoding(bool encoderShouldEmitUTF8Identifier) { }

    [MethodImpl(InternalCall)] private static extern byte[] ToUtf8(string text);
    [MethodImpl(InternalCall)] private static extern string FromUtf8(byte[] bytes);

    private protected override byte[] Encode(string text) => ToUtf8(text);
    private protected override string Decode(byte[] bytes) => FromUtf8(bytes);
}
