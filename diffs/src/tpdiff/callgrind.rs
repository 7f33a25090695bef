//! Runs a worker under callgrind.

use std::process::Command;

use tatsu_diff_worker::COUNTED_FUNCTION;
use tatsu_diff_worker::protocol::{self, Request};

use super::profile::Profile;
use crate::comparison::{Batch, Prepared};
use crate::error::{Error, Result, about};
use crate::sides::{Setting, Side, Worker};

/// About how many times slower a program is under callgrind.
const SLOWDOWN: u32 = 50;

const OPTIONS: [&str; 9] = [
    "--tool=callgrind",
    "--command-line-only=yes",
    "--quiet",
    "--vgdb=no",
    "--collect-atstart=no",
    "--demangle=no",
    "--separate-recs=1",
    "--compress-strings=no",
    "--compress-pos=no",
];

pub(super) fn check() -> Result<()> {
    let output = Command::new("valgrind").args(["--tool=callgrind", "--version"]).output();
    let advice = "tpdiff needs it, but it does not run; install it, as with `apt install valgrind`";
    match output {
        Ok(output) if output.status.success() => Ok(()),
        _ => Err(Error::new("valgrind", advice)),
    }
}

/// How many methods the side compiled, and what that cost.
pub(super) fn count(
    prepared: &Prepared,
    side: &Side,
    setting: &Setting,
    batches: &[Batch],
) -> Result<(u64, Profile)> {
    if batches.is_empty() {
        return Ok((0, Profile::default()));
    }
    let folder = tempfile::TempDir::with_prefix("tatsu-").map_err(about(&std::env::temp_dir()))?;
    let path = folder.path().join("profile");
    // Valgrind expands `%` in this name.
    let output = format!("--callgrind-out-file={}", path.display()).replace('%', "%%");
    let mut worker = Worker::with_command(side, prepared.timeout * SLOWDOWN, || {
        let mut command = Command::new("valgrind");
        command.args(OPTIONS).arg(&output).arg(format!("--toggle-collect=*{COUNTED_FUNCTION}*"));
        command.arg(&side.executable).arg(protocol::COMMAND);
        command
    });
    let mut methods = 0;
    for batch in batches {
        let request = Request::Count(side.configuration(setting), batch.tokens.clone());
        let answer = worker.ask_about::<u64>(&prepared.sources[batch.input], &request);
        methods += answer.map_err(|trouble| trouble.into_error(side))?;
    }
    let text = worker.finish().and_then(|()| std::fs::read(&path));
    let text = text.map_err(|cause| side.error(format!("callgrind left no profile: {cause}")))?;
    let profile = Profile::parse(&String::from_utf8_lossy(&text));
    if profile.total() == 0 {
        return Err(side.error("callgrind counted nothing, as happens if symbols are stripped"));
    }
    Ok((methods, profile))
}
