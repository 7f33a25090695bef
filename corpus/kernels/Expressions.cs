// Virtual calls and type tests over a tree of objects.
using System;

abstract class Node
{
    public abstract long Evaluate(long x);
}

sealed class Constant(long value) : Node
{
    public override long Evaluate(long x) => value;
}

sealed class Variable : Node
{
    public override long Evaluate(long x) => x;
}

abstract class Binary(Node left, Node right) : Node
{
    public readonly Node Left = left, Right = right;
}

class Sum(Node left, Node right) : Binary(left, right)
{
    public override long Evaluate(long x) => Left.Evaluate(x) + Right.Evaluate(x);
}

class Product(Node left, Node right) : Binary(left, right)
{
    public override long Evaluate(long x) => Left.Evaluate(x) * Right.Evaluate(x);
}

static class Expressions
{
    static Node Build(int depth, int seed) =>
        depth == 0 ? (seed % 3 == 0 ? new Variable() : new Constant(seed))
        : seed % 2 == 0 ? new Sum(Build(depth - 1, seed * 7 % 101), Build(depth - 1, seed + 1))
        : new Product(Build(depth - 1, seed * 5 % 103), Build(depth - 1, seed + 3));

    static int Weigh(Node node) => node switch
    {
        Variable => 1,
        Product product => 2 * Weigh(product.Left) + Weigh(product.Right),
        Binary binary => Weigh(binary.Left) + Weigh(binary.Right),
        _ => 0,
    };

    static void Main()
    {
        Node tree = Build(8, 4);
        long total = 0;
        for (int x = 0; x < 200_000; x++) total += tree.Evaluate(x);
        for (int round = 0; round < 100_000; round++) total += Weigh(tree);
        Console.WriteLine(total);
    }
}
