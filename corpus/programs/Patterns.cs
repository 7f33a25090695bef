// Records, tuples, enums, nullables and pattern matching.
using System;
using System.Collections.Generic;

abstract record Expression;
record Literal(double Value) : Expression;
record Variable(string Name) : Expression;
sealed record Binary(char Operator, Expression Left, Expression Right) : Expression;
readonly record struct Point(int X, int Y);
record struct Tagged<T>(T Item, Access? Rights);
struct Plain { public int Number; public string Text; }

[Flags] enum Access : byte { None, Read = 1, Write = 2, Run = 128 }
enum Level : long { Low = -1, High = 1L << 40 }

static class Patterns
{
    static Expression Simplify(Expression expression) => expression switch
    {
        Binary('*', Literal(0), _) or Binary { Operator: '*', Right: Literal { Value: 0 } } => new Literal(0),
        Binary('+', Literal(var a), Literal(var b)) => new Literal(a + b),
        Binary binary when Simplify(binary.Left) is var left && left != binary.Left => Simplify(binary with { Left = left }),
        _ => expression,
    };

    static string Classify(object value) => value switch
    {
        null => "null",
        int and (< 0 or > 99) => "far",
        string { Length: > 3 } text => text[1..^1],
        int[] and [var first, .., var last] => $"{first}..{last}",
        (1, _) => "pair from one",
        Point(var x, var y) when x == y => "diagonal",
        Enum constant => constant.ToString("D"),
        IComparable => "comparable",
        _ => value.GetType().Name,
    };

    static int Keyword(string word) => word switch
    {
        "if" => 1, "in" => 2, "int" => 3, "for" => 4, "else" => 5, "enum" => 6, "while" => 7, "return" => 8, "" => 9, null => 10, _ => 0,
    };

    static bool IsYes(ReadOnlySpan<char> word) => word is "y" or "yes";

    static void Main()
    {
        var sum = new Binary('+', new Binary('+', new Literal(1), new Literal(2.5)), new Variable("x"));
        Console.WriteLine(Simplify(sum));
        Console.WriteLine($"{sum == sum with { }} {sum.GetHashCode() == (sum with { }).GetHashCode()} {sum.Left.Equals(sum.Right)}");
        foreach (object value in new object[] { null, 100, 5, "pattern", new[] { 1, 2, 3 }, (1, "a"), new Point(2, 2), Level.High, new Plain() })
            Console.WriteLine(Classify(value));
        foreach (string word in new[] { "in", "int", "enum", "elsa", "return", "", null }) Console.Write(Keyword(word) + " ");
        Console.WriteLine(IsYes("yes!".AsSpan(0, 3)));

        var tagged = new Tagged<Point>(new(1, 2), Access.Read | Access.Run);
        Console.WriteLine($"{tagged} {tagged == tagged with { Rights = null }} {new HashSet<Tagged<Point>> { tagged, tagged }.Count}");
        Console.WriteLine(new Plain { Number = 1, Text = "ab" }.Equals(new Plain { Number = 1, Text = 'a' + "b" }));

        var (number, (text, flag)) = (1, ("two", true));
        var nine = (1, 2L, 3f, '4', "5", 6m, (byte)7, Level.Low, (int?)null);
        Console.WriteLine($"{(text, number, flag)} {nine} {nine.Item8} {nine.Equals(nine)} {(1, "b").CompareTo((1, "a"))} {Tuple.Create(1, 'x')}");

        Console.WriteLine($"{(Access)4} {Access.None} {tagged.Rights:X} {tagged.Rights.Value.HasFlag(Access.Run)} {Level.Low.CompareTo(Level.High)}");
        Console.WriteLine($"{string.Join('/', Enum.GetValues<Level>())} {string.Join('/', Enum.GetNames<Access>())} {Enum.IsDefined((Level)3)}");
        Console.WriteLine($"{Enum.Parse<Access>("write, Read", true)} {Enum.TryParse("-1", out Level level)} {level} {Enum.TryParse("300", out Access _)}");

        int? some = 4, nothing = null;
        Console.WriteLine($"{some + nothing ?? -1} {some * 2} {some > nothing} {(object)nothing == null} {(int?)(object)some} {Nullable.Compare(nothing, some)}");
    }
}
