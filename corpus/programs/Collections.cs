// The generic collections, with the orders that .NET gives them, and comparers.
using System;
using System.Collections;
using System.Collections.Generic;
using System.Runtime.InteropServices;

readonly struct Modular(int value) : IEquatable<Modular>, IComparable<Modular>
{
    int Rest => value % 5;
    public bool Equals(Modular other) => Rest == other.Rest;
    public int CompareTo(Modular other) => Rest - other.Rest;
    public override int GetHashCode() => Rest;
    public override string ToString() => value.ToString();
}

static class Collections
{
    static void Show<T>(IEnumerable<T> items, params object[] more) => Console.WriteLine($"[{string.Join(" ", items)}] {string.Join(" ", more)}");

    static void Lists()
    {
        var list = new List<int> { 5, 3, 8 };
        list.AddRange(list);
        list.Insert(1, 9);
        list.InsertRange(2, new Queue<int>([1, 2]));
        list.Remove(8);
        list.RemoveAt(0);
        list.Reverse(1, 3);
        Show(list, list.Capacity, list.IndexOf(3), list.LastIndexOf(3), list.Find(x => x < 3), list.TrueForAll(x => x > 0));
        list.Sort();
        Show(list.GetRange(1, 3).ConvertAll(x => x * 0.5), list.BinarySearch(4), list.RemoveAll(x => x % 2 == 1), ((IList)list).Contains("2"));

        var random = new Random(1);
        var keys = new Modular[60];
        for (int i = 0; i < keys.Length; i++) keys[i] = new(random.Next(100));
        Array.Sort(keys);
        Show(keys);
        int comparisons = 0;
        Array.Sort(keys, (a, b) => ++comparisons * b.CompareTo(a));
        Show(keys, comparisons);
        string[] names = ["pear", "Fig", "apple", null];
        uint[] weights = [3, uint.MaxValue, 0, 7];
        Array.Sort(weights, names);
        Show(names);
        Array.Sort(names, StringComparer.OrdinalIgnoreCase);
        Show(names, Comparer<int?>.Default.Compare(null, 1), EqualityComparer<double>.Default.Equals(double.NaN, double.NaN), Comparer<DayOfWeek>.Default.Compare(DayOfWeek.Monday, DayOfWeek.Friday));
    }

    static void Tables()
    {
        var squares = new Dictionary<long, string>();
        for (long i = 0; i < 12; i++) squares[i << 32] = $"{i * i}";
        foreach (long key in squares.Keys)
            if (key % 3 == 0) squares.Remove(key);
        for (int i = 1; i < 7; i++) squares.TryAdd(-i, "new" + i);
        Show(squares.Values, squares.Count, squares.ContainsValue("4"), squares.GetValueOrDefault(5, "none"));

        var counts = new Dictionary<string, int>(StringComparer.OrdinalIgnoreCase);
        foreach (string word in "b a B c A b".Split(' ')) CollectionsMarshal.GetValueRefOrAddDefault(counts, word, out _)++;
        Show(counts, new Dictionary<(int, string), int> { [(1, "x")] = 2 }[(1, "x")], new Dictionary<Modular, int> { [new(1)] = 1, [new(6)] = 2 }.Count);
        Show(new SortedDictionary<string, int>(counts) { ["aa"] = 0 });

        var set = new HashSet<char>("mississippi");
        set.SymmetricExceptWith("sam");
        set.UnionWith("xyz");
        set.IntersectWith("pizza");
        Show(set, set.IsSubsetOf("pizzas"), set.Overlaps("q"), set.SetEquals("zapi"), new HashSet<string> { null, null }.Count);
        var sorted = new SortedSet<double> { 3, -1, 2.5, 3 };
        Show(sorted, sorted.Min, sorted.Max);
    }

    static void Queues()
    {
        var queue = new Queue<string>();
        var stack = new Stack<string>();
        var urgent = new PriorityQueue<int, int>();
        var linked = new LinkedList<int>();
        for (int i = 0; i < 20; i++)
        {
            queue.Enqueue("q" + i);
            urgent.Enqueue(i, i * 7 % 4);
            if (i % 3 == 2) stack.Push(queue.Dequeue());
        }
        while (urgent.TryDequeue(out int item, out int priority))
            if (priority % 2 == 0) linked.AddLast(item);
            else linked.AddAfter(linked.First, item);
        linked.Remove(linked.Last.Previous);
        Show(queue, queue.Peek(), queue.Contains("q7"));
        Show(stack.ToArray(), stack.Pop(), stack.TryPeek(out string top), top);
        Show(linked, linked.Count, new ArrayList { 1, "two" }.IndexOf("two"), new Hashtable { [1] = 2 }[1], new BitArray(3) { [1] = true }.Not()[2]);
    }

    static void Main()
    {
        Lists();
        Tables();
        Queues();
    }
}
