// Exceptions. An engine raises a fault with a zeroed object and runs no constructor, so the text
// of a class comes from `DefaultMessage`. Classes that add only that are in Exceptions.cs.in.

namespace System;

public partial class Exception
{
    private readonly string _message;
    private readonly Exception _innerException;

    // What an engine found wrong with the method that it threw this for.
    private readonly string _refusal;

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

    public static void ThrowIfNull(object argument, string paramName)
    {
        if (argument == null) throw new ArgumentNullException(paramName);
    }
}

public partial class ArgumentOutOfRangeException : ArgumentException
{
    public ArgumentOutOfRangeException() { }
    public ArgumentOutOfRangeException(string paramName) : base(null, paramName) { }
    public ArgumentOutOfRangeException(string paramName, string message) : base(message, paramName) { }

    private protected override string DefaultMessage => "Specified argument was out of the range of valid values.";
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

/// <summary>Argument checks that many members share.</summary>
internal static partial class Throw
{
    internal static void OutOfRange(string parameter) => throw new ArgumentOutOfRangeException(parameter);

    internal static void UnlessRange(int start, int length, int total)
    {
        if ((start | length) < 0 || length > total - start) OutOfRange(null);
    }

    internal static T UnlessIs<T>(object value) =>
        value is T typed ? typed : throw new ArgumentException("Object must be of type " + typeof(T).Name + ".");
}
