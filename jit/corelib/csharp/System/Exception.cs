// Exceptions. An engine raises a fault with a zeroed object and runs no constructor, so the text
// of a class comes from `DefaultMessage`. Classes that add only that are in Exceptions.cs.in.

namespace System;

public partial class Exception
{
    private readonly string _message;
    private readonly Exception _innerException;

    // What an engine found wrong with the method that it threw this for.
    private readonly string _refusal;

    private IDictionary _data;

    public Exception() { }
    public Exception(string message) => _message = message;

    public Exception(string message, Exception innerException)
    {
        _message = message;
        _innerException = innerException;
    }

    private protected virtual string DefaultMessage => "Exception of type '" + GetType() + "' was thrown.";

    public virtual string Message => _message ?? DefaultMessage;
    public Exception InnerException => _innerException;
    public virtual string StackTrace => Throw.Missing<string>("System.Exception::get_StackTrace()");
    public virtual string Source { get; set; }
    public virtual string HelpLink { get; set; }
    public virtual IDictionary Data => _data ??= new Dictionary<object, object>();
    public virtual Exception GetBaseException() => _innerException?.GetBaseException() ?? this;
    public new Type GetType() => base.GetType();

    public override string ToString()
    {
        string text = string.IsNullOrEmpty(Message) ? GetType().ToString() : GetType() + ": " + Message;
        return _innerException == null
            ? text
            : text + "\n ---> " + _innerException + "\n   --- End of inner exception stack trace ---";
    }
}

public partial class ArgumentException : SystemException
{
    private readonly string _paramName;

    public ArgumentException(string message, string paramName) : base(message) => _paramName = paramName;

    public ArgumentException(string message, string paramName, Exception innerException) : base(message, innerException) =>
        _paramName = paramName;

    public static void ThrowIfNullOrEmpty(string argument, string paramName)
    {
        ThrowIfNull(argument, paramName);
        if (argument == "") throw new ArgumentException("The value cannot be an empty string.", paramName);
    }

    public static void ThrowIfNullOrWhiteSpace(string argument, string paramName)
    {
        ThrowIfNull(argument, paramName);
        if (string.IsNullOrWhiteSpace(argument))
            throw new ArgumentException("The value cannot be an empty string or composed entirely of whitespace.", paramName);
    }

    public virtual string ParamName => _paramName;

    public override string Message =>
        string.IsNullOrEmpty(_paramName) ? base.Message : base.Message + " (Parameter '" + _paramName + "')";
}

public partial class ArgumentNullException : ArgumentException
{
    public ArgumentNullException() { }
    public ArgumentNullException(string paramName) : base(null, paramName) { }
    public ArgumentNullException(string paramName, string message) : base(message, paramName) { }

    private protected override string DefaultMessage => "Value cannot be null.";

    public static void ThrowIfNull(object argument, [CallerArgumentExpression(nameof(argument))] string paramName = null)
    {
        if (argument == null) Throw.Null(paramName);
    }
}

public partial class ArgumentOutOfRangeException : ArgumentException
{
    public ArgumentOutOfRangeException() { }
    public ArgumentOutOfRangeException(string paramName) : base(null, paramName) { }
    public ArgumentOutOfRangeException(string paramName, string message) : base(message, paramName) { }

    public ArgumentOutOfRangeException(string message, Exception innerException) : base(message, innerException) { }
    public ArgumentOutOfRangeException(string paramName, object actualValue, string message) : base(message, paramName) => ActualValue = actualValue;

    private protected override string DefaultMessage => "Specified argument was out of the range of valid values.";

    public virtual object ActualValue { get; }
    public override string Message => ActualValue == null ? base.Message : $"{base.Message}\nActual value was {ActualValue}.";

    public static void ThrowIfZero<T>(T value, string paramName) where T : INumberBase<T>
    {
        if (T.IsZero(value)) Reject(value, paramName, "a non-zero value");
    }

    public static void ThrowIfNegative<T>(T value, [CallerArgumentExpression(nameof(value))] string paramName = null) where T : INumberBase<T>
    {
        if (T.IsNegative(value)) Reject(value, paramName, "a non-negative value");
    }

