//! Runs the `tatsu` executable as a user would.

mod assembler;
mod campaigns;
mod clr;
mod collections;
mod compile_only;
mod diffs;
mod dotnet;
mod generate;
mod library;
mod regressions;
mod run;
mod ryujit_cases;
mod usage;

use std::path::Path;
use std::process::Command;

/// What one run left behind.
#[derive(Debug)]
struct Outcome {
    code: Option<i32>,
    stdout: String,
    stderr: String,
}

fn tatsu_in(folder: &Path, args: &[&str]) -> Command {
    let mut command = Command::new(env!("CARGO_BIN_EXE_tatsu"));
    command.current_dir(folder).args(args);
    command
}

/// Runs `tatsu` with `folder` as its working directory.
fn tatsu(folder: &Path, args: &[&str]) -> Outcome {
    Outcome::of(&mut tatsu_in(folder, args))
}

impl Outcome {
    fn of(command: &mut Command) -> Outcome {
        let output = command.output().unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Outcome {
            code: output.status.code(),
            stdout: text(output.stdout),
            stderr: text(output.stderr),
        }
    }

    /// The output of a clean run.
    #[track_caller]
    fn success(self) -> String {
        assert_eq!(self.code, Some(0), "{self:?}");
        self.stdout
    }

    /// The one line of a run that was refused.
    #[track_caller]
    fn error(self) -> String {
        assert_eq!((self.code, self.stderr.lines().count()), (Some(2), 1), "{self:?}");
        self.stderr.trim_end().to_owned()
    }
}
