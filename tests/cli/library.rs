//! The core library is whole, and C# programs behave on it as they do on .NET.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Output};

use tatsu_cil::Table;
use tatsu_cil::flags::MethodImplFlags;
use tatsu_corelib::{Native, Outcome};
use tatsu_types::{ModuleId, TypeSystem};
use tempfile::TempDir;

use crate::tatsu_in;

const TARGETS: [&str; 5] = ["linux-x64", "win-x64", "linux-arm64", "osx-arm64", "linux-arm"];

fn in_repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join(path)
}

fn files(folder: &Path, extension: &str) -> Vec<PathBuf> {
    let paths = folder.read_dir().unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().is_some_and(|own| own == extension)).collect()
}

#[test]
fn every_type_loads_and_every_internal_call_has_a_body() {
    let types = TypeSystem::new(tatsu_corelib::resolver(Vec::new()), 8);
    let mut internal_calls = 0;
    for token in types.metadata(ModuleId::core()).tokens(Table::TypeDef) {
        let ty = types.type_definition(ModuleId::core(), token).unwrap();
        types.interfaces(ty).unwrap();
        for method in types.methods(ty).unwrap() {
            if types.method_impl_flags(method).contains(MethodImplFlags::INTERNAL_CALL) {
                // A string's constructor stands for its `Ctor`.
                let has_body = Native::find(&types, method).unwrap().is_some()
                    || types.factory(method).unwrap().is_some();
                assert!(has_body, "{}", types.method_name(method));
                internal_calls += 1;
            }
        }
    }
    assert!(internal_calls > 100);
}

#[test]
#[ignore = "needs .NET"]
fn the_committed_text_is_what_the_source_compiles_to() {
    let folder = TempDir::new().unwrap();
    let fresh = folder.path().join("CoreLib.il");
    let mut regenerate = Command::new(in_repository("jit/corelib/regenerate"));
    assert!(
        regenerate
            .arg(&fresh)
            .env("TATSU", env!("CARGO_BIN_EXE_tatsu"))
            .status()
            .unwrap()
            .success()
    );
    let committed = fs::read(in_repository("jit/corelib/cil/CoreLib.il")).unwrap();
    assert!(fs::read(fresh).unwrap() == committed, "run jit/corelib/regenerate");
}

fn dotnet() -> Command {
    let mut command = Command::new("dotnet");
    command.env("DOTNET_SYSTEM_GLOBALIZATION_INVARIANT", "1");
    command
}

/// The SDK's C# compiler, and the reference assemblies that programs are built against.
fn find_compiler() -> (PathBuf, Vec<PathBuf>) {
    let listing = String::from_utf8(dotnet().arg("--list-sdks").output().unwrap().stdout).unwrap();
    let line = listing.lines().rfind(|line| line.starts_with("10.")).expect("the .NET 10 SDK");
    let (version, sdks) = line.trim_end_matches(']').split_once(" [").unwrap();
    let packs = Path::new(sdks).join("../packs/Microsoft.NETCore.App.Ref").read_dir().unwrap();
    let pack = packs.map(|pack| pack.unwrap().path().join("ref/net10.0")).find(|it| it.is_dir());
    (Path::new(sdks).join(version).join("Roslyn/bincore/csc.dll"), files(&pack.unwrap(), "dll"))
}

/// Standard output and the exit code, as a program's `.out` file has them.
fn transcript(command: &mut Command) -> String {
    let Output { status, stdout, .. } = command.output().unwrap();
    let code = status.code().unwrap_or(Outcome::ABORT_EXIT_CODE);
    format!("{}exit code {code}\n", String::from_utf8(stdout).unwrap())
}

fn check_programs(optimize: &str) {
    let (folder, (compiler, references)) = (TempDir::new().unwrap(), find_compiler());
    let sources = files(&in_repository("corpus/programs"), "cs");
    assert!(!sources.is_empty());
    for source in sources {
        let program = folder.path().join(source.file_name().unwrap()).with_extension("dll");
        let mut compile = dotnet();
        compile.arg(&compiler).args(["-nologo", "-unsafe", "-warn:0", optimize]).arg(&source);
        compile.args(references.iter().map(|reference| format!("-r:{}", reference.display())));
        assert_eq!(transcript(compile.arg(format!("-out:{}", program.display()))), "exit code 0\n");
        fs::write(program.with_extension("runtimeconfig.json"), tatsu_cil::RUNTIME_CONFIG).unwrap();

        let expected = fs::read_to_string(source.with_extension("out")).unwrap();
        let on_dotnet = transcript(dotnet().current_dir(&folder).arg(&program));
        assert_eq!(on_dotnet, expected, "{source:?} on .NET");
        let check = |options: &[&str]| {
            let mut run = tatsu_in(folder.path(), &["run"]);
            assert_eq!(
                transcript(run.arg(&program).args(options)),
                expected,
                "{source:?} {options:?}"
            );
        };
        check(&["--engine", "interp"]);
        check(&["--opt", "stress", "--gc-stress"]);
        for target in TARGETS {
            check(&["--target", target, "--opt", "min"]);
            check(&["--target", target, "--opt", "full"]);
        }
    }
}

#[test]
#[ignore = "needs .NET"]
fn optimized_programs_behave_as_on_dotnet() {
    check_programs("-optimize+");
}

#[test]
#[ignore = "needs .NET"]
fn unoptimized_programs_behave_as_on_dotnet() {
    check_programs("-optimize-");
}
