//! Exit codes, and the one line that explains a failure.

use std::io::Write;
use std::process::ExitCode;

use clap::error::ErrorKind;

pub const HELP: &str = "Exit codes: 0 for a clean result, 1 for findings, failed methods or an \
    exceeded threshold, 2 for a wrong call or unreadable input.";

const BAD_INPUT: u8 = 2;

/// Prints `error: FILE: cause`. A command names the file with `anyhow::Context`.
pub fn report(error: &anyhow::Error) -> ExitCode {
    print_error(&format!("{error:#}"))
}

/// Prints help that was asked for, or else what is wrong with the arguments.
pub fn report_usage(error: &clap::Error) -> ExitCode {
    if !error.use_stderr() || error.kind() == ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand {
        error.exit();
    }
    let text = error.render().to_string();
    let is_reminder = |part: &&str| part.starts_with("Usage:") || part.starts_with("For more");
    let parts = text.trim_start_matches("error: ").split("\n\n").filter(|part| !is_reminder(part));
    let lines: Vec<_> =
        parts.map(|part| part.lines().map(str::trim).collect::<Vec<_>>().join(" ")).collect();
    print_error(&lines.join("; "))
}

fn print_error(message: &str) -> ExitCode {
    // If standard error is closed too, the exit code is all that is left to say.
    let _ = writeln!(std::io::stderr(), "error: {message}");
    ExitCode::from(BAD_INPUT)
}
