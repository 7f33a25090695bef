//! Chooses the changes that a report shows in full, and lists them.

use std::collections::{BTreeMap, HashSet};

use tatsu_diff_worker::Code;
use tatsu_disasm::{Annotations, Listing};

use super::scan::{Scan, describe};
use super::{Change, line_diff};
use crate::comparison::{Prepared, in_parallel};
use crate::error::Result;
use crate::sides::{Both, Worker};

const MAX_EXAMPLES: usize = 600;
/// Listing is slow beside compiling, so the examples' code is limited too, but for the first few.
const MAX_CODE_BYTES: u64 = 300_000;
const ALWAYS_TAKEN: usize = 12;
const EDITS_FIRST: usize = 3;

pub(super) struct Example {
    /// An index into the changes.
    pub change: usize,
    pub unified: String,
}

/// The most telling example comes first. `of_any_size` is for methods that the user chose.
pub(super) fn fetch<'a>(
    prepared: &'a Prepared,
    workers: &mut [Both<Worker<'a>>],
    scan: &Scan,
    of_any_size: bool,
) -> Result<Vec<Example>> {
    let chosen = choose(scan, if of_any_size { u64::MAX } else { MAX_CODE_BYTES });
    let mut requests = BTreeMap::<_, Vec<_>>::new();
    for &index in &chosen {
        let place = scan.changes[index].place;
        requests.entry((place.input as usize, place.setting as usize)).or_default().push(index);
    }
    let listed = in_parallel(workers, &Vec::from_iter(requests), |workers, (at, indices)| {
        let keys: Vec<_> = indices.iter().map(|&index| scan.changes[index].key()).collect();
        let setting = &prepared.settings[at.1];
        let list = |code: &Code| {
            let names =
                |symbol: tatsu_compiler::host::Symbol| code.symbols[symbol.0 as usize].clone();
            Listing::new(&code.to_method(setting.target), &names, Annotations::default()).lines
        };
        let diff = |code: &Both<Code>| line_diff::unified(&list(&code.base), &list(&code.diff));
        let codes = describe(prepared, workers, at.0, setting, &keys)?;
        Ok(Vec::from_iter(indices.iter().copied().zip(codes.iter().map(diff))))
    })?;
    let mut texts: BTreeMap<_, _> = listed.into_iter().flatten().collect();
    let example = |change| Some(Example { change, unified: texts.remove(&change)? });
    Ok(chosen.into_iter().filter_map(example).collect())
}

/// The changes for which `sign` is that of the change in size, largest first and each method once.
pub(super) fn largest(changes: &[Change], sign: i64) -> impl Iterator<Item = usize> {
    let mut seen = HashSet::new();
    (0..changes.len()).filter(move |&index| {
        let change = &changes[index];
        change.size().delta().signum() == sign && seen.insert((change.place.input, change.key()))
    })
}

fn choose(scan: &Scan, mut bytes_left: u64) -> Vec<usize> {
    let changes = &scan.changes;
    let mut edits = scan.edits.iter().map(|group| group.example);
    let mut wanted: Vec<_> = edits.by_ref().take(EDITS_FIRST).collect();
    let mut queues = [1, -1, 0].map(|sign| largest(changes, sign));
    for _ in 0..MAX_EXAMPLES {
        wanted.extend(queues.iter_mut().filter_map(Iterator::next).chain(edits.next()));
    }
    // In a small diff there is room for each method's other configurations.
    wanted.extend(0..changes.len().min(MAX_EXAMPLES));

    let (mut chosen, mut seen) = (Vec::new(), HashSet::new());
    for index in wanted.into_iter().filter(|&index| seen.insert(index)) {
        let size = changes[index].size();
        let is_edit = scan.edits.iter().any(|group| group.example == index);
        if size.base + size.diff <= bytes_left || chosen.len() < ALWAYS_TAKEN || is_edit {
            bytes_left = bytes_left.saturating_sub(size.base + size.diff);
            chosen.push(index);
        }
    }
    chosen.truncate(MAX_EXAMPLES);
    chosen
}
