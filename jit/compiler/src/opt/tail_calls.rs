//! Turns a call whose result is only returned into a jump, and such a call of the method itself
//! into a loop.
//!
//! Either way the frame's contents are gone when the callee runs, so nothing may point into it.
//! The pass runs while parameters and locals are still slots: a loop just stores to them.

use smallvec::SmallVec;

use super::Unit;
use crate::Transformation;
use crate::ir::{
    Block, Builder, Call, Callee, Function, Op, ParamHome, Region, Slot, Value, ValueType,
};
use crate::lower::can_tail_call;

/// How many jumps and copies may lie between a call and its return.
const MAX_STEPS: usize = 6;

#[derive(Default)]
pub struct TailCalls {
    /// Each call that is followed by nothing but its return.
    candidates: Vec<(Block, Value, Call)>,
}

impl TailCalls {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let function = &*unit.function;
        let blocks = unit
            .cfg
            .order()
            .iter()
            .filter(|&&block| function.blocks[block].region == Region::default());
        self.candidates.clear();
        self.candidates.extend(blocks.filter_map(|&block| find_candidate(function, block)));
        if self.candidates.is_empty()
            || !unit.host.allows_tail_calls()
            || is_frame_needed(function, unit.cfg.order())
        {
            return;
        }
        // Recursion that cannot end should overflow the stack, and not spin.
        let has_choice =
            unit.cfg.order().iter().any(|&block| function.block_edges(block).len() > 1);
        let pointer_size = unit.pointer_size();
        let ir = &mut Builder::new(unit.function, pointer_size, true);
        let mut restart = None;
        for &(block, inst, call) in &self.candidates {
            let data = &ir.function.calls[call];
            let is_recursive = matches!(data.callee, Callee::Target(target) if unit.host.is_call_of(target, unit.method));
            if is_recursive && has_choice {
                let restart = *restart
                    .get_or_insert_with(|| ir.function.add_block(Region::default(), u32::MAX));
                cut_from(ir, block, inst);
                store_arguments(ir, call);
                ir.jump(restart, &[]);
                ir.function.count(Transformation::LoopRecursion);
            } else if !is_recursive
                && can_tail_call(unit.options.target, &ir.function.signature, &data.signature)
            {
                cut_from(ir, block, inst);
                ir.function.calls[call].result = None;
                ir.effect(Op::TailCall(call), &[]);
                ir.function.count(Transformation::TailCall);
            }
        }
        if let Some(restart) = restart {
            restart_method(ir, restart);
        }
        unit.cfg.compute(unit.function);
    }
}

/// The block's last call, if the method then returns its result untouched.
fn find_candidate(function: &Function, block: Block) -> Option<(Block, Value, Call)> {
    let terminator = function.terminator(block);
    let (Op::Return | Op::ReturnVoid | Op::Jump) = function[terminator].op else { return None };
    let mut backwards =
        std::iter::successors(Some(terminator), |&inst| function.previous_inst(inst)).take(3);
    let (inst, call) = backwards.find_map(|inst| match function[inst].op {
        Op::Call(call) => Some((inst, call)),
        _ => None,
    })?;
    let data = &function.calls[call];
    let is_same_result = match (&function.signature.result, &data.signature.result) {
        (Some(ValueType::Scalar(ours)), Some(ValueType::Scalar(theirs))) if !ours.is_small() => {
            ours.ty() == theirs.ty()
        }
        (None, Some(ValueType::Scalar(_))) => true,
        (ours, theirs) => ours == theirs,
    };
    let is_candidate = is_same_result
        && !matches!(data.callee, Callee::Helper(_))
        && returns_result(function, block, inst, data.result);
    is_candidate.then_some((block, inst, call))
}

