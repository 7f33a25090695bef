using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

static class Exceptions
{
    class Tagged<T> : Exception;

    public static void Run()
    {
        for (int fault = 0; fault < 9; fault++)
        {
            var log = new List<string>();
            try
            {
                Descend(6, fault, log);
            }
            catch (Exception e) when (Note(log, "outermost filter"))
            {
                log.Add(e.GetType().Name);
            }
            Console.WriteLine(string.Join(", ", log));
        }
        Console.WriteLine($"{Catch<string>(new Tagged<string>())} {Catch<object>(new Tagged<string>())} {Catch<int>(new Tagged<int>())}");
        Console.WriteLine(AcrossFinally(new string('x', 3), 3));
        Console.WriteLine(FromHandlers());
    }

    // Moves the heap while handlers and their parents hold references.
    static bool Note(List<string> log, string text)
    {
        var copy = new string(text);
        GC.Collect(0, GCCollectionMode.Forced, blocking: true, compacting: true);
        log.Add(copy);
        return true;
    }

    // Tatsu declines synchronized methods, so the frames alternate between the two JITs.
    [MethodImpl(MethodImplOptions.Synchronized)]
    static void Declined(int depth, int fault, List<string> log)
    {
        var name = "declined " + depth;
        try { Descend(depth - 1, fault, log); }
        finally { Note(log, name); }
    }

    static void Descend(int depth, int fault, List<string> log)
    {
        var name = "level " + depth;
        try
        {
            if (depth == 0) Fault(fault, null, new string[1], 0);
            else Declined(depth - 1, fault, log);
        }
        catch (ArithmeticException) when (Note(log, name + " filter") && depth == 2)
        {
            Note(log, name + " rethrows");
            throw;
        }
        catch (InvalidCastException e) when (depth == 4)
        {
            throw new AggregateException(name, e);
        }
        finally
        {
            Note(log, name);
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static int Fault(int fault, List<int> none, object[] strings, int zero) => fault switch
    {
        0 => none.Count,
        1 => strings[zero + 1].GetHashCode(),
        2 => fault / zero,
        3 => checked(int.MaxValue + fault),
        4 => (int)(object)strings,
        5 => (strings[0] = fault).GetHashCode(),
        6 => ((ICollection<int>)none).Count,
        7 => throw new Tagged<int>(),
        _ => 0,
    };

    static string Catch<T>(Exception thrown)
    {
        try { throw thrown; }
        catch (Tagged<T>) { return "own"; }
        catch (Exception) { return "other"; }
    }

    // The strings are live across the call of the handler, which does not use them.
    [MethodImpl(MethodImplOptions.NoInlining)]
    static string AcrossFinally(string text, int rounds)
    {
        for (int i = 0; i < rounds; i++)
        {
            var longer = text + i;
            try { text += "."; }
            finally { Note([], "moved"); }
            text = longer + text;
        }
        return text;
    }

    static string FromHandlers()
    {
        var log = new List<string>();
        try
        {
            try
            {
                try { throw new FormatException(); }
                catch (FormatException) { throw new TimeoutException(); }
                catch (TimeoutException) { log.Add("a sibling must not catch"); }
            }
            finally
            {
                try { Fault(0, null, null, 0); }
                catch (NullReferenceException) { Note(log, "caught in finally"); }
            }
        }
        catch (Exception) when (Fault(2, null, null, 0) > 0) { log.Add("a filter that throws must refuse"); }
        catch (TimeoutException) { Note(log, "timeout"); }
        return string.Join(", ", log);
    }
}
