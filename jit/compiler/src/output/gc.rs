//! Where a method keeps references, at every place where the collector may stop it.
//!
//! Registers and spill slots are described by their changes, so the tables grow with the code
//! and not with the code times the number of live references.

use std::ops::Range;

use super::FrameAddress;
use crate::ir::Type;
use crate::target::{Reg, RegSet};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum GcKind {
    /// Null, or the start of an object.
    Object,
    /// Any address. The collector updates it if it points into an object.
    Interior,
}

impl GcKind {
    /// How the collector must treat a value of type `ty`, if at all.
    pub fn of(ty: Type) -> Option<GcKind> {
        match ty {
            Type::Ref => Some(GcKind::Object),
            Type::ByRef => Some(GcKind::Interior),
            _ => None,
        }
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct GcInfo {
    /// The collector may stop the method at any instruction outside `uninterruptible`.
    /// Otherwise the tables hold only at `safepoints`.
    pub interruptible: bool,
    /// The return address of every call, ascending. None is in `uninterruptible`.
    pub safepoints: Vec<u32>,
    /// Prologs, epilogs, and sequences that hold a reference where no table shows it.
    /// Ascending and disjoint; empty unless `interruptible`. An instruction in one of them
    /// may fault, and the routine is then scanned as usual but for its registers.
    pub uninterruptible: Vec<Range<u32>>,
    /// Starts of instructions outside `uninterruptible`, ascending, for a host that cannot
    /// decode the code. Listed only when the options force the method to be interruptible.
    pub stops: Vec<u32>,
    /// Valid from the end of the body's prolog to its epilog, and in every funclet.
    pub untracked: Vec<UntrackedSlot>,
    /// Ascending. Each entry holds until the next; before the first, no register is live.
    pub registers: Vec<GcRegisters>,
    /// Spill slots, each private to one routine.
    pub tracked: Vec<SlotLifetime>,
    /// Holds `this` or the hidden generic context wherever the collector may stop the method,
    /// if the host [reads it](crate::host::ObjectModel::reads_generic_context) and the code uses it.
    pub context: Option<FrameAddress>,
}

impl GcInfo {
    /// Whether the tables hold just before the instruction at `offset`.
    pub fn can_stop_at(&self, offset: u32) -> bool {
        if !self.interruptible {
            return self.safepoints.binary_search(&offset).is_ok();
        }
        let next = self.uninterruptible.partition_point(|range| range.end <= offset);
        self.uninterruptible.get(next).is_none_or(|range| offset < range.start)
    }

    /// The registers with references just before the instruction at `offset`. At a return
    /// address they include the call's result, which a frame that is still waiting lacks.
    pub fn registers_at(&self, offset: u32) -> impl Iterator<Item = (Reg, GcKind)> + use<> {
        let after = self.registers.partition_point(|entry| entry.offset <= offset);
        let entry = self.registers[..after].last().copied().unwrap_or_default();
        let objects = entry.objects.iter().map(|reg| (reg, GcKind::Object));
        objects.chain(entry.interiors.iter().map(|reg| (reg, GcKind::Interior)))
    }

    /// The spill slots with references just before the instruction at `offset`.
    pub fn tracked_at(&self, offset: u32) -> impl Iterator<Item = (FrameAddress, GcKind)> {
        let live = self.tracked.iter().filter(move |slot| slot.live.contains(&offset));
        live.map(|slot| (slot.address, slot.kind))
    }
}

/// A word of the frame that always holds a valid reference.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct UntrackedSlot {
    pub address: FrameAddress,
    pub kind: GcKind,
    /// The object must not move.
    pub pinned: bool,
}

/// The registers that hold references from `offset` on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct GcRegisters {
    pub offset: u32,
    pub objects: RegSet,
    pub interiors: RegSet,
}

/// One stretch of code during which a spill slot holds a reference.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SlotLifetime {
    pub address: FrameAddress,
    pub kind: GcKind,
    pub live: Range<u32>,
}
