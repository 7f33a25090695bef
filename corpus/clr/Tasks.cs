using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading;
using System.Threading.Channels;
using System.Threading.Tasks;

static class Tasks
{
    static readonly AsyncLocal<string> Owner = new();

    public static async Task Run()
    {
        Owner.Value = "main";
        Console.WriteLine(string.Join(" ", await Task.WhenAll(Enumerable.Range(5, 8).Select(n => Fibonacci(n).AsTask()))));

        var channel = Channel.CreateBounded<(int, string)>(4);
        var producers = Enumerable.Range(0, 4).Select(id => Task.Run(async () =>
        {
            await foreach (var n in Count(200)) await channel.Writer.WriteAsync((n, Owner.Value + id));
        }));
        _ = Task.WhenAll(producers).ContinueWith(_ => channel.Writer.Complete());
        var sums = new SortedDictionary<string, int>();
        await foreach (var (n, name) in channel.Reader.ReadAllAsync()) sums[name] = sums.GetValueOrDefault(name) + n;
        Console.WriteLine(string.Join(" ", sums));

        using var source = new CancellationTokenSource();
        var waiting = Task.Delay(Timeout.Infinite, source.Token);
        source.Cancel();
        foreach (var task in new[] { waiting, Fail<string>() })
        {
            try { await task; }
            catch (Exception e) { Console.WriteLine(e.GetType().Name); }
            finally { await Task.Yield(); }
        }
    }

    static async ValueTask<long> Fibonacci(int n)
    {
        if (n % 3 == 0) await Task.Yield();
        return n < 2 ? n : await Fibonacci(n - 1) + await Fibonacci(n - 2);
    }

    static async IAsyncEnumerable<int> Count(int limit)
    {
        for (int i = 0; i < limit; i++)
        {
            if (i % 16 == 0) await Task.Yield();
            yield return i;
        }
    }

    static async Task<T> Fail<T>()
    {
        await Task.Delay(1);
        throw new InvalidOperationException(typeof(T).Name);
    }
}
