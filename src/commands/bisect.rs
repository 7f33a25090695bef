//! `tatsu bisect`: finds the commit that introduced a finding.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use tatsu_campaign::Bisection;

use crate::checking::interruption;
use crate::output::Stdout;

/// Find the commit that introduced a finding, with git bisect in a private clone
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tatsu bisect night/findings/wrong-code-with-hoist-5d01c2 --good HEAD~20"
)]
pub struct Args {
    /// A finding's folder
    finding: PathBuf,
    /// A revision without the fault
    #[arg(long, value_name = "REV")]
    good: String,
    /// A revision with it
    #[arg(long, value_name = "REV", default_value = "HEAD")]
    bad: String,
    /// A checkout of Tatsu, which is left as it is
    #[arg(long, value_name = "DIR", default_value = ".")]
    repository: PathBuf,
    /// The shell command that builds each revision
    #[arg(long, value_name = "COMMAND", default_value = "cargo build --locked --bin tatsu")]
    build: String,
    /// What that command makes
    #[arg(long, value_name = "FILE", default_value = "target/debug/tatsu")]
    executable: PathBuf,
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { finding, good, bad, repository, build, executable, json } = &self;
        let interrupted = &*interruption()?;
        let bisection =
            Bisection { finding, repository, good, bad, build, executable, interrupted };
        let note = |line: String| drop(writeln!(std::io::stderr(), "{line}"));
        note(format!("building {bad}, then {good}, then what lies between"));
        let commits = bisection.run(&|commit, mark| note(format!("{commit}: {mark}")))?;
        match &commits[..] {
            _ if *json => writeln!(Stdout, "{}", serde_json::json!({ "commits": commits }))?,
            [commit] => writeln!(Stdout, "The first bad commit is {commit}")?,
            _ => {
                writeln!(Stdout, "Some commits could not be tested. The first bad one is among:")?;
                commits.iter().try_for_each(|commit| writeln!(Stdout, "  {commit}"))?;
            }
        }
        Ok(ExitCode::SUCCESS)
    }
}
