// Iterators, LINQ and async methods.
using System;
using System.Collections.Generic;
using System.Linq;
using System.Threading.Tasks;

record Sale(string Region, string Item, int Units, decimal Price);

static class Queries
{
    static void Show<T>(IEnumerable<T> items) => Console.WriteLine(string.Join(" ", items));
    static void Show(params object[] items) => Show<object>(items);

    static IEnumerable<long> Fibonacci()
    {
        try
        {
            for (var (a, b) = (0L, 1L); ; (a, b) = (b, a + b)) yield return a;
        }
        finally
        {
            Console.WriteLine("iterator closed");
        }
    }

    static IEnumerable<string> Permutations(string letters) => letters.Length <= 1
        ? [letters]
        : letters.SelectMany((_, i) => Permutations(letters.Remove(i, 1)).Select(rest => letters[i] + rest));

    static async ValueTask<int> Add(Task<int> pending, int more) => await pending + more;

    static async Task Fail()
    {
        await Task.Yield();
        throw new InvalidOperationException("late");
    }

    static async Task<int> Main()
    {
        Show(Fibonacci().Where(n => n % 2 == 0).Skip(1).TakeWhile(n => n < 5000));
        Show(Permutations("abc").Reverse().Chunk(4).Select(chunk => string.Join('+', chunk)));

        int[] numbers = Enumerable.Range(1, 12).Select(n => n * n % 11).ToArray();
        Show(numbers.Sum(), numbers.Average(), numbers.Min(), numbers.Max(n => n / 2.0), numbers.Count(n => n > 3), numbers.Aggregate((a, b) => a * 2 - b));
        Show(numbers.First(n => n > 4), numbers.Last(), numbers.ElementAt(3), numbers.SingleOrDefault(n => n == 0, -1), numbers.All(n => n < 10), numbers.Contains(2));
        Show(numbers.Distinct().OrderDescending().Except([4]).Union([2, 9]).Zip("abcdefg").Append((0, '!')).TakeLast(5));
        Show(new object[] { 1, "a", 2.0, 3 }.OfType<int>().Concat(Enumerable.Repeat(7, 2)).Intersect([7, 3]));

        Sale[] sales = [new("north", "ink", 3, 2.50m), new("south", "pen", 10, 1.2m), new("north", "pen", 3, 1.25m), new("east", "ink", 1, 3m)];
        Show(from sale in sales
             group sale by sale.Region into region
             let revenue = region.Sum(sale => sale.Units * sale.Price)
             orderby revenue descending, region.Key
             select new { region.Key, revenue });
        Show(from a in sales join b in sales on a.Item equals b.Item where a != b select a.Region + ">" + b.Region);
        Show(sales.OrderBy(sale => sale.Units).ThenByDescending(sale => sale.Item).Select(sale => sale.Region));
        Show(sales.MaxBy(sale => sale.Price), sales.ToLookup(sale => sale.Item)["pen"].Count(), sales.DistinctBy(sale => sale.Item).ToDictionary(sale => sale.Item)["ink"].Units);

        var source = new TaskCompletionSource<int>();
        Task<int> sum = Add(source.Task, 2).AsTask();
        var lazy = new Lazy<bool>(() => sum.IsCompleted);
        Show(sum.IsCompleted, lazy.IsValueCreated);
        source.SetResult(40);
        try { await Fail(); }
        catch (InvalidOperationException e) { Show(e.Message, lazy.Value); }
        return (await Task.WhenAll(sum, Task.FromResult(1))).Sum();
    }
}
