//! Rewrites the uses of the slots that were chosen for splitting.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::{SplitStructs, layout_of, parts};
use crate::Transformation;
use crate::ir::{
    Access, AccessFlags, Builder, Call, Function, Op, ParamHome, Scalar, Slot, SlotRole, Type,
    Value, ValueType,
};
use crate::opt::Unit;
use crate::target::Isa;

/// The slot of each part of a split struct, and where the part is in that struct.
type Homes = SmallVec<[(Slot, Access); 8]>;

impl SplitStructs {
    pub(super) fn rewrite(&mut self, unit: &mut Unit<'_>) {
        // Only arm32 cares that a struct behind a pointer may be misaligned.
        let float_flags = match unit.options.target.isa() {
            Isa::Arm32 => AccessFlags::UNALIGNED,
            Isa::X64 | Isa::Arm64 => AccessFlags::empty(),
        };
        let pointer_size = unit.pointer_size();
        let ir = &mut Builder::new(unit.function, pointer_size, true);
        for index in 0..self.sites.len() {
            let (block, inst) = self.sites[index];
            ir.move_before(block, inst);
            let [x, y, _] = ir.function[inst].args;
            match ir.function[inst].op {
                Op::LoadSlot(..) | Op::StoreSlot(..) => self.redirect(ir, inst),
                Op::Copy { layout, barrier } => {
                    let size = ir.function.layouts[layout].size;
                    let (to, from) =
                        (self.homes_at(ir.function, x, size), self.homes_at(ir.function, y, size));
                    if to.is_some() || from.is_some() {
                        copy(ir, to.ok_or(x), from.ok_or(y), barrier, float_flags);
                        ir.function.remove(block, inst);
                    } else if let Op::SlotAddress(slot, 0) = ir.function[x].op
                        && layout_of(ir.function, slot).is_some_and(|whole| whole.size == size)
                    {
                        self.structs[slot].filled_in = Some(block);
                    }
                }
                Op::Zero(layout) => {
                    let Some(homes) =
                        self.homes_at(ir.function, x, ir.function.layouts[layout].size)
                    else {
                        continue;
                    };
                    for (home, access) in homes {
                        let zero = ir.constant(access.scalar.ty(), 0);
                        ir.store_slot(home, access.scalar, zero);
                    }
                    ir.function.remove(block, inst);
                }
                Op::Return => {
                    let ty = ir.function.signature.result.clone().expect("there is a result");
                    self.forward_result(ir.function, inst);
                    ir.function.insts[inst].args[0] = self.send(ir, x, ty);
                }
                Op::Call(call) | Op::TailCall(call) => self.rewrite_call(ir, inst, call),
                op => unreachable!("{op:?} does not use a struct in place"),
            }
        }
        self.receive_params(ir);
    }

    /// The parts in `size` bytes of a slot, if it is split.
    fn homes(&self, slot: Slot, offset: i32, size: u32) -> Option<Homes> {
        let data = &self.structs[slot];
        let first = data.first_part?.index();
        let home = |index| (Slot::new(first + index), parts::access(data.parts[index], offset));
        Some(parts::within(&data.parts, offset, size).map(home).collect())
    }

    fn homes_at(&self, function: &Function, address: Value, size: u32) -> Option<Homes> {
        let Op::SlotAddress(slot, offset) = function[address].op else { return None };
        self.homes(slot, offset, size)
    }

    fn redirect(&self, ir: &mut Builder<'_>, inst: Value) {
        if let Op::LoadSlot(slot, access) | Op::StoreSlot(slot, access) =
            &mut ir.function.insts[inst].op
            && let data = &self.structs[*slot]
            && let Some(first) = data.first_part
        {
            let index = parts::find(&data.parts, *access, ir.pointer_size)
                .expect("the survey found the part");
            *slot = Slot::new(first.index() + index);
            *access = Access::new(access.scalar, 0).with(access.flags - AccessFlags::UNALIGNED);
        }
    }

    fn rewrite_call(&mut self, ir: &mut Builder<'_>, inst: Value, call: Call) {
        for index in 0..ir.function.call_args(call).len() {
            let ty @ ValueType::Struct(_) = &ir.function.calls[call].signature.params[index] else {
                continue;
            };
            let (ty, arg) = (ty.clone(), ir.function.call_args(call)[index]);
            self.offer_as_copy(ir, arg, &ty);
            let sent = self.send(ir, arg, ty);
            ir.function.calls[call].args.as_mut_slice(&mut ir.function.value_lists)[index] = sent;
        }
        let Some(result) = ir.function.calls[call].result else { return };
        self.structs[result].filled_in = Some(ir.block);
        if let Some(homes) = self.homes(result, 0, u32::MAX) {
            let transfer = transfer_slot(ir, ir.function.slots[result].ty.clone());
            ir.function.calls[call].result = Some(transfer);
            ir.before = ir.function.next_inst(inst);
            receive(ir, transfer, homes);
        }
    }

