namespace System.Collections
{
    public sealed class Comparer : IComparer
    {
        public static readonly Comparer Default = new();

        public int Compare(object a, object b) =>
            a == b ? 0 : a == null ? -1 : b == null ? 1
            : a is IComparable first ? first.CompareTo(b)
            : b is IComparable second ? -second.CompareTo(a)
            : throw new ArgumentException("At least one object must implement IComparable.");
    }
}

namespace System.Collections.Generic
{
    public abstract class Comparer<T> : IComparer<T>, IComparer
    {
        private static Comparer<T> s_default;

        public static Comparer<T> Default => s_default ?? Choose();

        public abstract int Compare(T x, T y);
        int IComparer.Compare(object x, object y) => x == null ? (y == null ? 0 : -1) : y == null ? 1 : Compare((T)x, (T)y);

        public static Comparer<T> Create(Comparison<T> comparison) => new ByDelegate(Throw.IfNull(comparison));

        private static Comparer<T> Choose() => s_default =
            typeof(IComparable<T>).IsAssignableFrom(typeof(T)) ? Activator.Instantiate<Comparer<T>>(typeof(ComparableComparer<>), typeof(T))
            : Nullable.GetUnderlyingType(typeof(T)) is Type inner ? Activator.Instantiate<Comparer<T>>(typeof(NullableOrdering<>), inner)
            : new ByDelegate((x, y) => Comparer.Default.Compare(x, y));

        private sealed class ByDelegate(Comparison<T> comparison) : Comparer<T>
        {
            public override int Compare(T x, T y) => comparison(x, y);
        }
    }

    internal sealed class ComparableComparer<T> : Comparer<T> where T : IComparable<T>
    {
        public override int Compare(T x, T y) => x == null ? (y == null ? 0 : -1) : y == null ? 1 : x.CompareTo(y);
    }

    internal sealed class NullableOrdering<T> : Comparer<T?> where T : struct
    {
        public override int Compare(T? x, T? y) => x.HasValue && y.HasValue ? Ordering.Of(x.value, y.value) : x.HasValue.CompareTo(y.HasValue);
    }

    /// <summary>The default order, with no call for integers and enums. A null comparer means this too.</summary>
    internal static class Ordering
    {
        internal static int Of<T>(T x, T y) => Comparer<T>.Default.Compare(x, y);

        [MethodImpl(AggressiveInlining)]
        internal static int Of<T>(T x, T y, IComparer<T> comparer) =>
            comparer is not null ? comparer.Compare(x, y)
            : !RuntimeHelpers.IsInteger<T>() ? Of(x, y)
            : RuntimeHelpers.IntegerIsLess(x, y) ? -1
            : RuntimeHelpers.IntegerIsLess(y, x) ? 1 : 0;

        [MethodImpl(AggressiveInlining)]
        internal static bool Precedes<T>(T x, T y) => RuntimeHelpers.IsInteger<T>() ? RuntimeHelpers.IntegerIsLess(x, y) : Of(x, y) < 0;

        internal static Comparison<T> ComparisonOf<T>(IComparer<T> comparer) => comparer is null ? null : comparer.Compare;

        /// <summary>The index of the value, or else the complement of where it belongs.</summary>
        internal static int Search<T>(ReadOnlySpan<T> sorted, T value, IComparer<T> comparer)
        {
            int low = 0, high = sorted.Length - 1;
            while (low <= high)
            {
                int middle = low + ((high - low) >> 1), order = Of(sorted[middle], value, comparer);
                if (order == 0) return middle;
                if (order < 0) low = middle + 1;
                else high = middle - 1;
            }
            return ~low;
        }
    }
}
