//! Groups the methods that have an edit in common, such as "`mov; add` became `lea`".
//!
//! Instructions are compared by mnemonic and kinds of operand, so a different choice of registers
//! does not hide that two edits are the same.

use std::cmp::{Ordering, Reverse};
use std::sync::Mutex;

use rustc_hash::FxHashMap;
use similar::{Algorithm, DiffTag};
use tatsu_disasm::{Mnemonic, Step};

use super::Change;

/// Longer edits are seldom alike, and are counted as one kind.
const MAX_INSTRUCTIONS: usize = 4;
/// How many of the commonest edits a report lists. The page has a bit for each.
const MAX_GROUPS: usize = 30;

/// Its value depends on the order in which threads ran, so no report shows it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct EditId(u32);

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Edit {
    Replace { old: Box<[Mnemonic]>, new: Box<[Mnemonic]> },
    Move(Box<[Mnemonic]>),
    Long,
    OperandsOnly,
}

pub(super) struct EditGroup {
    pub id: EditId,
    /// Markdown, in which the mnemonics are code.
    pub description: String,
    pub methods: u64,
    /// An index into the changes: a small method with few other edits.
    pub example: usize,
}

#[derive(Default)]
pub(super) struct Edits {
    ids: Mutex<FxHashMap<Edit, EditId>>,
}

impl Edits {
    /// The distinct edits that make `new` of `old`, in order of id.
    pub fn between(&self, old: &[Step], new: &[Step]) -> Box<[EditId]> {
        let keys = |steps: &[Step]| Vec::from_iter(steps.iter().map(|s| (s.mnemonic, s.shape)));
        let mnemonics = |steps: &[Step]| steps.iter().map(|step| step.mnemonic).collect();
        let ops = similar::capture_diff_slices(Algorithm::Myers, &keys(old), &keys(new));
        let hunks = ops.iter().filter(|op| op.tag() != DiffTag::Equal);
        let edits = hunks.map(|op| match (&old[op.old_range()], &new[op.new_range()]) {
            (old, new) if old.len().max(new.len()) > MAX_INSTRUCTIONS => Edit::Long,
            (old, new) => Edit::Replace { old: mnemonics(old), new: mnemonics(new) },
        });
        let mut edits = with_moves(edits);
        edits.extend(edits.is_empty().then_some(Edit::OperandsOnly));
        let mut known = self.ids.lock().expect("nothing panics under the lock");
        let intern = |edit| {
            let next = EditId(known.len() as u32);
            *known.entry(edit).or_insert(next)
        };
        let mut ids: Vec<_> = edits.into_iter().map(intern).collect();
        drop(known);
        ids.sort_unstable();
        ids.dedup();
        ids.as_slice().into()
    }

    pub fn into_groups(self, changes: &[Change]) -> Vec<EditGroup> {
        let ids = self.ids.into_inner().expect("nothing panics under the lock");
        let mut tallies = vec![(0, (usize::MAX, 0, 0)); ids.len()];
        for (index, change) in changes.iter().enumerate() {
            for id in &change.edits {
                let (methods, plainest) = &mut tallies[id.0 as usize];
                *methods += 1;
                *plainest = (change.edits.len(), change.bytes.base, index).min(*plainest);
            }
        }
        let mut edits: Vec<_> = ids.iter().collect();
        edits.sort_unstable_by_key(|&(edit, id)| (Reverse(tallies[id.0 as usize].0), edit));
        let group = |(edit, &id): (&Edit, &EditId)| {
            let (methods, (.., example)) = tallies[id.0 as usize];
            EditGroup { id, description: edit.description(), methods, example }
        };
        edits.into_iter().take(MAX_GROUPS).map(group).collect()
    }
}

/// Takes a removal and an addition of the same instructions for one move.
fn with_moves(edits: impl Iterator<Item = Edit>) -> Vec<Edit> {
    let (mut joined, mut counts) = (Vec::new(), FxHashMap::<_, [u32; 2]>::default());
    for edit in edits {
        match edit {
            Edit::Replace { old, new } if new.is_empty() => counts.entry(old).or_default()[0] += 1,
            Edit::Replace { old, new } if old.is_empty() => counts.entry(new).or_default()[1] += 1,
            other => joined.push(other),
        }
    }
    for (run, [removed, added]) in counts {
        if removed.min(added) > 0 {
            joined.push(Edit::Move(run.clone()));
        }
        match removed.cmp(&added) {
            Ordering::Greater => joined.push(Edit::Replace { old: run, new: Box::default() }),
            Ordering::Less => joined.push(Edit::Replace { old: Box::default(), new: run }),
            Ordering::Equal => {}
        }
    }
    joined
}

impl Edit {
    fn description(&self) -> String {
        let code = |mnemonics: &[Mnemonic]| {
            format!("`{}`", Vec::from_iter(mnemonics.iter().map(Mnemonic::to_string)).join("; "))
        };
        match self {
            Edit::Replace { old, new } if old.is_empty() => format!("{} was added", code(new)),
            Edit::Replace { old, new } if new.is_empty() => format!("{} was removed", code(old)),
            Edit::Replace { old, new } if old == new => {
                format!("{} has other kinds of operand", code(old))
            }
            Edit::Replace { old, new } => format!("{} became {}", code(old), code(new)),
            Edit::Move(run) => format!("{} moved", code(run)),
            Edit::Long => format!("a run of over {MAX_INSTRUCTIONS} instructions changed"),
            Edit::OperandsOnly => "only registers, numbers or symbols changed".to_owned(),
        }
    }
}

#[cfg(test)]
mod tests {
    use tatsu_compiler::target::Isa;

    use super::*;

    #[test]
    fn an_edit_is_the_same_in_other_registers() {
        let edits = Edits::default();
        let between = |old: &[u8], new: &[u8]| {
            let [old, new] = [old, new].map(|code| tatsu_disasm::outline(Isa::X64, code));
            edits.between(&old, &new)
        };
        // mov eax, edi; add eax, esi; ret => lea eax, [rdi+rsi]; ret
        let first = between(&[0x89, 0xf8, 0x01, 0xf0, 0xc3], &[0x8d, 0x04, 0x37, 0xc3]);
        // The same with ecx and edx.
        assert!(first == between(&[0x89, 0xc8, 0x01, 0xd0, 0xc3], &[0x8d, 0x04, 0x11, 0xc3]));
        let known = edits.ids.lock().unwrap();
        let descriptions: Vec<_> = known.keys().map(Edit::description).collect();
        assert_eq!(descriptions, ["`mov; add` became `lea`"]);
    }
}
