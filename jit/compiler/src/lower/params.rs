//! The method's own side of its calling convention: parameters and results.

use cranelift_entity::EntityRef;

use super::Lowerer;
use super::address::{Place, SlotHome};
use super::arithmetic::extension;
use super::builder::Regs;
use super::structs::piece_scalar;
use crate::abi::{self, Location, Segment};
use crate::ir::{self, ParamHome, Scalar, Slot, SlotRole, Type, Value, ValueType};
use crate::lir::{Base, Op, Operand, VReg, Width};
use crate::target::{Reg, RegSet};

/// Where the method keeps the address of its return buffer.
#[derive(Clone, Copy)]
pub(super) enum Kept {
    InRegister(VReg),
    /// No virtual register lives on where a catch resumes.
    InFrame(Place),
}

/// The segments that are in registers, each with its register.
pub(super) fn in_registers(segments: &[Segment]) -> impl Iterator<Item = (&Segment, Reg)> {
    segments.iter().filter_map(|segment| match segment.location {
        Location::Register(reg) => Some((segment, reg)),
        Location::Stack { .. } => None,
    })
}

/// The segment that is on the stack, with its offset there and whether it owns its slot.
pub(super) fn on_stack(segments: &[Segment]) -> Option<(&Segment, i32, bool)> {
    let segment = segments.last()?;
    match segment.location {
        Location::Stack { offset, owns_slot } => Some((segment, offset as i32, owns_slot)),
        Location::Register(_) => None,
    }
}

