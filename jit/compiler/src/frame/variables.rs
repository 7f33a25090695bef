//! Packs slots and spill slots into one area.
//!
//! Small variables go nearest the base register, where offsets are short, and those that the
//! prolog zeroes go together, so that it zeroes one block.

use std::ops::Range;

use super::{FrameTooLarge, MAX_FRAME_SIZE};
use crate::ir::ValueType;
use crate::lir::{Function, SlotData};
use crate::regalloc::Allocation;
use crate::target::Target;

/// No variable is aligned to more than this, and every group starts at a multiple of it.
const MAX_ALIGNMENT: u32 = 8;

/// In order of distance from the base register.
#[derive(Clone, Copy)]
enum Group {
    Scalars,
    ZeroedScalars,
    ZeroedStructs,
    Structs,
}

/// Each group is in two parts, by alignment, so that neither needs padding.
const PARTS: usize = 8;

#[derive(Clone, Copy)]
struct Packed {
    part: usize,
    /// The distance from the start of the part.
    distance: u32,
    size: u32,
}

#[derive(Default)]
pub(super) struct Variables {
    /// Offsets from the base register.
    pub slots: Vec<i32>,
    pub spill_slots: Vec<i32>,
    pub zeroed: Range<i32>,
    /// The slots that are not incoming, and then the spill slots.
    packed: Vec<Packed>,
    part_starts: [u32; PARTS + 1],
}

impl Variables {
    /// Gives the size of the area, which starts with `padding`, a multiple of 8.
    pub fn pack(
        &mut self,
        target: Target,
        function: &Function,
        allocation: &Allocation,
        padding: u32,
    ) -> Result<u32, FrameTooLarge> {
        self.packed.clear();
        let mut sizes = [0u64; PARTS];
        let own_slots = function.slots.values().filter(|slot| slot.incoming.is_none());
        let spill_slots =
            allocation.spill_slots.values().map(|&size| (Group::Scalars, size.into()));
        for (group, size) in own_slots.map(|slot| classify(slot, target)).chain(spill_slots) {
            let part = 2 * group as usize + usize::from(!size.is_multiple_of(MAX_ALIGNMENT.into()));
            self.packed.push(Packed { part, distance: sizes[part] as u32, size: size as u32 });
            sizes[part] += size;
        }
        self.part_starts[0] = padding;
        let mut total = u64::from(padding);
        for (part, size) in sizes.into_iter().enumerate() {
            total = (total + size).next_multiple_of(MAX_ALIGNMENT.into());
            self.part_starts[part + 1] = total as u32;
        }
        if total > MAX_FRAME_SIZE.into() { Err(FrameTooLarge) } else { Ok(total as u32) }
    }

    /// Puts the area at these offsets from the base register.
    pub fn place(&mut self, function: &Function, area: Range<i32>, incoming: i32) {
        let below_base = area.end <= 0;
        let offset = |distance: u32, size: u32| {
            if below_base {
                area.end - (distance + size) as i32
            } else {
                area.start + distance as i32
            }
        };
        let starts = &self.part_starts;
        let mut offsets = self.packed.iter().map(|p| offset(starts[p.part] + p.distance, p.size));
        self.slots.clear();
        self.slots.extend(function.slots.values().filter_map(|slot| match slot.incoming {
            Some(offset) => Some(incoming + offset as i32),
            None => offsets.next(),
        }));
        self.spill_slots.clear();
        self.spill_slots.extend(offsets);

        let nearest = starts[2 * Group::ZeroedScalars as usize];
        let size = starts[2 * Group::Structs as usize] - nearest;
        self.zeroed = offset(nearest, size)..offset(nearest, size) + size as i32;
    }
}

/// The group of a slot, and its size with padding.
fn classify(slot: &SlotData, target: Target) -> (Group, u64) {
    let zeroed = slot.zeroed || !slot.ty.gc_fields().is_empty();
    let pointer_size = target.pointer_size();
    let (group, alignment) = match &slot.ty {
        ValueType::Scalar(_) => (if zeroed { Group::ZeroedScalars } else { Group::Scalars }, 4),
        ValueType::Struct(layout) => (
            if zeroed { Group::ZeroedStructs } else { Group::Structs },
            layout.align.clamp(pointer_size, MAX_ALIGNMENT),
        ),
    };
    (group, u64::from(slot.ty.size(pointer_size)).next_multiple_of(alignment.into()))
}
