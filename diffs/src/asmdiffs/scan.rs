//! Compares every method in every setting, a batch at a time.

use std::collections::{BTreeMap, HashMap};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};

use tatsu_diff_worker::Code;
use tatsu_diff_worker::protocol::{Figures, MethodKey, Request, Summary};
use tatsu_disasm::{Step, outline};
use xxhash_rust::xxh3::xxh3_128;

use super::Change;
use super::edits::{EditGroup, Edits};
use super::totals::Totals;
use crate::Observer;
use crate::comparison::{
    Batch, Failure, Failures, Losses, Place, Prepared, Verdict, batches, in_parallel, pair_up,
};
use crate::error::Result;
use crate::inputs::{Digests, References};
use crate::sides::{Both, Results, Setting, Worker};

pub(super) struct Scan {
    /// By the name of an input or of its group, and then by setting.
    pub totals: BTreeMap<String, Vec<Totals>>,
    /// The largest change in size comes first.
    pub changes: Vec<Change>,
    /// The commonest comes first.
    pub edits: Vec<EditGroup>,
    pub failures: Failures,
}

pub(super) fn scan<'a>(
    prepared: &'a Prepared,
    workers: &mut [Both<Worker<'a>>],
    uses_cache: bool,
    observer: &dyn Observer,
) -> Result<Scan> {
    let results = uses_cache.then(|| prepared.cache.results(&prepared.sides.base)).flatten();
    let cache = results.map(|results| (results, input_digests(prepared)));
    let scanner = Scanner { prepared, cache, edits: Edits::default(), losses: Losses::default() };
    let batches = batches(&prepared.tokens);
    let (done, total) = (AtomicU64::new(0), prepared.tokens.iter().flatten().count() as u64);
    let parts = in_parallel(workers, &batches, |workers, batch| {
        let part = scanner.batch(workers, batch)?;
        let count = batch.tokens.len() as u64;
        observer.advance(done.fetch_add(count, Ordering::Relaxed) + count, total);
        Ok(part)
    })?;

    let mut changes = Vec::with_capacity(parts.iter().map(|part| part.changes.len()).sum());
    let (mut totals, mut failures) = (BTreeMap::new(), Vec::new());
    for (batch, part) in batches.iter().zip(parts) {
        let name = &prepared.sources[batch.input].name;
        let group = name.split('/').next().unwrap_or(name).to_owned();
        let sums = totals.entry(group).or_insert(vec![Totals::default(); part.totals.len()]);
        sums.iter_mut().zip(&part.totals).for_each(|(sum, more)| sum.add(more));
        changes.extend(part.changes);
        failures.extend(part.failures);
    }
    changes.sort_unstable_by_key(|each| (-each.size().delta().abs(), each.place, each.instance));
    let edits = scanner.edits.into_groups(&changes);
    Ok(Scan {
        totals,
        changes,
        edits,
        failures: Failures { methods: failures, losses: scanner.losses },
    })
}

/// For each input, all that its results depend on besides the JIT.
fn input_digests(prepared: &Prepared) -> Vec<[u128; 2]> {
    let mut digests = Digests::default();
    let each = prepared.inputs.iter().map(|input| {
        let methods = postcard::to_stdvec(&input.source.methods).expect("they are plain data");
        [digests.of_all(input, &References::of(input)), xxh3_128(&methods)]
    });
    each.collect()
}

struct Scanner<'a> {
    prepared: &'a Prepared,
    cache: Option<(Results, Vec<[u128; 2]>)>,
    edits: Edits,
    losses: Losses,
}

#[derive(Default)]
struct Part {
    /// By setting.
    totals: Vec<Totals>,
    changes: Vec<Change>,
    failures: Vec<Failure>,
    /// The settings share each method's name.
    names: HashMap<MethodKey, Arc<str>>,
}

