//! Generates arithmetic that cannot throw and means the same on every target.
//!
//! Only the low 32 bits of a native integer are ever observed. Operations whose low bits depend
//! on the high ones get operands that are extended from 32 bits first.

use super::Generator;
use super::frame::Access;
use super::weights::NumberForm;
use crate::Feature;
use crate::program::*;

/// The largest expression, in nodes, that is kept to be repeated.
pub const MAX_REPEATED_NODES: u32 = 10;

/// Makes the high bits of a native integer follow from the low 32.
pub fn normalise(value: Expr, sign: Sign) -> Expr {
    match (value.stack_type(), sign) {
        (Scalar::NativeInt, Sign::Signed) => value.convert(Scalar::I32).convert(Scalar::NativeInt),
        (Scalar::NativeInt, _) => value.convert(Scalar::U32).convert(Scalar::NativeUInt),
        _ => value,
    }
}

/// Converts a number so that it can be stored in a `to`.
pub fn convert(value: Expr, to: Scalar) -> Expr {
    let from = value.stack_type();
    if to == Scalar::Bool {
        convert(value, Scalar::I32).with(BinaryOp::And, 1)
    } else if value.ty == to.ty() || (from == to.on_stack() && !to.is_small()) {
        value
    } else if (from.is_native() && (to.bytes() == 8 || to.is_float()))
        || (from.is_float() && to.is_native())
    {
        value.convert(Scalar::I32).convert(to)
    } else {
        value.convert(to)
    }
}

