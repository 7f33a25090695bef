// Delegates. A multicast delegate is a chain: its `Invoke` first invokes `_previous`, then its own method.

namespace System;

public abstract class Delegate : ICloneable
{
    internal object _target;
    internal nint _method;
    internal Delegate _previous;

    public object Target => _target;
    public bool HasSingleTarget => _previous is null;
    public virtual object Clone() => MemberwiseClone();
    public override int GetHashCode() => GetType().GetHashCode();
    public static bool operator ==(Delegate d1, Delegate d2) => Equals(d1, d2);
    public static bool operator !=(Delegate d1, Delegate d2) => !Equals(d1, d2);

    public override bool Equals(object obj) =>
        obj is Delegate other && GetType() == other.GetType() && Count == other.Count && EndsWith(other);

    public virtual Delegate[] GetInvocationList()
    {
        var list = new Delegate[Count];
        Delegate link = this;
        for (int i = list.Length - 1; i >= 0; i--, link = link._previous) list[i] = link.After(null);
        return list;
    }

    public static Delegate Combine(Delegate a, Delegate b)
    {
        if (a is null || b is null) return a ?? b;
        a.RequireSameType(b);
        return b.After(Combine(a, b._previous));
    }

    public static Delegate Remove(Delegate source, Delegate value)
    {
        if (source is null || value is null) return source;
        source.RequireSameType(value);
        if (source.EndsWith(value))
        {
            for (int i = value.Count; i > 0; i--) source = source._previous;
            return source;
        }
        Delegate rest = Remove(source._previous, value);
        return ReferenceEquals(rest, source._previous) ? source : source.After(rest);
    }

    public static Delegate Combine(params Delegate[] delegates) => Combine(new ReadOnlySpan<Delegate>(delegates));
    public static Delegate Combine(params ReadOnlySpan<Delegate> delegates) => delegates.IsEmpty ? null : Combine(Combine(delegates[..^1]), delegates[^1]);

    public static Delegate RemoveAll(Delegate source, Delegate value)
    {
        Delegate rest = Remove(source, value);
        return ReferenceEquals(rest, source) ? rest : RemoveAll(rest, value);
    }

    /// <summary>The constructor calls this for a null target, which suits only a method that needs none.</summary>
    [MethodImpl(InternalCall)] private extern void CheckUnbound(nint method);

    private int Count => 1 + (_previous?.Count ?? 0);

    private bool EndsWith(Delegate tail) =>
        _target == tail._target && _method == tail._method
        && (tail._previous is null || (_previous is not null && _previous.EndsWith(tail._previous)));

    /// <summary>This link alone, at the end of another chain.</summary>
    private Delegate After(Delegate previous)
    {
        var link = (Delegate)MemberwiseClone();
        link._previous = previous;
        return link;
    }

    private void RequireSameType(Delegate other)
    {
        if (GetType() != other.GetType()) throw new ArgumentException("Delegates must be of the same type.");
    }
}

public abstract class MulticastDelegate : Delegate
{
    public static bool operator ==(MulticastDelegate d1, MulticastDelegate d2) => Equals(d1, d2);
    public static bool operator !=(MulticastDelegate d1, MulticastDelegate d2) => !Equals(d1, d2);
}

public delegate void AsyncCallback(IAsyncResult ar);
public delegate void Action();
public delegate TResult Func<out TResult>();
public delegate bool Predicate<in T>(T obj);
public delegate int Comparison<in T>(T x, T y);
public delegate TOutput Converter<in TInput, out TOutput>(TInput input);
public delegate void EventHandler(object sender, EventArgs e);
public delegate void EventHandler<TEventArgs>(object sender, TEventArgs e);

public class EventArgs
{
    public static readonly EventArgs Empty = new();
}
