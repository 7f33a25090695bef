//! Generates conditions.
//!
//! An arbitrary comparison often goes one way for every input. A fair condition mixes in the
//! running checksum, so that both ways are taken and the code behind it is worth its size.

use super::Generator;
use super::numbers::{MAX_REPEATED_NODES, normalise};
use super::weights::ConditionForm;
use crate::program::*;

impl Generator<'_> {
    pub(super) fn condition(&mut self, depth: u32) -> Condition {
        let (effects, start) = (self.frame.effects, self.frame.nodes);
        let condition = self.attempt(|this, form| this.condition_of_form(form, depth));
        let condition = condition.unwrap_or_else(|| self.comparison(0));
        self.remember(condition, effects, start)
    }

    fn remember(&mut self, condition: Condition, effects: u32, start: u32) -> Condition {
        self.spend(1);
        let nodes = self.frame.nodes - start;
        if effects == self.frame.effects && nodes <= MAX_REPEATED_NODES && self.choices.one_in(2) {
            self.frame.scope.conditions.push((condition.clone(), nodes));
        }
        condition
    }

    fn condition_of_form(&mut self, form: ConditionForm, depth: u32) -> Option<Condition> {
        Some(match form {
            ConditionForm::Compare => self.comparison(depth),
            ConditionForm::Fair => self.fair_condition(depth),
            ConditionForm::Idiom => {
                self.attempt(|this, idiom| this.condition_idiom(idiom, depth))?
            }
            ConditionForm::Bits => {
                let ty = self.fixed_integer_type().on_stack();
                let value = self.number(ty, depth).with(BinaryOp::And, self.integer_constant(ty));
                if self.choices.one_in(2) {
                    !Condition::NonZero(value)
                } else {
                    Condition::NonZero(value)
                }
            }
            ConditionForm::Repeated => {
                let (condition, nodes) = self.choices.pick(&self.frame.scope.conditions)?;
                self.spend(nodes);
                match self.choices.below(3) {
                    0 => condition,
                    1 => !condition,
                    _ => self.related_to(condition),
                }
            }
            ConditionForm::ShortCircuit => {
                let depth = depth.checked_sub(1)?;
                let first = self.condition(depth);
                let second = self.sometimes(0.3, |this| this.condition(depth));
                if self.choices.one_in(2) { first.and(second) } else { first.or(second) }
            }
            ConditionForm::Reference => {
                let class = self.choices.pick(&self.catalog.classes)?;
                let left = self.value(class, depth);
                if self.choices.one_in(2) {
                    Condition::NonZero(left)
                } else {
                    left.compare(
                        self.choices.among([Relation::Equal, Relation::NotEqual]),
                        self.value(class, 0),
                    )
                }
            }
        })
    }

    /// Another comparison of the same operand, which the first one may or may not decide.
    fn related_to(&mut self, condition: Condition) -> Condition {
        let Condition::Compare(_, left, mut right) = condition else { return condition };
        if left.ty.scalar().is_none() {
            return left.compare(Relation::NotEqual, right);
        }
        if let ExprKind::Integer(bound) = right.kind {
            let shift = self.choices.among([0, 1, -1]);
            right = Expr::number(right.stack_type(), bound.wrapping_add(shift));
        }
        let sign = self.sign();
        left.compare(self.relation(sign), right)
    }

    fn ordering(&mut self, sign: Sign) -> Relation {
        use Relation::{Greater, GreaterOrEqual, Less, LessOrEqual};
        self.choices.among([Less(sign), LessOrEqual(sign), Greater(sign), GreaterOrEqual(sign)])
    }

    pub(super) fn relation(&mut self, sign: Sign) -> Relation {
        match self.choices.below(8) {
            0..6 => self.ordering(sign),
            6 => Relation::Equal,
            _ => Relation::NotEqual,
        }
    }

    fn comparison(&mut self, depth: u32) -> Condition {
        let (ty, sign) = (self.scalar_type().on_stack(), self.sign());
        let left = self.number(ty, depth);
        let right =
            if self.choices.one_in(5) { Expr::number(ty, 0) } else { self.operand(ty, depth) };
        // Sign extension keeps the unsigned order too.
        normalise(left, Sign::Signed).compare(self.relation(sign), normalise(right, Sign::Signed))
    }

    /// An `int32` whose bits are all unpredictable.
    pub(super) fn unpredictable(&mut self, depth: u32) -> Expr {
        let op = self.choices.among([BinaryOp::Add, BinaryOp::Xor, BinaryOp::Subtract]);
        self.spend(2);
        self.number(Scalar::I32, depth).binary(op, self.checksum_state().into_value())
    }

    /// Holds about half of the time.
    pub(super) fn fair_condition(&mut self, depth: u32) -> Condition {
        let (effects, start) = (self.frame.effects, self.frame.nodes);
        let value = self.unpredictable(depth);
        let condition = match self.choices.below(3) {
            0 => value.compare(self.ordering(Sign::Signed), self.operand(Scalar::I32, 0)),
            1 => Condition::NonZero(value.with(BinaryOp::And, 1 << self.choices.below(32))),
            _ => {
                let (sign, middle) =
                    (self.sign(), Expr::int(self.choices.within(100..=156) as i32));
                value.convert(Scalar::U8).compare(self.ordering(sign), middle)
            }
        };
        self.remember(condition, effects, start)
    }

    /// Holds about one time in four.
    pub(super) fn rare_condition(&mut self) -> Condition {
        let shift = self.choices.below(30);
        self.spend(2);
        !Condition::NonZero(self.unpredictable(0).with(BinaryOp::And, 3 << shift))
    }
}
