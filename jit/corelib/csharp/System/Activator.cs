namespace System;

public static unsafe class Activator
{
    public static T CreateInstance<T>() =>
        typeof(T).IsValueType && DefaultConstructor(typeof(T).Handle) == 0 ? default : (T)CreateInstance(typeof(T));

    public static object CreateInstance(Type type)
    {
        nint constructor = DefaultConstructor(Throw.IfNull(type).Handle);
        if (type.IsAbstract || (constructor == 0 && !type.IsValueType))
            throw new MissingMethodException($"Cannot dynamically create an instance of type '{type}'. Reason: No parameterless constructor defined.");
        if (Nullable.GetUnderlyingType(type) is not null) return null;
        object instance = RuntimeType.Allocate(type.Handle, 0);
        try
        {
            if (constructor != 0) Construct(instance, constructor);
        }
        catch (Exception cause)
        {
            throw new Reflection.TargetInvocationException(null, cause);
        }
        return instance;
    }

    /// <summary>An object of a generic class of this library that needs no constructor.</summary>
    internal static T Instantiate<T>(Type definition, Type argument) where T : class =>
        Unsafe.As<T>(RuntimeType.Allocate(definition.MakeGenericType(argument).Handle, 0));

    // A delegate knows how to call an address as an instance method.
    private static void Construct(object instance, nint constructor)
    {
        var call = Unsafe.As<Action>(RuntimeType.Allocate(typeof(Action).Handle, 0));
        (call._target, call._method) = (instance, constructor);
        call();
    }

    /// <summary>Its address, or zero.</summary>
    [MethodImpl(InternalCall)] internal static extern nint DefaultConstructor(nint type);
}
