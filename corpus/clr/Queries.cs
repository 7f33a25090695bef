using System;
using System.Collections.Generic;
using System.Linq;
using System.Linq.Expressions;

static class Queries
{
    record struct Sale(string City, decimal Price, int Count, DateTime Day);
    record City(string Name, double Area);

    public static void Run()
    {
        City[] cities = [new("Oslo", 454.0), new("Lima", 2672.3), new("Pune", 331.3), new("Kobe", 557.0)];
        var random = new Random(7);
        var sales = Enumerable.Range(0, 2000)
            .Select(i => new Sale(cities[random.Next(4)].Name, random.Next(10000) / 100m, random.Next(9), new DateTime(2020, 1, 1).AddHours(7 * i)))
            .ToList();
        var totals =
            from sale in sales
            where sale.Count > 2
            join city in cities on sale.City equals city.Name
            group sale.Price * sale.Count / (decimal)city.Area by (city, sale.Day.Year) into year
            orderby year.Key.Year descending, year.Key.city.Name
            select new { year.Key, Sum = Math.Round(year.Sum(), 4), Most = Math.Round(year.Max(), 4) };
        foreach (var total in totals) Console.WriteLine(total);

        Console.WriteLine(string.Join(",", sales.Select(s => s.Count).Distinct().Order().Zip(Squares(), (a, b) => a + b).Chunk(2).Select(c => c.Average())));
        Console.WriteLine(sales.ToLookup(s => s.Day.DayOfWeek).ToDictionary(g => g.Key, g => g.Count()).MaxBy(p => p.Value));
        Console.WriteLine(new object[] { 1, "two", 3.0, (int?)4, null }.OfType<int>().Aggregate(1L, (a, b) => 31 * a + b));

        Expression<Func<Sale, bool>> isLarge = s => s.Price * s.Count > 500 && s.City.StartsWith('L');
        Console.WriteLine(sales.Count(isLarge.Compile()));
    }

    static IEnumerable<long> Squares()
    {
        try
        {
            for (long i = 0; ; i++) yield return i * i;
        }
        finally
        {
            Console.WriteLine("squares disposed");
        }
    }
}
