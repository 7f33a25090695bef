//! Numbers loads by the place and the version of memory that they read, and removes stores that
//! change nothing or that nothing sees.

use super::{Fate, Number, Walk};
use crate::Transformation;
use crate::ir::{Access, AccessFlags, Effects, Op, Slot, Type, Value};
use crate::opt::aliases::Classes;

/// More stores than this are not remembered within a block, to keep the search short.
const MAX_PENDING_STORES: usize = 16;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Base {
    Slot(Slot),
    Address(Number),
}

/// Bytes that are read or written as one value. A small integer's sign is no part of it.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Location {
    base: Base,
    offset: i32,
    size: u8,
    ty: Type,
}

pub struct PendingStore {
    inst: Value,
    location: Location,
    classes: Classes,
}

impl Walk<'_> {
    pub(super) fn access(&mut self, inst: Value) -> Fate {
        let data = self.ir.function[inst];
        let (base, offset, access) = match data.op {
            Op::LoadSlot(slot, access) | Op::StoreSlot(slot, access) => {
                (Base::Slot(slot), 0, access)
            }
            Op::Load(access) | Op::Store(access) => {
                let (base, offset) = self.ir.function.split_address(data.args[0]);
                (Base::Address(self.number(base)), offset, access)
            }
            op => unreachable!("{op:?} is not an access"),
        };
        if access.flags.contains(AccessFlags::VOLATILE) {
            self.apply_effects(inst);
            return self.assign(inst, Number(inst), false);
        }
        let size = access.scalar.size(self.ir.pointer_size) as u8;
        let location = Location {
            base,
            offset: access.offset.wrapping_add(offset),
            size,
            ty: access.scalar.ty(),
        };
        let classes = self.state.aliases.of_access(self.ir.function, inst);
        match data.ty {
            Type::Void => self.store(inst, location, classes),
            _ => self.load(inst, access, location, classes),
        }
    }

    /// The number of what `location` holds now, if that is known.
    fn contents(&self, location: Location, classes: Classes) -> Option<Number> {
        let at = |version| self.state.definitions.contents.get(&(location, version)).copied();
        at(self.state.memory.version(classes)).or_else(|| {
            let mut arguments =
                self.state.memory.phi_arguments(classes, self.ir.function, self.cfg)?;
            let first = at(arguments.next()?)?;
            let agree = arguments.all(|version| at(version) == Some(first));
            agree.then(|| self.ir.function.count(Transformation::MergeMemoryPhi)).map(|()| first)
        })
    }

    fn note_contents(&mut self, location: Location, classes: Classes, number: Number) {
        let version = self.state.memory.version(classes);
        self.state.definitions.contents.insert((location, version), number);
    }

    fn load(&mut self, inst: Value, access: Access, location: Location, classes: Classes) -> Fate {
        let mut number = self.contents(location, classes).unwrap_or(Number(inst));
        // A store may have dropped upper bits, and another load may have had another sign.
        if access.scalar.is_small() && number.0 != inst {
            if let Some(held) = self.leader(number) {
                self.ir.function.count(Transformation::ReuseLoad);
                return Fate::Replaced(self.ir.narrow(held, access.scalar));
            }
            number = Number(inst);
        }
        self.note_contents(location, classes, number);
        // Such a load is as cheap as a reload from the frame, and often folds into a call.
        let is_runtime_pointer = access.flags.contains(AccessFlags::INVARIANT)
            && !access.flags.intersects(AccessFlags::MAY_FAULT | AccessFlags::LENGTH)
            && !self.ir.type_of(self.ir.function[inst].args[0]).is_gc();
        let fate = self.assign(inst, number, !is_runtime_pointer);
        match fate {
            Fate::Kept => self.apply_effects(inst),
            _ => self.ir.function.count(Transformation::ReuseLoad),
        }
        fate
    }

    fn store(&mut self, inst: Value, location: Location, classes: Classes) -> Fate {
        let data = self.ir.function[inst];
        let value = data.args[data.op.arity() - 1];
        let number = self.number(value);
        if self.contents(location, classes) == Some(number) {
            self.ir.function.count(Transformation::RemoveDeadStore);
            return Fate::Removed;
        }
        let pending = &mut self.state.pending_stores;
        if let Some(index) = pending.iter().position(|earlier| earlier.location == location) {
            let earlier = pending.swap_remove(index).inst;
            self.remove_overwritten(earlier);
        }
        self.apply_effects(inst);
        if self.ir.type_of(value) == location.ty {
            self.note_contents(location, classes, number);
        }
        if self.state.pending_stores.len() < MAX_PENDING_STORES {
            self.state.pending_stores.push(PendingStore { inst, location, classes });
        }
        Fate::Kept
    }

    /// Removes a store whose value nothing can have seen. Its null check stays.
    fn remove_overwritten(&mut self, store: Value) {
        let function = &mut *self.ir.function;
        function.count(Transformation::RemoveDeadStore);
        if function[store].op.effects().contains(Effects::MAY_THROW) {
            function.insts[store].op = Op::NullCheck;
        } else {
            self.state.dead_stores.push(store);
        }
    }

    /// Takes account of what an instruction that stays may read, write or throw.
    pub(super) fn apply_effects(&mut self, inst: Value) {
        let (function, state) = (&*self.ir.function, &mut *self.state);
        let effects = function[inst].op.effects();
        if effects.contains(Effects::MAY_THROW) {
            state.pending_stores.clear();
        } else if effects.contains(Effects::READS_MEMORY) && !state.pending_stores.is_empty() {
            let read = state.aliases.reads(function, inst);
            state.pending_stores.retain(|store| !store.classes.intersects(read));
        }
        state.memory.write(state.aliases.writes(function, inst));
    }
}
