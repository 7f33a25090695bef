namespace System.Globalization;

[Flags]
public enum NumberStyles
{
    None = 0, AllowLeadingWhite = 1, AllowTrailingWhite = 2, AllowLeadingSign = 4, AllowDecimalPoint = 32, AllowThousands = 64,
    AllowExponent = 128, AllowHexSpecifier = 512, AllowBinarySpecifier = 1024, Integer = 7, Number = 111, Float = 167,
}

public enum UnicodeCategory
{
    UppercaseLetter, LowercaseLetter, TitlecaseLetter, ModifierLetter, OtherLetter, NonSpacingMark, SpacingCombiningMark,
    EnclosingMark, DecimalDigitNumber, LetterNumber, OtherNumber, SpaceSeparator, LineSeparator, ParagraphSeparator, Control,
    Format, Surrogate, PrivateUse, ConnectorPunctuation, DashPunctuation, OpenPunctuation, ClosePunctuation,
    InitialQuotePunctuation, FinalQuotePunctuation, OtherPunctuation, MathSymbol, CurrencySymbol, ModifierSymbol, OtherSymbol,
    OtherNotAssigned,
}

// The invariant culture is the only one that a program can get, so every provider is ignored.
public class CultureInfo : IFormatProvider
{
    private CultureInfo() { }

    public static CultureInfo InvariantCulture { get; } = new();
    public static CultureInfo CurrentCulture { get => InvariantCulture; set { } }
    public static CultureInfo CurrentUICulture { get => InvariantCulture; set { } }
    public static CultureInfo DefaultThreadCurrentCulture { get; set; }
    public virtual string Name => "";
    public virtual NumberFormatInfo NumberFormat => NumberFormatInfo.InvariantInfo;
    public virtual object GetFormat(Type formatType) => NumberFormat.GetFormat(formatType);
    public override string ToString() => Name;
}

public sealed class NumberFormatInfo : IFormatProvider
{
    private NumberFormatInfo() { }

    public static NumberFormatInfo InvariantInfo { get; } = new();
    public static NumberFormatInfo CurrentInfo => InvariantInfo;
    public object GetFormat(Type formatType) => formatType == typeof(NumberFormatInfo) ? this : null;
}
