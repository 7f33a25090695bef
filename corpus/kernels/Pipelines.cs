// Interface calls, iterators and delegates.
using System;
using System.Collections.Generic;

interface IShape
{
    int Area { get; }
    void Grow(int by);
}

class Square : IShape
{
    int side = 1;
    public int Area => side * side;
    public void Grow(int by) => side = (side + by) & 255;
}

class Rectangle : IShape
{
    int width = 2, height = 3;
    public int Area => width * height;
    public void Grow(int by) => (width, height) = (height, (width + by) & 255);
}

static class Pipelines
{
    static IEnumerable<int> Range(int count)
    {
        for (int i = 0; i < count; i++) yield return i;
    }

    static IEnumerable<T> Where<T>(IEnumerable<T> items, Func<T, bool> keep)
    {
        foreach (T item in items)
            if (keep(item)) yield return item;
    }

    static IEnumerable<U> Select<T, U>(IEnumerable<T> items, Func<T, U> map)
    {
        foreach (T item in items) yield return map(item);
    }

    static void Main()
    {
        var shapes = new IShape[64];
        for (int i = 0; i < shapes.Length; i++) shapes[i] = i % 4 == 0 ? new Rectangle() : new Square();
        long total = 0;
        for (int round = 0; round < 600_000; round++)
            foreach (IShape shape in shapes)
            {
                shape.Grow(round);
                total += shape.Area;
            }
        foreach (IShape shape in Select(Where(Range(30_000_000), i => i % 3 != 0), i => shapes[i & 63]))
            total += shape.Area;
        Console.WriteLine(total);
    }
}
