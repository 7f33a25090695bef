//! One module for each command.
//!
//! A command's `Args` gives its help, with an example in `after_help`, and has a `run` that returns
//! the exit code. An `Err` from `run` is printed on one line and exits with 2.

mod il;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Il(il::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Il(args) => args.run(),
        }
    }
}
