//! Compiles every method of the inputs in every configuration.
//!
//! The methods are cut into batches, which the threads take in order. A batch's result depends on
//! nothing but its methods, and results are joined in order, so the number of threads is invisible.

use std::sync::atomic::{AtomicUsize, Ordering};
use std::time::Instant;

use tatsu_cil::{Table, Token, Tokens};
use tatsu_compiler::{Compiler, Options};
use tatsu_runtime::host::OnMissing;

use crate::{Failure, Input, Plan, Report, Session, Totals, panics};

const METHODS_IN_A_BATCH: u32 = 256;

pub struct Replay {
    /// Each with its name, such as `linux-x64/min`.
    pub configurations: Vec<(String, Options)>,
    /// Include generic methods and the methods of generic types.
    pub with_generics: bool,
    /// The number of threads, or 0 for one on each core.
    pub jobs: usize,
}

struct Batch {
    input: usize,
    methods: Tokens,
}

/// `progress` is told how many of how many method definitions are done.
pub fn replay(
    inputs: &[Input],
    settings: &Replay,
    progress: &(dyn Fn(u64, u64) + Sync),
) -> Result<Report, rayon::ThreadPoolBuildError> {
    let start = Instant::now();
    let batches = batches(inputs);
    let total = batches.iter().map(|batch| batch.methods.len() as u64).sum();
    let (next, done) = (AtomicUsize::new(0), AtomicUsize::new(0));
    let pool = rayon::ThreadPoolBuilder::new().num_threads(settings.jobs).build()?;
    let parts = pool.broadcast(|_| {
        let mut worker = Worker { settings, compiler: Compiler::new(), sessions: Vec::new() };
        let (mut parts, mut current) = (Vec::new(), None);
        loop {
            let index = next.fetch_add(1, Ordering::Relaxed);
            let Some(batch) = batches.get(index) else { return parts };
            if current.replace(batch.input) != Some(batch.input) {
                worker.sessions.clear();
            }
            parts.push((index, worker.run(&inputs[batch.input], batch.methods.clone())));
            let count = batch.methods.len();
            progress((done.fetch_add(count, Ordering::Relaxed) + count) as u64, total);
        }
    });
    let mut parts: Vec<_> = parts.into_iter().flatten().collect();
    parts.sort_by_key(|&(index, _)| index);
    let mut report = Report::new(settings);
    for (_, part) in parts {
        report.append(part);
    }
    report.assemblies = inputs.len();
    report.elapsed_seconds = start.elapsed().as_secs_f64();
    Ok(report)
}

fn batches(inputs: &[Input]) -> Vec<Batch> {
    let mut batches = Vec::new();
    for (index, input) in inputs.iter().enumerate() {
        let end = input.assembly.module().row_count(Table::MethodDef) + 1;
        batches.extend((1..end).step_by(METHODS_IN_A_BATCH as usize).map(|first| Batch {
            input: index,
            methods: Tokens::new(Table::MethodDef, first..end.min(first + METHODS_IN_A_BATCH)),
        }));
    }
    batches
}

struct Worker<'a> {
    settings: &'a Replay,
    compiler: Compiler,
    /// One for each pointer width, all of the current input.
    sessions: Vec<Session>,
}

impl Worker<'_> {
    fn run(&mut self, input: &Input, methods: Tokens) -> Report {
        let mut report = Report::new(self.settings);
        for configuration in 0..self.settings.configurations.len() {
            let start = Instant::now();
            let mut totals = Totals::default();
            for token in methods.clone() {
                let mut job =
                    Job { input, token, configuration, totals: &mut totals, report: &mut report };
                if let Err(cause) = panics::catch(|| self.compile(&mut job)) {
                    self.compiler = Compiler::new();
                    self.sessions.clear();
                    let name = Session::new(input, 8, OnMissing::Fail).declared_name(token);
                    job.fail(name, cause);
                }
            }
            totals.seconds = start.elapsed().as_secs_f64();
            report.add(configuration, totals);
        }
        let counters = self.compiler.take_counters();
        report.counters.extend(counters.iter().map(|(each, count)| (each.name(), count)));
        report
    }

    fn compile(&mut self, job: &mut Job) {
        let options = &self.settings.configurations[job.configuration].1;
        let width = options.target.pointer_size();
        let has_width = |session: &Session| session.host().types().pointer_size() == width;
        let index = self.sessions.iter().position(has_width).unwrap_or_else(|| {
            self.sessions.push(Session::new(job.input, width, OnMissing::Fail));
            self.sessions.len() - 1
        });
        let session = &self.sessions[index];
        let host = session.host();
        match session.plan(job.token, self.settings.with_generics) {
            Err(error) => job.fail(session.declared_name(job.token), error.to_string()),
            Ok(Plan::SetAside(method)) if job.configuration == 0 => {
                job.report.set_aside.push(host.types().method_description(method));
            }
            Ok(Plan::Nothing | Plan::SetAside(_)) => {}
            Ok(Plan::Compile { methods, il_bytes }) => {
                for method in methods {
                    match self.compiler.compile(host, method, options) {
                        Ok(compiled) => {
                            job.totals.methods += 1;
                            job.totals.il_bytes += il_bytes as u64;
                            job.totals.code_bytes += compiled.code.len() as u64;
                        }
                        Err(error) => job.fail(host.method_name(method), error.to_string()),
                    }
                }
            }
        }
    }
}

/// One method definition in one configuration, and where its results go.
struct Job<'a> {
    input: &'a Input,
    token: Token,
    configuration: usize,
    totals: &'a mut Totals,
    report: &'a mut Report,
}

impl Job<'_> {
    fn fail(&mut self, method: String, cause: String) {
        self.totals.methods += 1;
        self.totals.failed += 1;
        self.report.failures.push(Failure {
            file: self.input.assembly.origin().to_owned(),
            method,
            configuration: self.report.configurations[self.configuration].name.clone(),
            cause,
        });
    }
}
