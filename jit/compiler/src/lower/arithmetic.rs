//! Arithmetic and conversions on values that fit one register.

use super::Lowerer;
use super::builder::{Regs, Uses};
use crate::Transformation;
use crate::ir::{self, Builtin, Fault, Scalar, Sign, Type, Value};
use crate::lir::{Extension, FloatOp, ImmediateUse, IntOp, IntUnaryOp, Op, Rhs, VReg, Width};
use crate::target::{Isa, Target};

/// The extension that makes an `I32` of a small integer.
pub(super) fn extension(scalar: Scalar) -> Option<Extension> {
    match scalar {
        Scalar::I8 => Some(Extension::I8),
        Scalar::U8 => Some(Extension::U8),
        Scalar::I16 => Some(Extension::I16),
        Scalar::U16 => Some(Extension::U16),
        _ => None,
    }
}

/// The operation that a wrapping, checked, bitwise or shifting instruction does on integers.
pub(super) fn int_op(op: ir::Op) -> IntOp {
    match op {
        ir::Op::Add | ir::Op::CheckedAdd(_) => IntOp::Add,
        ir::Op::Sub | ir::Op::CheckedSub(_) => IntOp::Sub,
        ir::Op::Mul | ir::Op::CheckedMul(_) => IntOp::Mul,
        ir::Op::And => IntOp::And,
        ir::Op::Or => IntOp::Or,
        ir::Op::Xor => IntOp::Xor,
        ir::Op::ShiftLeft => IntOp::ShiftLeft,
        ir::Op::ShiftRight(Sign::Signed) => IntOp::ShiftRightSigned,
        ir::Op::ShiftRight(Sign::Unsigned) => IntOp::ShiftRightUnsigned,
        _ => unreachable!("{op:?} is not integer arithmetic"),
    }
}

/// Whether the target computes `builtin` of an operand of this type without a call.
pub fn has_builtin(target: Target, builtin: Builtin, operand: Type) -> bool {
    let width = if operand.size(0) == 8 { Width::W64 } else { Width::W32 };
    builtin == Builtin::Reinterpret || crate::isa::rules(target.isa()).has_builtin(builtin, width)
}

