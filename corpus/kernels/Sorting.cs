// One generic algorithm, specialised for numbers and shared between reference types.
using System;

sealed class Record(int key) : IComparable<Record>
{
    public readonly int Key = key;
    public int CompareTo(Record other) => Key.CompareTo(other.Key);
}

static class Sorting
{
    static void Sort<T>(T[] items, int low, int high) where T : IComparable<T>
    {
        while (low < high)
        {
            T pivot = items[(low + high) >>> 1];
            int i = low, j = high;
            while (i <= j)
            {
                while (items[i].CompareTo(pivot) < 0) i++;
                while (items[j].CompareTo(pivot) > 0) j--;
                if (i > j) break;
                T swapped = items[i];
                items[i++] = items[j];
                items[j--] = swapped;
            }
            Sort(items, low, j);
            low = i;
        }
    }

    static void Main()
    {
        var numbers = new int[50_000];
        var records = new Record[numbers.Length];
        uint state = 1;
        long total = 0;
        for (int round = 0; round < 50; round++)
        {
            for (int i = 0; i < numbers.Length; i++)
            {
                state = state * 1664525 + 1013904223;
                records[i] = new Record(numbers[i] = (int)(state >> 8));
            }
            Sort(numbers, 0, numbers.Length - 1);
            Sort(records, 0, records.Length - 1);
            total += numbers[round] + records[records.Length / 2].Key;
        }
        Console.WriteLine(total);
    }
}
