//! What a replay counts, sets aside and reports.

use tatsu_compiler::OptLevel;
use tatsu_compiler::target::Target;
use tatsu_diffs::{Input, Inputs, Replay, Report, Source, replay};

use crate::{checked, input, sample};

fn run(inputs: &[Input], targets: &[Target], with_generics: bool, jobs: usize) -> Report {
    let configurations = targets.iter().map(|&target| checked(target, OptLevel::Full)).collect();
    replay(inputs, &Replay { configurations, with_generics, jobs }, &|_, _| {}).unwrap()
}

#[test]
fn generic_methods_count_once_for_each_instantiation() {
    let inputs = input(
        ".class abstract C {
            .method static void Plain() { ret }
            .method abstract virtual void Abstract() {}
            .method static void Any<T>() { ret }
            .method static void Class<class T>() { ret }
            .method static void Value<valuetype T>() { ret }
        }",
    );
    let totals = run(&inputs, &Target::ALL, true, 1).totals;
    assert_eq!((totals.methods, totals.failed, totals.il_bytes), (25, 0, 25));
    assert_eq!(run(&inputs, &[Target::LinuxArm], false, 1).totals.methods, 1);
}

#[test]
fn only_intrinsics_that_call_themselves_are_set_aside() {
    let intrinsic = ".custom instance void [mscorlib]System.Runtime.CompilerServices.IntrinsicAttribute::.ctor()";
    let inputs = input(&format!(
        ".class C {{
            .method static int32 Stub(int32) {{ {intrinsic} ldarg.0 call int32 C::Stub(int32) ret }}
            .method static int32 Real(int32) {{ {intrinsic} ldarg.0 call int32 C::Stub(int32) ret }}
            .method static int32 Loop(int32) {{ ldarg.0 call int32 C::Loop(int32) ret }}
        }}"
    ));
    let report = run(&inputs, &[Target::LinuxX64, Target::LinuxArm], true, 1);
    assert_eq!(report.set_aside, ["C::Stub(System.Int32):System.Int32"]);
    assert_eq!((report.totals.methods, report.totals.failed), (4, 0));
}

#[test]
fn a_failure_names_the_file_the_method_and_the_offset() {
    let inputs = input(
        ".class C {
            .method static void Invalid() { .maxstack 1 nop pop ret }
            .method static void Missing() { nop nop call void [mscorlib]System.Console::Nothing() ret }
            .method static void Sound() { ret }
        }",
    );
    let report = run(&inputs, &[Target::WinX64], true, 1);
    assert_eq!((report.totals.methods, report.totals.failed), (3, 2));
    for (failure, expected) in report.failures.iter().zip([
        "my library.il: C::Invalid():System.Void (win-x64/Full): invalid IL at IL_0001: ",
        "my library.il: C::Missing():System.Void (win-x64/Full): at IL_0002: System.Console::Nothing() is missing",
    ]) {
        assert!(failure.to_string().contains(expected), "{failure}");
    }
}

#[test]
fn the_core_library_replays_alike_on_any_number_of_threads() {
    let resolver = tatsu_corelib::resolver(Vec::new());
    let mut inputs =
        Inputs::open(&[sample("jit/machine/tests/programs")], None).unwrap().into_mapped();
    let source = Source::new("CoreLib.dll".into(), Vec::new()).into();
    inputs.push(Input { source, assembly: resolver.core().clone(), resolver });
    let [one, three] = [1, 3].map(|jobs| run(&inputs, &[Target::LinuxArm], true, jobs));
    assert_eq!(one.failures, []);
    assert!(one.totals.methods > 500);
    let outcome =
        |report: Report| (report.totals.methods, report.totals.code_bytes, report.counters);
    assert_eq!(outcome(one), outcome(three));
}

#[test]
fn unusable_paths_are_named() {
    let folder = tempfile::tempdir().unwrap();
    let error = |path: &std::path::Path, framework| {
        Inputs::open(&[path.to_owned()], framework).err().unwrap().to_string()
    };
    assert!(error(folder.path(), None).ends_with("holds no .NET assembly and no .il file"));
    let program = sample("jit/machine/tests/programs/handlers.il");
    assert!(error(&program, Some(folder.path())).contains("not a framework folder"));
    std::fs::write(folder.path().join("Cut.dll"), &tatsu_corelib::image()[..300]).unwrap();
    assert!(error(folder.path(), None).contains("Cut.dll: "));
}

#[test]
fn a_core_library_in_the_framework_folder_replaces_the_built_in_one() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("System.Private.CoreLib.dll"), tatsu_corelib::image())
        .unwrap();
    let program = sample("jit/machine/tests/programs/handlers.il");
    let inputs = Inputs::open(&[program], Some(folder.path())).unwrap().into_mapped();
    let report = run(&inputs, &[Target::LinuxX64], true, 1);
    // That framework has no facades, so what the program asks of them is not found.
    assert!(report.failures.iter().any(|failure| failure.cause.ends_with(".dll was not found")));
}
