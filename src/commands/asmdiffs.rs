//! `tatsu asmdiffs`: which methods two JITs compile differently.

use std::process::ExitCode;

use tatsu_diffs::AsmDiffs;

use crate::diffing::{Diffing, percentage};

/// Compare the code that two JITs emit
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu asmdiffs --base main --out diffs\n  \
    tatsu asmdiffs App.dll --base-option disable=forward-sub --method Program::Main")]
pub struct Args {
    #[command(flatten)]
    diffing: Diffing,
    /// Fail if the code of any target and level grows by more
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    max_size_increase: Option<f64>,
    /// Fail if any method changes
    #[arg(long)]
    fail_on_diff: bool,
    /// Neither use nor keep the base's results
    #[arg(long)]
    no_cache: bool,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        let Args { max_size_increase, fail_on_diff, no_cache, .. } = self;
        let asmdiffs = AsmDiffs { max_size_increase, fail_on_diff, ignores_cache: no_cache };
        self.diffing.run("methods", |comparison, observer| asmdiffs.run(comparison, observer))
    }
}
