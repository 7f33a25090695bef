//! Shrinks any failing program, by editing its CIL.
//!
//! The interpreter runs every candidate first, and one that is invalid or undefined is rejected.
//!
//! | Module | Job |
//! | --- | --- |
//! | `routine`, `outline`, `typing` | a body as lines, statements and typed expressions |
//! | `edits`, `structure`, `values`, `probe` | what can be tried |
//! | `weight`, `search` | what counts as smaller, and the order of trying |

mod edits;
mod outline;
mod probe;
mod routine;
mod search;
mod structure;
mod typing;
mod values;
mod weight;

use std::path::Path;
use std::time::{Duration, Instant};

use tatsu_compiler::target::{Isa, Target};

use crate::blame::{Blame, Diagnosis};
use crate::error::about;
use crate::ledger::Group;
use crate::summary::Entry;
use crate::verdict::Verdict;
use crate::worker::Worker;
use crate::{Case, Configuration, Engine, Finding, Inputs, Level, Result, Setup};
use search::Search;

/// A case of more instructions than this is worth a second search, with a looser hold on its cause.
const SMALL_ENOUGH: usize = 30;

/// While a compiler's hang is reduced, a run gets this fraction of the usual time.
const IMPATIENCE: u32 = 20;

/// A smaller program with the same fault.
pub(crate) struct Reduced {
    pub case: Case,
    pub diagnosis: Diagnosis,
}

/// `None` if the fault cannot be repeated, or the assembly cannot be edited.
pub(crate) fn shrink(
    workers: &mut [Worker],
    case: &Case,
    diagnosis: &Diagnosis,
    time: Duration,
) -> Result<Option<Reduced>> {
    let (failure, deadline) = (&diagnosis.failure, Instant::now() + time);
    if diagnosis.blame.is_unrepeatable || failure.configuration.is_oracle() {
        return Ok(None);
    }
    let controls = controls(&mut workers[0], case, diagnosis)?;
    let timeout = workers[0].timeout;
    if failure.is_timeout() {
        workers.iter_mut().for_each(|worker| worker.timeout = timeout / IMPATIENCE);
    }
    let found = Search::new(workers, case, failure, deadline).ok().map(|mut search| {
        for control in controls {
            search.control = control;
            search.run()?;
            if search.instructions() <= SMALL_ENOUGH {
                break;
            }
        }
        Ok::<_, crate::Error>((search.case, search.failure))
    });
    workers.iter_mut().for_each(|worker| worker.timeout = timeout);
    let Some((mut case, mut failure)) = found.transpose()? else { return Ok(None) };

    failure.configuration = diagnosis.failure.configuration.clone();
    case.recorded = Some(failure.configuration.clone());
    let mut failures = Vec::new();
    if !failure.is_timeout() {
        failures = workers[0].check(&case)?.failures;
    }
    failures.retain(|other| other.fault.signature == failure.fault.signature);
    if !failures.iter().any(|other| other.configuration.name() == failure.configuration.name()) {
        failures.push(failure);
    }
    let diagnosis = workers[0].diagnose(&case, &failures)?;
    let diagnosis = diagnosis.filter(|diagnosis| !diagnosis.blame.is_unrepeatable);
    Ok(diagnosis.map(|diagnosis| Reduced { case, diagnosis }))
}

/// What should agree while wrong code is reduced: first the same configuration without its culprit,
/// and then the nearest one that is right. That keeps out programs which, for example, print the
/// bits of a NaN.
fn controls(
    worker: &mut Worker,
    case: &Case,
    diagnosis: &Diagnosis,
) -> Result<Vec<Option<Configuration>>> {
    let failing = &diagnosis.failure.configuration;
    if diagnosis.failure.fault.signature.is_some() {
        return Ok(vec![None]);
    }
    let Blame { culprit, place, .. } = &diagnosis.blame;
    let culprit = culprit.as_ref().filter(|_| place.is_none());
    let cure = culprit.and_then(|culprit| format!("disable={culprit}").parse().ok());
    let mut controls = Vec::from_iter(cure.map(|cure| Some(failing.with(cure))));

    let is_x64 = |configuration: &Configuration| configuration.target.isa() == Isa::X64;
    let plain = failing.unstressed(Level::Min);
    let elsewhere = |target| Configuration { target, engine: Engine::Auto, ..plain.clone() };
    let mut others = match failing.dotnet {
        Some(_) => vec![plain.clone()],
        None => Target::ALL.map(elsewhere).to_vec(),
    };
    // A fault of one target may come to show at MinOpts too, which is all the plainer.
    others.retain(|it| place.is_none() || it.target != failing.target);
    others.sort_by_key(|it| (it.target != failing.target, !is_x64(it)));
    let mut nearest = None;
    for other in others.into_iter().filter(|other| other != failing) {
        if !diagnosis.failure.is_timeout()
            && worker.verdict(case, &other, worker.setup.budget)? == Verdict::Agreement
        {
            nearest = Some(other);
            break;
        }
    }
    controls.push(nearest);
    Ok(controls)
}

/// Reduces a program or a finding, and writes the result as a finding in `out`.
pub fn reduce(setup: &Setup, input: &Path, out: &Path, time: Duration) -> Result<Entry> {
    let programs = Inputs::find(&[input.to_owned()])?.programs;
    if input.is_dir() && !Finding::is_in(input) {
        return Err(about(input)("name one program or one finding's folder"));
    }
    let pool = setup.thread_pool()?;
    let mut workers: Vec<_> = (0..pool.current_num_threads()).map(|_| Worker::new(setup)).collect();
    let mut cases = Vec::new();
    for program in &programs {
        let case = Case::open(program)?;
        let checked = workers[0].check(&case)?;
        match (workers[0].diagnose(&case, &checked.failures)?, checked.doubt) {
            (Some(diagnosis), _) => cases.push((case, diagnosis)),
            (None, Some(doubt)) if programs.len() == 1 => {
                return Err(about(input)(format!(
                    "inconclusive ({}): {}",
                    doubt.reason, doubt.detail
                )));
            }
            (None, _) => {}
        }
    }
    // A finding that was reduced before goes on from there.
    let (Some(original), Some((case, diagnosis))) = (cases.first(), cases.last()) else {
        return Err(about(input)("every configuration agrees, so there is nothing to reduce"));
    };
    let reduced = pool.install(|| shrink(&mut workers, case, diagnosis, time))?;
    let mut finding = Finding::new(&original.0, &original.1, reduced.as_ref());
    if input.is_dir() {
        finding.program = Finding::read(input)?.program;
    }
    finding.write(out, &original.0, reduced.as_ref().map(|reduced| &reduced.case))?;
    Entry::new(out.to_owned(), Group { count: 1, programs: vec![finding.program] })
}
