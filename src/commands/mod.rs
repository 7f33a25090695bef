//! One module for each command.
//!
//! A command's `Args` gives its help, with an example in `after_help`, and has a `run` that returns
//! the exit code. An `Err` from `run` is printed on one line and exits with 2.

mod asm;
mod asmdiffs;
mod bench;
mod bisect;
mod clr;
mod collect;
mod compare;
mod completions;
mod diff_worker;
mod disasm;
mod fuzz;
mod generate;
mod il;
mod merge;
mod promote;
mod reduce;
mod replay;
mod run;
mod tpdiff;
mod worker;

use std::process::ExitCode;

#[derive(clap::Subcommand)]
#[expect(clippy::large_enum_variant, reason = "a process has only one")]
pub enum Command {
    Fuzz(fuzz::Args),
    Compare(compare::Args),
    Reduce(reduce::Args),
    Merge(merge::Args),
    Bisect(bisect::Args),
    Promote(promote::Args),
    #[command(name = tatsu_campaign::WORKER_COMMAND, hide = true)]
    CampaignWorker(worker::Args),
    Gen(generate::Args),
    Disasm(disasm::Args),
    Replay(replay::Args),
    Collect(collect::Args),
    Asmdiffs(asmdiffs::Args),
    Tpdiff(tpdiff::Args),
    #[command(name = tatsu_diff_worker::protocol::COMMAND, hide = true)]
    DiffWorker(diff_worker::Args),
    Bench(bench::Args),
    Asm(asm::Args),
    Il(il::Args),
    Completions(completions::Args),
    Run(run::Args),
    Clr(clr::Args),
    #[command(name = tatsu_clr::SERVE_COMMAND, hide = true)]
    ClrProcess(clr::Process),
}

impl Command {
    pub fn run(self) -> anyhow::Result<ExitCode> {
        match self {
            Command::Fuzz(args) => args.run(),
            Command::Compare(args) => args.run(),
            Command::Reduce(args) => args.run(),
            Command::Merge(args) => args.run(),
            Command::Bisect(args) => args.run(),
            Command::Promote(args) => args.run(),
            Command::CampaignWorker(args) => args.run(),
            Command::Gen(args) => args.run(),
            Command::Disasm(args) => args.run(),
            Command::Replay(args) => args.run(),
            Command::Collect(args) => args.run(),
            Command::Asmdiffs(args) => args.run(),
            Command::Tpdiff(args) => args.run(),
            Command::DiffWorker(args) => args.run(),
            Command::Bench(args) => args.run(),
            Command::Asm(args) => args.run(),
            Command::Il(args) => args.run(),
            Command::Completions(args) => args.run(),
            Command::Run(args) => args.run(),
            Command::Clr(args) => args.run(),
            Command::ClrProcess(args) => args.run(),
        }
    }
}
