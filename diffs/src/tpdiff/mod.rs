//! Counts the instructions that two JITs execute, under callgrind.
//!
//! Each method is compiled once so that its types are loaded, and counted the second time. Both
//! sides compile the same methods: one that fails on either is left out of both.

mod callgrind;
mod profile;
mod report;

use std::collections::BTreeSet;
use std::sync::atomic::{AtomicU64, Ordering};

use tatsu_cil::Token;
use xxhash_rust::xxh3::xxh3_64;

use self::profile::Profile;
use self::report::{Measurement, Report};
use crate::comparison::{
    Batch, Failure, Failures, Losses, Place, Prepared, Verdict, batches, in_parallel, pair_up,
};
use crate::error::Result;
use crate::sides::{Both, Setting, Worker};
use crate::{Comparison, DiffReport, Observer};

#[derive(Clone, Copy, Debug)]
pub struct TpDiff {
    /// The most `MethodDef`s to compile for each target.
    pub sample: usize,
    /// The most that any level's instructions may grow, as a percentage.
    pub max_instruction_increase: Option<f64>,
}

impl TpDiff {
    /// Fails, saying what to install, unless callgrind is there.
    pub fn check_tools() -> Result<()> {
        callgrind::check()
    }

    pub fn run(
        self,
        comparison: Comparison,
        observer: &dyn Observer,
    ) -> Result<impl DiffReport + use<>> {
        let prepared = comparison.prepare(true, observer)?;
        let (candidates, losses) = (with_bodies(&prepared), Losses::default());
        let indices = Vec::from_iter(0..prepared.settings.len());
        let screened = in_parallel(&mut prepared.workers(), &indices, |workers, &index| {
            let batches = self.sample(&prepared, &candidates, &prepared.settings[index]);
            screen(&prepared, workers, index, batches, &losses)
        })?;

        let sides = [&prepared.sides.base, &prepared.sides.diff];
        let runs =
            Vec::from_iter(indices.iter().flat_map(|&index| sides.map(|side| (index, side))));
        let done = AtomicU64::new(0);
        let profiles = in_parallel(&mut vec![(); prepared.jobs], &runs, |(), &(index, side)| {
            let (setting, batches) = (&prepared.settings[index], &screened[index].0);
            let counted = callgrind::count(&prepared, side, setting, batches)?;
            observer.advance(done.fetch_add(1, Ordering::Relaxed) + 1, runs.len() as u64);
            Ok(counted)
        })?;

        let measure = |(setting, [base, diff]): (&Setting, &[(u64, Profile); 2])| Measurement {
            setting: setting.clone(),
            methods: base.0,
            profiles: Both { base: base.1.clone(), diff: diff.1.clone() },
        };
        let measured = prepared.settings.iter().zip(profiles.as_chunks().0).map(measure).collect();
        let methods = screened.into_iter().flat_map(|(_, failures)| failures).collect();
        let failures = Failures { methods, losses };
        let available = candidates.len();
        Ok(Report { limits: self, sides: prepared.sides, measured, available, failures })
    }

    /// The methods whose names hash lowest. Each target has its own, which widens the net, and a
    /// new input displaces few of them.
    fn sample(&self, prepared: &Prepared, among: &[(usize, u32)], setting: &Setting) -> Vec<Batch> {
        let mut chosen = among.to_vec();
        chosen.sort_by_cached_key(|&(input, token)| {
            let name =
                format!("{} {} {token}", setting.target.name(), prepared.sources[input].name);
            xxh3_64(name.as_bytes())
        });
        chosen.truncate(self.sample);
        chosen.sort_unstable();
        let mut tokens = vec![Vec::new(); prepared.sources.len()];
        chosen.into_iter().for_each(|(input, token)| tokens[input].push(token));
        batches(&tokens)
    }
}

/// The input and the token of each chosen method that has IL.
fn with_bodies(prepared: &Prepared) -> Vec<(usize, u32)> {
    let mut found = Vec::new();
    for (input, tokens) in prepared.tokens.iter().enumerate() {
        let module = prepared.inputs[input].assembly.module();
        let has_il = |&&token: &&u32| !matches!(module.method_body(Token(token)), Ok(None));
        found.extend(tokens.iter().filter(has_il).map(|&token| (input, token)));
    }
    found
}

/// Compiles the batches at full speed, and keeps the methods that both sides compile.
fn screen<'a>(
    prepared: &'a Prepared,
    workers: &mut Both<Worker<'a>>,
    index: usize,
    mut batches: Vec<Batch>,
    losses: &Losses,
) -> Result<(Vec<Batch>, Vec<Failure>)> {
    let (setting, mut failures) = (&prepared.settings[index], Vec::new());
    for batch in &mut batches {
        let compile = |worker| prepared.compile(worker, batch, setting, losses);
        let summaries = workers.as_mut().try_map(compile)?;
        let (mut compiled, mut unfit) = (BTreeSet::new(), BTreeSet::new());
        for (key, verdict) in pair_up(summaries.as_ref().map(Vec::as_slice)) {
            if let Verdict::Failed(refusals) = verdict {
                let place =
                    Place { input: batch.input as u32, token: key.token, setting: index as u32 };
                failures.push(Failure::new(place, refusals, &prepared.commands));
            }
            match verdict {
                Verdict::Compiled(_) => compiled.insert(key.token),
                Verdict::Failed(_) | Verdict::Unmatched => unfit.insert(key.token),
            };
        }
        batch.tokens = compiled.difference(&unfit).copied().collect();
    }
    batches.retain(|batch| !batch.tokens.is_empty());
    Ok((batches, failures))
}
