// Threads whose results do not depend on their schedule, thread statics, and redirected output.
using System;
using System.IO;
using System.Linq;
using System.Numerics;
using System.Threading;
using System.Threading.Tasks;

static class Threads
{
    [ThreadStatic] static string own;
    static readonly object gate = new();
    static long total;
    static int finished;

    static void Work(object number)
    {
        own += number;
        GC.Collect();
        for (int i = 0; i < 100; i++)
            lock (gate) total += own.Length * (int)number;
        Interlocked.Increment(ref finished);
    }

    static void Main()
    {
        own = new string('m', 3);
        using var go = new ManualResetEvent(false);
        var threads = Enumerable.Range(1, 3).Select(number => new Thread(() => Work(go.WaitOne() ? number : 0))).ToList();
        threads.ForEach(thread => thread.Start());
        Console.WriteLine($"{threads[0].IsAlive} {finished}");
        go.Set();
        threads.ForEach(thread => thread.Join());
        Console.WriteLine($"{threads[0].IsAlive} {finished} {total} {own}");

        Task<Vector3> normal = Task.Run(() => Vector3.Cross(Vector3.UnitX, new Vector3(0, 3, 4)) * 2);
        Console.WriteLine($"{normal.Result:F1} {normal.Result.Length()}");

        TextWriter console = Console.Out;
        var captured = new StringWriter();
        Console.SetOut(captured);
        Console.WriteLine("a line that is longer than a new StringBuilder has room for");
        console.WriteLine("not captured");
        Console.Out.Write(1.5);
        Console.Write(true);
        Console.SetOut(console);
        var reader = new StringReader(captured.ToString());
        Console.WriteLine($"{reader.ReadLine().Length} {reader.ReadToEnd()}");
    }
}
