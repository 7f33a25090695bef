//! 64-bit integers on arm32, as pairs of 32-bit registers.
//!
//! Only what needs the carry flag stays one instruction. The rest works on the halves, so that
//! the sweep drops a half that nothing reads, or calls a helper.

use super::Lowerer;
use super::arithmetic::int_op;
use super::builder::Regs;
use super::call::Argument;
use crate::host::Helper;
use crate::ir::{self, Fault, Sign, Type, Value};
use crate::lir::{Condition, IntOp, IntRelation, IntUnaryOp, Op, Rhs, VReg, Width};

impl Lowerer<'_> {
    /// Lowers arithmetic or a conversion that takes or gives a pair.
    pub(super) fn pair_op(&mut self, inst: &ir::Inst) -> Regs {
        use Sign::{Signed, Unsigned};
        use ir::Op as Ir;
        let [x, y, _] = inst.args;
        let helper = match (inst.op, inst.ty) {
            (Ir::Div(Signed), _) => Helper::DivI64,
            (Ir::Div(Unsigned), _) => Helper::DivU64,
            (Ir::Rem(Signed), _) => Helper::RemI64,
            (Ir::Rem(Unsigned), _) => Helper::RemU64,
            (Ir::CheckedMul(Signed), _) => Helper::CheckedMulI64,
            (Ir::CheckedMul(Unsigned), _) => Helper::CheckedMulU64,
            (Ir::IntToFloat(Signed), Type::F32) => Helper::I64ToF32,
            (Ir::IntToFloat(Signed), _) => Helper::I64ToF64,
            (Ir::IntToFloat(Unsigned), Type::F32) => Helper::U64ToF32,
            (Ir::IntToFloat(Unsigned), _) => Helper::U64ToF64,
            (Ir::FloatToInt(sign), _) => return self.float_to_pair(x, sign),
            _ => return self.inline_pair_op(inst),
        };
        self.call_helper(helper, &[x, y].map(Argument::Value)[..inst.op.arity()])
    }

    fn float_to_pair(&mut self, x: Value, sign: Sign) -> Regs {
        let mut double = self.reg(x);
        if self.ir[x].ty == Type::F32 {
            double = self.value(Op::FloatResize { to: Width::W64 }, Type::F64, &[double]);
        }
        let helper = if sign == Sign::Signed { Helper::F64ToI64 } else { Helper::F64ToU64 };
        self.call_helper(helper, &[Argument::Reg(double)])
    }

    fn inline_pair_op(&mut self, inst: &ir::Inst) -> Regs {
        use ir::Op as Ir;
        let [x, y, _] = inst.args;
        let a = self.regs(x);
        let wrapping = |op| Op::Int { op, width: Width::W64, rhs: Rhs::Operand };
        match inst.op {
            Ir::Truncate => a.low.into(),
            Ir::Widen(Sign::Signed) => {
                Regs { high: self.shift(IntOp::ShiftRightSigned, a.low, 31), ..a }
            }
            Ir::Widen(Sign::Unsigned) => Regs { high: self.constant(Type::I32, 0), ..a },
            Ir::Not => {
                let not = Op::IntUnary { op: IntUnaryOp::Not, width: Width::W32 };
                Regs {
                    low: self.value(not, Type::I32, &[a.low]),
                    high: self.value(not, Type::I32, &[a.high]),
                }
            }
            Ir::Neg => {
                let zero = self.constant(Type::I32, 0);
                self.with_carry(wrapping(IntOp::Sub), Regs { low: zero, high: zero }, a)
            }
            Ir::Add | Ir::Sub => {
                let b = self.regs(y);
                self.with_carry(wrapping(int_op(inst.op)), a, b)
            }
            Ir::CheckedAdd(sign) | Ir::CheckedSub(sign) => {
                let (op, signed) = (int_op(inst.op), sign == Sign::Signed);
                let (b, overflow) = (self.regs(y), self.throw_block(Fault::Overflow));
                self.with_carry(
                    Op::Checked { op, signed, width: Width::W64, rhs: Rhs::Operand, overflow },
                    a,
                    b,
                )
            }
            Ir::Mul => self.multiply_pairs(a, y),
            Ir::ShiftLeft | Ir::ShiftRight(_) => match self.ir.constant(y) {
                Some(count) => self.shift_pair(int_op(inst.op), a, count as u32 & 63),
                None => self.shift_pair_by(int_op(inst.op), a, y),
            },
            bitwise => {
                let op = int_op(bitwise);
                if let Some(bits) = self.ir.constant(y) {
                    let low = self.int_constant(op, a.low, bits);
                    return Regs { low, high: self.int_constant(op, a.high, bits >> 32) };
                }
                let b = self.regs(y);
                Regs { low: self.int(op, a.low, b.low), high: self.int(op, a.high, b.high) }
            }
        }
    }

    fn with_carry(&mut self, op: Op, a: Regs, b: Regs) -> Regs {
        let result = self.new_regs(Type::I64);
        self.emit(op, &[result.low, result.high], &[a.low, a.high, b.low, b.high]);
        self.set_removable(matches!(op, Op::Int { .. }));
        result
    }

    fn multiply_pairs(&mut self, a: Regs, y: Value) -> Regs {
        let b = self.regs(y);
        let carried = Op::MulHigh { signed: false };
        let mut high = self.value(carried, Type::I32, &[a.low, b.low]);
        for (left, right) in [(a.high, b.low), (a.low, b.high)] {
            high = self.with_product(IntOp::Add, high, left, right);
        }
        Regs { low: self.int(IntOp::Mul, a.low, b.low), high }
    }

    fn shift_pair(&mut self, op: IntOp, a: Regs, count: u32) -> Regs {
        let Halves { leaving, receiving, along, against } = Halves::of(op, a);
        let (received, left) = match count {
            0 => return a,
            1..32 => {
                let kept = self.shift(along, receiving, count);
                let received = self.with_shifted(IntOp::Or, kept, leaving, against, 32 - count);
                (received, self.shift(op, leaving, count))
            }
            _ if op == IntOp::ShiftRightSigned => {
                (self.shift(op, leaving, count - 32), self.shift(op, leaving, 31))
            }
            _ => (self.shift(op, leaving, count - 32), self.constant(Type::I32, 0)),
        };
        Halves::join(op, received, left)
    }

    /// A shift by 32 or more, or by a negative count, gives zero, so the cases need no branch.
    fn shift_pair_by(&mut self, op: IntOp, a: Regs, count: Value) -> Regs {
        let Halves { leaving, receiving, along, against } = Halves::of(op, a);
        let count = self.masked_count(count, 63);
        let word = self.constant(Type::I32, 32);
        let (short_of_word, past_word) =
            (self.int(IntOp::Sub, word, count), self.int_constant(IntOp::Sub, count, 32));
        let (kept, crossing) =
            (self.int(along, receiving, count), self.int(against, leaving, short_of_word));
        let (near, far) = (self.int(IntOp::Or, kept, crossing), self.int(op, leaving, past_word));
        let received = if op == IntOp::ShiftRightSigned {
            let (relation, width) = (IntRelation::Less, Width::W32);
            let condition = Condition::Int { relation, width, rhs: Rhs::Immediate(0) };
            self.value(Op::Select { condition, width }, Type::I32, &[near, far, past_word])
        } else {
            self.int(IntOp::Or, near, far)
        };
        Halves::join(op, received, self.int(op, leaving, count))
    }
}

/// A pair as a shift sees it: bits cross from the `leaving` half into the `receiving` one.
struct Halves {
    leaving: VReg,
    receiving: VReg,
    /// The unsigned shifts in the same direction, and in the opposite one.
    along: IntOp,
    against: IntOp,
}

impl Halves {
    fn of(op: IntOp, Regs { low, high }: Regs) -> Halves {
        let (left, right) = (IntOp::ShiftLeft, IntOp::ShiftRightUnsigned);
        match op {
            IntOp::ShiftLeft => {
                Halves { leaving: low, receiving: high, along: left, against: right }
            }
            _ => Halves { leaving: high, receiving: low, along: right, against: left },
        }
    }

    fn join(op: IntOp, received: VReg, left: VReg) -> Regs {
        match op {
            IntOp::ShiftLeft => Regs { low: left, high: received },
            _ => Regs { low: received, high: left },
        }
    }
}
