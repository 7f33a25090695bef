//! What the interpreter says about a program besides its output.

use tatsu_corelib::Outcome;
use tatsu_interp::{Coverage, Limits, Report};

use crate::support::Program;

const HELPERS: &str = "
.class sequential sealed Padded extends [mscorlib]System.ValueType {
  .field public int8 a
  .field public int32 b
}
.method static void Invalid() { .maxstack 1  pop  ret }
.method static int32& Escape() { .locals init (int32 x)  ldloca x  ret }
.method static int32 Read(int32& p) { .locals init (int32 x)  ldloca x  pop  ldarg p  ldind.i4  ret }
";

fn run(body: &str, pointer_size: u32) -> Report {
    let limits = Limits { steps: 1_000_000, call_depth: 1_000, heap_bytes: 1 << 20 };
    let source = format!("{HELPERS} .method static int32 Main() {{ .entrypoint {body} }}");
    Program::new(&source).run(pointer_size, limits).0
}

fn outcome(body: &str) -> Outcome {
    let [narrow, wide] = [4, 8].map(|size| run(body, size).outcome);
    assert_eq!(narrow, wide, "{body}");
    wide
}

#[test]
fn undefined_programs() {
    for (body, reason) in [
        (".locals (int32 x)  ldloc x  ret", "uninitialised"),
        (
            ".locals (valuetype Padded p, valuetype Padded q)  ldloc p  stloc q  ldloc q  ldfld int8 Padded::a  ret",
            "uninitialised",
        ),
        (".locals (int32 x)  ldloca x  ldc.i4.0  stind.i2  ldloc x  ret", "uninitialised"),
        ("ldc.i4.4  localloc  ldind.i4  ret", "uninitialised"),
        ("call int32& Escape()  ldind.i4  ret", "dangling"),
        ("call int32& Escape()  call int32 Read(int32&)  ret", "dangling"),
        (".locals init (int32 x)  ldloca x  tail. call int32 Read(int32&)  ret", "dangling"),
        (".locals init (int32 x)  ldloca x  ldind.i8  conv.i4  ret", "out-of-bounds"),
        (
            "ldc.i4.1  newarr int32  ldc.i4.0  ldelema int32  ldc.i4.4  add  ldind.i4  ret",
            "out-of-bounds",
        ),
        ("ldc.i4.8  newarr int8  ldc.i4.0  ldelem.i4  ret", "element size"),
        ("ldstr \"text\"  ldlen  conv.i4  ret", "used as an array"),
        ("ldftn int32 Read(int32&)  calli int32()  ret", "wrong signature"),
        ("ldc.i4.8  conv.i  calli int32()  ret", "not a function pointer"),
    ] {
        let outcome = outcome(body);
        assert!(
            matches!(&outcome, Outcome::Undefined(text) if text.contains(reason)),
            "{body}: {outcome}"
        );
    }
}

#[test]
fn uninitialised_padding_may_be_copied() {
    let body = ".locals (valuetype Padded p)
        ldloca p  ldc.i4.1  stfld int8 Padded::a  ldloca p  ldc.i4.7  stfld int32 Padded::b
        ldloc p  box Padded  unbox.any Padded  ldfld int32 Padded::b  ret";
    assert_eq!(outcome(body), Outcome::Exited(7));
}

#[test]
fn an_unmanaged_pointer_needs_a_pin() {
    let body = |pinned, release| {
        format!(
            ".locals init (int32& {pinned} first)
             ldc.i4.2  newarr int32  ldc.i4.0  ldelema int32  stloc first
             ldloc first  conv.u  ldc.i4.4  add  {release}  call int32 Read(int32&)  ret"
        )
    };
    assert_eq!(outcome(&body("pinned", "")), Outcome::Exited(0));
    for body in [body("", ""), body("pinned", "ldc.i4.0  conv.u  stloc first")] {
        assert!(matches!(outcome(&body), Outcome::Undefined(text) if text.contains("not pinned")));
    }
}

