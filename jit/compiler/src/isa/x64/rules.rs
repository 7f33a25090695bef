//! What x64 instructions ask of lowering and of the allocator.

use super::X64;
use crate::ir::{AtomicOp, Builtin, Scalar, Type};
use crate::lir::{
    Address, Base, Callee, Condition, Constraint, Constraints, Features, FloatOp, ImmediateUse,
    IntOp, Op, Rhs, Role, Rules, Width,
};
use crate::target::Reg;
use crate::target::x64::{RAX, RCX, RDX};

impl Rules for X64 {
    fn features(&self) -> Features {
        Features { memory_operands: true, wide_moves: true, ..Features::default() }
    }

    fn is_immediate(&self, _usage: ImmediateUse, _width: Width, _value: i32) -> bool {
        true
    }

    fn is_address(&self, address: &Address, _scalar: Option<Scalar>) -> bool {
        let takes_index = !matches!(address.base, Base::Symbol(_)) && !address.narrow_index;
        takes_index || address.index_shift.is_none()
    }

    fn has_builtin(&self, _builtin: Builtin, _width: Width) -> bool {
        true
    }

    fn constrain(&self, op: &Op, inst: &mut Constraints<'_>) {
        use IntOp::*;
        match *op {
            Op::Int {
                op: ShiftLeft | ShiftRightSigned | ShiftRightUnsigned | RotateRight,
                rhs,
                ..
            } => {
                inst.reuse(0);
                if rhs == Rhs::Operand {
                    inst.input(1).constraint = Constraint::Fixed(RCX);
                }
            }
            Op::Checked { op: Mul, signed: false, .. } => widening(inst, RAX),
            Op::MulHigh { .. } => widening(inst, RDX),
            Op::Divide { remainder, .. } => {
                widening(inst, if remainder { RDX } else { RAX });
                inst.input(1).role = Role::LateUse;
            }
            // The emitter copes with any registers for operations that commute.
            Op::Int { op, rhs: Rhs::Operand, .. } | Op::Checked { op, rhs: Rhs::Operand, .. } => {
                if op == Sub {
                    inst.reuse(0);
                }
                last_anywhere(inst);
            }
            Op::Float { op, .. } => {
                if matches!(op, FloatOp::Sub | FloatOp::Div) {
                    inst.reuse(0);
                }
                last_anywhere(inst);
            }
            Op::IntUnary { .. }
            | Op::FloatNegate(_)
            | Op::Builtin { builtin: Builtin::Abs | Builtin::ByteSwap, .. } => inst.reuse(0),
            Op::Extend { .. }
            | Op::ExtendClean
            | Op::FloatResize { .. }
            | Op::IntToFloat { .. } => last_anywhere(inst),
            Op::Atomic { op: AtomicOp::CompareExchange, .. } => {
                inst.def(0).constraint = Constraint::Fixed(RAX);
                inst.input(2).constraint = Constraint::Fixed(RAX);
            }
            Op::Atomic { .. } => inst.reuse(1),
            Op::Branch(condition) | Op::SetIf(condition) | Op::ThrowIf { condition, .. }
                if !matches!(condition, Condition::Memory { .. }) =>
            {
                last_anywhere(inst)
            }
            Op::IntFromMemory { .. } | Op::FloatFromMemory { .. } => {
                inst.reuse(inst.use_count() - 1)
            }
            // The scratch register would cost a prefix in each instruction.
            Op::CopyBlock { .. } | Op::ZeroBlock { .. } => _ = inst.temp(Type::F64),
            Op::Switch => _ = inst.temp(Type::I64),
            Op::Call(Callee::Operand | Callee::Stub)
            | Op::TailCall(Callee::Operand | Callee::Stub) => {
                inst.input(0).constraint = Constraint::Any;
            }
            _ => {}
        }
    }
}

/// Lets the last input stay in its spill slot.
fn last_anywhere(inst: &mut Constraints<'_>) {
    inst.input(inst.use_count() - 1).constraint = Constraint::Any;
}

/// A multiplication or division in `rdx:rax`, of which `result` is wanted.
fn widening(inst: &mut Constraints<'_>, result: Reg) {
    inst.def(0).constraint = Constraint::Fixed(result);
    inst.input(0).constraint = Constraint::Fixed(RAX);
    inst.clobber(RAX);
    inst.clobber(RDX);
    if inst.use_count() == 2 {
        last_anywhere(inst);
    }
}
