// What holds of the time and of unseeded random numbers, and the exit code of a Main without a result.
using System;
using System.Diagnostics;
using System.Threading;

var watch = Stopwatch.StartNew();
DateTime start = DateTime.UtcNow;
Thread.Sleep(20);
watch.Stop();
long elapsed = watch.ElapsedTicks;
Console.WriteLine($"{watch.ElapsedMilliseconds >= 15} {elapsed == watch.ElapsedTicks} {DateTime.UtcNow > start} {start.Year >= 2000}");
Console.WriteLine($"{Random.Shared.Next(5, 8) is >= 5 and < 8} {Guid.NewGuid() != Guid.NewGuid()} {args.Length}");
Console.Error.WriteLine("This goes to standard error.");
Environment.ExitCode = 17;