#[test]
fn invalid_programs() {
    for (body, reason) in [
        ("ret", "the stack is empty"),
        ("ldc.i4.0  dup  ret", "left on the stack"),
        ("ldc.i4.0", "past the end"),
        ("ldnull  ret", "holds Object"),
        ("ldc.i4.0  ldc.r4 1  add  ret", "holds Float32"),
        ("ldc.r4 1  dup  xor  conv.i4  ret", "an integer"),
        ("ldloc.0  ret", "no local 0"),
        ("ldc.i4.0  dup  brtrue join  dup  join: ret", "different depths"),
        ("ldc.i4.0  ldc.i4.0  brtrue join  pop  ldnull  join: pop  ldc.i4.0  ret", "holds"),
        ("volatile. ldc.i4.0  ret", "prefix"),
        ("tail. call int32 Main()  nop  ret", "not followed by ret"),
        (".try { ldc.i4.0  ret } finally { endfinally }", "inside an exception clause"),
        (".try { br out } finally { endfinally }  out: ldc.i4.0  ret", "crosses"),
        (".try { leave out } finally { leave out }  out: ldc.i4.0  ret", "crosses"),
        (
            "br inside  .try { nop  inside: leave out } fault { endfinally }  out: ldc.i4.0  ret",
            "crosses",
        ),
        ("endfinally", "outside every finally"),
        ("rethrow", "outside every catch"),
    ] {
        let outcome = outcome(body);
        let is_named = |text: &str| text.contains("Main") && text.contains(reason);
        assert!(matches!(&outcome, Outcome::Invalid(text) if is_named(text)), "{body}: {outcome}");
    }
}

#[test]
fn an_invalid_method_throws_at_its_caller() {
    let body = ".try { call void Invalid()  leave out }
        catch [mscorlib]System.InvalidProgramException { pop  leave caught }
        out: ldc.i4.0  ret  caught: ldc.i4.1  ret";
    let report = run(body, 8);
    assert_eq!(report.outcome, Outcome::Exited(1));
    assert_eq!(report.invalid_method.unwrap(), "<Module>::Invalid at IL_0000: the stack is empty");
}

#[test]
fn limits_end_a_run() {
    assert_eq!(outcome("again: br again"), Outcome::OutOfBudget);
    assert_eq!(outcome("tail. call int32 Main()  ret"), Outcome::OutOfBudget);
    assert_eq!(outcome("call int32 Main()  ret"), Outcome::StackOverflow);
    assert_eq!(outcome("ldc.i4 0x7FFFFFFF  localloc  ldind.i4  ret"), Outcome::StackOverflow);
    assert_eq!(outcome("again: ldc.i4 1000  newarr int64  pop  br again"), Outcome::OutOfMemory);
}

#[test]
fn a_missing_member_matters_only_when_reached() {
    let body = |skip| {
        format!(
            "ldc.i4 {skip}  brtrue out  call void [mscorlib]System.Console::Absent()  out: ldc.i4.0  ret"
        )
    };
    assert_eq!(outcome(&body(1)), Outcome::Exited(0));
    let outcome = outcome(&body(0));
    assert!(
        matches!(&outcome, Outcome::Missing(text) if text.contains("Main") && text.contains("Console::Absent")),
        "{outcome}"
    );
}

#[test]
fn pointer_width() {
    for body in [
        "sizeof native int  ret",
        "ldc.i4.0  brtrue never  ldc.i4.0  ret  never: ldc.i8 1  ret",
        "call int32 [mscorlib]System.IntPtr::get_Size()  ret",
        "ldc.i4.m1  conv.u  ldc.i4.1  add  ldc.i4.0  conv.u  ceq  ret",
    ] {
        let [narrow, wide] = [4, 8].map(|size| run(body, size));
        assert_ne!(narrow.outcome, wide.outcome, "{body}");
        assert!(narrow.observed_pointer_width && wide.observed_pointer_width, "{body}");
    }
    for body in [
        "ldc.i4.3  newarr object  ldlen  conv.i4  ret",
        "ldftn int32& Escape()  calli int32&()  pop  sizeof int64  ret",
        "ldc.i4.0  brtrue never  ldc.i4.0  ret  never: sizeof native int  ret",
    ] {
        assert!(!run(body, 8).observed_pointer_width, "{body}");
    }
}

#[test]
fn coverage_stops_at_an_exception() {
    let Coverage { executed, total } = run("ldc.i4.0  ret", 8).coverage;
    assert_eq!(executed, 2);
    let body =
        ".try { ldnull  ldlen  pop  leave out } catch [mscorlib]System.Object { pop  leave out }
        out: ldc.i4.0  ret";
    assert_eq!(run(body, 8).coverage, Coverage { executed: 6, total: total + 6 });
}