    public static void ThrowIfNegativeOrZero<T>(T value, string paramName) where T : INumberBase<T>
    {
        if (T.IsNegative(value) || T.IsZero(value)) Reject(value, paramName, "a non-negative and non-zero value");
    }

    public static void ThrowIfEqual<T>(T value, T other, string paramName)
    {
        if (Equality.Holds(value, other)) Reject(value, paramName, $"equal to '{other}'", "must not be");
    }

    public static void ThrowIfNotEqual<T>(T value, T other, string paramName)
    {
        if (!Equality.Holds(value, other)) Reject(value, paramName, $"equal to '{other}'");
    }

    public static void ThrowIfGreaterThan<T>(T value, T other, string paramName)
    {
        if (Ordering.Of(value, other) > 0) Reject(value, paramName, $"less than or equal to '{other}'");
    }

    public static void ThrowIfGreaterThanOrEqual<T>(T value, T other, string paramName)
    {
        if (Ordering.Of(value, other) >= 0) Reject(value, paramName, $"less than '{other}'");
    }

    public static void ThrowIfLessThan<T>(T value, T other, string paramName)
    {
        if (Ordering.Of(value, other) < 0) Reject(value, paramName, $"greater than or equal to '{other}'");
    }

    public static void ThrowIfLessThanOrEqual<T>(T value, T other, string paramName)
    {
        if (Ordering.Of(value, other) <= 0) Reject(value, paramName, $"greater than '{other}'");
    }

    private static void Reject(object value, string paramName, string what, string verb = "must be") =>
        throw new ArgumentOutOfRangeException(paramName, value, $"{paramName} ('{value}') {verb} {what}.");
}

public class InvalidCastException : SystemException
{
    // The handles of the two types, where an engine knows them.
    private readonly nint _from, _to;

    public InvalidCastException() { }
    public InvalidCastException(string message) : base(message) { }
    public InvalidCastException(string message, Exception innerException) : base(message, innerException) { }

    private protected override string DefaultMessage => _to == 0
        ? "Specified cast is not valid."
        : "Unable to cast object of type '" + RuntimeType.From(_from) + "' to type '" + RuntimeType.From(_to) + "'.";
}

public sealed class TypeInitializationException : SystemException
{
    private readonly nint _type;

    internal TypeInitializationException(nint type, Exception innerException) : base(null, innerException) => _type = type;

    public string TypeName => RuntimeType.From(_type)?.ToString() ?? "";

    private protected override string DefaultMessage => "The type initializer for '" + TypeName + "' threw an exception.";
}

public class ObjectDisposedException(string objectName, string message) : InvalidOperationException(message)
{
    public ObjectDisposedException(string objectName) : this(objectName, "Cannot access a disposed object.") { }

    public string ObjectName => objectName ?? "";
    public override string Message => ObjectName == "" ? base.Message : $"{base.Message}\nObject name: '{objectName}'.";

    public static void ThrowIf(bool condition, object instance)
    {
        if (condition) throw new ObjectDisposedException(instance?.GetType().FullName);
    }
}

public class AggregateException(string message, params Exception[] innerExceptions) :
    Exception(message, innerExceptions.Length == 0 ? null : innerExceptions[0])
{
    public AggregateException() : this(Array.Empty<Exception>()) { }
    public AggregateException(string message) : this(message, Array.Empty<Exception>()) { }
    public AggregateException(string message, Exception innerException) : this(message, new[] { innerException }) { }
    public AggregateException(params Exception[] innerExceptions) : this(null, innerExceptions) { }
    public AggregateException(IEnumerable<Exception> innerExceptions) : this(null, innerExceptions) { }
    public AggregateException(string message, IEnumerable<Exception> innerExceptions) : this(message, new List<Exception>(innerExceptions).ToArray()) { }

    private protected override string DefaultMessage => "One or more errors occurred.";

    public Collections.ObjectModel.ReadOnlyCollection<Exception> InnerExceptions => new(innerExceptions);
    public override string Message => base.Message + string.Concat(Array.ConvertAll(innerExceptions, each => $" ({each.Message})"));
}
