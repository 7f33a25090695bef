//! Checks one program: first under the interpreter, and then in each configuration.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use tatsu_compiler::target::{Isa, Target};

use crate::verdict::{Doubt, Fault, Verdict};
use crate::worker::{Bounds, Ending, Measures, Run, Worker};
use crate::{Case, Configuration, Error, Level, Matrix, Result};

/// Compiled code gets a budget in proportion to the interpreter's steps, far above what it needs.
const MACHINE_STEPS_PER_STEP: u64 = 200;
const MINIMUM_MACHINE_STEPS: u64 = 2_000_000;

/// Allows for a step that leaves the emulator to call the runtime.
const NANOSECONDS_PER_STEP: u64 = 10_000;
/// The interpreter has no such steps.
const INTERPRETER_SPEED_UP: u64 = 20;

/// A program that nests no more calls than this fits any stack, whatever its frames.
const SHALLOW_CALL_DEPTH: usize = 100;

/// How much more than the expected output is kept.
const EXTRA_OUTPUT_BYTES: usize = 1 << 16;

/// What all checks of one command share.
#[derive(Clone, Debug)]
pub struct Setup {
    pub matrix: Matrix,
    /// The IL instructions that the interpreter may spend on a program.
    pub budget: u64,
    /// The processor time for a run, besides an allowance for each step.
    pub timeout: Duration,
    /// An executable that serves [`crate::WORKER_COMMAND`].
    pub worker: PathBuf,
    /// `None` for all cores.
    pub jobs: Option<NonZeroUsize>,
    /// Set this to stop.
    pub interrupted: Arc<AtomicBool>,
}

impl Setup {
    pub(crate) fn check_interruption(&self) -> Result<()> {
        if self.interrupted.load(Ordering::Relaxed) { Err(Error::Interrupted) } else { Ok(()) }
    }

    pub(crate) fn thread_pool(&self) -> Result<rayon::ThreadPool> {
        let jobs = self.jobs.map_or(0, NonZeroUsize::get);
        Ok(rayon::ThreadPoolBuilder::new().num_threads(jobs).build()?)
    }

    /// The matrix, where a finding's own configuration replaces the one of the same name.
    fn configurations(&self, case: &Case) -> Vec<Configuration> {
        let mut configurations = self.matrix.configurations(case.seed);
        if let Some(recorded) = &case.recorded
            && let Some(namesake) =
                configurations.iter_mut().find(|it| it.name() == recorded.name())
        {
            *namesake = self.matrix.adopt(recorded);
        } else if let Some(recorded) = case.recorded.as_ref().filter(|it| it.dotnet.is_some()) {
            // Without its runtime, a finding is inconclusive and not cured.
            configurations.push(recorded.clone());
        }
        // Targets that share most of their code run one after the other, and so share its translation.
        configurations.sort_by_key(|it| (it.target.isa(), it.level));
        configurations
    }
}

/// A run that went wrong.
#[derive(Clone, Debug)]
pub(crate) struct Failure {
    pub configuration: Configuration,
    pub fault: Fault,
    pub expected: Run,
    pub actual: Run,
}

#[derive(Debug, Default)]
pub(crate) struct Checked {
    pub failures: Vec<Failure>,
    /// Why some configurations, at least, say nothing.
    pub doubt: Option<Doubt>,
    /// The interpreter's measures, with the code size of x64 FullOpts and all transformations.
    pub measures: Measures,
}

/// How much compiled code may do where the interpreter did what `expected` says.
pub(crate) fn machine_steps(expected: &Run) -> u64 {
    expected.measures.steps.saturating_mul(MACHINE_STEPS_PER_STEP).max(MINIMUM_MACHINE_STEPS)
}

