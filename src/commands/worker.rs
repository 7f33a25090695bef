//! The hidden command by which a campaign starts its worker processes.

use std::process::ExitCode;

#[derive(clap::Args)]
pub struct Args {}

impl Args {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        tatsu_campaign::serve()?;
        Ok(ExitCode::SUCCESS)
    }
}
