// What the C# compiler turns `async` methods into. The builders and awaiters are in Async.cs.in.

namespace System.Runtime.CompilerServices
{
    public interface INotifyCompletion { void OnCompleted(Action continuation); }
    public interface ICriticalNotifyCompletion : INotifyCompletion { void UnsafeOnCompleted(Action continuation); }

    public interface IAsyncStateMachine
    {
        void MoveNext();
        void SetStateMachine(IAsyncStateMachine stateMachine);
    }

    public readonly struct YieldAwaitable
    {
        public YieldAwaiter GetAwaiter() => default;

        public readonly struct YieldAwaiter : ICriticalNotifyCompletion
        {
            public bool IsCompleted => false;
            public void GetResult() { }
            public void OnCompleted(Action continuation) => Threading.Scheduler.Schedule(continuation);
            public void UnsafeOnCompleted(Action continuation) => OnCompleted(continuation);
        }
    }
}

namespace System.Runtime.ExceptionServices
{
    public sealed class ExceptionDispatchInfo
    {
        public Exception SourceException { get; private init; }

        public static ExceptionDispatchInfo Capture(Exception source) => new() { SourceException = System.Throw.IfNull(source) };
        public static void Throw(Exception source) => throw source;
        public void Throw() => throw SourceException;
    }
}
