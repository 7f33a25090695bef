// Virtual, interface, static virtual and generic virtual calls, casts, variance and delegates.
using System;
using System.Collections.Generic;

interface INamed
{
    string Name { get; }
    string Greet() => "I am " + Name;
}

interface IMonoid<T> where T : IMonoid<T>
{
    static abstract T Empty { get; }
    static abstract T operator +(T a, T b);
    static virtual string Kind => typeof(T).Name;
}

abstract class Animal : INamed
{
    public abstract string Name { get; }
    public virtual Animal Offspring() => this;
    public virtual string Describe<T>(T extra) => $"{Name} with {typeof(T).Name} {extra}";
}

class Dog : Animal
{
    public override string Name => "dog";
    public override Dog Offspring() => new Puppy();
}

sealed class Puppy : Dog, INamed
{
    public override string Name => "young " + base.Name;
    public override string Describe<T>(T extra) => base.Describe(new List<T> { extra }.Count) + " " + typeof(T[]);
    string INamed.Greet() => "yap";
}

struct Counter : INamed, IMonoid<Counter>
{
    public int Count;
    public string Name => "counter " + ++Count;
    public static Counter Empty => default;
    public static Counter operator +(Counter a, Counter b) => new() { Count = a.Count + b.Count };
}

class Text(string value) : IMonoid<Text>
{
    public Text() : this("made") { }
    public static Text Empty => new("");
    public static string Kind => "words";
    public static Text operator +(Text a, Text b) => new($"{a}{b}");
    public override string ToString() => value;
}

static class PerType<T>
{
    public static int Uses;
    [ThreadStatic] public static T Last;
}

static class Dispatch
{
    static event Action<int> Changed;

    static T Fold<T>(params T[] items) where T : IMonoid<T>
    {
        T total = T.Empty;
        foreach (T item in items) total += item;
        Console.WriteLine($"{T.Kind} {++PerType<T>.Uses}");
        return PerType<T>.Last = total;
    }

    static T Make<T>() where T : new() => new();
    static string Twice<T>(ref T named) where T : INamed => named.Name + ", " + named.Greet() + ", " + named.Name;
    static string Shout(this string text) => text.ToUpper();

    static void Main()
    {
        foreach (Animal animal in new Animal[] { new Dog(), new Dog().Offspring() })
            Console.WriteLine($"{((INamed)animal).Greet()}; {animal.Describe(2.5)}; {animal.Describe("bone")}; {animal is Puppy}");
        Counter counter = Fold(new Counter { Count = 2 }, Make<Counter>(), new Counter { Count = 5 });
        Console.WriteLine(Twice(ref counter));
        Console.WriteLine($"{Fold(Make<Text>(), new Text("!"))} {PerType<Text>.Last} {PerType<string>.Last == null}");

        object dogs = new List<Dog> { new Puppy() };
        Console.WriteLine($"{dogs is IEnumerable<INamed>} {dogs is IList<Animal>} {(object)new int[0] is uint[]} {(object)3 is int?} {(object)3 is long}");
        Console.WriteLine($"{dogs.GetType()} {typeof(Dictionary<,>).Name} {typeof(int?).IsValueType} {typeof(Puppy).BaseType} {typeof(int[,]).GetArrayRank()}");

        Func<Dog, Animal> breed = dog => dog.Offspring();
        Func<Puppy, INamed> widened = breed;
        Func<string> closed = "quiet".Shout, boxed = counter.ToString;
        Console.WriteLine($"{widened(new Puppy()).Name} {closed()} {boxed()}");

        var actions = new List<Action<int>>();
        for (int i = 0, total = 0; i < 3; i++)
        {
            int own = i;
            actions.Add(amount => Console.WriteLine($"{own} {i} {total += amount}"));
            Changed += actions[own];
        }
        Changed -= actions[1];
        Changed(10);
        Console.WriteLine(Changed.GetInvocationList().Length);
    }
}
