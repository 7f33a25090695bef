//! `tatsu run` gives the program's streams and exit code, or says in one line why it cannot.

use tempfile::TempDir;

use crate::{Outcome, tatsu};

/// Runs a program whose `Main` has `body`, beside `members`.
fn run(body: &str, members: &str, options: &[&str]) -> Outcome {
    let folder = TempDir::new().unwrap();
    let text = format!(".method static int32 Main(string[]) {{ .entrypoint {body} }} {members}");
    std::fs::write(folder.path().join("my program.il"), text).unwrap();
    tatsu(folder.path(), &[&["run", "my program.il"], options].concat())
}

const PRINT: &str = "call void [mscorlib]System.Console::WriteLine(string)";

#[test]
fn arguments_output_and_exit_code_pass_through() {
    let body = format!("ldarg.0 ldc.i4.1 ldelem.ref {PRINT} ldc.i4 298 ret");
    for options in [
        &["--engine", "interp"][..],
        &["--engine", "emulator", "--target", "win-x64", "--check"],
        &["--target", "linux-arm", "--opt", "min"],
        &["--target", "osx-arm64", "--opt", "stress", "--gc-stress"],
        &["--option", "disable=inline"],
    ] {
        let outcome = run(&body, "", &[options, &["first", "--", "--zwölf"]].concat());
        assert_eq!((outcome.code, &*outcome.stdout, &*outcome.stderr), (Some(42), "--zwölf\n", ""));
    }
}

#[test]
fn an_unhandled_exception_and_a_stack_overflow_fail_as_on_dotnet() {
    let thrown = run(&format!("ldstr \"before\" {PRINT} ldnull throw"), "", &[]);
    assert_eq!((thrown.code, &*thrown.stdout), (Some(134), "before\n"));
    assert!(thrown.stderr.starts_with("Unhandled exception. System.NullReferenceException"));

    let overflow = run("ldarg.0 call int32 Main(string[]) ldc.i4.1 add ret", "", &["--opt", "min"]);
    assert_eq!((overflow.code, &*overflow.stderr), (Some(134), "Stack overflow.\n"));
}

#[test]
fn a_crash_and_a_spent_budget_are_failures() {
    let crash = run("ldc.i4 0x123450 conv.u ldind.i4 ret", "", &["--target", "linux-arm64"]);
    assert_eq!(crash.code, Some(1));
    assert!(
        crash.stderr.contains("x28=") && crash.stderr.contains("at <Module>::Main"),
        "{crash:?}"
    );

    let spin = run("again: br again", "", &["--budget", "1000"]);
    assert_eq!(spin.code, Some(1));
    assert_eq!(spin.stderr, "error: my program.il: the step budget ran out\n");
}

#[test]
fn what_cannot_run_is_named_in_one_line() {
    let call = "call void Other() ldc.i4.0 ret";
    let missing = "call void [mscorlib]System.Console::Beep(int32, int32, int32) ret";
    for (other, cause) in [
        (
            "call vararg void Varied() ret } .method static vararg void Varied() { ret".into(),
            "vararg",
        ),
        (".maxstack 1 pop ret".into(), "IL_0000"),
        (format!("ldc.i4.0 dup dup {missing}"), "Console::Beep"),
    ] {
        let error = run(call, &format!(".method static void Other() {{ {other} }}"), &[]).error();
        assert!(error.starts_with("error: my program.il: ") && error.contains(cause), "{error}");
    }
}

#[test]
fn what_needs_a_second_stack_or_a_finalizer_is_named_and_not_run_wrongly() {
    const THREADING: &str = "[mscorlib]System.Threading";
    let start = format!(
        "ldnull ldftn void Work() newobj instance void {THREADING}.ThreadStart::.ctor(object, native int)
         newobj instance void {THREADING}.Thread::.ctor(class {THREADING}.ThreadStart)
         call instance void {THREADING}.Thread::Start()"
    );
    let members = ".method static void Work() { ret }
        .class Mortal { .method family virtual instance void Finalize() { ret } }";
    for (body, cause) in [
        (start.clone(), "nothing waits for"),
        (
            format!("{start} ldc.i4.1 call void {THREADING}.Thread::Sleep(int32)"),
            "Switching between",
        ),
        ("call void [mscorlib]System.GC::WaitForPendingFinalizers()".into(), "has finalizers"),
    ] {
        for engine in ["auto", "interp"] {
            let error =
                run(&format!("{body} ldc.i4.0 ret"), members, &["--engine", engine]).error();
            assert!(error.contains(cause) && error.contains("is missing"), "{error}");
        }
    }
}

#[test]
fn an_impossible_engine_is_refused() {
    for (options, cause) in [
        (["--engine", "native", "--target", "linux-arm"], "cannot run natively"),
        (["--engine", "interp", "--trace", "--check"], "--engine interp"),
        (["--engine", "auto", "--target", "mips"], "unknown target"),
    ] {
        let error = run("ldc.i4.0 ret", "", &options).error();
        assert!(error.contains(cause), "{error}");
    }
}

#[test]
fn a_trace_shows_the_instruction_that_sets_the_result() {
    for (target, change) in
        [("linux-x64", "rax=0x4d"), ("linux-arm64", "x0=0x4d"), ("linux-arm", "r0=0x4d")]
    {
        let outcome = run("ldc.i4 77 ret", "", &["--trace", "--target", target]);
        let line = outcome.stderr.lines().find(|line| line.ends_with(change));
        let line = line.unwrap_or_else(|| panic!("{outcome:?}"));
        assert!(
            line.contains("Main") && line.contains(" IL_000") && line.contains("mov"),
            "{line}"
        );
    }
}
