//! The arguments of the commands that check programs across the matrix.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::Duration;

use anyhow::{Context, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use tatsu_campaign::{Matrix, Setup};
use tatsu_compiler::JitOption;
use tatsu_machine::{EngineError, runs_natively};

use crate::options::{Engine, Level, Targets};

/// How each program is checked.
#[derive(clap::Args)]
pub struct Checking {
    /// linux-x64, win-x64, linux-arm64, osx-arm64, linux-arm, a list, or none [default: all]
    #[arg(long, value_name = "TARGETS")]
    target: Option<Targets>,
    /// The optimisation level, or a list
    #[arg(long, value_name = "LEVELS", value_delimiter = ',', default_value = "min,full,stress")]
    opt: Vec<Level>,
    /// A JIT option, such as disable=inline or stress=SEED; may be repeated
    #[arg(long = "option", value_name = "NAME=VALUE")]
    options: Vec<JitOption>,
    #[command(flatten)]
    runtimes: crate::dotnet::Runtimes,
    #[arg(long, value_enum, default_value_t = Engine::Auto)]
    engine: Engine,
    /// The IL instructions that a program may execute; one that needs more is inconclusive
    #[arg(long, value_name = "STEPS", default_value_t = 200_000_000)]
    budget: u64,
    /// The processor time after which a compilation is a hang
    #[arg(long, value_name = "SECONDS", default_value = "10", value_parser = seconds)]
    timeout: Duration,
    /// How many workers run at once [default: all cores]
    #[arg(long, short, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Another build of tatsu, whose JIT is to be checked [default: this one]
    #[arg(long, value_name = "EXECUTABLE")]
    worker: Option<PathBuf>,
}

pub fn seconds(text: &str) -> anyhow::Result<Duration> {
    const LONGEST: Duration = Duration::from_secs(1 << 32);
    Ok(Duration::try_from_secs_f64(text.parse()?)?.min(LONGEST))
}

impl Checking {
    pub fn setup(self) -> anyhow::Result<Setup> {
        let Checking { target, opt, options, runtimes, engine, budget, timeout, jobs, worker } =
            self;
        let mut matrix = Matrix { options, engine, ..Matrix::default() };
        let can_run = |target| engine != Engine::Native || runs_natively(target);
        matrix.levels.retain(|level| opt.contains(level));
        matrix.targets.retain(|&target| can_run(target));
        if let Some(Targets(targets)) = target {
            matrix.targets = targets;
        }
        if let Some(&target) = matrix.targets.iter().find(|&&target| !can_run(target)) {
            return Err(EngineError::NotNative(target).into());
        }
        ensure!(
            engine != Engine::Interp && !(matrix.targets.is_empty() && runtimes.is_empty()),
            "the interpreter is the oracle, and these options leave nothing to compare with it"
        );
        let interrupted = interruption()?;
        let worker = worker.map_or_else(std::env::current_exe, std::path::absolute);
        let worker = worker.context("cannot find the worker's executable")?;
        runtimes.add_to(Setup { matrix, budget, timeout, worker, jobs, interrupted })
    }
}

/// From here on, a first Ctrl-C stops the work in good order, and a second ends the process.
pub fn interruption() -> std::io::Result<Arc<AtomicBool>> {
    let interrupted = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
        signal_hook::flag::register(signal, interrupted.clone())?;
    }
    Ok(interrupted)
}
