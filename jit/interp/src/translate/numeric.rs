//! Chooses the operation for an arithmetic instruction from the kinds of its operands
//! (ECMA-335 III.1.5).

use tatsu_cil::il::{BinaryOp, Condition, Op as Il, Primitive};

use super::Translator;
use super::stack::{Kind, Slot, Value, mismatch};
use crate::arithmetic::{FloatOp, Integer, Number, Source, Target, Test, UnaryOp};
use crate::code::{Op, Reg};
use crate::trap::Result;

/// How an `int32` grows to meet a wider operand.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Extension {
    Sign,
    Zero,
}

impl Extension {
    pub fn zero_if(condition: bool) -> Extension {
        if condition { Extension::Zero } else { Extension::Sign }
    }
}

/// The kind that two values take when they meet in an operation or at a merge of control flow.
pub fn join(left: Kind, right: Kind) -> Result<Kind> {
    use Kind::*;
    match (left, right) {
        _ if left == right => Ok(left),
        (Float32 | Float64, Float32 | Float64) => Ok(Float64),
        (Struct { .. } | Float32 | Float64, _) | (_, Struct { .. } | Float32 | Float64) => {
            Err(mismatch(right, &format!("{left:?}")))
        }
        (ByRef, _) | (_, ByRef) => Ok(ByRef),
        (Int64, _) | (_, Int64) => Ok(Int64),
        _ => Ok(NativeInt),
    }
}

impl Translator<'_, '_> {
    fn number(&self, kind: Kind) -> Result<Number> {
        kind.number(self.pointer_size()).ok_or_else(|| mismatch(kind, "a scalar"))
    }

    fn operand(&mut self, value: Value, kind: Kind, extension: Extension) -> Result<Reg> {
        // An offset from a byref is not itself a pointer.
        let kind = if kind == Kind::ByRef { Kind::NativeInt } else { kind };
        if extension == Extension::Sign || value.kind != Kind::Int32 || kind == Kind::Int32 {
            return self.coerce(value, kind);
        }
        let widened = self.coerce(value, kind)?;
        let ty = Integer { bits: 32, signed: false };
        self.emit(Op::Narrow { to: value.home, from: widened, ty });
        Ok(value.home)
    }

    fn observe_width_unless(&mut self, is_independent: bool) {
        if !is_independent {
            self.observe_width();
        }
    }

    pub(super) fn binary(&mut self, op: BinaryOp) -> Result<()> {
        use BinaryOp::*;
        use tatsu_cil::il::Overflow::CheckUnsigned;
        let (right, left) = (self.pop()?, self.pop()?);
        let (kind, operands) = if matches!(op, ShiftLeft | ShiftRight | ShiftRightUnsigned) {
            if !right.kind.is_integer() {
                return Err(mismatch(right.kind, "a shift count"));
            }
            (left.kind, (left.at, right.at))
        } else {
            let kind = join(left.kind, right.kind)?;
            let is_unsigned =
                matches!(op, Add(CheckUnsigned) | Sub(CheckUnsigned) | Mul(CheckUnsigned));
            let extension = Extension::zero_if(is_unsigned);
            (kind, (self.operand(left, kind, extension)?, self.operand(right, kind, extension)?))
        };
        let result = match (kind, op) {
            (Kind::Object, _) => return Err(mismatch(kind, "a number")),
            (Kind::ByRef, Add(_)) => Kind::ByRef,
            (Kind::ByRef, Sub(_)) if right.kind != Kind::ByRef => Kind::ByRef,
            (Kind::ByRef, _) => Kind::NativeInt,
            _ => kind,
        };
        self.observe_width_unless(kind != Kind::ByRef);
        let (number, to, (left, right)) = (self.number(kind)?, self.push(result), operands);
        self.emit(match (number, FloatOp::of(op)) {
            (Number::I32, _) => Op::Int32 { op, to, left, right },
            (Number::I64, _) => Op::Int64 { op, to, left, right },
            (Number::F32, Some(op)) => Op::Float32 { op, to, left, right },
            (Number::F64, Some(op)) => Op::Float64 { op, to, left, right },
            (_, None) => return Err(mismatch(kind, "an integer")),
        });
        Ok(())
    }

    pub(super) fn unary(&mut self, op: UnaryOp) -> Result<()> {
        let Value { kind, at: from, .. } = self.pop()?;
        match op {
            UnaryOp::Negate | UnaryOp::Not if kind.is_integer() => {}
            UnaryOp::Negate | UnaryOp::CheckFinite if kind.is_float() => {}
            _ => return Err(mismatch(kind, "another kind of number")),
        }
        let (number, to) = (self.number(kind)?, self.push(kind));
        self.emit(Op::Unary { op, number, to, from });
        Ok(())
    }

    pub(super) fn pop_comparison(
        &mut self,
        condition: Condition,
        unsigned: bool,
        extension: Extension,
    ) -> Result<(Test, Reg, Reg)> {
        let (right, left) = (self.pop()?, self.pop()?);
        let kind = join(left.kind, right.kind)?;
        let test = Test::new(self.number(kind)?, condition, unsigned);
        Ok((test, self.operand(left, kind, extension)?, self.operand(right, kind, extension)?))
    }

    pub(super) fn compare(&mut self, condition: Condition, unsigned: bool) -> Result<()> {
        let (test, left, right) = self.pop_comparison(condition, unsigned, Extension::Sign)?;
        let to = self.push(Kind::Int32);
        self.emit(Op::Compare { test, to, left, right });
        Ok(())
    }

    pub(super) fn convert(
        &mut self,
        to: Primitive,
        checked: bool,
        unsigned_source: bool,
    ) -> Result<()> {
        use Primitive::*;
        let value = self.pop()?;
        self.observe_width_unless(!matches!(value.kind, Kind::Object | Kind::ByRef));
        // `conv.r.un` then `conv.r4` is the only way to say "unsigned to float32", so it rounds once.
        let is_fused = to == Float64
            && unsigned_source
            && matches!(self.peek(), Some(Il::Convert { to: Float32, .. }));
        let slot = Slot::of_primitive(if is_fused { Float32 } else { to });
        let signed = !matches!(to, UInt8 | UInt16 | UInt32 | UInt64 | NativeUInt);
        let integer = Integer { bits: 8 * slot.size(self.pointer_size()) as u8, signed };
        let target = match slot.kind {
            Kind::Float32 => Target::F32,
            Kind::Float64 => Target::F64,
            _ if checked => Target::Checked(integer),
            _ => Target::Wrapping(integer),
        };
        let source = Source::new(self.number(value.kind)?, unsigned_source || !checked && !signed);
        let to = self.push(slot.kind);
        self.emit(Op::Convert { source, target, to, from: value.at });
        Ok(())
    }
}
