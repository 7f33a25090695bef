//! Local rewrites, applied as an instruction is built.
//!
//! A rule looks at an instruction and at the definitions of its operands. It gives an existing
//! value or builds simpler instructions, which are folded in turn.

use std::cmp::Ordering;

use super::evaluate::{self, Constant};
use super::{
    Access, AccessFlags, Builder, Builtin, Condition, Op, Scalar, Sign, Slot, Type, Value,
};
use crate::Transformation;

/// A comparison after folding.
#[derive(Clone, Copy, PartialEq)]
pub enum Test {
    Known(bool),
    Compare(Condition, Value, Value),
}

impl Builder<'_> {
    /// A value that stands for the instruction, if there is a simpler one. For an instruction
    /// without a result, any value means that its work is done.
    #[inline]
    pub fn fold(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let first = &self.function[*operands.first()?];
        // Accesses are a third of all instructions, and few of them can fold.
        let may_fold = match op {
            Op::Load(_) | Op::NullCheck => matches!(first.op, Op::SlotAddress(..)),
            Op::Branch(_) | Op::Return => false,
            _ => self.folds || matches!(first.op, Op::SlotAddress(..)),
        };
        if may_fold { self.apply_rules(op, ty, operands) } else { None }
    }

    #[inline(never)]
    fn apply_rules(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        if let Some(folded) = self.fold_frame_address(op, ty, operands) {
            return Some(folded);
        }
        let folded = match *operands {
            [x] if self.folds => self.fold_unary(op, ty, x),
            [x, y] if self.folds => self.fold_binary(op, ty, x, y),
            [condition, x, y] if self.folds && op == Op::Select => {
                self.fold_select(ty, condition, x, y)
            }
            _ => None,
        };
        folded.inspect(|_| self.function.count(Transformation::FoldInstruction))
    }

    fn as_constant(&self, value: Value) -> Option<Constant> {
        Some(Constant { bits: self.function.constant(value)?, ty: self.type_of(value) })
    }

    /// Turns accesses through the address of a slot into accesses of the slot.
    fn fold_frame_address(&mut self, op: Op, ty: Type, operands: &[Value]) -> Option<Value> {
        let &address = operands.first()?;
        let Op::SlotAddress(slot, base) = self.function[address].op else { return None };
        Some(match op {
            Op::Load(access) => {
                self.emit_as_is(Op::LoadSlot(slot, self.slot_access(slot, base, access)?), ty, &[])
            }
            Op::Store(access) => {
                let access = self.slot_access(slot, base, access)?;
                self.emit_as_is(Op::StoreSlot(slot, access), ty, &operands[1..])
            }
            Op::Add => {
                let offset = self.function.constant(operands[1])?.checked_add(base.into())?;
                let size = self.function.slots[slot].ty.size(self.pointer_size);
                (0..=i64::from(size)).contains(&offset).then_some(())?;
                self.floating(Op::SlotAddress(slot, offset as i32), ty)
            }
            Op::Retype if ty != Type::Ref => self.floating(Op::SlotAddress(slot, base), ty),
            Op::Copy { layout, barrier: true } => {
                self.emit_as_is(Op::Copy { layout, barrier: false }, ty, operands)
            }
            Op::NullCheck => address,
            _ => return None,
        })
    }

    /// The access from the start of the slot, if it stays inside.
    fn slot_access(&self, slot: Slot, base: i32, access: Access) -> Option<Access> {
        let offset = u32::try_from(base.checked_add(access.offset)?).ok()?;
        let size = access.scalar.size(self.pointer_size);
        let mut flags = access.flags & (AccessFlags::VOLATILE | AccessFlags::UNALIGNED);
        if offset % size != 0 {
            flags |= AccessFlags::UNALIGNED;
        }
        (offset + size <= self.function.slots[slot].ty.size(self.pointer_size)).then_some(Access {
            scalar: access.scalar,
            offset: offset as i32,
            flags,
        })
    }

    fn fold_unary(&mut self, op: Op, ty: Type, x: Value) -> Option<Value> {
        if let Some(constant) = self.as_constant(x) {
            // Null is the only constant reference.
            let retyped = (op == Op::Retype && constant.bits == 0).then_some(0);
            return retyped
                .or(evaluate::unary(op, ty, constant))
                .map(|bits| self.constant(ty, bits));
        }
        let inner = self.function[x].args[0];
        Some(match (op, self.function[x].op) {
            // -(-x) = x and ~~x = x.
            (Op::Neg, Op::Neg) | (Op::Not, Op::Not) => inner,
            // These undo themselves too.
            (Op::Builtin(Builtin::ByteSwap | Builtin::Reinterpret), first) if first == op => inner,
            // Widening changes no low bit.
            (Op::Truncate, Op::Widen(_)) => inner,
            // A value that already fits the small type stays as it is.
            (Op::Narrow(scalar), _) if self.fits(x, scalar) => x,
            // The narrower of two extensions decides, if it comes last.
            (Op::Narrow(outer), Op::Narrow(first)) if outer.size(0) <= first.size(0) => {
                self.emit(op, ty, &[inner])
            }
            // A narrow store drops the upper bits itself.
            (Op::StoreSlot(_, access), Op::Narrow(first))
                if access.scalar.size(self.pointer_size) <= first.size(0) =>
            {
                self.emit(op, ty, &[inner])
            }
            _ => return None,
        })
    }

    /// Whether every value that `x` can have is a value of the small type `scalar`.
    fn fits(&self, x: Value, scalar: Scalar) -> bool {
        let range_of = |scalar: Scalar| {
            let is_signed = !matches!(scalar, Scalar::U8 | Scalar::U16);
            let sign = if is_signed { Sign::Signed } else { Sign::Unsigned };
            evaluate::integer_range(8 * scalar.size(self.pointer_size), sign)
        };
        let inst = &self.function[x];
        let (least, greatest) = match inst.op {
            Op::Narrow(source) => range_of(source),
            Op::Load(access) | Op::LoadSlot(_, access) | Op::GetPart(_, access) => {
                range_of(access.scalar)
            }
            Op::Compare(_) => (0, 1),
            Op::And => match self.function.constant(inst.args[1]) {
                Some(mask @ 0..) => (0, mask.into()),
                _ => return false,
            },
            _ => return false,
        };
        let (low, high) = range_of(scalar);
        low <= least && greatest <= high
    }

    fn fold_binary(&mut self, op: Op, ty: Type, x: Value, y: Value) -> Option<Value> {
        match op {
            Op::Compare(condition) | Op::Check(condition, _) => {
                return self.fold_comparison(op, condition, x, y);
            }
            // A narrow store drops the upper bits itself.
            Op::Store(access) => {
                let Op::Narrow(first) = self.function[y].op else { return None };
                let wide = self.function[y].args[0];
                return (access.scalar.size(self.pointer_size) <= first.size(0))
                    .then(|| self.emit(op, ty, &[x, wide]));
            }
            _ => {}
        }
        // Pointers take no part: reassociating them could leave a byref outside its object.
        if !(ty.is_integer() || ty.is_float()) || self.type_of(x) != ty || self.type_of(y).is_gc() {
            return None;
        }
        match (self.as_constant(x), self.as_constant(y)) {
            (Some(x), Some(y)) => {
                evaluate::binary(op, ty, x, y).map(|bits| self.constant(ty, bits))
            }
            (None, Some(y)) if op == Op::Div(Sign::Signed) && ty.is_float() => {
                // x / 2^k = x * 2^-k, if that reciprocal is exact: a power of two in range.
                let is_power = y.float().to_bits() << 12 == 0;
                (is_power && (1e-30..1e30).contains(&y.float().abs())).then(|| {
                    let reciprocal = self.float(ty, y.float().recip());
                    self.binary(Op::Mul, x, reciprocal)
                })
            }
            _ if ty.is_float() => None,
            // Constants go on the right.
            (Some(_), None) if op.is_commutative() => Some(self.binary(op, y, x)),
            (None, Some(y)) => self.fold_with_constant(op, ty, x, y.bits),
            // x - x = x ^ x = 0, for integers only: NaN - NaN is NaN.
            _ if x == y && matches!(op, Op::Sub | Op::Xor) => Some(self.constant(ty, 0)),
            // x & x = x | x = x.
            _ if x == y && matches!(op, Op::And | Op::Or) => Some(x),
            _ => None,
        }
    }

    /// Folds the integer operation `x op constant`.
    fn fold_with_constant(&mut self, op: Op, ty: Type, x: Value, constant: i64) -> Option<Value> {
        let unsigned = if ty == Type::I32 { u64::from(constant as u32) } else { constant as u64 };
        let exponent = unsigned.is_power_of_two().then(|| i64::from(unsigned.trailing_zeros()));
        let inner = self.function[x];
        Some(match (op, constant) {
            // Identities.
            (Op::Add | Op::Sub | Op::Or | Op::Xor | Op::CheckedAdd(_) | Op::CheckedSub(_), 0)
            | (Op::Mul | Op::Div(_) | Op::CheckedMul(_), 1)
            | (Op::And, -1) => x,
            (Op::ShiftLeft | Op::ShiftRight(_), _)
                if unsigned % u64::from(evaluate::width(ty)) == 0 =>
            {
                x
            }
            // Constants that absorb the other operand.
            (Op::Mul | Op::And | Op::CheckedMul(_), 0) | (Op::Rem(_), 1) => self.constant(ty, 0),
            (Op::Or, -1) => self.constant(ty, -1),
            // x ^ -1 = ~x and x * -1 = -x.
            (Op::Xor, -1) => self.emit(Op::Not, ty, &[x]),
            (Op::Mul, -1) => self.emit(Op::Neg, ty, &[x]),
            // x - c = x + -c, so that one rule joins constants.
            (Op::Sub, _) => self.with_constant(Op::Add, x, constant.wrapping_neg()),
            // (x op a) op b = x op (a op b).
            (Op::Add | Op::Mul | Op::And | Op::Or | Op::Xor, _)
                if inner.op == op
                    && self.type_of(inner.args[0]) == ty
                    && self.function.constant(inner.args[1]).is_some() =>
            {
                let joined = self.with_constant(op, inner.args[1], constant);
                self.binary(op, inner.args[0], joined)
            }
            // Powers of two.
            (Op::Mul, _) => self.with_constant(Op::ShiftLeft, x, exponent?),
            (Op::Div(Sign::Unsigned), _) => {
                self.with_constant(Op::ShiftRight(Sign::Unsigned), x, exponent?)
            }
            (Op::Rem(Sign::Unsigned), _) if exponent.is_some() => {
                self.with_constant(Op::And, x, constant.wrapping_sub(1))
            }
            _ => return None,
        })
    }

    fn fold_select(&mut self, ty: Type, condition: Value, x: Value, y: Value) -> Option<Value> {
        let test = match (self.function.constant(condition), ty) {
            (Some(bits), _) => return Some(self.retype(if bits != 0 { x } else { y }, ty)),
            _ if self.function.is_same(x, y) => return Some(self.retype(x, ty)),
            // c ? 1 : 0 = (c != 0), and c ? 0 : 1 = (c == 0).
            (_, Type::I32) => match (self.function.constant(x)?, self.function.constant(y)?) {
                (1, 0) => Condition::Ne,
                (0, 1) => Condition::Eq,
                _ => return None,
            },
            _ => return None,
        };
        Some(self.with_constant(Op::Compare(test), condition, 0))
    }

    fn fold_comparison(
        &mut self,
        op: Op,
        condition: Condition,
        x: Value,
        y: Value,
    ) -> Option<Value> {
        let simpler = self.fold_divisibility(condition, x, y).unwrap_or(x);
        Some(match (op, self.fold_test(condition, simpler, y)) {
            (_, same) if same == Test::Compare(condition, x, y) => return None,
            (Op::Check(..), Test::Known(false)) => x,
            (Op::Check(..), Test::Known(true)) => return None,
            (Op::Check(_, fault), Test::Compare(condition, x, y)) => {
                self.emit_as_is(Op::Check(condition, fault), Type::Void, &[x, y])
            }
            (_, Test::Known(holds)) => self.constant(Type::I32, holds.into()),
            (_, Test::Compare(condition, x, y)) => {
                self.emit_as_is(Op::Compare(condition), Type::I32, &[x, y])
            }
        })
    }

    /// Whether 2^k divides a number does not depend on its sign. So if `x` is such a remainder,
    /// and the comparison asks only whether it is zero, this gives the number's low bits.
    pub fn fold_divisibility(&mut self, condition: Condition, x: Value, y: Value) -> Option<Value> {
        let [dividend, divisor, _] = self.function[x].args;
        let is_zero_test = self.function[x].op == Op::Rem(Sign::Signed)
            && matches!(condition, Condition::Eq | Condition::Ne | Condition::GtUn)
            && self.function.constant(y) == Some(0);
        let divisor = (self.folds && is_zero_test).then(|| self.function.constant(divisor))??;
        (divisor > 0 && divisor.count_ones() == 1)
            .then(|| self.with_constant(Op::And, dividend, divisor - 1))
    }

    /// The simplest form of a comparison.
    pub fn fold_test(&self, condition: Condition, x: Value, y: Value) -> Test {
        let unchanged = Test::Compare(condition, x, y);
        if !self.folds {
            return unchanged;
        }
        let inner = self.function[x];
        match (self.as_constant(x), self.as_constant(y)) {
            (Some(x), Some(y)) => Test::Known(evaluate::holds(condition, x, y)),
            // Constants go on the right.
            (Some(_), None) => self.fold_test(condition.swapped(), y, x),
            _ if inner.ty.is_float() => unchanged,
            // x = x, which does not hold for a NaN.
            _ if x == y => Test::Known(condition.accepts(Some(Ordering::Equal))),
            (None, Some(Constant { bits: 0, .. })) => match (condition, inner.op) {
                // Nothing unsigned is below zero.
                (Condition::LtUn, _) => Test::Known(false),
                (Condition::GeUn, _) => Test::Known(true),
                (Condition::GtUn, _) => self.fold_test(Condition::Ne, x, y),
                (Condition::LeUn, _) => self.fold_test(Condition::Eq, x, y),
                // A test of a comparison's result is that comparison.
                (Condition::Ne, Op::Compare(first)) => {
                    Test::Compare(first, inner.args[0], inner.args[1])
                }
                (Condition::Eq, Op::Compare(first)) => {
                    let negated = first.negated(self.type_of(inner.args[0]));
                    Test::Compare(negated, inner.args[0], inner.args[1])
                }
                // x | c is not zero, as c is not.
                (Condition::Eq | Condition::Ne, Op::Or)
                    if self.function.constant(inner.args[1]).is_some_and(|bits| bits != 0) =>
                {
                    Test::Known(condition == Condition::Ne)
                }
                _ => unchanged,
            },
            _ => unchanged,
        }
    }
}
