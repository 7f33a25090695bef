//! Generates the small shapes that peephole rules match: bit tricks, identities and special tests.

use super::Generator;
use super::loops::range_of;
use super::numbers::convert;
use super::weights::{ConditionIdiom, IntegerIdiom};
use crate::Feature;
use crate::program::BinaryOp::*;
use crate::program::*;

fn negate(value: Expr) -> Expr {
    let ty = value.stack_type().ty();
    value.unary(UnaryOp::Negate, ty)
}

fn complement(value: Expr) -> Expr {
    let ty = value.stack_type().ty();
    value.unary(UnaryOp::Not, ty)
}

impl Generator<'_> {
    /// A number to be used several times: how it is got the first time, and how after that.
    fn reused(&mut self, ty: Scalar, depth: u32) -> (Expr, Expr) {
        let value = self.number(ty, depth);
        if matches!(&value.kind, ExprKind::Load(place) if place.is_variable()) {
            return (value.clone(), value);
        }
        let saved = self.temporary(ty.ty());
        (saved.clone().assign(value), saved.into_value())
    }

    pub(super) fn idiom(&mut self, ty: Scalar, depth: u32) -> Option<Expr> {
        if ty.is_float() {
            return Some(self.float_identity(ty, depth));
        }
        (!ty.is_native()).then_some(())?;
        self.spend(3);
        self.attempt(|this, idiom| Some(this.integer_idiom(idiom, ty, depth)))
    }

    /// Some of these are identities, and some only look so, because of NaN and negative zero.
    fn float_identity(&mut self, ty: Scalar, depth: u32) -> Expr {
        let op = self.choices.among([Add, Subtract, Multiply, Divide(Sign::Signed)]);
        let constant = self.choices.among([0.0, -0.0, 1.0, -1.0, 2.0, 0.5, 8.0]);
        let (constant, value) =
            (Expr::new(ty.ty(), ExprKind::Float(constant)), self.number(ty, depth));
        match self.choices.below(6) {
            0..3 => value.binary(op, constant),
            3 => constant.binary(op, value),
            4 => negate(value.binary(op, self.operand(ty, 0))),
            _ => negate(value).binary(op, negate(self.number(ty, 0))),
        }
    }

    fn integer_idiom(&mut self, idiom: IntegerIdiom, ty: Scalar, depth: u32) -> Expr {
        let (bits, sign) = (i64::from(ty.bytes() * 8), self.sign());
        let count = i64::from(self.choices.within(1..=bits as u32 - 1));
        let (value, again) = match idiom {
            IntegerIdiom::Rotation
            | IntegerIdiom::LowestBit
            | IntegerIdiom::Magnitude
            | IntegerIdiom::Selection
            | IntegerIdiom::Factoring => self.reused(ty, depth),
            _ => (self.number(ty, depth), Expr::int(0)),
        };
        match idiom {
            IntegerIdiom::ScaledIndex => {
                let scaled =
                    self.number(ty, depth).with(Multiply, self.choices.among([2, 4, 8, 3]));
                value.binary(Add, scaled).with(Add, self.integer_constant(Scalar::I32))
            }
            IntegerIdiom::Rotation => {
                let is_variable = self.choices.one_in(3);
                let [left, right] = match is_variable {
                    true => {
                        let (count, same) = self.reused(Scalar::I32, 0);
                        let rest = Expr::int(bits as i32).binary(Subtract, same);
                        [count, rest].map(|it| it.with(And, bits - 1))
                    }
                    false => [count, bits - count].map(|it| Expr::int(it as i32)),
                };
                let low = again.binary(ShiftRight(Sign::Unsigned), right);
                let xors =
                    self.choices.one_in(3) && (!is_variable || self.uses(Feature::XorRotations, 1));
                let rotated =
                    value.binary(ShiftLeft, left).binary(if xors { Xor } else { Or }, low);
                if self.uses(Feature::BareRotations, 1) {
                    return rotated;
                }
                rotated.binary(Xor, convert(self.checksum_state().into_value(), ty))
            }
            IntegerIdiom::BitField => value
                .with(ShiftRight(sign), count)
                .with(And, (1 << self.choices.within(1..=24)) - 1),
            IntegerIdiom::ShiftPair => {
                let second = self.choices.within(0..=bits as u32 - 1).into();
                let [first, last] =
                    [(); 2].map(|()| self.choices.among([ShiftLeft, ShiftRight(sign)]));
                value.with(first, count).with(last, self.choices.among([second, count]))
            }
            IntegerIdiom::MultiplyAdd => {
                // For 64 bits it widens its factors.
                let extended = if sign == Sign::Signed { Scalar::I64 } else { Scalar::U64 };
                let wide = if ty == Scalar::I64 { extended } else { ty };
                let [left, right] = [(); 2].map(|()| convert(self.number(Scalar::I32, 0), wide));
                value.binary(self.choices.among([Add, Subtract]), left.binary(Multiply, right))
            }
            IntegerIdiom::ShiftedOperand => {
                let (op, shift) =
                    (self.arithmetic_op(ty), self.choices.among([ShiftLeft, ShiftRight(sign)]));
                value.binary(op, self.number(ty, depth).with(shift, count))
            }
            IntegerIdiom::LowestBit => {
                let other = match self.choices.below(3) {
                    0 => negate(again),
                    1 => again.with(Add, -1),
                    _ => again.with(Subtract, 1),
                };
                value.binary(self.choices.among([And, And, Xor, Or]), other)
            }
            IntegerIdiom::SingleBit => {
                let position = self.operand(Scalar::I32, 0).with(And, bits - 1);
                let bit = Expr::number(ty, 1).binary(ShiftLeft, position.clone());
                match self.choices.below(5) {
                    0 => value.binary(ShiftRight(sign), position).with(And, 1),
                    1 => value.binary(And, complement(bit)),
                    2 => value.binary(And, bit.with(Subtract, 1)),
                    _ => value.binary(self.choices.among([And, Or, Xor]), bit),
                }
            }
            IntegerIdiom::Magnitude if self.choices.one_in(2) => {
                let mask = again.with(ShiftRight(Sign::Signed), bits - 1);
                value.binary(Xor, mask.clone()).binary(Subtract, mask)
            }
            IntegerIdiom::Magnitude => {
                let is_negative = value.compare(Relation::Less(Sign::Signed), Expr::number(ty, 0));
                is_negative.select(negate(again.clone()), again)
            }
            IntegerIdiom::Selection => {
                let (other, same) = match self.choices.one_in(2) {
                    true => self.reused(ty, 0),
                    false => {
                        let constant = self.constant(ty);
                        (constant.clone(), constant)
                    }
                };
                let mut arms = match self.choices.below(5) {
                    0 | 1 => [again, same],
                    2 => [again.clone().with(Add, 1), again],
                    3 => [complement(same.clone()), same],
                    _ => [same.clone().with(self.choices.among([Add, ShiftLeft]), 1), same],
                };
                self.choices.shuffle(&mut arms);
                let [then, otherwise] = arms;
                value.compare(self.relation(sign), other).select(then, otherwise)
            }
            IntegerIdiom::Negation => {
                let (op, other) = (self.arithmetic_op(ty), self.operand(ty, 0));
                let invert = self.choices.among([negate as fn(Expr) -> Expr, negate, complement]);
                match self.choices.below(5) {
                    0 => invert(value.binary(op, other)),
                    1 => invert(value).binary(op, other),
                    2 => value.binary(op, invert(other)),
                    3 => negate(value.with(Divide(Sign::Signed), self.divisor(ty, Sign::Signed))),
                    _ => negate(value).with(self.division_op(sign), self.divisor(ty, sign)),
                }
            }
            IntegerIdiom::ConstantChain => {
                let first = self.arithmetic_op(ty);
                let value = value.with(first, self.integer_constant(ty));
                match self.choices.below(4) {
                    0 => value.with(self.choices.among([ShiftLeft, ShiftRight(sign)]), count),
                    1 => value.with(self.division_op(sign), self.divisor(ty, sign)),
                    2 => value.with(self.arithmetic_op(ty), self.integer_constant(ty)),
                    _ => value.with(first, self.integer_constant(ty)),
                }
            }
            IntegerIdiom::Factoring => {
                let [inner, outer] = [(); 2].map(|()| self.arithmetic_op(ty));
                let [left, right] = [value, again].map(|it| it.binary(inner, self.operand(ty, 0)));
                left.binary(outer, right)
            }
            IntegerIdiom::CastChain => {
                let [first, second] = [(); 2].map(|()| self.fixed_integer_type());
                let (op, narrowed) = (self.arithmetic_op(ty), convert(value, first));
                convert(narrowed.binary(op, self.operand(first.on_stack(), 0)), second)
            }
        }
    }

    pub(super) fn condition_idiom(
        &mut self,
        idiom: ConditionIdiom,
        depth: u32,
    ) -> Option<Condition> {
        let (ty, sign) = (self.fixed_integer_type().on_stack(), self.sign());
        let (relation, number) = (self.relation(sign), |value| Expr::number(ty, value));
        let equality = self.choices.among([Relation::Equal, Relation::NotEqual]);
        self.spend(3);
        Some(match idiom {
            ConditionIdiom::Flags => {
                let value = self.idiom(ty, depth.min(1))?;
                convert(value, ty).compare(relation, number(self.choices.among([0, 0, 0, 1, -1])))
            }
            ConditionIdiom::Membership | ConditionIdiom::Interval => {
                let base = self.choices.among([0, 0, 1, -3, 60, i32::MAX as i64 - 5]);
                let (value, saved) = (self.unpredictable(0).with(And, 7), self.temporary(ty.ty()));
                let mut next = Some(saved.clone().assign(convert(value, ty).with(Add, base)));
                let mut test = |this: &mut Self, relation| {
                    let offset = this.choices.among([0, 1, 2, 3, 4, 5, 6, 7, 33, 64]);
                    next.take()
                        .unwrap_or_else(|| saved.load())
                        .compare(relation, number(base + offset))
                };
                if idiom == ConditionIdiom::Interval {
                    let (first, other) = (test(self, relation), self.relation(sign));
                    let second = test(self, other);
                    return Some(if self.choices.one_in(2) {
                        first.or(second)
                    } else {
                        first.and(second)
                    });
                }
                let tests: Vec<_> =
                    (0..self.choices.within(2..=5)).map(|_| test(self, equality)).collect();
                self.spend(2 * tests.len() as u32);
                let join = if equality == Relation::Equal { Condition::or } else { Condition::and };
                tests.into_iter().reduce(join)?
            }
            ConditionIdiom::Mask => {
                let mask = 1 << self.choices.below(ty.bytes() as usize * 8);
                let (op, operand) =
                    self.choices.among([(And, mask), (And, mask), (Remainder(sign), 4)]);
                let expected = self.choices.among([0, 1, mask]);
                self.number(ty, depth).with(op, operand).compare(equality, number(expected))
            }
            ConditionIdiom::Offset => {
                let value = self
                    .number(ty, depth)
                    .with(self.choices.among([Add, Subtract, Xor]), self.integer_constant(ty));
                value.compare(relation, self.constant(ty))
            }
            ConditionIdiom::Extreme => {
                let narrow = self.fixed_integer_type();
                let (least, greatest) = range_of(narrow);
                let bound =
                    self.choices.among([least, greatest]) + self.choices.among([0, 0, 1, -1]);
                let value = convert(self.number(narrow.on_stack(), depth), narrow);
                self.change_type(value, ty).compare(relation, number(bound as i64))
            }
            ConditionIdiom::Bitwise => {
                let depth = depth.checked_sub(1)?;
                let [left, right] = [(); 2].map(|()| self.condition(depth).value());
                let combined = left.binary(self.choices.among([And, Or, Xor]), right);
                combined.compare(equality, Expr::int(self.choices.among([0, 0, 1])))
            }
        })
    }
}
