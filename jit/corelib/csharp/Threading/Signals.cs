namespace System.Threading;

public enum EventResetMode { AutoReset, ManualReset }

public abstract class WaitHandle : IDisposable
{
    private protected bool _isSet;
    private protected EventResetMode _mode;

    public virtual bool WaitOne() => WaitOne(Timeout.Infinite);

    public virtual bool WaitOne(int millisecondsTimeout)
    {
        bool wasSet = Scheduler.WaitUntil(() => _isSet, millisecondsTimeout);
        _isSet &= _mode == EventResetMode.ManualReset;
        return wasSet;
    }

    public virtual void Close() { }
    public void Dispose() { }
}

public class EventWaitHandle : WaitHandle
{
    public EventWaitHandle(bool initialState, EventResetMode mode) => (_isSet, _mode) = (initialState, mode);

    public bool Set() => _isSet = true;
    public bool Reset() => !(_isSet = false);
}

public sealed class AutoResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.AutoReset);
public sealed class ManualResetEvent(bool initialState) : EventWaitHandle(initialState, EventResetMode.ManualReset);
