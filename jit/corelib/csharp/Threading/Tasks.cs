namespace System.Threading.Tasks;

public class Task
{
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

    public static Task Run(Func<Task> function) => Unwrap(Run<Task>(function));
    public static Task<TResult> Run<TResult>(Func<Task<TResult>> function) => Unwrap(Run<Task<TResult>>(function));
    public static void WaitAll(params Task[] tasks) => WhenAll(tasks).Wait();
    public static void WaitAll(params ReadOnlySpan<Task> tasks) => WhenAll(tasks).Wait();
    private static async Task Unwrap(Task<Task> outer) => await await outer;
    private static async Task<TResult> Unwrap<TResult>(Task<Task<TResult>> outer) => await await outer;

    public static Task Run(Action action) => Run(() =>
    {
        action();
        return 0;
    });

    public static Task<TResult> Run<TResult>(Func<TResult> function)
    {
        var task = new Task<TResult>();
        new Thread(() => task.Compute(function)) { IsBackground = true }.Start();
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
        Scheduler.WaitUntil(() => IsCompleted);
        if (IsFaulted) throw Exception;
    }

    internal void Await()
    {
        Scheduler.WaitUntil(() => IsCompleted);
        if (IsFaulted) throw _failure;
    }

    internal void Then(Action continuation)
    {
        if (IsCompleted) Scheduler.Schedule(continuation);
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

    internal void Compute(Func<TResult> function)
    {
        Exception failure = null;
        try { _result = function(); }
        catch (Exception thrown) { failure = thrown; }
        Finish(failure);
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
