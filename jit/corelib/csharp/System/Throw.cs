namespace System;

/// <summary>Argument checks that many members share. A throw in a method of its own keeps its callers small.</summary>
internal static class Throw
{
    internal static void Null(string parameter) => throw new ArgumentNullException(parameter);
    internal static void OutOfRange() => throw new ArgumentOutOfRangeException();
    internal static void OutOfRange(string parameter) => throw new ArgumentOutOfRangeException(parameter);
    internal static void Negative(string parameter) => throw new ArgumentOutOfRangeException(parameter, "Non-negative number required.");
    internal static void ArrayTypeMismatch() => throw new ArrayTypeMismatchException();
    internal static void InvalidOperation(string message) => throw new InvalidOperationException(message);
    internal static void Modified() => throw new InvalidOperationException("Collection was modified; enumeration operation may not execute.");
    internal static void DestinationTooShort() => throw new ArgumentException("Destination is too short.", "destination");
    internal static void NegatedMinimum() => throw new OverflowException("Negating the minimum value of a twos complement number is invalid.");
    internal static string BadFormat() => throw new FormatException("Format specifier was invalid.");
    internal static void KeyNotFound(object key) => throw new KeyNotFoundException($"The given key '{key}' was not present in the dictionary.");
    internal static void DuplicateKey(object key) => throw new ArgumentException($"An item with the same key has already been added. Key: {key}");

    internal static void BadRange() => throw new ArgumentException(
        "Offset and length were out of bounds for the array or count is greater than the number of elements from index to the end of the source collection.");

    internal static void BadIndex() =>
        throw new ArgumentOutOfRangeException("index", "Index was out of range. Must be non-negative and less than the size of the collection.");

    [MethodImpl(AggressiveInlining)]
    internal static int UnlessIndex(int index, int count)
    {
        if ((uint)index >= (uint)count) BadIndex();
        return index;
    }

    [MethodImpl(AggressiveInlining)]
    internal static void UnlessRange(int start, int length, int total)
    {
        if ((start | length) < 0 || length > total - start) OutOfRange();
    }

    /// <summary>As <see cref="UnlessRange"/>, but collections throw another exception for a range that ends too late.</summary>
    internal static void UnlessPart(int index, int count, int total)
    {
        if ((index | count) < 0) Negative(index < 0 ? nameof(index) : nameof(count));
        if (count > total - index) BadRange();
    }

    internal static void IfReferences<T>()
    {
        if (RuntimeHelpers.IsReferenceOrContainsReferences<T>()) HasReferences(typeof(T));
    }

    private static void HasReferences(Type type) =>
        throw new ArgumentException($"Cannot use type '{type}'. Only value types without pointers or references are supported.");

    /// <summary>Ends the run as a missing member does, for a case that an existing member cannot serve.</summary>
    internal static T Missing<T>(string what)
    {
        ReportMissing(what);
        return default;
    }

    [MethodImpl(InternalCall)] private static extern void ReportMissing(string what);

    internal static T IfNull<T>(T argument, [CallerArgumentExpression(nameof(argument))] string parameter = null)
    {
        if (argument == null) Null(parameter);
        return argument;
    }

    internal static T UnlessIs<T>(object value) =>
        value is T typed ? typed : throw new ArgumentException("Object must be of type " + typeof(T).Name + ".");
}

// The compiler knows this by the name that it has in .NET, and makes a bounds check of the test before it.
internal static class ThrowHelper
{
    internal static void ThrowIndexOutOfRangeException() => throw new IndexOutOfRangeException();
}
