namespace System.IO;

// The overloads for values and formats are in the templates of Text.
public abstract partial class TextWriter : IDisposable
{
    public abstract Encoding Encoding { get; }
    public virtual string NewLine { get; set; } = "\n";

    public virtual void Write(char value) { }
    public virtual void Write(ReadOnlySpan<char> buffer) => Write(buffer.ToString());
    public virtual void Write(StringBuilder value) => Write(value?.ToString());
    public virtual void WriteLine() => Write(NewLine);
    public virtual void WriteLine(char value) => WriteLine(value.ToString());
    public virtual void WriteLine(ReadOnlySpan<char> buffer) => WriteLine(buffer.ToString());
    public virtual void WriteLine(StringBuilder value) => WriteLine(value?.ToString());
    public static TextWriter Synchronized(TextWriter writer) => writer;
    public virtual void Flush() { }
    public virtual void Close() => Dispose();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    public virtual void Write(string value)
    {
        foreach (char symbol in value.AsSpan()) Write(symbol);
    }

    public virtual void WriteLine(string value)
    {
        Write(value);
        WriteLine();
    }
}

public class StringWriter(StringBuilder sb) : TextWriter
{
    public StringWriter() : this(new StringBuilder()) { }

    public override Encoding Encoding => Throw.Missing<Encoding>("System.IO.StringWriter::get_Encoding()");
    public virtual StringBuilder GetStringBuilder() => sb;
    public override void Write(char value) => sb.Append(value);
    public override string ToString() => sb.ToString();
}

public abstract class TextReader : IDisposable
{
    public virtual int Peek() => -1;
    public virtual int Read() => -1;
    public virtual void Close() => Dispose();
    public void Dispose() => Dispose(true);
    protected virtual void Dispose(bool disposing) { }

    public virtual string ReadLine()
    {
        var line = new StringBuilder();
        int next;
        while ((next = Read()) is not (-1 or '\n' or '\r')) line.Append((char)next);
        if (next == '\r' && Peek() == '\n') Read();
        return next == -1 && line.Length == 0 ? null : line.ToString();
    }

    public virtual string ReadToEnd()
    {
        var text = new StringBuilder();
        for (int next; (next = Read()) != -1;) text.Append((char)next);
        return text.ToString();
    }
}

public class StringReader(string s) : TextReader
{
    private int _position;

    public override int Peek() => _position < s.Length ? s[_position] : -1;
    public override int Read() => _position < s.Length ? s[_position++] : -1;
}
