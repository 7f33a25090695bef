// What the C# compiler turns interpolated strings into. The handlers' methods are in Interpolation.cs.in.

namespace System.Runtime.CompilerServices
{
    [InterpolatedStringHandler]
    public ref partial struct DefaultInterpolatedStringHandler(int literalLength, int formattedCount)
    {
        private const int UsualItemLength = 8;

        private readonly StringBuilder _text = new(literalLength + UsualItemLength * formattedCount);

        public DefaultInterpolatedStringHandler(int literalLength, int formattedCount, IFormatProvider provider)
            : this(literalLength, formattedCount) { }

        public override string ToString() => _text.ToString();

        public string ToStringAndClear()
        {
            string result = _text.ToString();
            _text.Length = 0;
            return result;
        }
    }

    public static class FormattableStringFactory
    {
        public static FormattableString Create(string format, params object[] arguments) => new Captured(format, arguments);

        private sealed class Captured(string format, object[] arguments) : FormattableString
        {
            public override string Format => format;
            public override int ArgumentCount => arguments.Length;
            public override object[] GetArguments() => arguments;
            public override object GetArgument(int index) => arguments[index];
            public override string ToString(IFormatProvider formatProvider) => string.Format(format, arguments);
        }
    }
}

namespace System.Text
{
    public sealed partial class StringBuilder
    {
        public partial struct AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder)
        {
            private readonly StringBuilder _text = stringBuilder;

            public AppendInterpolatedStringHandler(int literalLength, int formattedCount, StringBuilder stringBuilder, IFormatProvider provider)
                : this(literalLength, formattedCount, stringBuilder) { }
        }
    }
}

namespace System
{
    public abstract class FormattableString : IFormattable
    {
        public abstract string Format { get; }
        public abstract int ArgumentCount { get; }
        public abstract object[] GetArguments();
        public abstract object GetArgument(int index);
        public abstract string ToString(IFormatProvider formatProvider);
        public override string ToString() => ToString(null);
        string IFormattable.ToString(string format, IFormatProvider formatProvider) => ToString(formatProvider);
        public static string Invariant(FormattableString formattable) => formattable.ToString();
    }
}
