// Endless recursion ends the program, and no handler sees it.
using System;

static class Overflow
{
    static long Descend(long depth) => Descend(depth + 1) ^ Descend(depth + 2);

    static void Main()
    {
        Console.WriteLine("descending");
        try { Descend(0); }
        catch (Exception) { Console.WriteLine("caught"); }
    }
}
