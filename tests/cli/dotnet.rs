//! `--dotnet`, against a mock of a checked runtime and against a real one.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Outcome, tatsu, tatsu_in};

const MOCK: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/mock_dotnet.sh");

/// A folder of programs. The mock gives each the fault that its name asks for.
fn programs(names: &[&str]) -> TempDir {
    let folder = TempDir::with_prefix("with space").unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    for (index, name) in names.iter().enumerate() {
        let text = format!(
            ".method static int32 {name}(int32) {{ ldarg.0  ldc.i4.3  mul  ret }}
             .method static void Main() {{ .entrypoint
               ldc.i4 {index}  call int32 {name}(int32)  call void System.Console::WriteLine(int32)  ret }}"
        );
        fs::write(folder.path().join(format!("in/{index}.il")), text).unwrap();
    }
    folder
}

fn with_mock(folder: &TempDir, variables: &[(&str, &str)], arguments: &str) -> Outcome {
    let mut command = tatsu_in(folder.path(), &arguments.split(' ').collect::<Vec<_>>());
    command.args(["--dotnet", MOCK, "--target", "none", "--jobs", "1", "--json"]);
    command
        .env("MOCK_TATSU", env!("CARGO_BIN_EXE_tatsu"))
        .env("MOCK_LOG", folder.path().join("log"));
    // With no SDK in reach.
    let output = command.env("PATH", "").envs(variables.iter().copied()).output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

#[track_caller]
fn json(outcome: &Outcome) -> Value {
    serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}"))
}

fn causes(summary: &Value) -> Vec<&str> {
    let findings = summary["findings"].as_array().unwrap().iter();
    let mut causes: Vec<_> = findings.map(|it| it["cause"].as_str().unwrap()).collect();
    causes.sort();
    causes
}

#[test]
fn a_missing_or_wrong_host_is_refused_before_any_work() {
    let folder = programs(&[]);
    let error = |host| tatsu(folder.path(), &["fuzz", "--dotnet", host, "--out", "out"]).error();
    assert!(error("no/dotnet").starts_with("error: no/dotnet: No such file"));
    assert!(error("in").starts_with("error: in: a folder"));
    assert!(error("true").starts_with("error: true: not a working `dotnet` or `corerun`"));
    assert!(!folder.path().join("out").exists());
    assert!(tatsu(folder.path(), &["fuzz", "--env", "JitStress=2"]).error().contains("--dotnet"));
}

#[test]
fn a_mode_that_is_not_in_effect_is_refused() {
    let folder = programs(&["Plain"]);
    let error = with_mock(&folder, &[("MOCK_IGNORES_MIN_OPTS", "1")], "compare in").error();
    assert!(
        error.ends_with("dotnet-10.0.0/min is not in effect: the JIT optimises at once"),
        "{error}"
    );

    let outcome = with_mock(&folder, &[], "compare in --opt full --env JITMinOpts=1");
    assert!(outcome.stderr.contains("with --env, dotnet-10.0.0/full is not"), "{outcome:?}");
    // The user's own environment is no part of a configuration.
    let outcome = with_mock(&folder, &[("DOTNET_JITMinOpts", "1")], "compare in --opt full");
    assert!(outcome.code == Some(0) && !outcome.stderr.contains("is not"), "{outcome:?}");
}

#[test]
fn each_runtime_gets_the_modes_and_the_language_that_it_has() {
    let folder = programs(&["Plain"]);
    let summary = json(&with_mock(&folder, &[], "compare in"));
    let modes = ["min", "full", "osr", "tiered", "no-intrinsics"];
    assert_eq!(
        summary["configurations"],
        Value::from_iter(modes.map(|it| format!("dotnet-10.0.0/{it}")))
    );

    let old = [("MOCK_VERSION", "4.0.30319"), ("MOCK_PREFIX", "COMPlus_")];
    let summary = json(&with_mock(&folder, &old, "fuzz --seed 1 --programs 2"));
    let modes = ["min", "full", "tiered"];
    assert_eq!(
        summary["configurations"],
        Value::from_iter(modes.map(|it| format!("dotnet-2.1/{it}")))
    );
    assert_eq!(summary["agreed"], 2);
    let has = |feature| summary["features"].get(feature).is_some();
    assert!(has("loops") && !has("default-methods") && !has("saturating-conversions"));
}

#[test]
fn one_host_takes_many_programs() {
    let folder = programs(&["Plain"; 6]);
    assert_eq!(json(&with_mock(&folder, &[], "compare in --opt full"))["agreed"], 6);
    // One start identifies the runtime, and one proves the mode.
    assert_eq!(fs::read_to_string(folder.path().join("log")).unwrap(), "\nbatch\nbatch\n");
}

