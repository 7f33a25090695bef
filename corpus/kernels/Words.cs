// Building, splitting, comparing and counting strings.
using System;
using System.Collections.Generic;
using System.Text;

static class Words
{
    static string Write(uint state)
    {
        var text = new StringBuilder();
        for (int word = 0; word < 20_000; word++)
        {
            state = state * 1664525 + 1013904223;
            for (uint letters = state >> 22; letters != 0; letters /= 7) text.Append((char)('a' + letters % 7));
            text.Append(word % 9 == 0 ? ". " : " ");
        }
        return text.ToString();
    }

    static int Distance(string a, string b, int[] row)
    {
        for (int j = 0; j <= b.Length; j++) row[j] = j;
        for (int i = 0; i < a.Length; i++)
        {
            int diagonal = row[0]++;
            for (int j = 0; j < b.Length; j++)
            {
                int best = Math.Min(Math.Min(row[j], row[j + 1]) + 1, diagonal + (a[i] == b[j] ? 0 : 1));
                diagonal = row[j + 1];
                row[j + 1] = best;
            }
        }
        return row[b.Length];
    }

    static void Main()
    {
        long total = 0;
        var row = new int[501];
        for (uint round = 0; round < 250; round++)
        {
            string text = Write(round);
            var counts = new Dictionary<string, int>();
            for (int start = 0, end = 0; end < text.Length; end++)
            {
                if (text[end] != ' ') continue;
                string word = text.Substring(start, end - start);
                counts[word] = counts.TryGetValue(word, out int count) ? count + 1 : 1;
                start = end + 1;
            }
            total += counts.Count + Distance(text.Substring(0, 500), text.Substring(500, 500), row);
        }
        Console.WriteLine(total);
    }
}
