//! The ways in which a run can end, and the limits that it must not meet.

use tatsu_cil::{Module, text};
use tatsu_compiler::target::Target;
use tatsu_compiler::{CompileError, OptLevel};
use tatsu_corelib::Outcome;
use tatsu_machine::{EngineChoice, run};
use tatsu_runtime::{CompileFailureCause, Program, Settings};
use tatsu_types::Assembly;

use crate::programs::{machines, settings};

/// A program whose `Main` has `body`, beside `members`.
fn program(body: &str, members: &str) -> Program {
    let source = format!(
        ".assembly extern mscorlib {{}} .assembly test {{}}
        .class Program extends [mscorlib]System.Object {{
            .method static int32 Main(string[] arguments) {{ .entrypoint {body} }}
            {members}
        }}"
    );
    let image = text::parse(&source).unwrap().to_bytes().unwrap();
    Program::new(Assembly::new(Module::from_bytes(image).unwrap(), "test"), None)
}

/// The outcome on each machine, at both levels.
fn outcomes(program: &Program) -> impl Iterator<Item = Outcome> {
    machines().flat_map(move |(target, engine)| {
        [OptLevel::Min, OptLevel::Full]
            .map(|level| run(program, &settings(target, level), engine).unwrap().execution.outcome)
    })
}

#[test]
fn an_unhandled_exception_has_its_type_and_message() {
    let body =
        r#"ldstr "why" newobj instance void [mscorlib]System.Exception::.ctor(string) throw"#;
    let expected =
        Outcome::Unhandled { type_name: "System.Exception".into(), message: Some("why".into()) };
    outcomes(&program(body, "")).for_each(|outcome| assert_eq!(outcome, expected));
}

#[test]
fn endless_recursion_overflows_the_stack() {
    let recursion = "ldarg.0 call int32 Program::Main(string[]) ldc.i4.1 add ret";
    let huge_frames = format!("ldc.i4 3000000 localloc ldc.i4.0 stind.i1 {recursion}");
    for body in [recursion, &huge_frames] {
        outcomes(&program(body, ""))
            .for_each(|outcome| assert_eq!(outcome, Outcome::StackOverflow));
    }
}

#[test]
fn the_emulator_decides_that_a_budget_has_run_out() {
    let program = program("again: br again", "");
    for target in [Target::LinuxX64, Target::LinuxArm] {
        let settings = Settings { budget: Some(10_000), ..settings(target, OptLevel::Full) };
        let execution = run(&program, &settings, EngineChoice::Auto).unwrap().execution;
        assert_eq!((execution.outcome, execution.timed_out), (Outcome::OutOfBudget, false));
    }
}

#[test]
fn a_crash_has_registers_and_a_symbolised_stack() {
    let wild = ".method static int32 Wild() noinlining { nop ldc.i4 0x123450 conv.u ldind.i4 ret }";
    for outcome in outcomes(&program("nop nop call int32 Program::Wild() ldc.i4.1 add ret", wild)) {
        let Outcome::Crashed(crash) = outcome else { panic!("{outcome}") };
        assert!(crash.reason.contains("0x123450") && crash.registers.len() > 14, "{crash}");
        let [callee, caller] = &crash.stack[..] else { panic!("{crash}") };
        assert!(callee.contains("Wild") && callee.contains("IL_000"), "{crash}");
        assert!(caller.contains("Main") && caller.contains("IL_000"), "{crash}");
    }
}

#[test]
fn a_compile_error_names_its_method() {
    let program = program(
        "call void Program::Bad() ldc.i4.0 ret",
        ".method static void Bad() { .maxstack 8 pop ret }",
    );
    let settings = settings(Target::OsxArm64, OptLevel::Min);
    let execution = run(&program, &settings, EngineChoice::Auto).unwrap().execution;
    let failure = execution.compile_failure.unwrap();
    assert!(failure.method.contains("Bad"), "{failure}");
    assert!(matches!(failure.cause, CompileFailureCause::Error(CompileError::InvalidIl { .. })));
    assert_eq!(execution.outcome, Outcome::Invalid(failure.to_string()));
}

#[test]
fn stress_notices_a_store_that_skips_the_barrier() {
    // Stores the reference as an integer.
    let body = ".locals init (object[] array, object element)
        ldc.i4.1 newarr [mscorlib]System.Object stloc array
        newobj instance void [mscorlib]System.Object::.ctor() stloc element
        ldloc array ldc.i4.0 ldelema [mscorlib]System.Object ldloca element ldind.i stind.i
        call void [mscorlib]System.GC::Collect()
        ldloc array ldlen conv.i4 ret";
    let settings = Settings { gc_stress: true, ..settings(Target::LinuxArm64, OptLevel::Min) };
    let outcome = run(&program(body, ""), &settings, EngineChoice::Auto).unwrap().execution.outcome;
    assert!(outcome.to_string().contains("without a write barrier"), "{outcome}");
}

#[test]
fn stress_notices_a_read_past_an_array() {
    // The second allocation moves the array. Its data ends on a multiple of 8 at either width.
    let read_at = |index: u32| {
        let body = format!(
            "ldc.i4 16 newarr uint8 ldc.i4.0 ldelema uint8 ldc.i4 1 newarr uint8 pop
            ldc.i4 {index} add ldind.u1 ret"
        );
        program(&body, "")
    };
    for (target, engine) in machines() {
        let settings = Settings { gc_stress: true, ..settings(target, OptLevel::Min) };
        let [last, past] = [15, 16]
            .map(|index| run(&read_at(index), &settings, engine).unwrap().execution.outcome);
        assert_eq!(last, Outcome::Exited(0));
        assert!(past.to_string().contains("which is not allowed"), "{target}: {past}");
    }
}

