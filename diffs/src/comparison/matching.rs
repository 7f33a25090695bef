//! Pairs what the two sides made of a batch.

use tatsu_diff_worker::protocol::{Figures, MethodKey, Refusal, Summary};

use crate::sides::Both;

/// What became of one method on the two sides.
pub(crate) enum Verdict<'a> {
    Compiled(Both<Figures>),
    /// At least one side has a refusal.
    Failed(Both<Option<&'a Refusal>>),
    /// The sides chose different instantiations, or only one set the method aside.
    Unmatched,
}

/// In order of key.
pub(crate) fn pair_up(summaries: Both<&[Summary]>) -> Vec<(MethodKey, Verdict<'_>)> {
    let Both { base, diff } = summaries;
    let mut all: Vec<_> = base.iter().map(|each| (each, true)).collect();
    all.extend(diff.iter().map(|each| (each, false)));
    all.sort_by_key(|(summary, _)| summary.key);
    let mut verdicts = Vec::with_capacity(base.len());
    for definition in all.chunk_by(|first, second| first.0.key.token == second.0.key.token) {
        // A definition that fails as a whole has no instantiations to match the other side's.
        let fails_whole = definition[0].0.key.instance == 0 && definition[0].0.outcome.is_err();
        for method in definition.chunk_by(|first, second| first.0.key == second.0.key) {
            let outcomes = Both { base: true, diff: false }.map(|is_base| {
                method.iter().find(|entry| entry.1 == is_base).map(|entry| &entry.0.outcome)
            });
            let verdict = match (outcomes.base, outcomes.diff) {
                (Some(&Ok(base)), Some(&Ok(diff))) => Verdict::Compiled(Both { base, diff }),
                (Some(Err(_)), _) | (_, Some(Err(_))) => {
                    Verdict::Failed(outcomes.map(|outcome| outcome?.as_ref().err()))
                }
                _ if fails_whole => continue,
                _ => Verdict::Unmatched,
            };
            verdicts.push((method[0].0.key, verdict));
        }
    }
    verdicts
}