impl Worker<'_> {
    pub fn check(&mut self, case: &Case) -> Result<Checked> {
        let mut checked = Checked::default();
        let mut oracle: Option<(u32, Run)> = None;
        for configuration in self.setup.configurations(case) {
            let (target, width) = (configuration.target, configuration.target.pointer_size());
            let serves =
                |(known, run): &(u32, Run)| *known == width || !run.measures.observed_pointer_width;
            let (_, expected) = match oracle.take().filter(serves) {
                Some(known) => oracle.insert(known),
                None => {
                    let run = self.interpret(case, target, self.setup.budget)?;
                    if checked.measures.instructions == 0 {
                        checked.measures = run.measures.clone();
                    }
                    checked.note(
                        Verdict::of_oracle(&run),
                        Configuration::oracle(target),
                        &run,
                        run.clone(),
                    );
                    oracle.insert((width, run))
                }
            };
            if matches!(expected.ending, Ending::Finished(_)) {
                let (verdict, actual) = self.judge(case, &configuration, expected)?;
                checked.measure(&configuration, &actual.measures);
                checked.note(verdict, configuration, expected, actual);
            }
        }
        Ok(checked)
    }

    pub fn interpret(&mut self, case: &Case, target: Target, steps: u64) -> Result<Run> {
        self.run(case, &Configuration::oracle(target), self.oracle_bounds(steps))
    }

    /// Of one configuration, where the interpreter may take `steps`.
    pub fn verdict(
        &mut self,
        case: &Case,
        configuration: &Configuration,
        steps: u64,
    ) -> Result<Verdict> {
        let expected = self.interpret(case, configuration.target, steps)?;
        match Verdict::of_oracle(&expected) {
            Verdict::Agreement => Ok(self.judge(case, configuration, &expected)?.0),
            other => Ok(other),
        }
    }

    /// Runs one configuration against what the interpreter did.
    pub fn judge(
        &mut self,
        case: &Case,
        configuration: &Configuration,
        expected: &Run,
    ) -> Result<(Verdict, Run)> {
        if configuration.is_oracle() {
            let run = self.interpret(case, configuration.target, self.setup.budget)?;
            return Ok((Verdict::of_oracle(&run), run));
        }
        let bounds = self.bounds_for(expected);
        let actual = match &configuration.dotnet {
            Some(setting) => self.dotnet.run(self.setup, case, setting, expected, bounds)?,
            None => self.run(case, configuration, bounds)?,
        };
        if actual.ending == Ending::StackOverflow
            && self.nests_deeply(case, configuration.target)?
        {
            let detail = format!("the stack overflowed in {}", configuration.name());
            return Ok((Verdict::Inconclusive(Doubt::new("deep recursion", detail)), actual));
        }
        Ok((Verdict::of(&actual, expected), actual))
    }

    pub(crate) fn bounds_for(&self, expected: &Run) -> Bounds {
        Bounds {
            steps: machine_steps(expected),
            call_depth: None,
            cpu_time: self.time_for(expected.measures.steps),
            output_bytes: expected.output.len().max(expected.errors.len()) + EXTRA_OUTPUT_BYTES,
        }
    }

    fn nests_deeply(&mut self, case: &Case, target: Target) -> Result<bool> {
        let bounds = self.oracle_bounds(self.setup.budget);
        let bounds = Bounds { call_depth: Some(SHALLOW_CALL_DEPTH), ..bounds };
        Ok(self.run(case, &Configuration::oracle(target), bounds)?.ending == Ending::StackOverflow)
    }

    fn time_for(&self, steps: u64) -> Duration {
        self.timeout + Duration::from_nanos(steps.saturating_mul(NANOSECONDS_PER_STEP))
    }

    fn oracle_bounds(&self, steps: u64) -> Bounds {
        let cpu_time = self.time_for(steps / INTERPRETER_SPEED_UP);
        Bounds { steps, call_depth: None, cpu_time, output_bytes: usize::MAX }
    }
}

impl Checked {
    pub fn note(
        &mut self,
        verdict: Verdict,
        configuration: Configuration,
        expected: &Run,
        actual: Run,
    ) {
        match verdict {
            Verdict::Agreement => {}
            Verdict::Inconclusive(doubt) => self.doubt = self.doubt.take().or(Some(doubt)),
            Verdict::Fault(fault) => {
                let expected = expected.clone();
                self.failures.push(Failure { configuration, fault, expected, actual });
            }
        }
    }

    fn measure(&mut self, configuration: &Configuration, measures: &Measures) {
        let is_reference =
            configuration.target.isa() == Isa::X64 && configuration.level == Level::Full;
        if is_reference && self.measures.code_bytes == 0 {
            self.measures.code_bytes = measures.code_bytes;
        }
        let totals = &mut self.measures.transformations;
        totals.resize(totals.len().max(measures.transformations.len()), 0);
        totals.iter_mut().zip(&measures.transformations).for_each(|(total, count)| *total += count);
    }
}