impl Generator<'_> {
    /// A value to store in, pass as or return as a `ty`.
    pub(super) fn scalar(&mut self, ty: Scalar, depth: u32) -> Expr {
        if ty == Scalar::Bool && depth > 0 {
            return self.condition(depth - 1).value();
        }
        let value = self.number(ty.on_stack(), depth);
        self.narrow(value, ty)
    }

    pub(super) fn narrow(&mut self, value: Expr, to: Scalar) -> Expr {
        let drops_sign = value.ty == Scalar::I8.ty() && matches!(to, Scalar::U16 | Scalar::Char);
        let truncates = to.is_small()
            && to != Scalar::Bool
            && (!drops_sign || self.uses(Feature::SignDroppingStores, 1));
        if truncates && self.uses(Feature::ImplicitTruncation, 3) {
            value
        } else {
            convert(value, to)
        }
    }

    /// A value of a stack type.
    pub(super) fn number(&mut self, ty: Scalar, depth: u32) -> Expr {
        let (effects, start) = (self.frame.effects, self.frame.nodes);
        self.spend(1);
        let Some(depth) = depth.checked_sub(1) else { return self.read_number(ty, 0) };
        let value = self.attempt(|this, form| this.number_of_form(form, ty, depth));
        let value = value.unwrap_or_else(|| self.read_number(ty, 0));
        let value = self.change_type(value, ty);
        let nodes = self.frame.nodes - start;
        if effects == self.frame.effects
            && (2..=MAX_REPEATED_NODES).contains(&nodes)
            && self.choices.one_in(4)
        {
            self.frame.scope.expressions.push((value.clone(), nodes));
        }
        value
    }

    /// A number or, quite often, a constant.
    pub(super) fn operand(&mut self, ty: Scalar, depth: u32) -> Expr {
        if !self.choices.one_in(3) {
            return self.number(ty, depth);
        }
        self.spend(1);
        self.constant(ty)
    }

    pub(super) fn sign(&mut self) -> Sign {
        self.choices.among([Sign::Signed, Sign::Unsigned])
    }

    /// Converts to a stack type, in any of the ways that there are.
    pub(super) fn change_type(&mut self, value: Expr, to: Scalar) -> Expr {
        let from = value.stack_type();
        if from == to || self.sign() == Sign::Signed {
            return convert(value, to);
        }
        match to {
            Scalar::I32 => convert(value, Scalar::U32),
            Scalar::I64 => convert(value, Scalar::U64),
            Scalar::NativeInt => convert(value, Scalar::NativeUInt),
            _ if from.is_float() => convert(value, to),
            _ => normalise(value, Sign::Unsigned).unary(UnaryOp::ConvertUnsigned, to.ty()),
        }
    }

    /// The result may have any stack type, though `ty` is preferred.
    fn number_of_form(&mut self, form: NumberForm, ty: Scalar, depth: u32) -> Option<Expr> {
        let integer = Some(ty).filter(|ty| !ty.is_float());
        Some(match form {
            NumberForm::Variable => self.read_number(ty, depth),
            NumberForm::Constant => self.constant(ty),
            NumberForm::Arithmetic => self.arithmetic(ty, depth),
            NumberForm::Unary => {
                let op = self.choices.among([UnaryOp::Negate, UnaryOp::Not]);
                self.number(ty, depth).unary(integer.map_or(UnaryOp::Negate, |_| op), ty.ty())
            }
            NumberForm::Conversion => {
                let (from, through) = (self.scalar_type(), self.scalar_type());
                convert(self.number(from.on_stack(), depth), through)
            }
            NumberForm::Division => self.division(ty, depth),
            NumberForm::Shift => self.shift(integer?, depth),
            NumberForm::Idiom => self.idiom(ty, depth)?,
            NumberForm::Enum => self.through_enum(depth)?,
            NumberForm::Comparison => integer.map(|_| self.condition(depth).value())?,
            NumberForm::Select => self.select(depth, |this| this.operand(ty, depth))?,
            NumberForm::Sequence => self.sequence(|this| this.number(ty, depth))?,
            NumberForm::Assignment => self.nested_assignment(ty.ty(), depth)?,
            NumberForm::Interference => self.interference(depth)?,
            NumberForm::Repeated => {
                let (value, nodes) = self.choices.pick(&self.frame.scope.expressions)?;
                self.spend(nodes);
                value
            }
            NumberForm::Call => self.call_for_number(depth)?,
            NumberForm::FieldOfValue => self.field_of_value(depth)?,
            NumberForm::Checked => self.checked_in_range(integer?, depth),
            NumberForm::Fault => self.fault(depth)?,
            NumberForm::TypeTest => self.type_test(depth)?.value(),
            NumberForm::Unboxed => {
                let boxed = self.scalar_type();
                self.unboxed(boxed.ty(), depth)?
            }
            NumberForm::Length => {
                let vector = self.choices.pick(&self.catalog.vectors)?;
                self.object(vector, depth).length()
            }
            NumberForm::StringQuery => self.string_query(depth),
            NumberForm::NullableQuery => self.nullable_query(depth)?,
            NumberForm::Reinterpreted => self.reinterpreted(Access::Read, depth)?.into_value(),
            NumberForm::Atomic => self.atomic(depth),
            NumberForm::Math => self.math(ty, depth)?,
        })
    }

    pub(super) fn arithmetic_op(&mut self, ty: Scalar) -> BinaryOp {
        use BinaryOp::{Add, And, Multiply, Or, Subtract, Xor};
        if ty.is_float() {
            self.choices.among([Add, Add, Subtract, Subtract, Multiply])
        } else {
            self.choices
                .among([Add, Add, Add, Subtract, Subtract, Multiply, Multiply, Xor, Xor, And, Or])
        }
    }

    fn arithmetic(&mut self, ty: Scalar, depth: u32) -> Expr {
        let op = self.arithmetic_op(ty);
        let (left, right) = match self.choices.below(16) {
            0..14 => (self.number(ty, depth), self.operand(ty, depth)),
            14 => (self.constant(ty), self.operand(ty, depth)),
            _ => (self.number(ty, depth), Expr::duplicate(ty.ty())),
        };
        left.binary(op, right)
    }

    pub(super) fn division_op(&mut self, sign: Sign) -> BinaryOp {
        self.choices.among([
            BinaryOp::Divide(sign),
            BinaryOp::Divide(sign),
            BinaryOp::Remainder(sign),
        ])
    }

    /// A constant by which any number can be divided.
    pub(super) fn divisor(&mut self, ty: Scalar, sign: Sign) -> i64 {
        match self.integer_constant(ty) {
            0 => 3,
            -1 if sign == Sign::Signed => -3,
            divisor => divisor,
        }
    }

    fn division(&mut self, ty: Scalar, depth: u32) -> Expr {
        let sign = if ty.is_float() { Sign::Signed } else { self.sign() };
        let op = self.division_op(sign);
        let dividend = self.number(ty, depth);
        self.spend(1);
        let divisor = if ty.is_float() {
            self.operand(ty, depth)
        } else if self.choices.one_in(2) {
            Expr::number(ty, self.divisor(ty, sign))
        } else if sign == Sign::Signed {
            // Neither 0 nor -1.
            self.number(ty, depth).with(BinaryOp::And, -3).with(BinaryOp::Or, 1)
        } else {
            self.number(ty, depth).with(BinaryOp::Or, 1)
        };
        normalise(dividend, sign).binary(op, normalise(divisor, sign))
    }

    fn shift(&mut self, ty: Scalar, depth: u32) -> Expr {
        let (value, sign, largest) = (self.number(ty, depth), self.sign(), ty.bytes() * 8 - 1);
        self.spend(1);
        let count = match self.choices.below(6) {
            0 | 1 => Expr::int(self.choices.within(1..=largest) as i32),
            2 => Expr::int(self.choices.within(1..=4) as i32),
            3 => Expr::int((self.choices.among([0, 8, 16, 24, 31, 32, 33, 63]) & largest) as i32),
            _ => self.number(Scalar::I32, depth).with(BinaryOp::And, largest.into()),
        };
        if self.choices.one_in(3) {
            value.binary(BinaryOp::ShiftLeft, count)
        } else {
            normalise(value, sign).binary(BinaryOp::ShiftRight(sign), count)
        }
    }

    /// Reads a variable, and then changes it before the value is used.
    fn interference(&mut self, depth: u32) -> Option<Expr> {
        let (place, scalar) = self.scalar_place(Access::Write, None, 0)?;
        let store = place.store(self.scalar(scalar, depth));
        let op = self.arithmetic_op(scalar);
        self.spend(3);
        let later = place.load().after(vec![store]);
        Some(place.into_value().binary(op, later))
    }

    fn field_of_value(&mut self, depth: u32) -> Option<Expr> {
        let ty = self.choices.pick(&self.catalog.structs)?;
        let members = self.members(ty);
        let member = self.choices.pick(&members).filter(|member| member.ty.scalar().is_some())?;
        Some(self.value(ty, depth + 1).field(member.field, member.ty).into_value())
    }

    /// Checked arithmetic that never overflows, so that it can stand where nothing catches.
    fn checked_in_range(&mut self, ty: Scalar, depth: u32) -> Expr {
        let sign = self.sign();
        self.spend(2);
        if self.choices.one_in(3) {
            let (from, to) = (self.scalar_type().on_stack(), self.integer_target());
            let mask = if to.is_small() { 0x7f } else { 0x7fff_ff00 };
            let source = convert(self.number(Scalar::I32, depth).with(BinaryOp::And, mask), from);
            let sign = if from.is_float() { Sign::Signed } else { sign };
            return source.unary(UnaryOp::ConvertChecked(sign), to.ty());
        }
        let op = self.checked_op(sign);
        let [mut left, right] = [(); 2].map(|()| self.half_width(ty, sign, depth));
        if op == BinaryOp::SubtractChecked(Sign::Unsigned) {
            left = left.with(BinaryOp::Or, 1 << (ty.bytes() * 4));
        }
        left.binary(op, right)
    }

    pub(super) fn checked_op(&mut self, sign: Sign) -> BinaryOp {
        use BinaryOp::{AddChecked, MultiplyChecked, SubtractChecked};
        self.choices.among([AddChecked(sign), SubtractChecked(sign), MultiplyChecked(sign)])
    }

    /// A type that a checked conversion can produce.
    pub(super) fn integer_target(&mut self) -> Scalar {
        Some(self.scalar_type())
            .filter(|ty| ty.is_native())
            .unwrap_or_else(|| self.fixed_integer_type())
    }

    /// A number of type `ty` that fits half of its bits.
    pub(super) fn half_width(&mut self, ty: Scalar, sign: Sign, depth: u32) -> Expr {
        let value = self.number(Scalar::I32, depth);
        match (ty, sign) {
            (Scalar::I64, Sign::Signed) => value.convert(Scalar::I64),
            (Scalar::I64, Sign::Unsigned) => value.convert(Scalar::U64),
            (_, Sign::Signed) => convert(value.convert(Scalar::I16), ty),
            (_, Sign::Unsigned) => convert(value.convert(Scalar::U16), ty),
        }
    }
}
