using System;
using System.Collections.Generic;
using System.Diagnostics;
using System.Numerics;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Loader;

// One use of each thing that compiled code must ask the runtime for.
static class RuntimeServices
{
    interface IShape
    {
        string Name<T>(T tag) => $"shape {typeof(T).Name} {tag}";
    }

    interface IMake<T>
    {
        static abstract T Make();
    }

    struct Box<T> : IShape, IMake<Box<T>>
    {
        public T Item;
        public static Box<T> Make() => new() { Item = default };
        public override string ToString() => $"box of {typeof(T).Name}";
    }

    class Statics<T>
    {
        public static (T, int) Pair;
        [ThreadStatic] public static int Count;
        static Statics() => Console.WriteLine($"initialising {typeof(T).Name}");
        public static string Describe() => $"{Pair} {++Count}";
    }

    class Finalizable
    {
        public static int Finalized;
        ~Finalizable() => Finalized++;
    }

    public static void Run()
    {
        Generic("text");
        Generic(new Uri("http://example.test"));
        Generic(1.5);
        Console.WriteLine($"{Made<Box<string>>()} {Made<Box<int>>()}");

        object[,] grid = new string[2, 3];
        grid[1, 2] = "corner";
        int? some = 4;
        Console.WriteLine($"{First(grid)} {grid[1, 2]} {(int?)(object)some + 1} {(object)some is int?} {7.5 % some}");
        Console.WriteLine($"{Twice(Vector128.Create(1, 2, 3, 4))} {Twice(new Vector3(1, 2, 3))} {(Int128)long.MaxValue * 4}");
        Console.WriteLine($"{LargeFrame(100)} {Caller()}");

        Abandon();
        var context = RunCollectible();
        for (int i = 0; i < 100 && (context.IsAlive || Finalizable.Finalized == 0); i++)
        {
            GC.Collect();
            GC.WaitForPendingFinalizers();
        }
        Console.WriteLine($"finalized {Finalizable.Finalized}, unloaded {!context.IsAlive}");
    }

    static void Generic<T>(T item)
    {
        Statics<T>.Pair = (item, 3);
        IShape shape = new Box<T> { Item = item };
        Func<T, string> name = shape.Name;
        Console.WriteLine($"{Statics<T>.Describe()} {shape.Name(new List<T>())} {name(item)} {new T[1, 1].GetType()} {item is IComparable<T>}");
    }

    static string Made<T>() where T : IMake<T> => T.Make().ToString();

    static string First<T>(T[,] grid) => grid[1, 2].ToString();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vector128<int> Twice(Vector128<int> vector) => vector + vector;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static Vector3 Twice(Vector3 vector) => vector + vector;

    [InlineArray(3000)]
    struct Names
    {
        string first;
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string LargeFrame(int size)
    {
        var names = new Names();
        Span<int> numbers = stackalloc int[size];
        (names[2999], numbers[size - 1]) = (size.ToString(), 5);
        try
        {
            GC.Collect();
            return names[size].Trim();
        }
        catch (NullReferenceException)
        {
            return names[2999] + numbers[size - 1];
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    static string Caller() => new StackFrame(0).GetMethod().Name + " " + Assembly.GetExecutingAssembly().GetName().Name;

    [MethodImpl(MethodImplOptions.NoInlining)]
    static void Abandon() => new Finalizable();

    [MethodImpl(MethodImplOptions.NoInlining)]
    static WeakReference RunCollectible()
    {
        var context = new AssemblyLoadContext("samples", isCollectible: true);
        var copy = context.LoadFromAssemblyPath(typeof(RuntimeServices).Assembly.Location).GetType(nameof(RuntimeServices));
        copy.GetMethod(nameof(Generic), BindingFlags.Static | BindingFlags.NonPublic).MakeGenericMethod(typeof(int)).Invoke(null, [8]);
        context.Unload();
        return new WeakReference(context);
    }
}
