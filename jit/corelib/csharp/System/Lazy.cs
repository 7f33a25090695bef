namespace System;

public class Lazy<T>(Func<T> valueFactory)
{
    private T _value;
    private Exception _failure;

    public Lazy() : this(Activator.CreateInstance<T>) { }
    public Lazy(T value) : this(null as Func<T>) => _value = value;
    public Lazy(Func<T> valueFactory, bool isThreadSafe) : this(valueFactory) { }

    public bool IsValueCreated => valueFactory is null;
    public override string ToString() => IsValueCreated ? _value.ToString() : "Value is not created.";

    public T Value
    {
        get
        {
            if (_failure != null) throw _failure;
            if (IsValueCreated) return _value;
            try
            {
                (_value, valueFactory) = (valueFactory(), null);
                return _value;
            }
            catch (Exception failure)
            {
                _failure = failure;
                throw;
            }
        }
    }
}