#[test]
fn a_crash_an_assertion_or_a_hang_costs_no_other_result() {
    let folder =
        programs(&["Plain", "Crashes", "Asserts", "Plain", "Asserts", "Hangs", "Haunted", "Plain"]);
    let arguments = "compare in --opt full --env JitStress=2 --timeout 0.1 --no-reduce";
    let outcome = with_mock(&folder, &[], arguments);
    let summary = json(&outcome);
    assert_eq!((outcome.code, &summary["agreed"]), (Some(1), &3.into()));
    let expected = [
        ".NET asserts varDsc->lvTracked during Linear scan",
        "timeout in .NET 10 at FullOpts: mul",
        "wrong code in .NET 10 at FullOpts: mul",
        "wrong result that a fresh .NET process does not repeat",
    ];
    assert_eq!(causes(&summary), expected);
    let commonest = &summary["findings"][0];
    assert_eq!(commonest["programs"], Value::from_iter(["in/2.il", "in/4.il"]));
    assert!(commonest["command"].as_str().unwrap().contains("DOTNET_JitStress=2 "));
}

#[test]
fn what_a_runtime_leaves_open_is_inconclusive() {
    let folder = programs(&[]);
    let write = |code: &str| {
        let text = format!(".method static void Miscompiled() {{ .entrypoint {code} pop  ret }}");
        fs::write(folder.path().join("in/0.il"), text).unwrap();
    };
    let reasons = |version| {
        let outcome =
            with_mock(&folder, &[("MOCK_VERSION", version)], "compare in --opt full --no-reduce");
        json(&outcome)["inconclusive_reasons"].to_string()
    };
    write("ldc.r8 1e30  conv.i4");
    assert_eq!([reasons("8.0.0"), reasons("9.0.0")], [r#"{"runtime too old":1}"#, "{}"]);
    write("ldc.i4.1  ldc.i4 32  shl");
    assert_eq!(reasons("10.0.0"), r#"{"unspecified behaviour":1}"#);
}

#[test]
fn a_reduced_finding_stands_without_tatsu() {
    let folder = programs(&["Miscompiled"]);
    let entry = json(&with_mock(&folder, &[], "reduce in/0.il --opt min,full --out small"));
    assert_eq!(entry["configuration"], "dotnet-10.0.0/full");
    let command = entry["command"].as_str().unwrap();
    assert!(command.starts_with("DOTNET_TieredCompilation=0 ") && command.ends_with("reduced.dll"));
    let read = |name| fs::read_to_string(folder.path().join("small").join(name)).unwrap();
    assert!(read("reduced.actual.txt").starts_with("wrong\n"));
    assert!(
        read("reduced.cs").contains("No .NET SDK was found")
            && read("reduced.cs").contains("Main()")
    );

    // The host that a finding names is never started unless the user gives it too.
    fs::remove_file(folder.path().join("log")).unwrap();
    let replay = tatsu(folder.path(), &["compare", "small", "--target", "linux-x64", "--json"]);
    assert_eq!(json(&replay)["inconclusive_reasons"]["runtime not given"], 2);
}

fn on_real_dotnet(folder: &Path, arguments: &[&str]) -> Value {
    json(&tatsu(
        folder,
        &[arguments, &["--dotnet", "dotnet", "--target", "none", "--json"]].concat(),
    ))
}

#[test]
#[ignore = "needs .NET 10"]
fn real_dotnet_agrees_in_every_mode() {
    let folder = programs(&[]);
    let summary = on_real_dotnet(folder.path(), &["fuzz", "--seed", "1", "--programs", "40"]);
    assert_eq!(
        (summary["configurations"].as_array().unwrap().len(), &summary["agreed"]),
        (5, &40.into())
    );

    let endings = [
        "ldc.i4 300  ret",
        "ldc.i4.7  call void System.Environment::Exit(int32)  ldc.i4.0  ret",
        "ldc.i4.1  ldc.i4.0  div  ret",
    ];
    for (index, ending) in endings.iter().enumerate() {
        let text = format!(
            ".method static int32 Main(string[]) {{ .entrypoint
               ldstr \"no newline\"  call void System.Console::Write(string)  {ending} }}"
        );
        fs::write(folder.path().join(format!("in/{index}.il")), text).unwrap();
    }
    assert_eq!(on_real_dotnet(folder.path(), &["compare", "in"])["agreed"], 3);
}

#[test]
#[ignore = "needs the .NET 10 SDK"]
fn a_real_fault_comes_with_a_command_and_with_csharp() {
    let folder = programs(&[]);
    let case = concat!(env!("CARGO_MANIFEST_DIR"), "/corpus/ryujit/overlapping-copy.il");
    let summary = on_real_dotnet(folder.path(), &["compare", case, "--opt", "min", "--no-reduce"]);
    let finding = &summary["findings"][0];
    let mut shell = Command::new("sh");
    shell.args(["-c", finding["command"].as_str().unwrap()]).current_dir(folder.path());
    assert_eq!(shell.output().unwrap().stdout, b"1\n");
    let path = folder.path().join(PathBuf::from(finding["path"].as_str().unwrap()));
    assert!(
        fs::read_to_string(path.join("program.cs")).unwrap().contains("It fails when compiled")
    );
}
