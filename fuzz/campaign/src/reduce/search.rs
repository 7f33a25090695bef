//! Tries edits, from coarse to fine, until none keeps the fault.
//!
//! The workers try neighbouring edits at once, and the first in order that succeeds is taken. So
//! the result does not depend on their number.

use std::time::Instant;

use rayon::prelude::*;
use rustc_hash::FxHashSet;
use tatsu_cil::model::Assembly;
use tatsu_machine::runs_natively;

use super::edits::{self, Edit};
use super::probe::{self, Observed};
use super::structure;
use super::weight::{instruction_count, live_methods, prune, weight};
use crate::case::stable_hash;
use crate::check::Failure;
use crate::verdict::Verdict;
use crate::worker::{Ending, Worker};
use crate::{Case, Configuration, Engine, Result};

/// Edits of single expressions wait until coarser ones stop working, or the program is this small.
const FINE_INSTRUCTIONS: usize = 250;
/// Deletion starts with runs of this many statements.
const LONGEST_RUN: usize = 64;

/// A candidate may take a little longer than the last program did. More is an endless loop.
const SPARE_STEPS: u64 = 5_000;
/// What printing every expression multiplies a program's steps by, at most.
const PROBE_SLOWDOWN: u64 = 20;
const MAX_PROBED_STEPS: u64 = 100_000;

pub struct Search<'w, 's> {
    workers: &'w mut [Worker<'s>],
    deadline: Instant,
    /// Must go on agreeing, so that the fault does not drift into another.
    pub control: Option<Configuration>,
    assembly: Assembly,
    weight: usize,
    /// The smallest program so far, and how it fails.
    pub case: Case,
    pub failure: Failure,
    /// Hashes of the images that have been tried.
    tried: FxHashSet<u64>,
    has_hung: bool,
}

#[derive(Default)]
struct Trial {
    /// If the candidate is valid and defined, and has the same fault.
    failure: Option<Failure>,
    /// Its compiled code used up the step budget.
    is_endless: bool,
}

struct Candidate {
    /// Of its edit.
    index: usize,
    assembly: Assembly,
    weight: usize,
    case: Case,
    hash: u64,
}

