// Short-lived objects beside a large structure that stays alive.
using System;

sealed class Tree
{
    Tree left, right;

    public static Tree Build(int depth) =>
        depth == 0 ? new Tree() : new Tree { left = Build(depth - 1), right = Build(depth - 1) };

    public int Count() => left == null ? 1 : 1 + left.Count() + right.Count();
}

static class Trees
{
    static void Main()
    {
        const int Depth = 17;
        Tree kept = Tree.Build(Depth);
        for (int depth = 4; depth < Depth; depth += 4)
        {
            long nodes = 0;
            for (int round = 0; round < 1 << (Depth - depth + 5); round++) nodes += Tree.Build(depth).Count();
            Console.WriteLine(nodes);
        }
        Console.WriteLine(kept.Count());
    }
}