impl<'a> Scanner<'a> {
    fn batch(&self, workers: &mut Both<Worker<'a>>, batch: &Batch) -> Result<Part> {
        let Prepared { settings, sides, .. } = self.prepared;
        let cache = self.cache.as_ref().map(|(results, digests)| {
            let how: Vec<_> = settings.iter().map(|each| sides.base.configuration(each)).collect();
            (results, (digests[batch.input], how, &batch.tokens))
        });
        let cached = cache.as_ref().and_then(|(results, question)| results.get(question));
        let (is_cached, mut bases) = (cached.is_some(), cached.unwrap_or_default());
        let (mut part, losses_before) = (Part::default(), self.losses.count());
        for (index, setting) in settings.iter().enumerate() {
            if index == bases.len() {
                bases.push(self.prepared.compile(
                    &mut workers.base,
                    batch,
                    setting,
                    &self.losses,
                )?);
            }
            let diff = self.prepared.compile(&mut workers.diff, batch, setting, &self.losses)?;
            let summaries = Both { base: &bases[index][..], diff: &diff[..] };
            self.compare(workers, batch, index, summaries, &mut part)?;
        }
        // A crash or a hang may be the machine's fault, so it is not remembered.
        let is_sound = self.losses.count() == losses_before && !self.losses.are_too_many();
        if let Some((results, question)) = cache.filter(|_| !is_cached && is_sound) {
            results.put(&question, &bases);
        }
        part.changes.shrink_to_fit();
        Ok(Part { names: HashMap::new(), ..part })
    }

    fn compare(
        &self,
        workers: &mut Both<Worker<'a>>,
        batch: &Batch,
        index: usize,
        summaries: Both<&[Summary]>,
        part: &mut Part,
    ) -> Result<()> {
        let (input, setting) = (batch.input as u32, &self.prepared.settings[index]);
        let place = |key: MethodKey| Place { input, token: key.token, setting: index as u32 };
        let (mut totals, mut changed) = (Totals::default(), Vec::new());
        for (key, verdict) in pair_up(summaries) {
            match verdict {
                Verdict::Compiled(figures) => {
                    totals.add_compiled(figures);
                    changed.extend((figures.base != figures.diff).then_some((key, figures)));
                }
                Verdict::Failed(refusals) => {
                    (totals.methods, totals.failed) = (totals.methods + 1, totals.failed + 1);
                    part.failures.push(Failure::new(place(key), refusals, &self.prepared.commands));
                }
                Verdict::Unmatched => totals.unmatched += u64::from(!self.losses.are_too_many()),
            }
        }
        let keys: Vec<_> = changed.iter().map(|&(key, _)| key).collect();
        let codes = describe(self.prepared, workers, batch.input, setting, &keys)?;
        for ((key, figures), code) in changed.into_iter().zip(codes) {
            let name = part.names.entry(key).or_insert_with(|| code.diff.name.as_str().into());
            let change = self.change(place(key), key.instance, name.clone(), figures, &code);
            totals.add_change(&change);
            part.changes.push(change);
        }
        part.totals.push(totals);
        Ok(())
    }

    fn change(
        &self,
        place: Place,
        instance: u64,
        name: Arc<str>,
        figures: Both<Figures>,
        code: &Both<Code>,
    ) -> Change {
        let isa = self.prepared.settings[place.setting as usize].target.isa();
        let steps = code.as_ref().map(|code| outline(isa, code.instructions()));
        Change {
            place,
            instance,
            name,
            bytes: figures.map(|each| each.bytes),
            frame_bytes: figures.map(|each| each.frame_bytes),
            spills: figures.map(|each| each.spills),
            cycles: Both {
                base: weighted_cycles(&steps.base, &code.base.blocks),
                diff: weighted_cycles(&steps.diff, &code.diff.blocks),
            },
            edits: self.edits.between(&steps.base, &steps.diff),
        }
    }
}

/// The code of methods that have compiled on both sides.
pub(super) fn describe<'a>(
    prepared: &'a Prepared,
    workers: &mut Both<Worker<'a>>,
    input: usize,
    setting: &Setting,
    keys: &[MethodKey],
) -> Result<Vec<Both<Code>>> {
    if keys.is_empty() {
        return Ok(Vec::new());
    }
    let codes = workers.as_mut().try_map(|worker| {
        let request = Request::Describe(worker.side.configuration(setting), keys.to_vec());
        let answer = worker.ask_about::<Vec<Code>>(&prepared.sources[input], &request);
        answer.map_err(|trouble| trouble.into_error(worker.side))
    })?;
    Ok(codes.base.into_iter().zip(codes.diff).map(|(base, diff)| Both { base, diff }).collect())
}

/// Each instruction's cycles times its block's weight. It is at least 1, so that ratios exist.
fn weighted_cycles(steps: &[Step], blocks: &[(u32, f32)]) -> f32 {
    // The prolog comes before the first block, and runs once.
    let (mut blocks, mut weight, mut sum) = (blocks.iter().peekable(), 1.0, 0.0);
    for step in steps {
        while let Some(&(_, next)) = blocks.next_if(|(start, _)| *start <= step.offset) {
            weight = f64::from(next);
        }
        sum += weight * f64::from(step.cycles);
    }
    sum.max(1.0) as f32
}
