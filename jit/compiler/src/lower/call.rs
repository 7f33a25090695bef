//! Calls and tail calls, built from the segments of their arguments.
//!
//! Optimisation deletes calls, so the outgoing area is measured here, from the calls that
//! remain. A tail call reuses the incoming area and adds nothing.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::Lowerer;
use super::address::Place;
use super::builder::Regs;
use super::params::on_stack;
use crate::abi::{CallLayout, Location, Segment};
use crate::host::{CallTarget, Helper};
use crate::ir::{self, AccessFlags, Scalar, Signature, SlotRole, Value, ValueType};
use crate::lir::{Base, Callee, Op, Operand, VReg};
use crate::target::{RegSet, Target};

/// An argument of a helper.
#[derive(Clone, Copy)]
pub(super) enum Argument {
    Value(Value),
    Reg(VReg),
}

/// Whether a method with the signature `caller` can leave its frame and jump to `callee`: the
/// arguments fit its incoming area, and none is passed as a copy in its frame.
pub fn can_tail_call(target: Target, caller: &Signature, callee: &Signature) -> bool {
    let (ours, theirs) = (CallLayout::new(target, caller), CallLayout::new(target, callee));
    theirs.stack_size() <= ours.stack_size()
        && !theirs.arguments().any(|argument| argument.by_reference)
}