impl Lowerer<'_> {
    /// Defines the next virtual registers, one for each register that a `ty` arrives in.
    #[inline]
    pub(super) fn gather_defs(&mut self, ty: &ValueType, segments: &[Segment]) {
        for (segment, reg) in in_registers(segments) {
            let piece = self.vreg(match ty {
                ValueType::Struct(layout) => piece_scalar(layout, segment, reg).ty(),
                ValueType::Scalar(scalar) if self.is_pair(scalar.ty()) => Type::I32,
                ValueType::Scalar(scalar) => scalar.ty(),
            });
            self.state.defs.push(Operand::def(piece).fixed(reg));
        }
    }

    /// Takes the registers of a scalar from those that [`Self::gather_defs`] made.
    pub(super) fn received_scalar(
        segments: &[Segment],
        pieces: &mut impl Iterator<Item = VReg>,
    ) -> Regs {
        let mut regs = Regs::NONE;
        for (segment, piece) in segments.iter().zip(pieces) {
            *regs.half(segment.offset) = piece;
        }
        regs
    }

    /// Moves the parameters to their homes. Until then the collector knows of none of them.
    pub(super) fn method_entry(&mut self) {
        const POINTER: ValueType = ValueType::Scalar(Scalar::ByRef);
        let function = self.ir;
        let params = || {
            let all = function
                .params
                .iter()
                .zip(&function.signature.params)
                .zip(self.method_layout.arguments());
            let is_context = |index| function.context == Some(index);
            all.enumerate().filter(move |&(index, ((home, _), _))| {
                *home != ParamHome::Unused || is_context(index)
            })
        };
        let first_piece = self.lir.vregs.len();
        for (_, ((_, ty), argument)) in params() {
            self.gather_defs(if argument.by_reference { &POINTER } else { ty }, argument.segments);
        }
        if let Some(buffer) = self.method_layout.return_buffer() {
            let address = self.vreg(self.native_int());
            self.state.defs.push(Operand::def(address).fixed(buffer.address));
        }
        let pieces = &mut (first_piece..self.lir.vregs.len()).map(VReg::new);
        self.emit_gathered(Op::Entry, RegSet::EMPTY);
        self.gc_forbidden = true;
        for (index, ((&home, ty), argument)) in params() {
            if function.context == Some(index) {
                self.keep_context(ty, pieces.clone().next().expect("the context is in a register"));
            }
            match (home, ty) {
                (ParamHome::Unused, _) => _ = pieces.next(),
                (ParamHome::Slot(slot), _) => self.receive_in_slot(slot, ty, argument, pieces),
                (ParamHome::Value(value), &ValueType::Scalar(scalar)) => {
                    self.state.values[value.index()] =
                        self.receive_value(scalar, argument.segments, pieces);
                }
                _ => unreachable!("a struct parameter is in a slot"),
            }
        }
        self.return_buffer = pieces.next().map(|address| {
            if function.clauses.is_empty() {
                return Kept::InRegister(address);
            }
            let scalar = self.native_int().scalar();
            let place = self.new_slot(ValueType::Scalar(scalar));
            self.store(scalar, place, address);
            Kept::InFrame(place)
        });
        self.allow_gc();
    }

    fn keep_context(&mut self, ty: &ValueType, context: VReg) {
        self.lir.context = Some(self.lir.slots.next_key());
        let place = self.new_slot(ty.clone());
        self.store(self.lir.vregs[context].scalar(), place, context);
    }

    fn receive_value(
        &mut self,
        scalar: Scalar,
        segments: &[Segment],
        pieces: &mut impl Iterator<Item = VReg>,
    ) -> Regs {
        if let Some((_, offset, _)) = on_stack(segments) {
            return self.load_regs(scalar, Place::fixed(Base::Incoming).at(offset), true);
        }
        let regs = Self::received_scalar(segments, pieces);
        match extension(scalar) {
            Some(from) => {
                self.value(Op::Extend { from, to: Width::W32 }, Type::I32, &[regs.low]).into()
            }
            None => regs,
        }
    }

    fn receive_in_slot(
        &mut self,
        slot: Slot,
        ty: &ValueType,
        abi::Argument { segments, by_reference }: abi::Argument<'_>,
        pieces: &mut impl Iterator<Item = VReg>,
    ) {
        match (ty, on_stack(segments)) {
            (ValueType::Struct(layout), _) if by_reference => {
                let pointer = self.receive_value(Scalar::ByRef, segments, pieces).low;
                // The caller's copy serves as the home, unless funclets would need the pointer.
                if self.ir.clauses.is_empty() {
                    self.state.slots[slot.index()] = Some(SlotHome::Behind(pointer));
                } else {
                    let home = self.slot_place(slot);
                    self.copy(home, Place::behind(pointer), layout, 0..layout.size);
                }
            }
            (_, Some((_, offset, _))) if segments.len() == 1 => {
                self.assign_slot(slot, Some(offset as u32));
            }
            (&ValueType::Scalar(scalar), _) => {
                let home = self.slot_place(slot);
                self.store_regs(scalar, home, Self::received_scalar(segments, pieces), true);
            }
            (ValueType::Struct(layout), rest) => {
                self.receive_pieces(slot, segments, pieces);
                if let Some((segment, offset, _)) = rest {
                    let home = self.slot_place(slot);
                    let start = Place::fixed(Base::Incoming).at(offset - segment.offset as i32);
                    self.copy(home, start, layout, segment.offset..layout.size);
                }
            }
        }
    }

    /// The address of the buffer that this method's caller gave it.
    pub(super) fn own_return_buffer(&mut self) -> VReg {
        match self.return_buffer.expect("the method has a return buffer") {
            Kept::InRegister(address) => address,
            Kept::InFrame(place) => self.load(self.native_int().scalar(), place),
        }
    }

    /// Where a call is to write the struct that it returns through a buffer.
    pub(super) fn result_place(&mut self, slot: Slot) -> Place {
        if let (SlotRole::Returned, Some(Kept::InRegister(own))) =
            (self.ir.slots[slot].role, self.return_buffer)
        {
            self.state.slots[slot.index()] = Some(SlotHome::Behind(own));
        }
        self.slot_place(slot)
    }

    /// Whether `address` is that of a slot whose home is the memory at `pointer`.
    fn is_behind(&self, address: Value, pointer: VReg) -> bool {
        let ir::Op::SlotAddress(slot, 0) = self.ir[address].op else { return false };
        matches!(self.state.slots[slot.index()], Some(SlotHome::Behind(home)) if home == pointer)
    }

    pub(super) fn method_return(&mut self, result: Option<Value>) {
        let segments = self.method_layout.result();
        match (result.zip(self.ir.signature.result.as_ref()), self.method_layout.return_buffer()) {
            (Some((result, ValueType::Struct(layout))), Some(buffer)) => {
                let address = self.own_return_buffer();
                if !self.is_behind(result, address) {
                    self.send_struct(Place::behind(address), result, layout, 0..layout.size);
                }
                self.state
                    .uses
                    .extend(buffer.returned_in.map(|reg| Operand::read(address).fixed(reg)));
            }
            (Some((result, ty)), _) => self.gather_uses(result, ty, segments),
            (None, _) => {}
        }
        self.emit_gathered(Op::Return, RegSet::EMPTY);
    }

    /// Puts a scalar, or the struct at an address, into the registers of its segments.
    pub(super) fn gather_uses(&mut self, value: Value, ty: &ValueType, segments: &[Segment]) {
        if in_registers(segments).next().is_none() {
            return;
        }
        match ty {
            ValueType::Scalar(_) => {
                let mut regs = self.regs(value);
                for (segment, reg) in in_registers(segments) {
                    self.state.uses.push(Operand::read(*regs.half(segment.offset)).fixed(reg));
                }
            }
            ValueType::Struct(layout) => {
                let source = self.parts_at(value).ok_or_else(|| self.place(value, 0));
                for (segment, reg) in in_registers(segments) {
                    let piece = match &source {
                        Ok(parts) => self.pack(parts, segment, reg),
                        &Err(place) => {
                            self.load_piece(place, segment, piece_scalar(layout, segment, reg))
                        }
                    };
                    self.state.uses.push(Operand::read(piece).fixed(reg));
                }
            }
        }
    }
}
