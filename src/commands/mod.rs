//! One module for each command.
//!
//! A command's `Args` gives its help, with an example in `after_help`, and has a `run` that returns
//! the exit code. An `Err` from `run` is printed on one line and exits with 2.

mod asm;
mod bench;
mod disasm;
mod generate;
mod il;
mod replay;
mod run;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
pub enum Command {
    Gen(generate::Args),
    Disasm(disasm::Args),
    Replay(replay::Args),
    Bench(bench::Args),
    Asm(asm::Args),
    Il(il::Args),
    Run(run::Args),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Gen(args) => args.run(),
            Command::Disasm(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Bench(args) => args.run(),
            Command::Asm(args) => args.run(),
            Command::Il(args) => args.run(),
            Command::Run(args) => args.run(),
        }
    }
}
