//! The hidden command by which this executable is one side of a diff.

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        tatsu_diff_worker::serve("all of tatsu")?;
        Ok(ExitCode::SUCCESS)
    }
}