/// Follows a call's result, which is the call itself or else in `slot`, to a return.
fn returns_result(
    function: &Function,
    mut block: Block,
    call: Value,
    mut slot: Option<Slot>,
) -> bool {
    let (mut result, mut cursor) = (Some(call), function.next_inst(call));
    for _ in 0..MAX_STEPS {
        let Some(inst) = cursor else { break };
        let is_result = |value: Value| match slot {
            Some(slot) => function[value].op == Op::SlotAddress(slot, 0),
            None => Some(value) == result,
        };
        let [x, y, _] = function[inst].args;
        cursor = function.next_inst(inst);
        match function[inst].op {
            Op::ReturnVoid => return true,
            Op::Return => return is_result(x),
            Op::Narrow(scalar)
                if is_result(x) && function.signature.result == Some(ValueType::Scalar(scalar)) =>
            {
                result = Some(inst)
            }
            Op::Copy { layout, .. }
                if is_result(y)
                    && function.signature.result.as_ref().and_then(ValueType::layout)
                        == Some(&function.layouts[layout]) =>
            {
                let Op::SlotAddress(to, 0) = function[x].op else { break };
                slot = Some(to);
            }
            Op::Jump => {
                let edge = function.block_edges(block)[0];
                block = function.edges[edge].to;
                let mut passed = function.edge_args(edge).iter().zip(function.block_params(block));
                result = passed.find(|&(&arg, _)| Some(arg) == result).map(|(_, &param)| param);
                cursor = function.first_inst(block);
            }
            _ => break,
        }
    }
    false
}

/// Whether a callee might reach into the frame, or rely on what it pins.
fn is_frame_needed(function: &Function, blocks: &[Block]) -> bool {
    let is_in_frame = |value: Value| matches!(function[value].op, Op::SlotAddress(..));
    let exposes_frame = |inst: Value| {
        let mut exposes = matches!(function[inst].op, Op::StackAlloc { .. });
        function.for_each_operand_as(inst, |operand, layout| {
            exposes |= layout.is_none() && is_in_frame(operand)
        });
        exposes
    };
    let passes_frame = |&edge| function.edge_args(edge).iter().copied().any(is_in_frame);
    function.slots.values().any(|slot| slot.pinned)
        || blocks.iter().any(|&block| {
            function.block_insts(block).any(exposes_frame)
                || function.block_edges(block).iter().any(passes_frame)
        })
}

/// Removes `inst` and the rest of its block, and leaves the builder there.
fn cut_from(ir: &mut Builder<'_>, block: Block, inst: Value) {
    (ir.block, ir.before, ir.il_offset) = (block, None, ir.function[inst].il_offset);
    let mut cursor = Some(inst);
    while let Some(inst) = cursor {
        cursor = ir.function.next_inst(inst);
        ir.function.remove(block, inst);
    }
    ir.function.blocks[block].edges = Default::default();
}

/// A struct argument may be another parameter, so all are copied aside before any is stored.
fn store_arguments(ir: &mut Builder<'_>, call: Call) {
    let signature = ir.function.signature.clone();
    let mut args = SmallVec::<[Value; 8]>::from(ir.function.call_args(call));
    for (arg, ty) in args.iter_mut().zip(&signature.params).filter(|(_, ty)| ty.layout().is_some())
    {
        let aside = ir.add_slot(ty.clone());
        store(ir, aside, *arg);
        *arg = ir.slot_address(aside);
    }
    for (index, arg) in args.into_iter().enumerate() {
        if let ParamHome::Slot(slot) = ir.function.params[index] {
            store(ir, slot, arg);
        }
    }
}

/// Stores a scalar, or the struct at an address.
fn store(ir: &mut Builder<'_>, slot: Slot, value: Value) {
    match ir.function.slots[slot].ty.clone() {
        ValueType::Scalar(scalar) => ir.store_slot(slot, scalar, value),
        ValueType::Struct(layout) => {
            let (layout, to) = (ir.function.layouts.push(layout), ir.slot_address(slot));
            ir.effect(Op::Copy { layout, barrier: false }, &[to, value]);
        }
    }
}

/// Fills `restart` with what the prolog does, and a jump to the method's first instruction.
fn restart_method(ir: &mut Builder<'_>, restart: Block) {
    let start = ir.function.add_block(Region::default(), 0);
    ir.function.append_block(start, Function::ENTRY);
    (ir.block, ir.il_offset) = (Function::ENTRY, 0);
    ir.jump(start, &[]);
    ir.block = restart;
    for slot in ir.function.slots.keys() {
        match ir.function.slots[slot].ty.clone() {
            _ if !ir.function.slots[slot].zeroed => {}
            ValueType::Scalar(scalar) => {
                let zero = ir.constant(scalar.ty(), 0);
                ir.store_slot(slot, scalar, zero);
            }
            ValueType::Struct(layout) => {
                let (layout, address) = (ir.function.layouts.push(layout), ir.slot_address(slot));
                ir.effect(Op::Zero(layout), &[address]);
            }
        }
    }
    ir.jump(start, &[]);
}
