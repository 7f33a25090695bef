//! Invalid IL is an error with its offset and cause, at both levels and inside an inlined callee.

use tatsu_compiler::OptLevel;
use tatsu_compiler::target::Target;
use tatsu_diffs::{Replay, replay};

use crate::{checked, input};

/// Bodies of `void M(int32)`, each with the offset and the cause that are reported.
const CASES: &[(&str, &str)] = &[
    ("pop ret", "IL_0000: the evaluation stack is empty"),
    ("ldarg.0 ret", "IL_0001: `ret` leaves values on the stack"),
    ("nop nop", "execution runs past the end of the method"),
    ("call void C::M(int32) ret", "IL_0000: the evaluation stack holds too few arguments"),
    ("ldarg.0 ckfinite pop ret", "IL_0001: `ckfinite` needs a floating-point number"),
    (
        "ldc.r4 1 dup and pop ret",
        "IL_0006: the operation is not defined for floating-point numbers",
    ),
    ("endfinally", "IL_0000: `endfinally` is not directly in a `finally` or a fault handler"),
    ("ldarg.0 endfilter", "IL_0001: `endfilter` is not directly in a filter"),
    ("rethrow", "IL_0000: `rethrow` is not in a catch handler"),
    (".try { ret } finally { endfinally }", "IL_0000: `ret` is inside a try block or a handler"),
    (
        ".try { br.s done } finally { endfinally } done: ret",
        "IL_0000: only `leave` may go out of a try block or a handler",
    ),
    (
        ".try { leave.s done } finally { leave.s done } done: ret",
        "IL_0002: `leave` goes out of a filter, a `finally` or a fault handler",
    ),
    ("ldarg.0 jmp void C::M(int32)", "IL_0001: `jmp` needs an empty stack"),
    ("ldarg.0 tail. call void C::M(int32) nop ret", "a `tail.` call is not followed by `ret`"),
    ("ldarg.0 newobj void C::M(int32) pop ret", "IL_0001: "),
    ("ldloc.1 pop ret", "IL_0000: "),
    ("ldarg.1 pop ret", "IL_0000: "),
];

#[test]
fn each_kind_of_invalid_il_is_named() {
    for (body, expected) in CASES {
        let inputs = input(&format!(
            ".class C {{
                .method static void M(int32) aggressiveinlining {{ .maxstack 8 {body} }}
                .method static void Caller() {{ ldc.i4.1 call void C::M(int32) ret }}
            }}"
        ));
        let configurations =
            [OptLevel::Min, OptLevel::Full].map(|level| checked(Target::LinuxX64, level)).into();
        let settings = Replay { configurations, with_generics: true, jobs: 1 };
        let failures = replay(&inputs, &settings, &|_, _| {}).unwrap().failures;
        let messages: Vec<_> = failures.iter().map(ToString::to_string).collect();
        let is_right = |text: &String| text.contains("C::M(") && text.contains(expected);
        assert!(messages.len() == 2 && messages.iter().all(is_right), "{body}: {messages:?}");
    }
}
