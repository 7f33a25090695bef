//! Emits LIR for either Arm instruction set, and states the rules that this code relies on.

use super::{Destination, FloatImmediate, Machine, Shift, control, memory, stack};
use crate::emit::{CodeBuffer, Emitter, InstContext, Label, Place, StackAddress};
use crate::ir::Type;
use crate::lir::{Address, Base, Constraints, IntOp, Op, Width};
use crate::output::FrameOp;
use crate::target::Target;

/// An index is added to a register only: not every shift goes with the stack pointer.
pub fn is_address(address: &Address) -> bool {
    address.index_shift.is_none() || address.base == Base::Operand
}

pub fn constrain<M: Machine>(op: &Op, inst: &mut Constraints<'_>) {
    match op {
        // The loop reads its inputs again after it has loaded the old value.
        Op::Atomic { .. } => inst.early_defs(),
        // A load has a shorter encoding for most registers than for the scratch ones.
        Op::CopyWords { .. } | Op::ZeroWords { .. } | Op::Touch(_) => {
            inst.temp(M::WORD.ty());
        }
        _ => {}
    }
}

pub fn float_immediate(width: Width, bits: u64) -> Option<FloatImmediate> {
    FloatImmediate::new(match width {
        Width::W32 => f32::from_bits(bits as u32).into(),
        Width::W64 => f64::from_bits(bits),
    })
}

pub fn shift_of(op: IntOp) -> Shift {
    match op {
        IntOp::ShiftLeft => Shift::Lsl,
        IntOp::ShiftRightSigned => Shift::Asr,
        IntOp::ShiftRightUnsigned => Shift::Lsr,
        IntOp::RotateRight => Shift::Ror,
        _ => unreachable!("{op:?} is not a shift"),
    }
}

impl<M: Machine> Emitter for M {
    fn frame_step(code: &mut CodeBuffer, step: FrameOp) {
        stack::frame_step::<M>(code, step);
    }

    fn probe_stack(code: &mut CodeBuffer, size: u32) {
        stack::probe::<M>(code, size);
    }

    fn zero_frame(code: &mut CodeBuffer, _: Target, start: StackAddress, size: u32) {
        stack::zero_frame::<M>(code, start, size);
    }

    fn epilog(code: &mut CodeBuffer, steps: &[FrameOp], returns: bool) {
        stack::epilog::<M>(code, steps, returns);
    }

    fn copy(code: &mut CodeBuffer, ty: Type, to: Place, from: Place) {
        memory::copy::<M>(code, ty, to, from);
    }

    fn jump(code: &mut CodeBuffer, label: Label) {
        M::transfer(code, false, Destination::Label(label));
    }

    fn nop(code: &mut CodeBuffer) {
        <M as Machine>::nop(code);
    }

    fn trap(code: &mut CodeBuffer) {
        <M as Machine>::trap(code);
    }

    fn instruction(context: &mut InstContext<'_>) {
        match *context.op() {
            Op::IntConstant { width, value } => {
                M::constant(context.code, width, context.def(0), value);
            }
            Op::BlockAddress(block) => {
                M::code_address(context.code, context.def(0), context.block_label(block));
            }
            Op::Address(address) => memory::address::<M>(context, address),
            Op::Load { scalar, address } => memory::load::<M>(context, scalar, address),
            Op::Store { scalar, address, value } => {
                memory::store::<M>(context, scalar, address, value);
            }
            Op::Touch(address) => memory::touch::<M>(context, address),
            Op::CopyWords { count } => memory::fill_words::<M>(context, count, true),
            Op::ZeroWords { count } => memory::fill_words::<M>(context, count, false),
            Op::Atomic { op, width } => memory::atomic::<M>(context, op, width),
            Op::Fence(fence) => M::fence(context.code, fence),
            Op::StackAlloc => stack::allocate::<M>(context),
            Op::ThrowIf { condition, target } => {
                control::branch_if::<M>(context, condition, context.block_label(target));
            }
            Op::Branch(condition) => control::branch::<M>(context, condition),
            Op::Switch => control::switch::<M>(context),
            Op::Call(callee) => {
                let callee = control::destination::<M>(context, callee);
                M::transfer(context.code, true, callee);
            }
            Op::CallFunclet(block) => {
                M::transfer(context.code, true, Destination::Label(context.block_label(block)));
            }
            Op::TailCall(callee) => control::tail_call::<M>(context, callee),
            _ => M::other(context),
        }
    }
}
