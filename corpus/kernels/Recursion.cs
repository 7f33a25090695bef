// Direct calls with little work between them.
using System;

static class Recursion
{
    static int Fibonacci(int n) => n < 2 ? n : Fibonacci(n - 1) + Fibonacci(n - 2);

    static int Takeuchi(int x, int y, int z) =>
        y < x ? Takeuchi(Takeuchi(x - 1, y, z), Takeuchi(y - 1, z, x), Takeuchi(z - 1, x, y)) : z;

    static int Queens(int all, int columns, int left, int right)
    {
        if (columns == all) return 1;
        int count = 0;
        for (int free = all & ~(columns | left | right); free != 0; free &= free - 1)
        {
            int bit = free & -free;
            count += Queens(all, columns | bit, (left | bit) << 1, (right | bit) >> 1);
        }
        return count;
    }

    static void Main()
    {
        Console.WriteLine(Fibonacci(39));
        Console.WriteLine(Takeuchi(30, 20, 17));
        Console.WriteLine(Queens((1 << 13) - 1, 0, 0, 0));
    }
}
