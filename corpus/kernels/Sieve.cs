// Counted loops over a byte array.
using System;

static class Sieve
{
    static int CountPrimes(bool[] composite)
    {
        for (int i = 0; i < composite.Length; i++) composite[i] = false;
        int count = 0;
        for (int i = 2; i < composite.Length; i++)
        {
            if (composite[i]) continue;
            count++;
            for (int j = i + i; j < composite.Length; j += i) composite[j] = true;
        }
        return count;
    }

    static void Main()
    {
        var composite = new bool[200_000];
        long total = 0;
        for (int round = 0; round < 1000; round++) total += CountPrimes(composite);
        Console.WriteLine(total);
    }
}
