//! Follows the references through the code as it is emitted, and builds the GC tables.
//!
//! The allocator says where the live references are at the start of each block and after each
//! instruction. In between, a copy makes one more place hold a reference and leaves the old one
//! valid, so both are reported.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::CodeBuffer;
use crate::frame::Frame;
use crate::ir::Type;
use crate::lir::Function;
use crate::output::{FrameAddress, GcInfo, GcKind, GcRegisters, SlotLifetime, UntrackedSlot};
use crate::regalloc::{GcRegisterSets, Location, SpillSlot};
use crate::target::RegSet;

/// A spill slot that has held a reference since an offset.
#[derive(Clone, Copy)]
struct Held {
    kind: GcKind,
    since: u32,
    /// Its index in `References::holding`.
    index: u32,
}

#[derive(Default)]
pub(super) struct References {
    interruptible: bool,
    registers: GcRegisterSets,
    slots: Vec<Option<Held>>,
    /// The spill slots that hold references now.
    holding: Vec<(SpillSlot, GcKind)>,
    /// Scratch for [`References::reset`], by slot.
    wanted: Vec<Option<GcKind>>,
    /// Where the open uninterruptible range starts.
    forbidden_from: Option<u32>,

    changes: Vec<(u32, GcRegisterSets)>,
    lifetimes: Vec<(SpillSlot, GcKind, Range<u32>)>,
    safepoints: Vec<u32>,
    uninterruptible: Vec<Range<u32>>,
}

impl References {
    pub fn start(&mut self, interruptible: bool, spill_slots: usize) {
        self.interruptible = interruptible;
        self.registers = GcRegisterSets::default();
        self.slots.clear();
        self.slots.resize(spill_slots, None);
        self.wanted.resize(spill_slots, None);
        self.holding.clear();
        self.forbidden_from = None;
        self.changes.clear();
        self.lifetimes.clear();
        self.safepoints.clear();
        self.uninterruptible.clear();
    }

    pub fn interruptible(&self) -> bool {
        self.interruptible
    }

    pub fn slots(&self) -> &[(SpillSlot, GcKind)] {
        &self.holding
    }

    /// Whether [`References::reset`] to this state would change nothing.
    pub fn are(&self, registers: GcRegisterSets, slots: &[(SpillSlot, GcKind)]) -> bool {
        let holds = |&(slot, kind): &(SpillSlot, GcKind)| {
            self.slots[slot.index()].is_some_and(|held| held.kind == kind)
        };
        registers == self.registers && slots.len() == self.holding.len() && slots.iter().all(holds)
    }

    /// From `offset` on, exactly these places hold references.
    #[inline]
    pub fn reset(&mut self, offset: u32, registers: GcRegisterSets, slots: &[(SpillSlot, GcKind)]) {
        self.set_registers(offset, registers);
        if slots.is_empty() && self.holding.is_empty() {
            return;
        }
        for &(slot, kind) in slots {
            self.wanted[slot.index()] = Some(kind);
        }
        for index in (0..self.holding.len()).rev() {
            let (slot, _) = self.holding[index];
            if self.wanted[slot.index()].is_none() {
                self.set_slot(offset, slot, None);
            }
        }
        for &(slot, _) in slots {
            let kind = self.wanted[slot.index()].take();
            self.set_slot(offset, slot, kind);
        }
    }

    #[inline]
    pub fn set_registers(&mut self, offset: u32, registers: GcRegisterSets) {
        self.registers = registers;
        if self.interruptible {
            self.record_registers(offset);
        }
    }

    /// From `offset` on, `location` holds a value of type `ty`.
    #[inline]
    pub fn write(&mut self, offset: u32, location: Location, ty: Type) {
        match location {
            Location::Register(reg) => {
                let mut registers = self.registers;
                registers.set(reg, ty);
                self.set_registers(offset, registers);
            }
            Location::Spill(slot) => self.set_slot(offset, slot, GcKind::of(ty)),
        }
    }

