// Floating-point loops over jagged and rectangular arrays.
using System;

static class Matrices
{
    const int Size = 160;

    static void Multiply(double[][] a, double[][] b, double[][] product)
    {
        for (int i = 0; i < a.Length; i++)
            for (int j = 0; j < b[0].Length; j++)
            {
                double sum = 0;
                for (int k = 0; k < b.Length; k++) sum += a[i][k] * b[k][j];
                product[i][j] = sum;
            }
    }

    static void Relax(double[,] grid)
    {
        for (int i = 1; i < grid.GetLength(0) - 1; i++)
            for (int j = 1; j < grid.GetLength(1) - 1; j++)
                grid[i, j] = 0.25 * (grid[i - 1, j] + grid[i + 1, j] + grid[i, j - 1] + grid[i, j + 1]);
    }

    static double[][] Filled(int seed)
    {
        var rows = new double[Size][];
        for (int i = 0; i < Size; i++)
        {
            rows[i] = new double[Size];
            for (int j = 0; j < Size; j++) rows[i][j] = (i * seed + j) % 17 / 8.0;
        }
        return rows;
    }

    static void Main()
    {
        double[][] a = Filled(3), b = Filled(5), product = Filled(0);
        for (int round = 0; round < 60; round++) Multiply(a, b, product);

        var grid = new double[Size, Size];
        for (int i = 0; i < Size; i++)
            for (int j = 0; j < Size; j++) grid[i, j] = product[i][j];
        for (int round = 0; round < 2000; round++) Relax(grid);
        Console.WriteLine((long)(grid[Size / 2, Size / 3] * 1000));
    }
}
