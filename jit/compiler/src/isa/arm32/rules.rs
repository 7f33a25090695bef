//! Which constants and addresses arm32 takes.

use super::Arm32;
use super::asm::{AluOp, Immediate};
use crate::ir::{Builtin, Scalar, Type};
use crate::isa::arm;
use crate::lir::{Address, Constraints, Features, ImmediateUse, IntOp, Op, Rules, Width};

/// `op` with `value`, or another operation that gives the same with another value. For
/// additions and subtractions the flags are the same too.
pub(super) fn with_immediate(op: AluOp, value: i32) -> Option<(AluOp, Immediate)> {
    let encode = |op, value: i32| Some((op, Immediate::new(value as u32)?));
    let negative = value < 0 && value != i32::MIN;
    match op {
        // A small magnitude has 16-bit encodings.
        AluOp::Add if negative => encode(AluOp::Sub, -value).or_else(|| encode(op, value)),
        AluOp::Sub if negative => encode(AluOp::Add, -value).or_else(|| encode(op, value)),
        AluOp::And => encode(op, value).or_else(|| encode(AluOp::Bic, !value)),
        AluOp::Orr => encode(op, value).or_else(|| encode(AluOp::Orn, !value)),
        _ => encode(op, value),
    }
}

impl Rules for Arm32 {
    /// `ldrd` and `ldm` fault on an address that a single load accepts.
    fn features(&self) -> Features {
        Features { fused_arithmetic: true, ..Features::default() }
    }

    fn is_immediate(&self, usage: ImmediateUse, width: Width, value: i32) -> bool {
        use ImmediateUse::*;
        let takes = |op| with_immediate(op, value).is_some();
        let is_legal = match usage {
            Int(IntOp::Add | IntOp::Sub) => value.unsigned_abs() < 4096 || takes(AluOp::Add),
            Checked(IntOp::Add | IntOp::Sub) | Compare => takes(AluOp::Add),
            Int(IntOp::And) => value == 0xFFFF || takes(AluOp::And),
            Int(IntOp::Or) => takes(AluOp::Orr),
            Int(IntOp::Xor) | Test => Immediate::new(value as u32).is_some(),
            Int(_) | Checked(_) | Store => false,
        };
        is_legal && width == Width::W32
    }

    fn is_address(&self, address: &Address, _: Option<Scalar>) -> bool {
        arm::is_address(address)
    }

    /// VFPv3 cannot round to an integral float, and only NEON counts ones.
    fn has_builtin(&self, builtin: Builtin, width: Width) -> bool {
        use Builtin::*;
        matches!(
            (builtin, width),
            (Sqrt | Abs, _) | (LeadingZeros | TrailingZeros | ByteSwap, Width::W32)
        )
    }

    fn constrain(&self, op: &Op, inst: &mut Constraints<'_>) {
        // The conversion leaves its integer in a float register.
        if let Op::FloatToInt { .. } = op {
            inst.temp(Type::F32);
        }
        arm::constrain::<Arm32>(op, inst);
    }
}
