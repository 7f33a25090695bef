// An exception that nothing catches ends the program, after the filters on its way have run.
using System;

static class Unhandled
{
    static bool Refuse(Exception e)
    {
        Console.WriteLine("saw " + e.Message);
        return false;
    }

    static void Main()
    {
        try { throw new InvalidOperationException("fatal"); }
        catch (Exception e) when (Refuse(e)) { Console.WriteLine("caught"); }
    }
}
