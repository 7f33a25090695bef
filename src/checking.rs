//! The arguments and the output of the commands that check programs across the matrix.

use std::io::Write;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;
use std::time::{Duration, Instant};

use anyhow::{Context, ensure};
use signal_hook::consts::{SIGINT, SIGTERM};
use tatsu_campaign::{Campaign, Event, Matrix, Setup, Shard, Source, Summary};
use tatsu_compiler::JitOption;
use tatsu_machine::{EngineError, runs_natively};

use crate::options::{Engine, Level, Targets};
use crate::output::Stdout;
use crate::progress::Progress;

const DEFAULT_FOLDER: &str = "tatsu-out";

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
    /// From here on, a first Ctrl-C stops the work in good order, and a second ends the process.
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
        let interrupted = Arc::new(AtomicBool::new(false));
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, interrupted.clone())?;
            signal_hook::flag::register(signal, interrupted.clone())?;
        }
        let worker = worker.map_or_else(std::env::current_exe, std::path::absolute);
        let worker = worker.context("cannot find the worker's executable")?;
        runtimes.add_to(Setup { matrix, budget, timeout, worker, jobs, interrupted })
    }
}

/// What `fuzz` and `compare` share.
#[derive(clap::Args)]
pub struct Campaigning {
    /// The folder for findings and reports [default: tatsu-out, made only if there is a finding]
    #[arg(long, short, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Check only the I-th of every N programs, counting from 1
    #[arg(long, value_name = "I/N")]
    pub shard: Option<Shard>,
    /// Leave findings as they are found
    #[arg(long)]
    no_reduce: bool,
    /// The most time to spend on reducing one finding
    #[arg(long, value_name = "S", default_value = "30", value_parser = seconds)]
    reduce_seconds: Duration,
    #[command(flatten)]
    checking: Checking,
    #[command(flatten)]
    reporting: Reporting,
}

impl Campaigning {
    pub fn run(self, source: Source, duration: Option<Duration>) -> anyhow::Result<ExitCode> {
        let setup = self.checking.setup()?;
        let campaign = Campaign {
            source: crate::dotnet::fit(source, &setup),
            setup,
            shard: self.shard.unwrap_or(Shard::WHOLE),
            duration,
            reduction_time: (!self.no_reduce).then_some(self.reduce_seconds),
            is_resumable: self.out.is_some(),
            folder: self.out.unwrap_or_else(|| DEFAULT_FOLDER.into()),
        };
        let milliseconds = |time: Duration| time.as_millis() as u64;
        let progress = Progress::with_status(campaign.programs().or(duration.map(milliseconds)));
        let (start, limit) = (Instant::now(), campaign.programs());
        let summary = campaign.run(&|event| match event {
            Event::Started { seed: None, .. } => {}
            Event::Started { seed: Some(seed), resumed_programs: 0 } => {
                progress.announce(&format!("starting from seed {seed}"));
            }
            Event::Started { seed: Some(seed), resumed_programs } => progress
                .announce(&format!("resuming from seed {seed}, after {resumed_programs} programs")),
            Event::Checked { programs, inconclusive, failed } => {
                let of = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
                let elapsed = start.elapsed();
                let status = format!(
                    "{} s: {programs}{of} programs, {inconclusive} inconclusive, {failed} failed",
                    elapsed.as_secs()
                );
                progress.set_status(limit.map_or(milliseconds(elapsed), |_| programs), status);
            }
            Event::Reduced { cause, program, instructions, time } => {
                progress.announce(&format!(
                    "{program}: reduced to {instructions} instructions in {:.1} s: {cause}",
                    time.as_secs_f64()
                ));
            }
            Event::Found { cause, program } => progress.announce(&format!("{program}: {cause}")),
        });
        drop(progress);
        self.reporting.report(summary?)
    }
}

/// How a summary is shown.
#[derive(clap::Args)]
pub struct Reporting {
    /// Print one JSON object instead of the summary
    #[arg(long)]
    json: bool,
}

impl Reporting {
    pub fn report(self, summary: Summary) -> anyhow::Result<ExitCode> {
        if self.json {
            writeln!(Stdout, "{}", serde_json::to_string(&summary)?)?;
        } else {
            write!(Stdout, "{summary}")?;
        }
        Ok(if summary.findings.is_empty() { ExitCode::SUCCESS } else { ExitCode::FAILURE })
    }
}
