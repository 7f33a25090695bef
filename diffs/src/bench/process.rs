//! Runs a child process and says what it cost.

use std::io::{Read, Seek};
use std::path::Path;
use std::process::{Command, Stdio};

use wait4::Wait4;

use super::{BenchError, Result, about};

pub(super) struct Run {
    pub output: String,
    pub cpu_seconds: f64,
    pub peak_bytes: u64,
}

/// Fails, with the start of what it printed, unless the command exits with 0.
pub(super) fn run(command: &mut Command) -> Result<Run> {
    let mut attempt = || {
        let mut log = tempfile::tempfile()?;
        let mut errors = tempfile::tempfile()?;
        command.stdin(Stdio::null()).stdout(log.try_clone()?).stderr(errors.try_clone()?);
        let usage = command.spawn()?.wait4()?;
        let [mut output, mut complaint] = [String::new(), String::new()];
        for (file, text) in [(&mut log, &mut output), (&mut errors, &mut complaint)] {
            file.rewind()?;
            file.read_to_string(text)?;
        }
        Ok((usage, output, complaint))
    };
    let (usage, output, complaint) = attempt().map_err(about(Path::new(command.get_program())))?;
    if !usage.status.success() {
        let first_line = complaint.lines().chain(output.lines()).next().unwrap_or_default();
        let last = command.get_args().last().unwrap_or_default().display();
        let program = command.get_program().display();
        let status = usage.status;
        return Err(BenchError::Failed(format!(
            "{program} failed on {last} ({status}): {first_line:.300}"
        )));
    }
    let cpu_seconds = (usage.rusage.utime + usage.rusage.stime).as_secs_f64();
    Ok(Run { output, cpu_seconds, peak_bytes: usage.rusage.maxrss })
}

/// The cheapest of several runs.
pub(super) fn best_of(runs: u32, command: &mut Command) -> Result<Run> {
    (1..runs).try_fold(run(command)?, |best, _| {
        run(command).map(|next| if next.cpu_seconds < best.cpu_seconds { next } else { best })
    })
}
