using System;
using System.Linq;
using System.Text.RegularExpressions;

static class Patterns
{
    public static void Run()
    {
        var text = string.Join("\n", Enumerable.Range(1, 200).Select(i => $"{2000 + i % 30}-{i % 12 + 1:00}-{i % 28 + 1:00} User{i * i}@Host{i % 7}.test (a(b{i})c) {i * 0.37:F2}"));
        string[] patterns = [@"(?<year>\d{4})-(\d\d)-(\d\d)", @"\buser\d*[369]@host[1-3]\.\w+", @"\d+\.\d+$", @"(a|b|c)+\d?"];
        // `Compiled` makes dynamic methods, which come to the JIT too.
        foreach (var engine in new[] { RegexOptions.None, RegexOptions.Compiled, RegexOptions.NonBacktracking })
        {
            foreach (var pattern in patterns)
            {
                var regex = new Regex(pattern, engine | RegexOptions.IgnoreCase | RegexOptions.Multiline | RegexOptions.CultureInvariant);
                var matches = regex.Matches(text);
                Console.WriteLine($"{engine} {matches.Count} {matches[^1].Value} {regex.Replace(text, m => m.Groups[^1].Value).Length}");
            }
        }
        Console.WriteLine(Regex.Match(text, @"\((?:[^()]|(?<open>\()|(?<-open>\)))*(?(open)(?!))\)", RegexOptions.Compiled).Value);
    }
}
