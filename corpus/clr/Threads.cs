using System;
using System.Collections.Concurrent;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;

// Threads that allocate, beside threads that the collector must stop amid a loop.
static class Threads
{
    class Node(int value, Node left, Node right)
    {
        public int Value = value;
        public Node Left = left, Right = right;
    }

    struct Pair
    {
        public string Name;
        public long Weight;
        public int[] Items;
    }

    static volatile bool done;
    [ThreadStatic] static Pair latest;

    public static void Run()
    {
        var results = new ConcurrentDictionary<int, long>();
        var spinners = new ThreadStart[] { SpinWithoutCalls, SpinOnBarrier }.Select(Start).ToList();
        var workers = Enumerable.Range(0, 4).Select(id => Start(() => results[id] = Work(id))).ToList();
        workers.ForEach(thread => thread.Join());
        done = true;
        spinners.ForEach(thread => thread.Join());
        Console.WriteLine(string.Join(" ", results.OrderBy(pair => pair.Key)));
        Console.WriteLine(GC.CollectionCount(0) > 0);
    }

    static Thread Start(ThreadStart work)
    {
        var thread = new Thread(work);
        thread.Start();
        return thread;
    }

    static void SpinWithoutCalls()
    {
        Span<int> items = new int[64];
        int rounds = 0;
        for (; !done; rounds++)
            for (int i = 0; i < items.Length; i++) items[i]++;
        if (items.ContainsAnyExcept(rounds)) throw new InvalidOperationException("an interior pointer went stale");
    }

    // The write barrier is a call, but the collector cannot stop a thread in it.
    static void SpinOnBarrier()
    {
        var root = Build(1, 5);
        while (!done) (root.Left, root.Right) = (root.Right, root.Left);
        if (root.Left.Value + root.Right.Value != 21) throw new InvalidOperationException("a reference went stale");
    }

    static Node Build(int depth, int value) => depth < 0 ? null : new(value, Build(depth - 1, 2 * value), Build(depth - 1, 2 * value + 1));

    static long Sum(Node node) => node == null ? 0 : node.Value + Sum(node.Left) + Sum(node.Right);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static (string, int[]) InRegisters(int n) => (n.ToString(), [n, n + 1]);

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Pair OnStack(Pair a, object b, object c, object d, object e, object f, object g, string h) =>
        new() { Name = h + a.Name[..1], Weight = a.Weight + (int)g, Items = [.. a.Items] };

    static unsafe long Work(int id)
    {
        long sum = 0;
        var kept = new Pair[32];
        for (int round = 0; round < 1500; round++)
        {
            var (name, items) = InRegisters(round + id);
            ref int second = ref items[1];
            fixed (char* pinned = name)
            {
                sum += Sum(Build(6, round)) + second + *pinned;
            }
            try
            {
                latest = OnStack(new() { Name = name, Weight = sum % 7, Items = items }, 1, 2, 3, 4, 5, round, name);
                if (round % 50 == 0) throw new InvalidOperationException(name);
            }
            catch (InvalidOperationException e) when (Sum(Build(5, 1)) > 0)
            {
                sum += Sum(Build(5, 2)) + e.Message.Length;
            }
            finally
            {
                sum += Sum(Build(4, 3));
                kept[round % kept.Length] = latest;
            }
            sum += second + name.Length;
        }
        return sum + kept.Sum(pair => pair.Name.Length + pair.Weight + pair.Items[0]);
    }
}
