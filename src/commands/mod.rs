//! One module for each command.
//!
//! A command's `Args` gives its help, with an example in `after_help`, and has a `run` that returns
//! the exit code. An `Err` from `run` is printed on one line and exits with 2.

mod asm;
mod il;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Asm(asm::Args),
    Il(il::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Asm(args) => args.run(),
            Command::Il(args) => args.run(),
        }
    }
}
