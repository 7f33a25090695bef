// Loops, switches, gotos, recursion and static constructors.
using System;

static class Early
{
    public static int Value;

    static Early()
    {
        Console.WriteLine("Early starts");
        Value = Late.Value + 1;
    }
}

static class Late
{
    public static int Value = 40;

    static Late()
    {
        Console.WriteLine("Late starts");
        Value += Early.Value + 1;
    }
}

static class ControlFlow
{
    static int Ackermann(int m, int n) => m == 0 ? n + 1 : n == 0 ? Ackermann(m - 1, 1) : Ackermann(m - 1, Ackermann(m, n - 1));

    static int Collatz(long n)
    {
        int steps = 0;
        do n = n % 2 == 0 ? n / 2 : 3 * n + 1; while (++steps < 1000 && n != 1);
        return steps;
    }

    // Each label can be entered from outside the loop.
    static int Irreducible(int n)
    {
        int sum = 0;
        if (n % 2 == 1) goto odd;
    even:
        sum += n--;
    odd:
        sum ^= n-- * 3;
        if (n > 0) goto even;
        return sum;
    }

    static long Dispatch(long state, int code)
    {
        switch (code)
        {
            case 0: return state + 1;
            case 1: state *= 3; goto case 3;
            case 2: case 5: return ~state;
            case 3: return state - 7;
            case 1000: case -1000: return state >> 1;
            case int.MinValue: goto default;
            default: return state ^ code;
        }
    }

    static void Main()
    {
        Console.WriteLine("Main starts");
        Console.WriteLine(Early.Value);
        Console.WriteLine(Late.Value);
        Console.WriteLine(Ackermann(2, 9));
        Console.WriteLine(Collatz(27));
        long state = 1;
        for (int code = -2; code < 9; code++)
        {
            state = Dispatch(Dispatch(state, code), code * 500) + Irreducible(code + 9);
            Console.WriteLine(state);
        }
        int found = 0;
        for (int a = 1; a < 30; a++)
            for (int b = a; ; b++)
            {
                if (b > 30) break;
                if ((a + b) % 3 == 0) continue;
                if (a * a + b * b == 29 * 29) goto done;
                found++;
            }
    done:
        Console.WriteLine(found);
    }
}
