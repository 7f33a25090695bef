//! `tatsu promote`: makes a regression test of a fixed finding.

use std::io::Write;
use std::path::PathBuf;
use std::process::ExitCode;

use crate::checking::Checking;
use crate::output::Stdout;

/// Check that a finding is fixed, and add it to the corpus that the tests replay
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tatsu promote night/findings/wrong-code-with-hoist-5d01c2 --name hoist-past-store"
)]
pub struct Args {
    /// A finding's folder
    finding: PathBuf,
    /// The test's name [default: the finding's]
    #[arg(long)]
    name: Option<String>,
    /// Where it goes
    #[arg(long, value_name = "DIR", default_value = "corpus/regressions")]
    corpus: PathBuf,
    #[command(flatten)]
    checking: Checking,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { finding, name, corpus, checking } = self;
        let test = tatsu_campaign::promote(&checking.setup()?, &finding, &corpus, name.as_deref())?;
        writeln!(Stdout, "{}", test.display())?;
        Ok(ExitCode::SUCCESS)
    }
}
