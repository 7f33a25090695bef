// The library's lists and dictionaries, over value and reference types.
using System;
using System.Collections.Generic;

sealed class Account
{
    public long Balance;
}

static class Collections
{
    static void Main()
    {
        long total = 0;
        for (int round = 0; round < 300; round++)
        {
            var accounts = new Dictionary<int, Account>();
            var order = new List<Account>();
            var keys = new List<int>();
            uint state = (uint)round + 1;
            for (int i = 0; i < 100_000; i++)
            {
                state = state * 1664525 + 1013904223;
                int key = (int)(state >> 20);
                if (!accounts.TryGetValue(key, out Account account))
                {
                    accounts.Add(key, account = new Account());
                    order.Add(account);
                }
                account.Balance += i;
                keys.Add(key);
            }
            foreach (Account account in order) total ^= account.Balance;
            for (int i = 0; i < keys.Count; i++) total += keys[i];
        }
        Console.WriteLine(total);
    }
}
