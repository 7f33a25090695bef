//! `tatsu tpdiff`: how many instructions two JITs need to compile the same methods.

use std::num::NonZeroUsize;
use std::process::ExitCode;

use tatsu_diffs::TpDiff;

use crate::diffing::{Diffing, percentage};

/// Compare the instructions that two JITs spend compiling, under callgrind
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tatsu tpdiff --base main --out throughput\n  \
    tatsu tpdiff App.dll --base-option disable=inline --target linux-x64 --opt full")]
pub struct Args {
    #[command(flatten)]
    diffing: Diffing,
    /// The most methods to compile for each target; the same inputs always give the same ones
    #[arg(long, value_name = "N", default_value = "500")]
    sample: NonZeroUsize,
    /// Fail if the instructions of any level grow by more
    #[arg(long, value_name = "PERCENT", value_parser = percentage, allow_negative_numbers = true)]
    max_instruction_increase: Option<f64>,
}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        TpDiff::check_tools()?;
        let Args { sample, max_instruction_increase, .. } = self;
        let tpdiff = TpDiff { sample: sample.get(), max_instruction_increase };
        self.diffing.run("callgrind runs", |comparison, observer| tpdiff.run(comparison, observer))
    }
}
