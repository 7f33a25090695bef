//! The allocator's result.

use std::ops::Range;

use cranelift_entity::{EntityRef, PrimaryMap, entity_impl};

use crate::ir::Type;
use crate::lir::{Block, Function};
use crate::output::GcKind;
use crate::target::{Reg, RegSet};

/// A place in the frame for values that lose their register. It belongs to one routine.
#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SpillSlot(u32);
entity_impl!(SpillSlot, "spill");

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Location {
    Register(Reg),
    Spill(SpillSlot),
}

/// What the allocator adds between instructions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Edit {
    Copy {
        ty: Type,
        to: Location,
        from: Location,
    },
    /// Runs the instruction with this index, which is not run where it stands, into `to`.
    Rematerialise {
        inst: u32,
        to: Reg,
    },
    /// The reference in the slot is dead. It has no code.
    Release(SpillSlot),
}

/// The integer registers that hold references, a bit for each.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GcRegisterSets {
    pub objects: u32,
    pub interiors: u32,
}

impl GcRegisterSets {
    /// Notes that `reg` now holds a value of type `ty`.
    #[inline]
    pub fn set(&mut self, reg: Reg, ty: Type) {
        let bit = RegSet::from(reg).0 as u32;
        self.objects = self.objects & !bit | if ty == Type::Ref { bit } else { 0 };
        self.interiors = self.interiors & !bit | if ty == Type::ByRef { bit } else { 0 };
    }
}

/// The references that are live at the start of a block.
#[derive(Clone, Debug, Default)]
pub(super) struct BlockReferences {
    pub registers: GcRegisterSets,
    /// Into `Allocation::entry_slots`.
    pub slots: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Allocation {
    /// One for each operand. Those of a deferred instruction mean nothing.
    pub locations: Vec<Location>,
    /// In order, each with the index of the instruction that it comes before.
    pub edits: Vec<(u32, Edit)>,
    /// For each instruction, the references in registers once it has run.
    pub references_after: Vec<GcRegisterSets>,
    /// The size of each slot, 4 or 8.
    pub spill_slots: PrimaryMap<SpillSlot, u8>,
    /// For the body and each funclet, the registers that it writes.
    pub written: Vec<RegSet>,
    pub(super) edge_edits: Vec<Edit>,
    /// For each edge, its part of `edge_edits`.
    pub(super) edge_ranges: Vec<Range<u32>>,
    pub(super) entries: Vec<BlockReferences>,
    pub(super) entry_slots: Vec<(SpillSlot, GcKind)>,
}

impl Allocation {
    /// Empties the result, and gives each operand a location that is yet to be replaced.
    pub(super) fn reset(&mut self, function: &Function, unplaced: Location) {
        self.locations.clear();
        self.locations.resize(function.operands.len(), unplaced);
        self.edits.clear();
        self.references_after.clear();
        self.spill_slots.clear();
        self.written.clear();
        self.edge_edits.clear();
        self.edge_ranges.clear();
        self.edge_ranges.resize(function.edges.len(), 0..0);
        self.entries.clear();
        self.entry_slots.clear();
    }

    /// What must run when the edge with this index is taken.
    pub fn edge_edits(&self, edge: u32) -> &[Edit] {
        let range = &self.edge_ranges[edge as usize];
        &self.edge_edits[range.start as usize..range.end as usize]
    }

    /// The registers and spill slots that hold references at the start of `block`.
    pub fn references_at(&self, block: Block) -> (GcRegisterSets, &[(SpillSlot, GcKind)]) {
        let BlockReferences { registers, slots } = &self.entries[block.index()];
        (*registers, &self.entry_slots[slots.start as usize..slots.end as usize])
    }
}
