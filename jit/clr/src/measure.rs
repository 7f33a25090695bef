//! Times an application under Tatsu and under RyuJIT, in turns.

use std::time::Instant;

use serde::Serialize;

use crate::error::ClrError;
use crate::launch::{Application, Choice, Details, Streams, was_interrupted};
use crate::statistics::Statistics;

/// Each time is the least of the rounds, in seconds.
#[derive(Debug, Serialize)]
pub struct Measurement {
    pub jit: &'static str,
    /// Those that either JIT compiled.
    pub methods: u64,
    /// Processor time, with that of the runtime's answers to the JIT.
    pub jit_seconds: f64,
    /// Of the whole process, in a run that records nothing.
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
}

const CONTENDERS: [(&str, Choice<'_>); 3] = [
    ("Tatsu", Choice::All),
    ("RyuJIT, same settings", Choice::Only(&[])),
    ("RyuJIT, stock", Choice::Stock),
];

/// Runs the application six times a round. It must end in the same way each time.
pub fn measure(application: &Application, rounds: u32) -> Result<[Measurement; 3], ClrError> {
    let mut first_status = None;
    let mut run = |choice, details| {
        let run = application.run(choice, details, Streams::Captured, None)?;
        match *first_status.get_or_insert(run.status) {
            _ if was_interrupted() => Err(ClrError::Interrupted),
            first if first != run.status => Err(ClrError::Unsteady(first, run.status)),
            _ => Ok(run),
        }
    };
    let never = f64::INFINITY;
    let mut results = CONTENDERS.map(|(jit, _)| Measurement {
        jit,
        methods: 0,
        jit_seconds: never,
        cpu_seconds: never,
        wall_seconds: never,
    });
    for _ in 0..rounds {
        for (result, (_, choice)) in results.iter_mut().zip(CONTENDERS) {
            let totals = Statistics::of(
                &run(choice, Some(Details { ryujit_times: true, definitions: false }))?.journal,
            );
            let own = if matches!(choice, Choice::All) { totals.tatsu_seconds } else { 0.0 };
            result.methods = totals.compiled + totals.declined;
            result.jit_seconds = result.jit_seconds.min(own + totals.ryujit_seconds);

            let (start, cpu_before) = (Instant::now(), cpu_seconds_of_children());
            run(choice, None)?;
            result.wall_seconds = result.wall_seconds.min(start.elapsed().as_secs_f64());
            result.cpu_seconds = result.cpu_seconds.min(cpu_seconds_of_children() - cpu_before);
        }
    }
    Ok(results)
}

fn cpu_seconds_of_children() -> f64 {
    // SAFETY: zeros are a valid `rusage`, and the call writes only to that.
    let usage = unsafe {
        let mut usage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_CHILDREN, &mut usage);
        usage
    };
    [usage.ru_utime, usage.ru_stime]
        .iter()
        .map(|time| time.tv_sec as f64 + time.tv_usec as f64 / 1e6)
        .sum()
}