#[test]
fn stress_leaves_a_program_the_whole_heap() {
    let body = "ldc.i4 900000000 newarr uint8 ldc.i4.1 newarr uint8 pop ldlen conv.i4 ret";
    let settings = Settings { gc_stress: true, ..settings(Target::LinuxX64, OptLevel::Min) };
    let report = run(&program(body, ""), &settings, EngineChoice::Auto).unwrap();
    assert_eq!(report.execution.outcome, Outcome::Exited(900_000_000));
}

#[test]
fn arguments_reach_main_and_methods_are_counted() {
    let program = program(
        "ldarg.0 ldc.i4.1 ldelem.ref callvirt instance int32 [mscorlib]System.String::get_Length() ret",
        "",
    );
    for (target, engine) in machines() {
        let arguments = vec!["one".into(), "three".into()];
        let settings = Settings { arguments, ..settings(target, OptLevel::Full) };
        let execution = run(&program, &settings, engine).unwrap().execution;
        assert_eq!(execution.outcome, Outcome::Exited(5));
        let own: Vec<_> = execution.methods.iter().filter(|method| method.in_program).collect();
        assert_eq!((own.len(), own[0].il_bytes), (1, 9));
        assert_eq!(execution.code_bytes(), own[0].code_bytes.into());
    }
}

#[test]
fn the_heap_grows_and_stress_keeps_up() {
    // A list of 300,000 arrays, all live to the end.
    let body = ".locals init (object[] head, int32 count)
        grow: ldc.i4.4 newarr [mscorlib]System.Object dup ldc.i4.0 ldloc head stelem.ref stloc head
        ldloc count ldc.i4.1 add dup stloc count ldc.i4 300000 blt grow
        walk: ldloc count ldc.i4.1 add stloc count
        ldloc head ldc.i4.0 ldelem.ref castclass object[] dup stloc head brtrue walk
        ldloc count ret";
    for gc_stress in [false, true] {
        let settings = Settings { gc_stress, ..settings(Target::LinuxX64, OptLevel::Full) };
        let execution = run(&program(body, ""), &settings, EngineChoice::Auto).unwrap().execution;
        assert_eq!(execution.outcome, Outcome::Exited(600_000));
        assert!(execution.collections >= if gc_stress { 1000 } else { 1 });
    }
}

/// `Few` cannot jump to `Many`, whose arguments need more stack than its own.
fn mutual_tail_calls(count: u32) -> Program {
    let many =
        "int32 Program::Many(int32, int32, int64, int64, int64, int64, int64, int64, int64, int32)";
    let members = format!(
        ".method static int32 Few(int32 left, int32 made) {{
            ldarg left brtrue more ldarg made ret
            more: ldarg left ldarg made ldc.i8 1 dup dup dup dup dup dup ldc.i4.2 tail. call {many} ret
        }}
        .method static int32 Many(int32 left, int32 made, int64, int64, int64, int64, int64, int64,
            int64, int32 two) {{
            ldarg left ldarg two sub ldarg made ldarg two add
            tail. call int32 Program::Few(int32, int32) ret
        }}"
    );
    program(&format!("ldc.i4 {count} ldc.i4.0 call int32 Program::Few(int32, int32) ret"), &members)
}

#[test]
fn ten_million_mutual_tail_calls_use_constant_stack() {
    let program = mutual_tail_calls(10_000_000);
    let report = run(&program, &settings(Target::LinuxX64, OptLevel::Min), EngineChoice::Auto);
    assert_eq!(report.unwrap().execution.outcome, Outcome::Exited(10_000_000));
}

#[test]
fn mutual_tail_calls_use_constant_stack_on_every_target() {
    // Enough to overflow the stack if a pair of calls kept even the 32 bytes of `Many`'s arguments.
    const COUNT: i32 = 600_000;
    let program = mutual_tail_calls(COUNT as u32);
    for target in Target::ALL {
        let report = run(&program, &settings(target, OptLevel::Full), EngineChoice::Auto);
        assert_eq!(report.unwrap().execution.outcome, Outcome::Exited(COUNT));
    }
}

#[test]
fn a_large_array_stays_where_it_is_and_its_elements_move() {
    let body = ".locals init (object[] large)
        ldc.i4 5000000 newarr [mscorlib]System.Object stloc large
        ldloc large ldc.i4 4999999 ldc.i4 7 box [mscorlib]System.Int32 stelem.ref
        call void [mscorlib]System.GC::Collect()
        ldloc large ldc.i4 4999999 ldelem.ref unbox.any [mscorlib]System.Int32 ret";
    for target in [Target::WinX64, Target::LinuxArm] {
        let settings = Settings { gc_stress: true, ..settings(target, OptLevel::Min) };
        let report = run(&program(body, ""), &settings, EngineChoice::Auto);
        assert_eq!(report.unwrap().execution.outcome, Outcome::Exited(7));
    }
}

/// `Last` has code of one size on both targets, but finds its argument in different places.
#[test]
fn a_target_that_runs_after_its_twin_runs_its_own_code() {
    let signature = format!("Last({})", ["int32"; 10].join(", "));
    let body = format!("{} ldc.i4.7  call int32 Program::{signature}  ret", "ldc.i4.1 ".repeat(9));
    let program = program(&body, &format!(".method static int32 {signature} {{ ldarg 9  ret }}"));
    for target in [Target::LinuxArm64, Target::OsxArm64, Target::LinuxArm64] {
        let report = run(&program, &settings(target, OptLevel::Min), EngineChoice::Emulator);
        assert_eq!(report.unwrap().execution.outcome, Outcome::Exited(7), "{target}");
    }
}
