// Samples for `tatsu clr`. Each prints the same under any correct JIT. The argument picks one.
using System;

static class Program
{
    static int Main(string[] args)
    {
        switch (args[0])
        {
            case "linq": Queries.Run(); break;
            case "async": Tasks.Run().GetAwaiter().GetResult(); break;
            case "regex": Patterns.Run(); break;
            case "json": Documents.Run(); break;
            case "exceptions": Exceptions.Run(); break;
            case "threads": Threads.Run(); break;
            case "runtime": RuntimeServices.Run(); break;
            case "streams": return Process.Echo(args);
            case "intrinsics": Process.PrintIntrinsics(); break;
            case "garbage": Process.ReadUninitialisedStack(); break;
            default: throw new ArgumentException(args[0]);
        }
        return 0;
    }
}
