//! `tatsu merge`: joins campaign folders.

use std::path::PathBuf;
use std::process::ExitCode;

use crate::campaigning::Reporting;
use crate::checking::Checking;

/// Join the folders of shards or campaigns, with one entry for each distinct fault
#[derive(clap::Args)]
#[command(
    after_help = "Example:\n  tatsu merge shard-1 shard-2 --out tonight --baseline last-night"
)]
pub struct Args {
    /// What `fuzz` or `compare` was given as --out
    #[arg(value_name = "DIR", required = true)]
    folders: Vec<PathBuf>,
    /// The folder to make, or to add to
    #[arg(long, short, value_name = "DIR")]
    out: PathBuf,
    #[command(flatten)]
    reporting: Reporting,
    #[command(flatten, next_help_heading = "How the baseline's findings are checked")]
    checking: Checking,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let baseline = self.reporting.replay_baseline(&self.checking.setup()?, &self.out)?;
        self.reporting.report(tatsu_campaign::merge(&self.folders, &self.out)?, baseline)
    }
}
