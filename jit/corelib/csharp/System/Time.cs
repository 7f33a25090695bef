// What Ticks.cs.in and TimeUnits.cs.in leave out. Local time is UTC.

namespace System;

public readonly partial struct TimeSpan : IFormattable
{
    public static readonly TimeSpan Zero = default, MinValue = new(long.MinValue), MaxValue = new(long.MaxValue);

    public TimeSpan(int hours, int minutes, int seconds) : this(0, hours, minutes, seconds) { }
    public TimeSpan(int days, int hours, int minutes, int seconds) : this(days, hours, minutes, seconds, 0) { }

    public TimeSpan(int days, int hours, int minutes, int seconds, int milliseconds)
        : this(((((days * 24L + hours) * 60 + minutes) * 60 + seconds) * 1000 + milliseconds) * TicksPerMillisecond) { }

    public double TotalMicroseconds => Ticks / 10.0;
    public double TotalNanoseconds => Ticks * 100.0;
    public static TimeSpan FromTicks(long value) => new(value);
    public static TimeSpan operator -(TimeSpan t) => new(checked(-t.Ticks));
    public static TimeSpan operator *(TimeSpan timeSpan, double factor) => new(checked((long)Math.Round(timeSpan.Ticks * factor)));

    public string ToString(string format, IFormatProvider formatProvider) =>
        string.IsNullOrEmpty(format) ? ToString() : Throw.Missing<string>("System.TimeSpan::ToString() with a format");

    public override string ToString()
    {
        long fraction = Math.Abs(Ticks % TicksPerSecond);
        return (Ticks < 0 ? "-" : "") + (Days == 0 ? "" : Math.Abs(Days) + ".")
            + $"{Math.Abs(Hours):D2}:{Math.Abs(Minutes):D2}:{Math.Abs(Seconds):D2}" + (fraction == 0 ? "" : $".{fraction:D7}");
    }
}

public enum DayOfWeek { Sunday, Monday, Tuesday, Wednesday, Thursday, Friday, Saturday }

public readonly partial struct DateTime : IFormattable
{
    public static readonly DateTime MinValue = default, MaxValue = new(3155378975999999999), UnixEpoch = new(1970, 1, 1);

    public DateTime(int year, int month, int day) : this(year, month, day, 0, 0, 0) { }

    public DateTime(int year, int month, int day, int hour, int minute, int second)
    {
        if (year is < 1 or > 9999 || day < 1 || day > DaysInMonth(year, month) || (uint)hour > 23 || (uint)minute > 59 || (uint)second > 59)
            Throw.OutOfRange();
        for (int earlier = 1; earlier < month; earlier++) day += DaysInMonth(year, earlier);
        Ticks = new TimeSpan(DaysBefore(year) + day - 1, hour, minute, second).Ticks;
    }

    public static DateTime UtcNow => new(UnixEpoch.Ticks + Environment.Clock());
    public static DateTime Now => UtcNow;
    public static DateTime Today => Now.Date;

    private int Days => new TimeSpan(Ticks).Days;
    public TimeSpan TimeOfDay => new(Ticks % TimeSpan.TicksPerDay);
    public DateTime Date => this - TimeOfDay;
    public DayOfWeek DayOfWeek => (DayOfWeek)((Days + 1) % 7);
    public int DayOfYear => Days - DaysBefore(Year) + 1;
    public int Month => MonthAndDay().Month;
    public int Day => MonthAndDay().Day;
    public int Hour => TimeOfDay.Hours;
    public int Minute => TimeOfDay.Minutes;
    public int Second => TimeOfDay.Seconds;
    public int Millisecond => TimeOfDay.Milliseconds;

    public int Year
    {
        get
        {
            int year = Days / 366 + 1;
            while (DaysBefore(year + 1) <= Days) year++;
            return year;
        }
    }

    private (int Month, int Day) MonthAndDay()
    {
        int month = 1, day = DayOfYear;
        while (day > DaysInMonth(Year, month)) day -= DaysInMonth(Year, month++);
        return (month, day);
    }

    private static int DaysBefore(int year) => 365 * --year + year / 4 - year / 100 + year / 400;
    public static bool IsLeapYear(int year) => DaysBefore(year + 1) - DaysBefore(year) == 366;

    public static int DaysInMonth(int year, int month) =>
        month is < 1 or > 12 ? throw new ArgumentOutOfRangeException(nameof(month))
        : month == 2 ? (IsLeapYear(year) ? 29 : 28)
        : month is 4 or 6 or 9 or 11 ? 30 : 31;

    public DateTime AddTicks(long value) => this + new TimeSpan(value);
    public TimeSpan Subtract(DateTime value) => this - value;
    public static TimeSpan operator -(DateTime d1, DateTime d2) => new(d1.Ticks - d2.Ticks);
    public override string ToString() => $"{Month:D2}/{Day:D2}/{Year:D4} {Hour:D2}:{Minute:D2}:{Second:D2}";

    public string ToString(string format, IFormatProvider provider) =>
        string.IsNullOrEmpty(format) ? ToString() : Throw.Missing<string>("System.DateTime::ToString() with a format");
}
