//! The `tatsu` command line: arguments, progress and exit codes. The logic is in the libraries.

mod campaigning;
mod checking;
mod commands;
mod compile_only;
mod diffing;
mod dotnet;
mod exit;
mod options;
mod output;
mod progress;

use std::process::ExitCode;

use clap::Parser;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// An optimising JIT for .NET's CIL, with its differential fuzzer
#[derive(Parser)]
#[command(name = "tatsu", version, after_help = exit::HELP)]
struct Cli {
    #[command(subcommand)]
    command: commands::Command,
}

fn main() -> ExitCode {
    match Cli::try_parse() {
        Ok(cli) => cli.command.run().unwrap_or_else(|error| exit::report(&error)),
        Err(error) => exit::report_usage(&error),
    }
}