    /// Lets the callee have a slot that was filled just for this argument.
    fn offer_as_copy(&self, ir: &mut Builder<'_>, arg: Value, ty: &ValueType) {
        if let Op::SlotAddress(slot, 0) = ir.function[arg].op
            && self.structs[slot].filled_in == Some(ir.block)
            && self.is_filled_for_one_use(ir.function, slot)
            && ir.function.slots[slot].ty == *ty
        {
            ir.function.slots[slot].role = SlotRole::Disposable;
            ir.function.count(Transformation::ElideArgumentCopy);
        }
    }

    /// Lets a call return straight into the buffer that its result is about to be returned in.
    fn forward_result(&self, function: &mut Function, inst: Value) {
        if let Op::SlotAddress(slot, 0) = function[function[inst].args[0]].op
            && let Some(Op::Call(call)) =
                function.previous_inst(inst).map(|before| function[before].op)
            && function.calls[call].result == Some(slot)
            && self.is_filled_for_one_use(function, slot)
            && function.signature.result.as_ref() == Some(&function.slots[slot].ty)
        {
            function.slots[slot].role = SlotRole::Returned;
            function.count(Transformation::ElideReturnCopy);
        }
    }

    fn is_filled_for_one_use(&self, function: &Function, slot: Slot) -> bool {
        let data = &self.structs[slot];
        data.mentions == 2
            && !data.escapes
            && data.first_part.is_none()
            && function.slots[slot].role == SlotRole::Variable
    }

    /// The address to pass or return for the struct at `address`.
    fn send(&self, ir: &mut Builder<'_>, address: Value, ty: ValueType) -> Value {
        let Some(homes) = self.homes_at(ir.function, address, ty.size(ir.pointer_size)) else {
            return address;
        };
        let transfer = transfer_slot(ir, ty);
        for (home, access) in homes {
            let part = ir.load_slot(home, access.scalar);
            ir.emit_as_is(Op::PutPart(transfer, access), Type::Void, &[part]);
        }
        ir.slot_address(transfer)
    }

    fn receive_params(&self, ir: &mut Builder<'_>) {
        let first = ir.function.first_inst(Function::ENTRY).expect("the entry has a terminator");
        ir.move_before(Function::ENTRY, first);
        for index in 0..ir.function.params.len() {
            let ParamHome::Slot(slot) = ir.function.params[index] else { continue };
            let data = &self.structs[slot];
            if let Some(homes) = self.homes(slot, 0, u32::MAX) {
                ir.function.slots[slot].role = SlotRole::Parts;
                receive(ir, slot, homes);
            } else if data.mentions == 1
                && !data.escapes
                && layout_of(ir.function, slot).is_some()
                && ir.function.slots[slot].role == SlotRole::Variable
            {
                ir.function.params[index] = ParamHome::Unused;
            }
        }
    }
}

fn transfer_slot(ir: &mut Builder<'_>, ty: ValueType) -> Slot {
    let slot = ir.add_slot(ty);
    ir.function.slots[slot].role = SlotRole::Parts;
    slot
}

fn receive(ir: &mut Builder<'_>, transfer: Slot, homes: Homes) {
    for (home, access) in homes {
        let part = ir.emit_as_is(Op::GetPart(transfer, access), access.scalar.ty(), &[]);
        ir.store_slot(home, access.scalar, part);
    }
}

/// Copies part by part. Each side is split, or else an address; at least one is split.
fn copy(
    ir: &mut Builder<'_>,
    to: Result<Homes, Value>,
    from: Result<Homes, Value>,
    barrier: bool,
    float_flags: AccessFlags,
) {
    let parts = to.as_ref().or(from.as_ref()).expect("one side is split");
    for (index, &(_, access)) in parts.iter().enumerate() {
        let in_memory = match access.scalar {
            Scalar::F32 | Scalar::F64 => access.with(float_flags),
            _ => access,
        };
        let part = match &from {
            Ok(homes) => ir.load_slot(homes[index].0, access.scalar),
            &Err(address) => ir.load(address, in_memory),
        };
        match &to {
            Ok(homes) => ir.store_slot(homes[index].0, access.scalar, part),
            &Err(address) if barrier && access.scalar == Scalar::Ref => {
                ir.effect(Op::Store(access.with(AccessFlags::BARRIER)), &[address, part]);
            }
            &Err(address) => ir.effect(Op::Store(in_memory), &[address, part]),
        }
    }
}