impl Lowerer<'_> {
    pub(super) fn arithmetic(&mut self, inst: &ir::Inst) -> VReg {
        use ir::Op as Ir;
        if let Some(result) = self.with_memory_operand(inst) {
            return result;
        }
        let [x, y, _] = inst.args;
        let (width, from) = (self.width(inst.ty), self.width(self.ir[x].ty));
        let is_float = inst.ty.is_float();
        let op = match inst.op {
            Ir::Add if is_float => Op::Float { op: FloatOp::Add, width },
            Ir::Sub if is_float => Op::Float { op: FloatOp::Sub, width },
            Ir::Mul if is_float => Op::Float { op: FloatOp::Mul, width },
            Ir::Div(_) if is_float => Op::Float { op: FloatOp::Div, width },
            Ir::Neg if is_float => Op::FloatNegate(width),
            Ir::Neg => Op::IntUnary { op: IntUnaryOp::Negate, width },
            Ir::Not => Op::IntUnary { op: IntUnaryOp::Not, width },
            Ir::Narrow(scalar) => match extension(scalar) {
                Some(from) => Op::Extend { from, to: Width::W32 },
                None => Op::Copy,
            },
            Ir::Widen(Sign::Signed) => Op::Extend { from: Extension::I32, to: Width::W64 },
            Ir::Widen(Sign::Unsigned) if self.optimises && self.clears_upper_half(x) => {
                Op::ExtendClean
            }
            Ir::Widen(Sign::Unsigned) => Op::Extend { from: Extension::U32, to: Width::W64 },
            Ir::Truncate | Ir::Retype => Op::Copy,
            Ir::IntToFloat(sign) => {
                Op::IntToFloat { signed: sign == Sign::Signed, int: from, float: width }
            }
            Ir::FloatToInt(sign) => {
                Op::FloatToInt { signed: sign == Sign::Signed, int: width, float: from }
            }
            Ir::FloatToFloat => Op::FloatResize { to: width },
            Ir::Div(sign) => return self.divide(inst, sign == Sign::Signed, false),
            Ir::Rem(sign) => return self.divide(inst, sign == Sign::Signed, true),
            Ir::ShiftLeft | Ir::ShiftRight(_) => return self.shift_value(int_op(inst.op), x, y),
            Ir::CheckedAdd(sign) | Ir::CheckedSub(sign) | Ir::CheckedMul(sign) => {
                let op = int_op(inst.op);
                let (rhs, uses) = self.binary_uses(ImmediateUse::Checked(op), op, x, y);
                let (result, overflow) = (self.vreg(inst.ty), self.throw_block(Fault::Overflow));
                self.emit(
                    Op::Checked { op, signed: sign == Sign::Signed, width, rhs, overflow },
                    &[result],
                    &uses,
                );
                return result;
            }
            other => {
                let op = int_op(other);
                if op == IntOp::Add
                    && let Some(sum) = self.scaled_sum(inst)
                {
                    return sum;
                }
                if matches!(op, IntOp::Or | IntOp::Xor | IntOp::Add)
                    && let Some(rotated) =
                        self.rotation(op, x, y).or_else(|| self.rotation(op, y, x))
                {
                    return rotated;
                }
                if let Some(fused) = self.fused(op, inst) {
                    return fused;
                }
                let (rhs, uses) = self.binary_uses(ImmediateUse::Int(op), op, x, y);
                return self.value(Op::Int { op, width, rhs }, inst.ty, &uses);
            }
        };
        let uses: Uses = inst.operands().iter().map(|&operand| self.reg(operand)).collect();
        self.value(op, inst.ty, &uses)
    }

    /// Whether an `I32` is sure to be made by a 32-bit instruction. Others may be lowered to no
    /// instruction, or to an address computation.
    fn clears_upper_half(&self, value: Value) -> bool {
        use ir::Op as Ir;
        let inst = &self.ir[value];
        let constant = || self.ir.constant(inst.args[1]);
        match inst.op {
            Ir::Load(_) | Ir::LoadSlot(..) | Ir::Narrow(_) | Ir::Compare(_) => true,
            Ir::Sub | Ir::And | Ir::Xor => true,
            Ir::Add => constant().is_some(),
            Ir::ShiftLeft | Ir::ShiftRight(_) => constant().is_some_and(|count| count % 32 != 0),
            _ => false,
        }
    }

    pub(super) fn builtin(&mut self, builtin: Builtin, x: Value, ty: Type) -> Regs {
        let width = self.width(self.ir[x].ty);
        let op = match builtin {
            Builtin::Reinterpret if ty.is_float() => Op::BitsToFloat(width),
            Builtin::Reinterpret => Op::FloatToBits(width),
            _ => Op::Builtin { builtin, width },
        };
        let (uses, result) = (self.regs(x).iter().collect::<Uses>(), self.new_regs(ty));
        self.emit(op, &result.iter().collect::<Uses>(), &uses);
        self.set_removable(true);
        result
    }

    /// `left op right` as a rotation, if they shift one value each way by counts that add up to
    /// a multiple of its width.
    fn rotation(&mut self, op: IntOp, left: Value, right: Value) -> Option<VReg> {
        let (left, right) = (*self.local_inst(left)?, *self.local_inst(right)?);
        let ([x, up, _], [same, down, _]) = (left.args, right.args);
        if (left.op, right.op) != (ir::Op::ShiftLeft, ir::Op::ShiftRight(Sign::Unsigned))
            || x != same
        {
            return None;
        }
        let mask = self.width(left.ty).bits() - 1;
        let is_whole = |count: i64| count as u32 & mask == 0;
        let (up, down) = (self.unmasked(up, mask), self.unmasked(down, mask));
        let negates = |count: Value, other: Value| {
            let inst = &self.ir[count];
            match inst.op {
                ir::Op::Neg => self.unmasked(inst.args[0], mask) == other,
                ir::Op::Sub => {
                    self.unmasked(inst.args[1], mask) == other
                        && self.ir.constant(inst.args[0]).is_some_and(is_whole)
                }
                _ => false,
            }
        };
        // With counts of zero both shifts give `x`, which only `Or` leaves as it is.
        let rotated = match self.ir.constant(up).zip(self.ir.constant(down)) {
            Some((up, down)) if is_whole(up + down) && !is_whole(down) => {
                let x = self.reg(x);
                self.shift(IntOp::RotateRight, x, down as u32 & mask)
            }
            None if op == IntOp::Or && (negates(up, down) || negates(down, up)) => {
                let (x, count) = (self.reg(x), self.reg(down));
                self.int(IntOp::RotateRight, x, count)
            }
            _ => return None,
        };
        self.ir.count(Transformation::Rotate);
        Some(rotated)
    }

    fn binary_uses(&mut self, usage: ImmediateUse, op: IntOp, x: Value, y: Value) -> (Rhs, Uses) {
        let commutes = op != IntOp::Sub && self.ir.constant(x).is_some();
        let (x, y) = if commutes { (y, x) } else { (x, y) };
        let mut uses = Uses::from_slice(&[self.reg(x)]);
        (self.rhs(usage, y, &mut uses), uses)
    }

    fn shift_value(&mut self, op: IntOp, x: Value, count: Value) -> VReg {
        let (shifted, mask) = (self.reg(x), self.width(self.ir[x].ty).bits() - 1);
        if let Some(count) = self.ir.constant(count) {
            return self.shift(op, shifted, count as u32 & mask);
        }
        let count = match self.target.isa() {
            Isa::Arm32 => self.masked_count(count, mask),
            Isa::X64 | Isa::Arm64 => self.reg(self.unmasked(count, mask)),
        };
        self.int(op, shifted, count)
    }

    /// A shift count without the masking that the program applies, where `mask` makes it moot.
    fn unmasked(&self, count: Value, mask: u32) -> Value {
        match self.local_inst(count) {
            Some(&ir::Inst { op: ir::Op::And, args: [raw, bits, _], .. })
                if self.ir.constant(bits).is_some_and(|bits| bits as u32 & mask == mask) =>
            {
                raw
            }
            _ => count,
        }
    }

    pub(super) fn masked_count(&mut self, count: Value, mask: u32) -> VReg {
        let count = self.reg(self.unmasked(count, mask));
        self.int_constant(IntOp::And, count, mask.into())
    }
}
