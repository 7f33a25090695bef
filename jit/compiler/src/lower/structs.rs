//! Moves structs: between memory and memory, and between memory and registers.
//!
//! Nothing here touches a byte past a struct, unless it is known to be padding in this frame.
//! A reference moves whole, in a register of its own type, or else while the collector is
//! kept away.

use std::ops::Range;

use super::Lowerer;
use super::address::Place;
use super::call::Argument;
use crate::abi::Segment;
use crate::host::Helper;
use crate::ir::{Field, Layout, Scalar, Type, Value, ValueType};
use crate::lir::{Base, Extension, IntOp, Op, SlotData, VReg, Width};
use crate::target::Reg;

/// The scalar for `size` bytes at `offset`, a power of two: a reference if one is there.
fn scalar_at(gc_fields: &[Field], offset: u32, size: u32) -> Scalar {
    match gc_fields.binary_search_by_key(&offset, |field| field.offset) {
        Ok(index) => gc_fields[index].scalar,
        Err(_) => Scalar::unsigned(size),
    }
}

/// Cuts bytes into the offsets and sizes of accesses of at most a word, the largest first.
fn accesses(mut bytes: Range<u32>, word: u32) -> impl Iterator<Item = (u32, u32)> {
    std::iter::from_fn(move || {
        let size = word.min(1 << (bytes.end - bytes.start).checked_ilog2()?);
        bytes.start += size;
        Some((bytes.start - size, size))
    })
}

/// The sizes of two accesses, one at each end, that together cover an odd size.
fn two_accesses(size: u32) -> (u32, u32) {
    let first = 1 << size.ilog2();
    (first, (size - first).next_power_of_two())
}

/// The narrowest scalar that holds the piece of a struct that travels in `reg`.
pub(super) fn piece_scalar(layout: &Layout, segment: &Segment, reg: Reg) -> Scalar {
    match segment.size {
        4 if reg.is_float() => Scalar::F32,
        _ if reg.is_float() => Scalar::F64,
        size => scalar_at(&layout.gc_fields, segment.offset, size.next_power_of_two()),
    }
}

impl Lowerer<'_> {
    pub(super) fn copy_struct(&mut self, to: Value, from: Value, layout: &Layout, barrier: bool) {
        if barrier {
            let size = Argument::Reg(self.constant(self.native_int(), layout.size.into()));
            self.call_helper(
                Helper::CopyWithBarrier,
                &[Argument::Value(to), Argument::Value(from), size],
            );
        } else {
            let (to, from) = (self.place(to, 0), self.place(from, 0));
            self.copy(to, from, layout, 0..layout.size);
        }
    }

    /// Writes `bytes` of the struct at an address that a call or a return was given.
    pub(super) fn send_struct(
        &mut self,
        to: Place,
        address: Value,
        layout: &Layout,
        bytes: Range<u32>,
    ) {
        match self.parts_at(address) {
            Some(parts) => self.store_parts(to, &parts, bytes),
            None => {
                let from = self.place(address, 0);
                self.copy(to, from, layout, bytes);
            }
        }
    }

    /// Copies `bytes` of a struct, given the places where each copy of the struct would start.
    pub(super) fn copy(&mut self, to: Place, from: Place, layout: &Layout, mut bytes: Range<u32>) {
        // Nothing reports the stack arguments of a call until it has begun.
        let to_arguments = matches!(to.address.base, Base::Outgoing | Base::Incoming);
        let start = bytes.start as i32;
        let done = self.fill_bulk(to.at(start), Some(from.at(start)), bytes.end - bytes.start);
        if done > 0 {
            bytes.start += done;
            if !layout.gc_fields.is_empty() && !self.gc_forbidden {
                self.forbid_gc();
                if !to_arguments {
                    self.allow_gc();
                }
            }
        }
        for (offset, size) in accesses(bytes, self.pointer_size) {
            let scalar = scalar_at(&layout.gc_fields, offset, size);
            let value = self.load(scalar, from.at(offset as i32));
            self.store(scalar, to.at(offset as i32), value);
            if to_arguments && scalar.ty().is_gc() {
                self.forbid_gc();
            }
        }
    }

    pub(super) fn zero_struct(&mut self, pointer: Value, layout: &Layout) {
        let place = self.place(pointer, 0);
        let bytes = self.fill_bulk(place, None, layout.size)..layout.size;
        let zero = self.constant(self.native_int(), 0);
        for (offset, size) in accesses(bytes, self.pointer_size) {
            self.store(Scalar::unsigned(size), place.at(offset as i32), zero);
        }
    }

    /// The slot that holds `place`, if it is a padded and aligned one of this frame.
    fn own_struct_slot(&self, place: Place) -> Option<&Layout> {
        let Base::Slot(slot) = place.address.base else { return None };
        match &self.lir.slots[slot] {
            SlotData { ty: ValueType::Struct(layout), incoming: None, .. } => Some(layout),
            _ => None,
        }
    }

    /// Whether one access moves the `size` bytes at `place`, taking in only padding besides.
    fn is_one_access(&self, place: Place, size: u32) -> bool {
        let start = i64::from(place.address.offset);
        size.is_power_of_two()
            || self.own_struct_slot(place).is_some_and(|slot| {
                start + i64::from(size) == i64::from(slot.size)
                    && start % i64::from(self.pointer_size) == 0
            })
    }

    fn is_known_aligned(&self, place: Place) -> bool {
        self.own_struct_slot(place).is_some() && place.address.offset % 4 == 0
    }

    /// Loads a register piece, of the [`piece_scalar`], from the struct at `place`.
    pub(super) fn load_piece(&mut self, place: Place, segment: &Segment, scalar: Scalar) -> VReg {
        let place = place.at(segment.offset as i32);
        if self.is_one_access(place, segment.size) {
            return self.load_regs(scalar, place, self.is_known_aligned(place)).low;
        }
        let (first, second) = two_accesses(segment.size);
        let second_offset = segment.size - second;
        let [low, high] = [(0, first), (second_offset, second)].map(|(offset, size)| {
            let part = self.load(Scalar::unsigned(size), place.at(offset as i32));
            match scalar.ty() {
                Type::I64 => self.value(
                    Op::Extend { from: Extension::U32, to: Width::W64 },
                    Type::I64,
                    &[part],
                ),
                _ => part,
            }
        });
        let high = self.shift(IntOp::ShiftLeft, high, 8 * second_offset);
        self.int(IntOp::Or, low, high)
    }

    /// The converse of [`Self::load_piece`].
    pub(super) fn store_piece(
        &mut self,
        place: Place,
        segment: &Segment,
        scalar: Scalar,
        piece: VReg,
    ) {
        let place = place.at(segment.offset as i32);
        if self.is_one_access(place, segment.size) {
            return self.store_regs(scalar, place, piece.into(), self.is_known_aligned(place));
        }
        let (first, second) = two_accesses(segment.size);
        let second_offset = segment.size - second;
        self.store(Scalar::unsigned(first), place, piece);
        let high = self.shift(IntOp::ShiftRightUnsigned, piece, 8 * second_offset);
        self.store(Scalar::unsigned(second), place.at(second_offset as i32), high);
    }
}
