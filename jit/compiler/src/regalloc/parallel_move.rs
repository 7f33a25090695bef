//! Orders copies that are meant to happen all at once.
//!
//! A copy runs once nothing still needs what it overwrites. When none can, one is unblocked by
//! setting aside what stands in its way, in a free register or else in a spare slot. Registers
//! are compared by their units, since arm32's doubles overlap its singles.

use cranelift_entity::EntityRef;

use super::value::Value;
use super::{Edit, Location, SpillSlot};
use crate::ir::Type;
use crate::target::{Reg, RegClass, RegSet};

#[derive(Clone, Copy)]
pub(super) enum Source {
    Location(Location),
    /// The index of a rematerialisable instruction.
    Instruction(u32),
}

#[derive(Clone, Copy)]
struct Move<From> {
    ty: Type,
    class: RegClass,
    to: Location,
    from: From,
}

#[derive(Default)]
pub(super) struct ParallelMove {
    copies: Vec<Move<Location>>,
    /// They read nothing, so they run last.
    constants: Vec<Move<u32>>,
    /// For each register and then each slot, how many of `copies` read it.
    readers: Vec<u32>,
    spares: Vec<SpillSlot>,
}

/// The indices into `ParallelMove::readers` that a value covers.
fn cells(location: Location, class: RegClass) -> std::ops::Range<usize> {
    match location {
        Location::Register(reg) => {
            reg.index()..reg.index() + 1 + usize::from(class == RegClass::FloatPair)
        }
        Location::Spill(slot) => Reg::COUNT + slot.index()..Reg::COUNT + slot.index() + 1,
    }
}

impl ParallelMove {
    pub fn is_empty(&self) -> bool {
        self.copies.is_empty() && self.constants.is_empty()
    }

    /// No two destinations may overlap.
    pub fn add(&mut self, value: &Value, to: Location, from: Source) {
        let (ty, class) = (value.ty, value.class);
        match from {
            Source::Location(from) if from == to => {}
            Source::Location(from) => self.copies.push(Move { ty, class, to, from }),
            Source::Instruction(from) => self.constants.push(Move { ty, class, to, from }),
        }
    }

    /// Emits the moves and forgets them.
    ///
    /// Neither set of registers holds anything afterwards. Those of `free` may break cycles,
    /// unless they are sources. One of `staging` carries each constant that goes to memory.
    pub fn resolve(
        &mut self,
        free: RegSet,
        staging: RegSet,
        spare: impl FnMut() -> SpillSlot,
        mut emit: impl FnMut(Edit),
    ) {
        if let [Move { ty, to, from, .. }] = self.copies[..] {
            emit(Edit::Copy { ty, to, from });
            self.copies.clear();
        } else if !self.copies.is_empty() {
            self.order_copies(free, spare, &mut emit);
        }
        for Move { ty, class, to, from: inst } in self.constants.drain(..) {
            if let Location::Register(to) = to {
                emit(Edit::Rematerialise { inst, to });
            } else {
                let reg = staging
                    .candidates(class)
                    .first()
                    .expect("a block's entry keeps a register free");
                emit(Edit::Rematerialise { inst, to: reg });
                emit(Edit::Copy { ty, to, from: Location::Register(reg) });
            }
        }
    }

    fn order_copies(
        &mut self,
        mut free: RegSet,
        mut spare: impl FnMut() -> SpillSlot,
        emit: &mut impl FnMut(Edit),
    ) {
        let ParallelMove { copies, readers, spares, .. } = self;
        let add_reader = |readers: &mut Vec<u32>, cells: std::ops::Range<usize>| {
            if readers.len() < cells.end {
                readers.resize(cells.end.max(Reg::COUNT), 0);
            }
            readers[cells].iter_mut().for_each(|count| *count += 1);
        };
        for copy in copies.iter() {
            add_reader(readers, cells(copy.from, copy.class));
            if let Location::Register(reg) = copy.from {
                free -= reg.units(copy.class);
            }
        }
        while !copies.is_empty() {
            let before = copies.len();
            copies.retain(|&Move { ty, class, to, from }| {
                let blocked =
                    cells(to, class).any(|cell| readers.get(cell).is_some_and(|&count| count > 0));
                if !blocked {
                    emit(Edit::Copy { ty, to, from });
                    readers[cells(from, class)].iter_mut().for_each(|count| *count -= 1);
                }
                blocked
            });
            if copies.len() < before {
                // A chain that ran against this order is then done in one more round.
                copies.reverse();
                continue;
            }
            let wanted = cells(copies[0].to, copies[0].class);
            for copy in copies.iter_mut() {
                let held = cells(copy.from, copy.class);
                if held.start >= wanted.end || wanted.start >= held.end {
                    continue;
                }
                let aside = if let Some(reg) = free.candidates(copy.class).first() {
                    free -= reg.units(copy.class);
                    Location::Register(reg)
                } else {
                    let slot = spare();
                    spares.push(slot);
                    Location::Spill(slot)
                };
                emit(Edit::Copy { ty: copy.ty, to: aside, from: copy.from });
                readers[held].iter_mut().for_each(|count| *count -= 1);
                add_reader(readers, cells(aside, copy.class));
                copy.from = aside;
            }
        }
        spares.drain(..).for_each(|slot| emit(Edit::Release(slot)));
    }
}
