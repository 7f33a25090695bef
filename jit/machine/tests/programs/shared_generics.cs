// Shared generic code and every way that it finds its instantiation: through `this`, a type or a
// method, behind stubs, vtables, interfaces, delegates and function pointers.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;

struct Pair<A, B> : IName<A[]>, IName<string>, IDefault<B>
{
    public A First;
    public B Second;
    public string Describe() => typeof(Pair<B, A>).ToString();
    public override string ToString() => Describe() + First + Second;
    string IName<A[]>.Name() => "first " + typeof(A);
    string IName<string>.Name() => "text";
}

interface IName<T> { string Name(); }
interface IDefault<T> { string Default() => "default " + typeof(T[]); }
interface IMake<T> where T : IMake<T> { static abstract T Make(); static virtual string Kind() => "plain " + typeof(T); }
interface IVisit<in T> { string Visit<U>(T value, U other); }

class Made<T> : IMake<Made<T>> { public static Made<T> Make() => new(); }
struct MadeValue<T> : IMake<MadeValue<T>> { public static MadeValue<T> Make() => new(); public static string Kind() => "value " + typeof(T); }

class Base<T> : IVisit<T>
{
    public static int Count;
    static Base() => Count = Program.Log(typeof(T));
    [ThreadStatic] public static T Local;
    public object Fresh() => new Made<Pair<T, long>>();
    public virtual string Visit<U>(T value, U other) => "base " + typeof(T) + typeof(U);
    public virtual Base<T> Copy() => new Base<T>();
}

class Derived<X, T> : Base<T[]>
{
    public override string Visit<U>(T[] value, U other) => "derived " + typeof(X) + base.Visit(value, new Pair<U, X>());
    public override Derived<X, T> Copy() => new();
}

class Failure<T> : Exception { }
struct Wide { public long A, B, C; public string D; }

static unsafe class Program
{
    public static int Log(Type type) { Console.WriteLine("initialising " + type); return 1; }
    static Wide Widen(this string text, int extra) => new Wide { A = 1, B = 2, C = text.Length + extra, D = text };
    static string NameOf<T, U>(T value) where T : IName<U> => value.Name();
    static string DefaultOf<T, U>(T value) where T : IDefault<U> => value.Default();
    static string Build<T>() where T : IMake<T> { Func<T> make = T.Make; return T.Kind() + make().GetType(); }
    static string Many<T>(int a, int b, int c, int d, int e, int f, T g, Wide h) => typeof(T).Name + (a + b + c + d + e + f + h.C) + g;

    static string Catch<T, U>()
    {
        try { throw new Failure<U>(); }
        catch (Failure<T>) { return "caught " + typeof(T); }
        catch (Exception) { return "missed"; }
    }

    static T Grid<T>(T value)
    {
        var grid = new T[2, 3];
        grid[1, 2] = value;
        ref T cell = ref grid[1, 2];
        try { grid[2, 0] = value; } catch (IndexOutOfRangeException) { Console.WriteLine(grid.GetType()); }
        return cell;
    }

    static object Nest<T>(int depth) => depth == 0 ? typeof(T) : Nest<Pair<T, string>>(depth - 1);
    static int Statics<T>(T value) { Base<T>.Local = value; return ++Base<T>.Count; }
    static object Lift<T>(T? value) where T : struct => (T?)(object)value;

    static int Main()
    {
        var pair = new Pair<string, Pair<object, byte>> { First = "x" };
        Console.WriteLine(pair.ToString());
        Console.WriteLine((object)pair);
        Console.WriteLine(NameOf<Pair<string, int>, string[]>(default) + NameOf<Pair<string, int>, string>(default));
        Console.WriteLine(DefaultOf<Pair<int, string>, string>(default));
        Console.WriteLine(Build<Made<string>>() + Build<MadeValue<object>>() + Build<MadeValue<int>>());

        Base<string[]> derived = new Derived<Pair<int, object>, string>();
        Console.WriteLine(derived.Fresh().GetType());
        Console.WriteLine(derived.Visit(null, 1.5) + derived.Visit(null, "") + derived.Copy().GetType());
        IVisit<string> visitor = new Base<object>();
        Func<string, Type, string> visit = visitor.Visit;
        Console.WriteLine(visit("", null));

        Func<string> described = pair.Describe, printed = pair.ToString;
        Console.WriteLine((described + printed)());
        Func<int, Wide> closed = "four".Widen;
        Console.WriteLine(closed(3).C + closed(0).D);
        delegate*<int, int, int, int, int, int, string, Wide, string> many = &Many<string>;
        Console.WriteLine(many(1, 2, 3, 4, 5, 6, "!", closed(1)));

        Console.WriteLine(Catch<string, string>() + Catch<string, object>() + Catch<int, int>());
        Console.WriteLine(Grid("cell") + Grid(pair).First + Grid(7L));
        try { object[,] covariant = new string[1, 1]; covariant[0, 0] = 1; }
        catch (ArrayTypeMismatchException) { Console.WriteLine("mismatch"); }
        foreach (object item in (IEnumerable<object>)new[] { "a", "b" }) Console.WriteLine(item);

        Console.WriteLine(Nest<object>(3));
        Console.WriteLine(Statics("s") + Statics("t") + Statics(new object()) + Base<string>.Local);
        Console.WriteLine(Lift<Pair<string, int>>(new Pair<string, int> { Second = 4 }) + "" + Lift<int>(null));
        Console.WriteLine(Unsafe.SizeOf<Pair<long, byte>>() + " " + RuntimeHelpers.IsReferenceOrContainsReferences<Pair<int, string>>());
        return 100;
    }
}
