//! Structs that travel as their parts, and so need no memory of their own.
//!
//! The parts that share a register are packed into it and unpacked with shifts. Those that go
//! to the stack, a copy or a return buffer are stored there directly.

use std::ops::Range;

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Lowerer;
use super::address::{Place, SlotHome};
use super::arithmetic::extension;
use super::builder::{Regs, Uses};
use super::params::{in_registers, on_stack};
use super::structs::piece_scalar;
use crate::abi::Segment;
use crate::ir::{self, Access, Scalar, Slot, SlotRole, Type, Value};
use crate::lir::{Base, Extension, IntOp, Op, VReg, Width};
use crate::target::Reg;

/// A scalar of a struct that is on its way out, with its value.
#[derive(Clone, Copy)]
pub(super) struct Part {
    access: Access,
    value: Value,
}

pub(super) type Parts = SmallVec<[Part; 8]>;

impl Lowerer<'_> {
    /// Notes a part for the call or return that follows.
    pub(super) fn put_part(&mut self, slot: Slot, access: Access, value: Value) {
        let end = self.state.parts.len() as u32 + 1;
        self.state.parts.push(Part { access, value });
        match &mut self.state.slots[slot.index()] {
            Some(SlotHome::Sent { end: last, .. }) if access.offset != 0 => *last = end,
            home => *home = Some(SlotHome::Sent { start: end - 1, end }),
        }
    }

    /// The parts of the struct at `address`, if it exists only as those.
    pub(super) fn parts_at(&self, address: Value) -> Option<Parts> {
        let ir::Op::SlotAddress(slot, _) = self.ir[address].op else { return None };
        let Some(SlotHome::Sent { start, end }) = self.state.slots[slot.index()] else {
            return None;
        };
        Some(self.state.parts[start as usize..end as usize].into())
    }

    /// Stores the parts that start in `bytes`, given the place where the struct would start.
    pub(super) fn store_parts(&mut self, to: Place, parts: &[Part], bytes: Range<u32>) {
        for part in parts.iter().filter(|part| bytes.contains(&(part.access.offset as u32))) {
            // A return buffer, too, is in a frame, and so aligned.
            self.store_ir(part.access.scalar, to.at(part.access.offset), part.value, true);
            if to.address.base == Base::Outgoing && part.access.scalar.ty().is_gc() {
                self.forbid_gc();
            }
        }
    }

    /// The piece of a struct that travels in `reg`. Its padding is undefined.
    pub(super) fn pack(&mut self, parts: &[Part], segment: &Segment, reg: Reg) -> VReg {
        let pointer_size = self.pointer_size;
        let start = |part: &Part| part.access.offset as u32;
        let size = |part: &Part| part.access.scalar.size(pointer_size);
        let first = parts.partition_point(|part| start(part) + size(part) <= segment.offset);
        let parts = &parts
            [first..parts.partition_point(|part| start(part) < segment.offset + segment.size)];
        match parts {
            [part] if start(part) <= segment.offset && reg.is_float() => {
                return self.reg(part.value);
            }
            [part] if start(part) <= segment.offset => {
                return *self.bits(part.value).half(segment.offset - start(part));
            }
            _ => {}
        }
        if let Some(piece) = self.piece_with(parts, segment, reg) {
            return piece;
        }
        let ty = if segment.size > 4 { Type::I64 } else { Type::I32 };
        let (mut packed, mut known) = (None, 0);
        for (index, part) in parts.iter().enumerate() {
            let shift = 8 * (start(part) - segment.offset);
            if let Some(bits) = self.ir.constant(part.value) {
                known |= (bits & (u64::MAX >> (64 - 8 * size(part))) as i64) << shift;
                continue;
            }
            let mut bits = self.bits(part.value).low;
            let from = extension(Scalar::unsigned(size(part))).unwrap_or(Extension::U32);
            // The upper bits of the last part are shifted out, or become padding.
            let op = if index + 1 == parts.len() {
                Op::Copy
            } else {
                Op::Extend { from, to: self.width(ty) }
            };
            if op != Op::Copy || ty == Type::I64 {
                bits = self.value(op, ty, &[bits]);
            }
            let shifted = self.shift(IntOp::ShiftLeft, bits, shift);
            packed = Some(packed.map_or(shifted, |lower| self.int(IntOp::Or, shifted, lower)));
        }
        let packed = match packed {
            Some(packed) if known == 0 => packed,
            Some(packed) => self.int_constant(IntOp::Or, packed, known),
            None => self.constant(ty, known),
        };
        if !reg.is_float() {
            return packed;
        }
        let float = if ty == Type::I64 { Type::F64 } else { Type::F32 };
        self.value(Op::BitsToFloat(self.width(ty)), float, &[packed])
    }

    /// The register that all these parts were unpacked from, if they are still as they were in it.
    fn piece_with(&self, parts: &[Part], segment: &Segment, reg: Reg) -> Option<VReg> {
        let source = |part: &Part| {
            let ir::Op::GetPart(_, read) = self.ir[part.value].op else { return None };
            let &(piece, shift) = self.state.unpacked.get(&part.value)?;
            let is_in_place = shift == 8 * (part.access.offset as u32 - segment.offset);
            (is_in_place && read.scalar == part.access.scalar).then_some(piece)
        };
        let piece = source(parts.first()?)?;
        let is_whole = parts.iter().all(|part| source(part) == Some(piece));
        (is_whole && self.lir.vregs[piece].is_float() == reg.is_float()).then_some(piece)
    }

    /// A value in integer registers.
    fn bits(&mut self, value: Value) -> Regs {
        let regs = self.regs(value);
        if self.ir[value].ty.is_float() { self.float_bits(regs.low) } else { regs }
    }

    /// Takes in the pieces of a struct that have arrived in registers. They stay there if they
    /// are all of it, and only its parts are wanted.
    pub(super) fn receive_pieces(
        &mut self,
        slot: Slot,
        segments: &[Segment],
        pieces: &mut impl Iterator<Item = VReg>,
    ) {
        let data = &self.ir.slots[slot];
        let pieces = in_registers(segments).zip(pieces);
        if data.role == SlotRole::Parts && !segments.is_empty() && on_stack(segments).is_none() {
            let start = self.state.pieces.len() as u32;
            self.state.pieces.extend(pieces.map(|((segment, _), piece)| (segment.offset, piece)));
            let end = self.state.pieces.len() as u32;
            self.state.slots[slot.index()] = Some(SlotHome::Received { start, end });
            return;
        }
        let (home, layout) =
            (self.slot_place(slot), data.ty.layout().expect("the slot holds a struct"));
        for ((segment, reg), piece) in pieces {
            self.store_piece(home, segment, piece_scalar(layout, segment, reg), piece);
        }
    }

    pub(super) fn get_part(&mut self, value: Value, slot: Slot, access: Access) -> Regs {
        let Some(SlotHome::Received { start, end }) = self.state.slots[slot.index()] else {
            let place = self.slot_place(slot).at(access.offset);
            return self.load_regs(access.scalar, place, true);
        };
        let pieces = &self.state.pieces[start as usize..end as usize];
        let index = pieces.partition_point(|&(offset, _)| offset <= access.offset as u32) - 1;
        let (offset, piece) = pieces[index];
        let (ty, shift) = (access.scalar.ty(), 8 * (access.offset as u32 - offset));
        let held = self.lir.vregs[piece];
        if held == ty && shift == 0 && !access.scalar.is_small() {
            return piece.into();
        }
        self.state.unpacked.insert(value, (piece, shift));
        let bits = if ty.size(self.pointer_size) > self.pointer_size {
            Regs { low: piece, high: pieces[index + 1].1 }
        } else {
            let bits = if held.is_float() { self.float_bits(piece).low } else { piece };
            self.shift(IntOp::ShiftRightUnsigned, bits, shift).into()
        };
        let op = match extension(access.scalar) {
            Some(from) => Op::Extend { from, to: Width::W32 },
            None if ty.is_float() => Op::BitsToFloat(self.width(ty)),
            None if self.is_pair(ty) => return bits,
            None => Op::Copy,
        };
        self.value(op, ty, &bits.iter().collect::<Uses>()).into()
    }
}