impl<'w, 's> Search<'w, 's> {
    pub fn new(
        workers: &'w mut [Worker<'s>],
        case: &Case,
        failure: &Failure,
        deadline: Instant,
    ) -> Result<Self> {
        let assembly = Assembly::load(&tatsu_cil::Module::from_bytes(case.image.to_vec())?)?;
        let (case, failure, weight) = (case.clone(), failure.clone(), weight(&assembly));
        Ok(Search {
            workers,
            deadline,
            control: None,
            assembly,
            weight,
            case,
            failure,
            tried: FxHashSet::default(),
            has_hung: false,
        })
    }

    pub fn instructions(&self) -> usize {
        instruction_count(&self.assembly)
    }

    pub fn run(&mut self) -> Result<()> {
        self.tried.clear();
        self.sweep(structure::strip_metadata)?;
        let mut is_stuck = false;
        loop {
            let before = self.weight;
            self.cut()?;
            let is_fine = is_stuck || self.instructions() <= FINE_INSTRUCTIONS;
            if is_fine {
                self.polish()?;
            }
            is_stuck = self.weight * 10 > before * 9;
            if is_fine && self.weight == before {
                return Ok(());
            }
        }
    }

    /// Removes whole methods and statements.
    fn cut(&mut self) -> Result<()> {
        let methods = live_methods(&self.assembly).count();
        let quartered =
            |size: usize| std::iter::successors(Some(size), |&it| (it > 1).then(|| it.div_ceil(4)));
        for size in quartered(methods.div_ceil(4).max(1)) {
            self.sweep(|assembly| edits::empty_methods(assembly, size))?;
        }
        for size in quartered(LONGEST_RUN) {
            self.sweep(|assembly| edits::delete_statements(assembly, size))?;
        }
        self.sweep(edits::simplify_flow)?;
        self.sweep(|assembly| edits::shorten_expressions(assembly, 12))
    }

    fn polish(&mut self) -> Result<()> {
        self.sweep(edits::drop_locals)?;
        self.sweep(structure::remove_definitions)?;
        self.sweep(edits::shorten_statements)?;
        self.sweep(|assembly| edits::delete_statements(assembly, 1))?;
        self.sweep(|assembly| edits::shorten_expressions(assembly, 1))?;
        self.sweep_with(|search| {
            let observed = search.observe()?;
            Ok(edits::substitute_values(&search.assembly, &observed))
        })?;
        self.sweep(structure::call_directly)?;
        self.sweep(structure::bind_calls)?;
        self.sweep(structure::remove_parameters)?;
        self.sweep(structure::inline_calls)?;
        self.sweep(edits::forward_stores)
    }

    fn observe(&mut self) -> Result<Observed> {
        let steps = self.failure.expected.measures.steps;
        let image = (steps <= MAX_PROBED_STEPS).then(|| probe::instrument(&self.assembly));
        let Some(image) = image.flatten() else { return Ok(Observed::default()) };
        let case = Case { image: image.into(), ..self.case.clone() };
        let (target, steps) =
            (self.failure.configuration.target, (steps + SPARE_STEPS) * PROBE_SLOWDOWN);
        Ok(Observed::parse(&self.workers[0].interpret(&case, target, steps)?.output))
    }

    fn sweep(&mut self, list: impl Fn(&Assembly) -> Vec<Edit>) -> Result<()> {
        self.sweep_with(|search| Ok(list(&search.assembly)))
    }

    /// Tries each edit once. After a success the list is made again, and the position is kept.
    fn sweep_with(&mut self, list: impl Fn(&mut Self) -> Result<Vec<Edit>>) -> Result<()> {
        let (mut edits, mut next) = (Vec::new(), 0);
        let mut is_stale = true;
        while Instant::now() < self.deadline {
            if std::mem::take(&mut is_stale) {
                edits = list(self)?;
            }
            let untried = edits.iter().enumerate().skip(next);
            let candidates = untried.filter_map(|(index, edit)| self.prepare(index, edit));
            let candidates: Vec<_> = candidates.take(self.workers.len()).collect();
            if candidates.is_empty() {
                break;
            }
            let (like, control) = (&self.failure, self.control.as_ref());
            let trials = self.workers.par_iter_mut().zip(&candidates);
            let trials = trials.map(|(worker, it)| worker.reproduces(&it.case, like, control));
            let trials = trials.collect::<Result<Vec<_>>>()?;
            for (candidate, trial) in candidates.into_iter().zip(trials) {
                self.tried.insert(candidate.hash);
                next = candidate.index + usize::from(trial.failure.is_none());
                if let Some(failure) = trial.failure {
                    let Candidate { assembly, weight, case, .. } = candidate;
                    (self.assembly, self.weight, self.case, self.failure) =
                        (assembly, weight, case, failure);
                    is_stale = true;
                }
                let has_moved = trial.is_endless && self.move_to_emulator()?;
                if is_stale || has_moved {
                    break;
                }
            }
        }
        Ok(())
    }

    /// An endless loop holds a native run until its clock runs out, which takes far longer than
    /// the emulator's count. So after the first, the search goes on there if the fault shows there.
    fn move_to_emulator(&mut self) -> Result<bool> {
        let Configuration { target, dotnet, .. } = &self.failure.configuration;
        if !runs_natively(*target)
            || dotnet.is_some()
            || std::mem::replace(&mut self.has_hung, true)
        {
            return Ok(false);
        }
        let mut like = self.failure.clone();
        like.configuration.engine = Engine::Emulator;
        let shown = self.workers[0].reproduces(&self.case, &like, None)?.failure;
        Ok(shown.map(|failure| self.failure = failure).is_some())
    }

    /// `None` if the edit does not apply, gains nothing, or gives a program that was tried before.
    fn prepare(&self, index: usize, edit: &Edit) -> Option<Candidate> {
        let mut assembly = (Instant::now() < self.deadline).then(|| self.assembly.clone())?;
        edit(&mut assembly)?;
        prune(&mut assembly);
        let weight = Some(weight(&assembly)).filter(|&weight| weight < self.weight)?;
        let image = assembly.to_bytes().ok()?;
        let hash = Some(stable_hash(&image)).filter(|hash| !self.tried.contains(hash))?;
        let case = Case { image: image.into(), ..self.case.clone() };
        Some(Candidate { index, assembly, weight, case, hash })
    }
}

impl Worker<'_> {
    fn reproduces(
        &mut self,
        case: &Case,
        like: &Failure,
        control: Option<&Configuration>,
    ) -> Result<Trial> {
        let configuration = like.configuration.clone();
        let steps = like.expected.measures.steps.saturating_mul(2) + SPARE_STEPS;
        let expected = self.interpret(case, configuration.target, steps)?;
        if Verdict::of_oracle(&expected) != Verdict::Agreement {
            return Ok(Trial::default());
        }
        let (Verdict::Fault(fault), actual) = self.judge(case, &configuration, &expected)? else {
            return Ok(Trial::default());
        };
        let is_endless = actual.ending == Ending::OutOfBudget;
        if (fault.kind, &fault.signature) != (like.fault.kind, &like.fault.signature) {
            return Ok(Trial { failure: None, is_endless });
        }
        if let Some(control) = control
            && self.verdict(case, control, steps)? != Verdict::Agreement
        {
            return Ok(Trial { failure: None, is_endless });
        }
        Ok(Trial { failure: Some(Failure { configuration, fault, expected, actual }), is_endless })
    }
}
