//! Arithmetic on numbers and pointers.

use tatsu_cil::il::{BinaryOp, Overflow};

use super::{Importer, Step, invalid};
use crate::host::Helper;
use crate::ir::{Condition, Fault, Op, Sign, Type, Value};

impl Importer<'_> {
    /// Brings two numbers to the wider of their types. Beside a pointer, a value becomes
    /// pointer-sized.
    pub(super) fn unify(&mut self, x: Value, y: Value, sign: Sign) -> Step<[Value; 2]> {
        let (a, b) = (self.ir.type_of(x), self.ir.type_of(y));
        if a == b {
            return Ok([x, y]);
        }
        if a.is_float() || b.is_float() {
            return Ok([self.coerce(x, Type::F64)?, self.coerce(y, Type::F64)?]);
        }
        let ty = if a.is_gc() || b.is_gc() { self.ir.native_int() } else { Type::I64 };
        let mut resize = |value, from: Type| {
            if from.is_gc() { Ok(value) } else { self.resize_integer(value, ty, sign) }
        };
        Ok([resize(x, a)?, resize(y, b)?])
    }

    pub(super) fn unary(&mut self, op: Op) -> Step {
        let mut x = self.pop()?;
        if op == Op::Not || !self.ir.type_of(x).is_float() {
            x = self.integer(x)?;
        }
        let result = self.ir.emit(op, self.ir.type_of(x), &[x]);
        self.push(result);
        Ok(())
    }

    pub(super) fn binary(&mut self, operation: BinaryOp) -> Step {
        let checked = |overflow, wrapping, checked: fn(Sign) -> Op| match overflow {
            Overflow::Wrap => wrapping,
            Overflow::CheckSigned => checked(Sign::Signed),
            Overflow::CheckUnsigned => checked(Sign::Unsigned),
        };
        let op = match operation {
            BinaryOp::Add(overflow) => checked(overflow, Op::Add, Op::CheckedAdd),
            BinaryOp::Sub(overflow) => checked(overflow, Op::Sub, Op::CheckedSub),
            BinaryOp::Mul(overflow) => checked(overflow, Op::Mul, Op::CheckedMul),
            BinaryOp::Div => Op::Div(Sign::Signed),
            BinaryOp::DivUnsigned => Op::Div(Sign::Unsigned),
            BinaryOp::Rem => Op::Rem(Sign::Signed),
            BinaryOp::RemUnsigned => Op::Rem(Sign::Unsigned),
            BinaryOp::And => Op::And,
            BinaryOp::Or => Op::Or,
            BinaryOp::Xor => Op::Xor,
            BinaryOp::ShiftLeft => Op::ShiftLeft,
            BinaryOp::ShiftRight => Op::ShiftRight(Sign::Signed),
            BinaryOp::ShiftRightUnsigned => Op::ShiftRight(Sign::Unsigned),
        };
        let (y, x) = (self.pop()?, self.pop()?);
        let result = if let Op::ShiftLeft | Op::ShiftRight(_) = op {
            let (x, count) = (self.integer(x)?, self.coerce(y, Type::I32)?);
            self.ir.binary(op, x, count)
        } else {
            let sign = match op {
                Op::CheckedAdd(sign) | Op::CheckedSub(sign) | Op::CheckedMul(sign) => sign,
                _ => Sign::Signed,
            };
            let [x, y] = self.unify(x, y, sign)?;
            match (self.ir.type_of(x), self.ir.type_of(y)) {
                (ty, _) if ty.is_float() => self.float_operation(op, x, y)?,
                (a, b) if a.is_gc() || b.is_gc() => self.pointer_operation(op, x, y)?,
                _ => self.integer_operation(op, x, y),
            }
        };
        self.push(result);
        Ok(())
    }

    fn float_operation(&mut self, op: Op, x: Value, y: Value) -> Step<Value> {
        match op {
            Op::Add | Op::Sub | Op::Mul | Op::Div(Sign::Signed) => Ok(self.ir.binary(op, x, y)),
            Op::Rem(Sign::Signed) => {
                let is_single = self.ir.type_of(x) == Type::F32;
                let helper = if is_single { Helper::RemF32 } else { Helper::RemF64 };
                Ok(self.ir.call_helper(helper, &[x, y]))
            }
            _ => invalid("the operation is not defined for floating-point numbers"),
        }
    }

    /// A managed pointer plus or minus an integer stays managed; all else gives an integer.
    fn pointer_operation(&mut self, op: Op, x: Value, y: Value) -> Step<Value> {
        let (wrapping, is_checked) = match op {
            Op::CheckedAdd(_) => (Op::Add, true),
            Op::CheckedSub(_) => (Op::Sub, true),
            _ => (op, false),
        };
        let shape = match (wrapping, self.ir.type_of(x).is_gc(), self.ir.type_of(y).is_gc()) {
            (Op::Add | Op::Sub, true, false) => Some((Type::ByRef, [x, y])),
            (Op::Add, false, true) => Some((Type::ByRef, [y, x])),
            (Op::Sub, true, true) => Some((self.ir.native_int(), [x, y])),
            _ => None,
        };
        match shape {
            Some((ty, operands)) => {
                if is_checked {
                    let (x, y) = (self.integer(x)?, self.integer(y)?);
                    self.ir.binary(op, x, y);
                }
                Ok(self.ir.emit(wrapping, ty, &operands))
            }
            None => {
                let (x, y) = (self.integer(x)?, self.integer(y)?);
                Ok(self.integer_operation(op, x, y))
            }
        }
    }

    fn integer_operation(&mut self, op: Op, x: Value, y: Value) -> Value {
        if let Op::Div(sign) | Op::Rem(sign) = op {
            self.check_division(sign, x, y);
        }
        self.ir.binary(op, x, y)
    }

    fn check_division(&mut self, sign: Sign, dividend: Value, divisor: Value) {
        let known = self.ir.function.constant(divisor);
        if known.is_none_or(|divisor| divisor == 0) {
            self.check_against(divisor, Condition::Eq, 0, Fault::DivideByZero);
        }
        if sign == Sign::Signed && known.is_none_or(|divisor| divisor == -1) {
            // This is zero only for MinValue / -1.
            let least =
                if self.ir.type_of(dividend) == Type::I32 { i32::MIN.into() } else { i64::MIN };
            let left = self.ir.with_constant(Op::Xor, dividend, least);
            let right = self.ir.emit(Op::Not, self.ir.type_of(divisor), &[divisor]);
            let difference = self.ir.binary(Op::Or, left, right);
            self.check_against(difference, Condition::Eq, 0, Fault::Overflow);
        }
    }

    /// Raises `fault` if the integer `value` compares so with a constant.
    pub(super) fn check_against(
        &mut self,
        value: Value,
        condition: Condition,
        bits: i64,
        fault: Fault,
    ) {
        let bound = self.ir.constant(self.ir.type_of(value), bits);
        self.ir.effect(Op::Check(condition, fault), &[value, bound]);
    }

    pub(super) fn check_finite(&mut self) -> Step {
        let x = self.pop()?;
        if !self.ir.type_of(x).is_float() {
            return invalid("`ckfinite` needs a floating-point number");
        }
        // x - x is NaN exactly for infinities and NaNs.
        let difference = self.ir.binary(Op::Sub, x, x);
        self.ir.effect(Op::Check(Condition::Ne, Fault::Overflow), &[difference, difference]);
        self.push(x);
        Ok(())
    }
}
