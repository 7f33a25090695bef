// A switch in a loop, with state in static fields and 64-bit division.
using System;

static class Bytecode
{
    enum Op : byte { Push, Load, Store, Add, Multiply, Remainder, Less, JumpIfTrue, Halt }

    static readonly long[] Variables = new long[4];
    static long s_steps;

    static long Run(byte[] code)
    {
        var stack = new long[16];
        int top = 0, next = 0;
        while (true)
        {
            s_steps++;
            switch ((Op)code[next++])
            {
                case Op.Push: stack[top++] = code[next++]; break;
                case Op.Load: stack[top++] = Variables[code[next++]]; break;
                case Op.Store: Variables[code[next++]] = stack[--top]; break;
                case Op.Add: top--; stack[top - 1] += stack[top]; break;
                case Op.Multiply: top--; stack[top - 1] *= stack[top]; break;
                case Op.Remainder: top--; stack[top - 1] %= stack[top]; break;
                case Op.Less: top--; stack[top - 1] = stack[top - 1] < stack[top] ? 1 : 0; break;
                case Op.JumpIfTrue: next = stack[--top] != 0 ? code[next] : next + 1; break;
                default: return Variables[1];
            }
        }
    }

    static void Main()
    {
        const byte Push = (byte)Op.Push, Load = (byte)Op.Load, Store = (byte)Op.Store, Add = (byte)Op.Add;
        // do { b = (b * 31 + a) % d; a++; } while (a < c);
        byte[] code =
        [
            Load, 1, Push, 31, (byte)Op.Multiply, Load, 0, Add, Load, 3, (byte)Op.Remainder, Store, 1,
            Load, 0, Push, 1, Add, Store, 0,
            Load, 0, Load, 2, (byte)Op.Less, (byte)Op.JumpIfTrue, 0, (byte)Op.Halt,
        ];
        (Variables[2], Variables[3]) = (20_000_000, 1_000_000_007);
        Console.WriteLine(Run(code));
        Console.WriteLine(s_steps);
    }
}
