// Tasks on one thread. Work that .NET would give to its thread pool waits in a queue, which is
// run when the program waits for a task.

namespace System.Threading.Tasks;

public class Task
{
    private static Queue<Action> s_ready;

    private Action _continuations;
    private Exception _failure;

    internal Task() { }

    public static Task CompletedTask => FromResult(0);
    public bool IsCompleted { get; private set; }
    public bool IsFaulted => _failure != null;
    public bool IsCompletedSuccessfully => IsCompleted && !IsFaulted;
    public AggregateException Exception => IsFaulted ? new(_failure) : null;

    public static Task<TResult> FromResult<TResult>(TResult result) => new Task<TResult>().Complete(result);
    public static Task FromException(Exception exception) => FromException<int>(exception);
    public static YieldAwaitable Yield() => default;
    public static Task WhenAll(params Task[] tasks) => WhenAll((IEnumerable<Task>)tasks);
    public static Task WhenAll(params ReadOnlySpan<Task> tasks) => WhenAll(tasks.ToArray());
    public static Task<TResult[]> WhenAll<TResult>(params Task<TResult>[] tasks) => WhenAll((IEnumerable<Task<TResult>>)tasks);
    public static Task<TResult[]> WhenAll<TResult>(params ReadOnlySpan<Task<TResult>> tasks) => WhenAll(tasks.ToArray());

    public static Task<TResult> FromException<TResult>(Exception exception)
    {
        var task = new Task<TResult>();
        task.Finish(exception);
        return task;
    }

    public static async Task WhenAll(IEnumerable<Task> tasks)
    {
        Exception first = null;
        foreach (Task task in new List<Task>(tasks))
        {
            try { await task; }
            catch (Exception failure) { first ??= failure; }
        }
        if (first != null) throw first;
    }

    public static async Task<TResult[]> WhenAll<TResult>(IEnumerable<Task<TResult>> tasks)
    {
        var started = new List<Task<TResult>>(tasks);
        await WhenAll((IEnumerable<Task>)started);
        return started.ConvertAll(task => task.Result).ToArray();
    }

    public TaskAwaiter GetAwaiter() => new(this);

    public void Wait()
    {
        RunUntilCompleted();
        if (IsFaulted) throw Exception;
    }

    internal void Await()
    {
        RunUntilCompleted();
        if (IsFaulted) throw _failure;
    }

    private void RunUntilCompleted()
    {
        while (!IsCompleted)
        {
            if (s_ready is not { Count: > 0 }) Throw.Missing<bool>("A second thread to complete a task");
            s_ready.Dequeue()();
        }
    }

    internal static void Schedule(Action work) => (s_ready ??= new()).Enqueue(work);

    internal void Then(Action continuation)
    {
        if (IsCompleted) Schedule(continuation);
        else _continuations += continuation;
    }

    internal void Finish(Exception failure)
    {
        if (IsCompleted) Throw.InvalidOperation("An attempt was made to transition a task to a final state when it had already completed.");
        (IsCompleted, _failure) = (true, failure);
        _continuations?.Invoke();
    }
}

public class Task<TResult> : Task
{
    private TResult _result;

    internal Task() { }

    public new TaskAwaiter<TResult> GetAwaiter() => new(this);

    public TResult Result
    {
        get
        {
            Wait();
            return _result;
        }
    }

    internal Task<TResult> Complete(TResult result)
    {
        if (!IsCompleted) _result = result;
        Finish(null);
        return this;
    }
}

public class TaskCompletionSource<TResult>
{
    public Task<TResult> Task { get; } = new();
    public void SetResult(TResult result) => Task.Complete(result);
    public void SetException(Exception exception) => Task.Finish(exception);
}

public readonly struct ValueTask(Task task)
{
    public static ValueTask CompletedTask => default;
    public static ValueTask<TResult> FromResult<TResult>(TResult result) => new(result);
    public bool IsCompleted => AsTask().IsCompleted;
    public Task AsTask() => task ?? Task.CompletedTask;
    public ValueTaskAwaiter GetAwaiter() => new(AsTask());
}

public readonly struct ValueTask<TResult>(Task<TResult> task)
{
    public ValueTask(TResult result) : this(Task.FromResult(result)) { }

    public bool IsCompleted => AsTask().IsCompleted;
    public TResult Result => GetAwaiter().GetResult();
    public Task<TResult> AsTask() => task ?? Task.FromResult<TResult>(default);
    public ValueTaskAwaiter<TResult> GetAwaiter() => new(AsTask());
}
