//! `tatsu asmdiffs`, `tatsu tpdiff` and the pull-request script.

mod asmdiffs;
mod pull_request;
mod sides;
mod tpdiff;

use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::Value;

use crate::{Outcome, tatsu_in};

const TATSU: &str = env!("CARGO_BIN_EXE_tatsu");

/// Inlining changes the callers of `Three`, and nothing else.
const PROGRAM: &str = ".assembly a {} .class C {
    .method static int32 Three() { ldc.i4.3 ret }
    .method static int32 '<Main>b__0|1`1'() { call int32 C::Three() neg ret }
    .method static int32 '</script><b>'(int32) { ldarg.0 call int32 C::Three() add ret }
    .method static void Generic<T>() { ret }
}";

const INPUT: &str = "it's a.il";
const ONE_SETTING: [&str; 4] = ["--target", "linux-x64", "--opt", "full"];
const NO_INLINING: [&str; 2] = ["--base-option", "disable=inline"];

/// A folder that holds [`INPUT`] and a cache of its own.
struct Desk(tempfile::TempDir);

impl Desk {
    fn with(source: &str) -> Desk {
        let desk = Desk(tempfile::tempdir().unwrap());
        std::fs::create_dir(desk.path("")).unwrap();
        desk.write(INPUT, source);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join("work").join(name)
    }

    fn cache(&self) -> PathBuf {
        self.0.path().join("cache")
    }

    fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.path(name)).unwrap()
    }

    fn write(&self, name: &str, text: &str) {
        tatsu_report::write_atomically(&self.path(name), text).unwrap();
    }

    /// Another process writes it, since a file that a forking thread has open cannot be run.
    fn script(&self, name: &str, body: &str) {
        self.write("draft", &format!("#!/bin/bash\n{body}\n"));
        self.run(Command::new("cp").args(["draft", name])).success();
        std::fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn run(&self, command: &mut Command) -> Outcome {
        command.current_dir(self.path("")).env("XDG_CACHE_HOME", self.cache());
        Outcome::of(command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR"))
    }

    fn tatsu(&self, args: &[&[&str]]) -> Outcome {
        self.run(&mut tatsu_in(Path::new(""), &args.concat()))
    }

    /// The exit code and the report of a diff of the input.
    fn json(&self, command: &str, args: &[&[&str]]) -> (Option<i32>, Value) {
        let outcome = self.tatsu(&[&[command, INPUT, "--json"], &args.concat()]);
        (
            outcome.code,
            serde_json::from_str(&outcome.stdout).unwrap_or_else(|_| panic!("{outcome:?}")),
        )
    }

    fn git(&self, args: &[&str]) -> String {
        let mut git = Command::new("git");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.com"]);
        self.run(git.env("GIT_CONFIG_GLOBAL", "/dev/null").args(args)).success()
    }

    fn commit(&self, subject: &str) {
        self.git(&["init", "--quiet", "--initial-branch=main"]);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--quiet", "--allow-empty", "--message", subject]);
    }
}

/// `PATH` with a folder before the rest.
fn path_with(folder: &Path) -> String {
    format!("{}:{}", folder.display(), std::env::var("PATH").unwrap())
}

/// One field of each entry of a list.
fn each<'a>(list: &'a Value, key: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|entry| entry[key].as_str().unwrap()).collect()
}