impl Lowerer<'_> {
    /// Lowers a call, and gives its result if that is a scalar.
    #[inline(never)]
    pub(super) fn call(&mut self, inst: Value, call: ir::Call) -> Regs {
        let (data, args) = (&self.ir.calls[call], self.ir.call_args(call));
        let layout = self.layouts.of(&data.signature, self.target);
        let callee = self.gather_callee(data.callee, args, Some(inst));
        match layout.register_arguments() {
            Some(segments) => {
                for (&value, segment) in args.iter().zip(segments) {
                    let vreg = self.reg(value);
                    self.pass_reg(vreg, segment);
                }
            }
            None => self.pass_arguments(args, &data.signature, layout),
        }
        if let Some(buffer) = layout.return_buffer() {
            let place = self.result_place(data.result.expect("a struct result has a slot"));
            let address = self.address_of(place);
            self.state.uses.push(Operand::read(address).fixed(buffer.address));
        }
        self.finish_call(callee, &data.signature, layout, data.result)
    }

    fn pass_arguments(&mut self, args: &[Value], signature: &Signature, layout: &CallLayout) {
        let arguments = || args.iter().zip(&signature.params).zip(layout.arguments());
        // Memory is filled first, while the pieces that go in registers do not yet take any.
        for ((&value, ty), argument) in arguments() {
            if argument.by_reference {
                self.pass_by_reference(value, ty, argument.segments);
            } else {
                self.pass_on_stack(value, ty, argument.segments, Base::Outgoing);
            }
        }
        for ((&value, ty), argument) in arguments().filter(|(_, argument)| !argument.by_reference) {
            self.gather_uses(value, ty, argument.segments);
        }
    }

    /// Calls a helper whose arguments, all scalars, fit in registers.
    pub(super) fn call_helper(&mut self, helper: Helper, args: &[Argument]) -> Regs {
        let signature = helper.shared_signature(self.pointer_size);
        let layout = self.layouts.of(&signature, self.target);
        let callee = self.gather_target(self.host.helper(helper));
        for ((&arg, ty), argument) in args.iter().zip(&signature.params).zip(layout.arguments()) {
            match arg {
                Argument::Value(value) => self.gather_uses(value, ty, argument.segments),
                Argument::Reg(vreg) => self.pass_reg(vreg, &argument.segments[0]),
            }
        }
        self.finish_call(callee, &signature, layout, None)
    }

    /// Emits the call whose arguments are in place, and receives its result.
    fn finish_call(
        &mut self,
        callee: Callee,
        signature: &Signature,
        layout: &CallLayout,
        result_slot: Option<ir::Slot>,
    ) -> Regs {
        let first_piece = self.lir.vregs.len();
        if let Some(ty) = &signature.result {
            self.gather_defs(ty, layout.result());
        }
        let pieces = first_piece..self.lir.vregs.len();
        self.emit_gathered(Op::Call(callee), self.target.registers().caller_saved);
        self.gc_forbidden = false;
        self.lir.has_calls = true;
        self.lir.outgoing_size = self.lir.outgoing_size.max(layout.stack_size());
        let pieces = &mut pieces.map(VReg::new);
        match result_slot {
            Some(slot) => {
                self.receive_pieces(slot, layout.result(), pieces);
                Regs::NONE
            }
            None => Self::received_scalar(layout.result(), pieces),
        }
    }

    fn gather_target(&mut self, target: CallTarget) -> Callee {
        let cell = match target {
            CallTarget::Direct(symbol) => return Callee::Direct(symbol),
            CallTarget::Cell(cell) => cell,
        };
        let Some(address) = self.far_address(cell) else { return Callee::Cell(cell) };
        self.state.uses.push(Operand::read(address));
        Callee::Memory(0)
    }

    /// `call` is absent for a tail call, whose arguments might overwrite what it loads.
    #[inline]
    fn gather_callee(&mut self, callee: ir::Callee, args: &[Value], call: Option<Value>) -> Callee {
        let pointer = match callee {
            ir::Callee::Helper(helper) => {
                return self.gather_target(match args.first().map(|&first| self.ir[first].op) {
                    Some(ir::Op::SymbolAddress(class)) => self.host.helper_for_class(helper, class),
                    _ => self.host.helper(helper),
                });
            }
            ir::Callee::Target(target) => return self.gather_target(target),
            ir::Callee::Stub(cell) => {
                let cell = self.reg(cell);
                self.state.uses.push(Operand::read(cell));
                return Callee::Stub;
            }
            ir::Callee::Pointer(pointer) => pointer,
        };
        let (callee, operand) = match self.local_inst(pointer) {
            Some(&ir::Inst { op: ir::Op::Load(access), args: [table, ..], forwarded, .. })
                if access.flags == AccessFlags::INVARIANT
                    || access.flags.is_empty()
                        && !self.ir[table].ty.is_gc()
                        && call.is_some_and(|call| {
                            forwarded || self.ir.next_inst(pointer) == Some(call)
                        }) =>
            {
                (Callee::Memory(access.offset), table)
            }
            _ => (Callee::Operand, pointer),
        };
        let operand = self.reg(operand);
        self.state.uses.push(Operand::read(operand));
        callee
    }

    /// Passes a value that is one register wide, and needs no reporting if it goes on the stack.
    #[inline]
    fn pass_reg(&mut self, vreg: VReg, segment: &Segment) {
        match segment.location {
            Location::Register(reg) => self.state.uses.push(Operand::read(vreg).fixed(reg)),
            Location::Stack { offset, .. } => {
                let place = Place::fixed(Base::Outgoing).at(offset as i32);
                self.store(self.lir.vregs[vreg].scalar(), place, vreg);
            }
        }
    }

    fn pass_by_reference(&mut self, value: Value, ty: &ValueType, segments: &[Segment]) {
        let copy = match self.ir[value].op {
            ir::Op::SlotAddress(slot, 0) if self.ir.slots[slot].role == SlotRole::Disposable => {
                self.slot_place(slot)
            }
            _ => self.copy_to_frame(value, ty),
        };
        let address = self.address_of(copy);
        self.pass_reg(address, &segments[0]);
    }

    /// Copies the struct at `address` to a new slot.
    fn copy_to_frame(&mut self, address: Value, ty: &ValueType) -> Place {
        let ValueType::Struct(layout) = ty else { unreachable!("scalars are not copied") };
        let copy = self.new_slot(ty.clone());
        self.send_struct(copy, address, layout, 0..layout.size);
        copy
    }

    /// Stores the part of an argument that travels in `area`, if any does.
    fn pass_on_stack(&mut self, value: Value, ty: &ValueType, segments: &[Segment], area: Base) {
        let Some((segment, offset, owns_slot)) = on_stack(segments) else { return };
        let place = Place::fixed(area).at(offset);
        match ty {
            &ValueType::Scalar(scalar) => {
                // The store has the width of the signature's type, whatever the value is.
                let stored = if owns_slot && scalar.is_small() { Scalar::I32 } else { scalar };
                self.store_ir(stored, place, value, true);
                if scalar.ty().is_gc() {
                    self.forbid_gc();
                }
            }
            ValueType::Struct(layout) => {
                let start = place.at(-(segment.offset as i32));
                self.send_struct(start, value, layout, segment.offset..layout.size);
            }
        }
    }

    /// The arguments may come from the incoming area that they overwrite, so all of them are
    /// read, into registers or the frame, before any is stored.
    pub(super) fn tail_call(&mut self, call: ir::Call) {
        let (data, args) = (&self.ir.calls[call], self.ir.call_args(call));
        let layout = self.layouts.of(&data.signature, self.target);
        let callee = self.gather_callee(data.callee, args, None);
        let arguments = || args.iter().zip(&data.signature.params).zip(layout.arguments());
        let mut copies = SmallVec::<[Option<Place>; 8]>::new();
        for ((&value, ty), argument) in arguments() {
            self.gather_uses(value, ty, argument.segments);
            let is_in_memory = ty.layout().is_some() && self.parts_at(value).is_none();
            let needs_copy = is_in_memory && on_stack(argument.segments).is_some();
            copies.push(needs_copy.then(|| self.copy_to_frame(value, ty)));
        }
        if let Some(buffer) = layout.return_buffer() {
            let address = self.own_return_buffer();
            self.state.uses.push(Operand::read(address).fixed(buffer.address));
        }
        let first_store = self.lir.insts.len();
        for (((&value, ty), argument), copy) in arguments().zip(copies) {
            match (ty, on_stack(argument.segments), copy) {
                (ValueType::Struct(layout), Some((segment, offset, _)), Some(from)) => {
                    let to = Place::fixed(Base::Incoming).at(offset - segment.offset as i32);
                    self.copy(to, from, layout, segment.offset..layout.size);
                }
                _ => self.pass_on_stack(value, ty, argument.segments, Base::Incoming),
            }
        }
        // The collector would take what overwrites a parameter for that parameter.
        for inst in &mut self.lir.insts[first_store..] {
            inst.forbids_gc = true;
        }
        self.emit_gathered(Op::TailCall(callee), RegSet::EMPTY);
        self.gc_forbidden = false;
    }
}
