//! Which constants and addresses arm64 takes.

use super::Arm64;
use super::asm::{ArithImmediate, Bitmask};
use crate::ir::{Builtin, Scalar, Type};
use crate::isa::arm;
use crate::lir::{Address, Constraints, Features, ImmediateUse, IntOp, Op, Rules, Width};

impl Rules for Arm64 {
    fn features(&self) -> Features {
        Features { memory_operands: false, pairs: true, wide_moves: true, fused_arithmetic: true }
    }

    fn is_immediate(&self, usage: ImmediateUse, width: Width, value: i32) -> bool {
        use ImmediateUse::*;
        match usage {
            Int(IntOp::Add | IntOp::Sub) | Checked(IntOp::Add | IntOp::Sub) | Compare => {
                ArithImmediate::new(value.unsigned_abs()).is_some()
            }
            Int(IntOp::And | IntOp::Or | IntOp::Xor) | Test => {
                Bitmask::new(width, value as u64).is_some()
            }
            Store => value == 0,
            Int(_) | Checked(_) => false,
        }
    }

    fn is_address(&self, address: &Address, _: Option<Scalar>) -> bool {
        arm::is_address(address)
    }

    fn has_builtin(&self, _: Builtin, _: Width) -> bool {
        true
    }

    fn constrain(&self, op: &Op, inst: &mut Constraints<'_>) {
        if let Op::CopyBlock { .. } = op {
            inst.temp(Type::I64);
            inst.temp(Type::I64);
        }
        arm::constrain::<Arm64>(op, inst);
    }
}
