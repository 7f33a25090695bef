//! The throughput of campaigns beside Fuzzlyn's, and what a second job adds.
//!
//! Fuzzlyn is not run. It was measured once beside RyuJIT, whose speed here scales its figure.

use std::path::Path;
use std::process::Command;

use serde::Deserialize;

use super::compile::{meter, ryujit_nanoseconds, unexpected};
use super::{Bench, Dotnet, Ratio, Result, process};

/// Fuzzlyn 3.3 checks 510 kB of IL in the time that RyuJIT optimises the 1,365 kB of this.
const YARDSTICK: &str = "System.Private.Xml";
const FUZZLYN_SLOWDOWN: f64 = 1365.0 / 510.0;

const SAME_JOB: [&str; 4] = ["--target", "linux-x64", "--opt", "min,full"];
const SAME_JOB_TARGET: f64 = 1.0 / 6.0;
const MATRIX_TARGET: f64 = 1.0 / 0.55;
const TWO_JOBS_TARGET: f64 = 1.0 / 1.8;

#[derive(Deserialize)]
struct Summary {
    il_bytes: f64,
    seconds: f64,
    cpu_seconds: f64,
}

pub(super) fn measure(
    bench: &Bench,
    dotnet: &Dotnet,
    scratch: &Path,
    report: &mut dyn FnMut(Ratio),
) -> Result<()> {
    let ryujit = ryujit_nanoseconds(bench, dotnet, &meter(dotnet, scratch)?, YARDSTICK, "full")?;
    let fuzz = |programs: &str, jobs: &str, options: &[&str]| {
        let mut command = Command::new(&bench.tatsu);
        command.args(["fuzz", "--json", "--seed", "1", "--programs", programs, "--jobs", jobs]);
        let run = process::best_of(bench.runs, command.args(options).current_dir(scratch))?;
        serde_json::from_str::<Summary>(&run.output).map_err(|_| unexpected("tatsu fuzz"))
    };
    let mut against_fuzzlyn = |name: &str, summary: &Summary, target| {
        let costs = [1e9 * summary.cpu_seconds / summary.il_bytes, ryujit * FUZZLYN_SLOWDOWN];
        report(Ratio::new(format!("{name}, against Fuzzlyn"), "ns/IL byte", costs, Some(target)));
    };
    against_fuzzlyn("linux-x64 at min and full", &fuzz("1000", "1", &SAME_JOB)?, SAME_JOB_TARGET);
    let one_job = fuzz("150", "1", &[])?;
    against_fuzzlyn("15 configurations", &one_job, MATRIX_TARGET);
    let times = [fuzz("150", "2", &[])?.seconds, one_job.seconds];
    report(Ratio::new(
        "two jobs against one, by the clock".into(),
        "s",
        times,
        Some(TWO_JOBS_TARGET),
    ));
    Ok(())
}
