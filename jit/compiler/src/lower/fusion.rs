//! Makes a shift or a multiplication part of the arithmetic that uses it, as Arm can.

use super::Lowerer;
use super::arithmetic::int_op;
use crate::Transformation;
use crate::ir::{self, Value};
use crate::lir::{IntOp, Op, VReg};

impl Lowerer<'_> {
    /// `x op y` as one instruction with the shift or the product that one of them is.
    pub(super) fn fused(&mut self, op: IntOp, inst: &ir::Inst) -> Option<VReg> {
        let [x, y, _] = inst.args;
        if !self.features.fused_arithmetic || op == IntOp::Mul || !inst.ty.is_integer() {
            return None;
        }
        let swapped = (op != IntOp::Sub).then_some((y, x));
        [(x, y)].into_iter().chain(swapped).find_map(|(plain, inner)| self.fuse(op, plain, inner))
    }

    fn fuse(&mut self, op: IntOp, plain: Value, inner: Value) -> Option<VReg> {
        let inner = *self.local_inst(inner).filter(|inner| inner.forwarded)?;
        let [b, c, _] = inner.args;
        // A constant is better as an immediate.
        if self.ir.constant(plain).is_some() {
            return None;
        }
        let fused = match inner.op {
            ir::Op::ShiftLeft | ir::Op::ShiftRight(_) => {
                let count = self.ir.constant(c)? as u32 % self.width(inner.ty).bits();
                let (a, b) = (self.reg(plain), self.reg(b));
                self.with_shifted(op, a, b, int_op(inner.op), count)
            }
            ir::Op::Mul if matches!(op, IntOp::Add | IntOp::Sub) => {
                let [a, b, c] = [plain, b, c].map(|value| self.reg(value));
                self.with_product(op, a, b, c)
            }
            _ => return None,
        };
        self.ir.count(Transformation::FuseArithmetic);
        Some(fused)
    }

    /// `a op (b shift count)`, for a count below the width.
    pub(super) fn with_shifted(
        &mut self,
        op: IntOp,
        a: VReg,
        b: VReg,
        shift: IntOp,
        count: u32,
    ) -> VReg {
        let ty = self.lir.vregs[b];
        if self.features.fused_arithmetic && count > 0 {
            let fused = Op::IntShifted { op, width: self.width(ty), shift, count: count as u8 };
            return self.value(fused, ty, &[a, b]);
        }
        let shifted = self.shift(shift, b, count);
        self.int(op, a, shifted)
    }

    /// `a op b * c`, for `Add` or `Sub`.
    pub(super) fn with_product(&mut self, op: IntOp, a: VReg, b: VReg, c: VReg) -> VReg {
        let ty = self.lir.vregs[b];
        if self.features.fused_arithmetic {
            let fused = Op::MultiplyAdd { subtract: op == IntOp::Sub, width: self.width(ty) };
            return self.value(fused, ty, &[a, b, c]);
        }
        let product = self.int(IntOp::Mul, b, c);
        self.int(op, a, product)
    }
}