    pub fn set_slot(&mut self, offset: u32, slot: SpillSlot, kind: Option<GcKind>) {
        if self.slots[slot.index()].map(|held| held.kind) == kind {
            return;
        }
        if let Some(Held { kind, since, index }) = self.slots[slot.index()].take() {
            self.holding.swap_remove(index as usize);
            if let Some(&(moved, _)) = self.holding.get(index as usize)
                && let Some(held) = &mut self.slots[moved.index()]
            {
                held.index = index;
            }
            if since < offset {
                self.lifetimes.push((slot, kind, since..offset));
            }
        }
        if let Some(kind) = kind {
            self.slots[slot.index()] =
                Some(Held { kind, since: offset, index: self.holding.len() as u32 });
            self.holding.push((slot, kind));
        }
    }

    /// A call returns to `offset`.
    pub fn safepoint(&mut self, offset: u32) {
        self.allow(offset);
        self.safepoints.push(offset);
        self.record_registers(offset);
    }

    pub fn is_safepoint(&self, offset: u32) -> bool {
        self.safepoints.last() == Some(&offset)
    }

    /// The collector must not run from `offset` on.
    #[inline]
    pub fn forbid(&mut self, offset: u32) {
        self.forbidden_from.get_or_insert(offset);
    }

    /// The collector may run again from `offset` on.
    #[inline]
    pub fn allow(&mut self, offset: u32) {
        if let Some(start) = self.forbidden_from.take() {
            self.exclude(start..offset);
        }
    }

    /// The collector must not run within `range`, which is the latest code.
    #[inline]
    pub fn exclude(&mut self, range: Range<u32>) {
        if !self.interruptible || range.is_empty() || self.forbidden_from.is_some() {
            return;
        }
        match self.uninterruptible.last_mut() {
            Some(last) if last.end == range.start => last.end = range.end,
            _ => self.uninterruptible.push(range),
        }
    }

    #[inline]
    fn record_registers(&mut self, offset: u32) {
        self.changes.pop_if(|&mut (last, _)| last == offset);
        if self.changes.last().map_or(GcRegisterSets::default(), |&(_, last)| last)
            != self.registers
        {
            self.changes.push((offset, self.registers));
        }
    }

    /// The tables, without their `stops`, once the last routine has ended.
    pub fn finish(&mut self, function: &Function, frame: &Frame, code: &CodeBuffer) -> GcInfo {
        code.correct_ascending(&mut self.safepoints);
        code.correct_ascending(self.changes.iter_mut().map(|(offset, _)| offset));
        let registers = |&(offset, sets): &(u32, GcRegisterSets)| GcRegisters {
            offset,
            objects: RegSet(sets.objects.into()),
            interiors: RegSet(sets.interiors.into()),
        };
        let lifetime = |(slot, kind, live): &(SpillSlot, GcKind, Range<u32>)| SlotLifetime {
            address: frame.describe(frame.spill_slot(*slot)),
            kind: *kind,
            live: code.final_range(live),
        };
        GcInfo {
            interruptible: self.interruptible,
            safepoints: self.safepoints.clone(),
            uninterruptible: self
                .uninterruptible
                .iter()
                .map(|range| code.final_range(range))
                .collect(),
            stops: Vec::new(),
            untracked: untracked(function, frame),
            context: function.context.map(|slot| frame.describe(frame.slot(slot))),
            registers: self.changes.iter().map(registers).collect(),
            tracked: self.lifetimes.iter().map(lifetime).collect(),
        }
    }
}

fn untracked(function: &Function, frame: &Frame) -> Vec<UntrackedSlot> {
    let mut untracked =
        Vec::with_capacity(function.slots.values().map(|slot| slot.ty.gc_fields().len()).sum());
    for (slot, data) in function.slots.iter() {
        let start = frame.describe(frame.slot(slot));
        untracked.extend(data.ty.gc_fields().iter().filter_map(|field| {
            let address = FrameAddress { offset: start.offset + field.offset as i32, ..start };
            Some(UntrackedSlot {
                address,
                kind: GcKind::of(field.scalar.ty())?,
                pinned: data.pinned,
            })
        }));
    }
    untracked
}
