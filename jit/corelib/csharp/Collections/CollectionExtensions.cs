namespace System.Collections.Generic
{
    public static class CollectionExtensions
    {
        public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key) =>
            dictionary.GetValueOrDefault(key, default);

        public static TValue GetValueOrDefault<TKey, TValue>(this IReadOnlyDictionary<TKey, TValue> dictionary, TKey key, TValue defaultValue) =>
            dictionary.TryGetValue(key, out TValue value) ? value : defaultValue;

        public static bool TryAdd<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, TValue value)
        {
            if (dictionary.ContainsKey(key)) return false;
            dictionary.Add(key, value);
            return true;
        }

        public static bool Remove<TKey, TValue>(this IDictionary<TKey, TValue> dictionary, TKey key, out TValue value) =>
            dictionary.TryGetValue(key, out value) && dictionary.Remove(key);

        public static void AddRange<T>(this List<T> list, params ReadOnlySpan<T> source) => source.CopyTo(list.Open(list.Count, source.Length));
        public static void InsertRange<T>(this List<T> list, int index, params ReadOnlySpan<T> source) => source.CopyTo(list.Open(index, source.Length));
        public static void CopyTo<T>(this List<T> list, Span<T> destination) => list.Items.CopyTo(destination);
        public static ObjectModel.ReadOnlyCollection<T> AsReadOnly<T>(this IList<T> list) => new(list);

        internal static void CopyTo<T>(IReadOnlyCollection<T> source, T[] array, int index)
        {
            Throw.UnlessPart(index, source.Count, Throw.IfNull(array).Length);
            foreach (T item in source) array[index++] = item;
        }
    }
}

namespace System.Runtime.InteropServices
{
    public static class CollectionsMarshal
    {
        public static Span<T> AsSpan<T>(List<T> list) => list is null ? default : list.Items;

        public static void SetCount<T>(List<T> list, int count)
        {
            if (count < 0) Throw.Negative(nameof(count));
            list.SetCount(count);
        }

        public static ref TValue GetValueRefOrAddDefault<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key, out bool exists) =>
            ref dictionary.Place(Throw.IfNull(key), out exists);

        public static ref TValue GetValueRefOrNullRef<TKey, TValue>(Dictionary<TKey, TValue> dictionary, TKey key) =>
            ref dictionary.Find(Throw.IfNull(key)) is >= 0 and int index ? ref dictionary.ValueAt(index) : ref Unsafe.NullRef<TValue>();
    }
}

namespace System.Collections.ObjectModel
{
    public class ReadOnlyCollection<T>(IList<T> list) : IList<T>, IReadOnlyList<T>
    {
        public int Count => list.Count;
        public T this[int index] => list[index];
        public bool Contains(T value) => list.Contains(value);
        public int IndexOf(T value) => list.IndexOf(value);
        public void CopyTo(T[] array, int index) => list.CopyTo(array, index);
        public IEnumerator<T> GetEnumerator() => list.GetEnumerator();
        IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
        bool ICollection<T>.IsReadOnly => true;
        T IList<T>.this[int index] { get => list[index]; set => throw ReadOnly(); }
        void ICollection<T>.Add(T item) => throw ReadOnly();
        void ICollection<T>.Clear() => throw ReadOnly();
        bool ICollection<T>.Remove(T item) => throw ReadOnly();
        void IList<T>.Insert(int index, T item) => throw ReadOnly();
        void IList<T>.RemoveAt(int index) => throw ReadOnly();

        private static Exception ReadOnly() => new NotSupportedException("Collection is read-only.");
    }
}
