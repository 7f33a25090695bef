// The order of filters, catches and finally blocks, and the exceptions that faults and the library throw.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;

class AppException(string message, int code, Exception inner = null) : Exception(message, inner)
{
    public int Code => code;
}

class Resource(string name) : IDisposable
{
    public void Dispose() => Console.WriteLine("dispose " + name);
}

static class Broken
{
    public static int Value = int.Parse("seven");
    static Broken() { }
}

static class Exceptions
{
    static bool Log(string text, bool result)
    {
        Console.WriteLine(text);
        return result;
    }

    static void Try(Func<object> action)
    {
        try { Console.WriteLine(action()); }
        catch (Exception e) { Console.WriteLine($"{e.GetType()}: {e.Message}"); }
    }

    static int Nested(int depth)
    {
        using var resource = new Resource("level " + depth);
        try { return depth == 0 ? throw new AppException("bottom", 7) : Nested(depth - 1); }
        catch (AppException e) when (Log($"filter {depth}", depth == 2)) { throw new AppException("wrapped", e.Code + 1, e); }
        catch (AppException) when (depth / (depth - 1) == 9) { return -1; }
        finally { Console.WriteLine("finally " + depth); }
    }

    static int Main()
    {
        try { Nested(3); }
        catch (AppException e) { Console.WriteLine($"{e.Message} {e.Code} {e.InnerException.Message} {e.GetBaseException().Message}"); }

        int zero = 0, large = int.MaxValue;
        object[] strings = new string[1];
        string none = null;
        Try(() => large / zero);
        Try(() => checked(large + 1));
        Try(() => checked((byte)(large / 1e5)));
        Try(() => Math.Abs(~large));
        Try(() => strings[1]);
        Try(() => strings[0] = 1);
        Try(() => none.Length);
        Try(() => (long)(object)large);
        Try(() => ((int?)null).Value);
        Try(() => new int[-large / 2]);
        Try(() => zero switch { > 0 => 1 });
        Try(() => Broken.Value);
        Try(() => byte.Parse("256"));
        Try(() => double.Parse("1..2"));
        Try(() => Convert.ToInt16(1e6));
        Try(() => 1m / zero);
        Try(() => decimal.MaxValue + large);
        Try(() => "abc".Substring(2, 5));
        Try(() => new int[2].AsSpan(1, 2).Length);
        Try(() => new List<int>()[0]);
        Try(() => new Dictionary<string, int>()["key"]);
        Try(() => new Dictionary<string, int>()[none]);
        Try(() => new Dictionary<int, int> { { 1, 1 }, { 1, 2 } });
        Try(() => new Stack<int>().Pop());
        Try(() => new Queue<int>().Dequeue());
        Try(() => Array.Empty<int>().First());
        Try(() => Enum.Parse<DayOfWeek>("Noday"));
        Try(() => Math.Clamp(1, 3, 2));
        Try(() => throw new ArgumentOutOfRangeException("size", 5, "Too large."));
        Try(() => throw new ObjectDisposedException("file"));
        Try(() => throw new AggregateException(new FormatException(), new TimeoutException()));
        Try(() => { ArgumentOutOfRangeException.ThrowIfGreaterThan(large, 3); return 0; });
        Try(() => { var list = new List<int> { 1 }; foreach (int item in list) list.Add(item); return 0; });
        Try(() => { lock (strings) { Monitor.Exit(strings); } return 0; });

        try
        {
            try { throw new InvalidOperationException("first"); }
            catch { try { throw; } finally { Console.WriteLine("rethrown"); } }
        }
        catch (SystemException e) { Console.WriteLine(e.Message); }
        try { return 3; }
        finally { Console.WriteLine("last"); }
    }
}
