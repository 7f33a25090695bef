namespace System.Linq;

public interface IOrderedEnumerable<out T> : IEnumerable<T>
{
    IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending);
}

public static partial class Enumerable
{
    /// <summary>Takes a function that computes the items' keys, and gives how two of their indices compare.</summary>
    private sealed class Ordered<T>(IEnumerable<T> source, Func<T[], Comparison<int>> order) : IOrderedEnumerable<T>
    {
        internal Ordered(IEnumerable<T> source) : this(Throw.IfNull(source), _ => (_, _) => 0) { }

        public IOrderedEnumerable<T> CreateOrderedEnumerable<TKey>(Func<T, TKey> keySelector, IComparer<TKey> comparer, bool descending) =>
            new Ordered<T>(source, items =>
            {
                Comparison<int> earlier = order(items);
                TKey[] keys = items.Select(keySelector).ToArray();
                return (i, j) => earlier(i, j) is not 0 and int decided ? decided : Ordering.Of(keys[descending ? j : i], keys[descending ? i : j], comparer);
            });

        public IEnumerator<T> GetEnumerator()
        {
            T[] items = source.ToArray();
            Comparison<int> byKeys = order(items);
            int[] indices = Range(0, items.Length).ToArray();
            Array.Sort(indices, (i, j) => byKeys(i, j) is not 0 and int decided ? decided : i - j);
            foreach (int index in indices) yield return items[index];
        }

        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
    }
}
