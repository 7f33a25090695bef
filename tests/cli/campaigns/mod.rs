//! `fuzz`, `compare`, `reduce` and the commands that work on their folders.

mod aftermath;
mod mock;
mod operations;
mod reduction;
mod verdicts;

use std::fs;
use std::path::Path;
use std::process::Command;

use serde_json::Value;
use tempfile::TempDir;

use crate::{Outcome, tatsu_in};

const WORKER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/campaigns/faulty-worker");

/// Two configurations that are quick on an x64 host.
const SMALL_MATRIX: &str = "--target win-x64 --opt min,full";

const SUBTRACTS: &str = "
    ldc.i4.1  call void [mscorlib]System.Console::WriteLine(int32)
    ldc.i4.7  ldc.i4.2  sub  call void [mscorlib]System.Console::WriteLine(int32)";
const INVERTS: &str = "ldc.i4.7  not  call void [mscorlib]System.Console::WriteLine(int32)";

/// A folder of programs, each given by the body of its `Main`.
fn folder_with(programs: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::Builder::new().prefix("with space").tempdir().unwrap();
    for (name, body) in programs {
        let text = format!(
            ".assembly extern mscorlib {{ .ver 4:0:0:0 }}\n.assembly test {{}}\n\
             .method static void Main() {{ .entrypoint .locals init (int64 x)\n{body}\nret }}"
        );
        fs::write(folder.path().join(name), text).unwrap();
    }
    folder
}

/// `tatsu` with the words of `line`, and a JIT that has `faults` if there are any.
fn command(folder: &Path, faults: &str, line: &str) -> Command {
    let mut command = tatsu_in(folder, &Vec::from_iter(line.split_whitespace()));
    if !faults.is_empty() {
        command.args(["--worker", WORKER]).env("MOCK_FAULTS", faults);
        command.env("MOCK_TESTS", std::env::current_exe().unwrap());
    }
    command
}

fn run(folder: &Path, faults: &str, line: &str) -> Outcome {
    outcome_of(&mut command(folder, faults, line))
}

fn outcome_of(command: &mut Command) -> Outcome {
    let output = command.output().unwrap();
    let text = |bytes| String::from_utf8(bytes).unwrap();
    Outcome { code: output.status.code(), stdout: text(output.stdout), stderr: text(output.stderr) }
}

/// The JSON summary of a command that must exit with `code`.
#[track_caller]
fn summary(folder: &Path, faults: &str, line: &str, code: i32) -> Value {
    let outcome = run(folder, faults, &format!("{line} --json"));
    assert_eq!(outcome.code, Some(code), "{outcome:?}");
    serde_json::from_str(&outcome.stdout).unwrap()
}

/// One key of each finding.
fn each<'a>(summary: &'a Value, key: &str) -> Vec<&'a Value> {
    summary["findings"].as_array().unwrap().iter().map(|finding| &finding[key]).collect()
}

#[track_caller]
fn read(path: impl AsRef<Path>) -> String {
    fs::read_to_string(path).unwrap()
}
