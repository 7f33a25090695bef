// Strings, characters, StringBuilder and composite formats.
using System;
using System.Globalization;
using System.IO;
using System.Text;

static class Text
{
    static void Show(params object[] items) => Console.WriteLine(string.Join("|", items));

    static void Main()
    {
        string text = "  The quick, brown;fox, , jumps  ";
        string word = text.Trim()[4..9];
        Show(word, word.ToUpperInvariant(), word.PadLeft(7, '.'), word.PadRight(6), word.Insert(2, "--"), word.Remove(1, 2), word.Replace('q', 'Q'));
        Show(text.IndexOf(','), text.LastIndexOf(", "), text.IndexOf("FOX", StringComparison.OrdinalIgnoreCase), text.IndexOfAny(['x', ';']), text.IndexOf(""));
        Show(text.Contains("own"), text.StartsWith("  T"), text.EndsWith('s'), text.Replace(", ", ""), text.TrimEnd(' ', 's'), string.IsNullOrWhiteSpace("\t"));
        Show(text.Split(',', ';'));
        Show(text.Split(',', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries));
        Show(text.Split(", ", 2));
        Show(text.Split(' ', 3, StringSplitOptions.RemoveEmptyEntries));
        Show(text.Split());
        Show(string.Compare("a", "C"), "b".CompareTo("abc"), string.CompareOrdinal("ab", "ax"), string.CompareOrdinal("", "a"), "a".CompareTo(null));
        Show(string.Compare("a", "C", true), "ab".CompareTo("abcd"), "É".Equals("é", StringComparison.OrdinalIgnoreCase), word == "qui" + word[3..]);
        Show(new string('=', 3) + 'c' + 1 + 2.5 + true + null, string.Concat(word, 1, 'x'), new string(word.ToCharArray(1, 2)), word[0] + word);
        Show(string.Create(3, 'a', (span, first) => { foreach (ref char c in span) c = first++; }), word.AsSpan(1).TrimEnd('k').ToString());

        foreach (char c in "aZ5 _+é٣\n")
            Show((int)c, char.IsLetter(c), char.IsDigit(c), char.IsUpper(c), char.IsWhiteSpace(c), char.IsPunctuation(c), char.IsSymbol(c), (int)char.ToUpper(c), char.GetNumericValue(c));
        byte[] bytes = Encoding.UTF8.GetBytes("añ€" + char.ConvertFromUtf32(0x1F600));
        Show(BitConverter.ToString(bytes), Encoding.UTF8.GetString(bytes), Convert.ToBase64String(bytes), Convert.FromBase64String("AQID/w==").Length);

        var builder = new StringBuilder("list:");
        for (int i = 0; i < 12; i++) builder.Append(i).Append(i % 2 == 0 ? ',' : ';');
        builder.Length--;
        builder[0] = 'L';
        builder.Insert(5, 1.5).Remove(8, 4).Replace(";", "; ").AppendLine().AppendFormat("{0,5}{1,-5:x}|", "ab", 255).Append('*', 3).AppendJoin('+', 1, 2);
        builder.Append($" {word,7}{Math.PI:F3}{{}}").Append(word, 1, 2).Append(-5L).Append(false);
        Show(builder, builder.Length, builder.ToString(2, 4), builder.Clear().Length);

        Console.WriteLine("{1} {0:D3} {{{2,6:F1}}} {3}", 7, "seven", 7.25, null);
        Console.Out.Write("{0} {1}", 'c', 1m);
        Console.WriteLine(string.Format(CultureInfo.InvariantCulture, " {0:N0}", 1234567) + FormattableString.Invariant($" {1.5,-5}|"));
        var writer = new StringWriter();
        writer.WriteLine(12);
        Show(writer, new TimeSpan(1, 2, 3, 4, 5), new DateTime(2024, 2, 28).AddDays(2), new DateTime(2000, 1, 1).DayOfWeek, new Guid("00112233-4455-6677-8899-aabbccddeeff"));
    }
}
