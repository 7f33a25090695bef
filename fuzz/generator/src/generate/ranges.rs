//! Generates work for range analysis: facts about a number, and checks that they seem to settle.
//!
//! A number lies within a few of a pivot. The generator follows the pivot through each operation,
//! and so can put every later comparison, index and overflow right at the edge.

use super::faults::Exceptions;
use super::loops::{Counting, range_of};
use super::numbers::convert;
use super::places::{MAX_LENGTH, MIN_LENGTH};
use super::{Generator, Helper};
use crate::Feature;
use crate::program::BinaryOp::*;
use crate::program::*;

/// An `int32` or `int64`, and a value that it often has or comes close to.
#[derive(Clone)]
struct Tracked {
    value: Expr,
    pivot: i64,
}

fn wrap(value: i64, ty: Scalar) -> i64 {
    let (least, greatest) = range_of(ty);
    let wrapped = ((i128::from(value) - least).rem_euclid(greatest - least + 1) + least) as i64;
    if ty.bytes() == 8 { wrapped } else { (wrapped as i32).into() }
}

impl Generator<'_> {
    /// Hides a number or a function pointer from the compiler.
    pub(super) fn opaque(&mut self, value: Expr) -> Expr {
        let ty = value.stack_type().ty();
        let identity = self.helper(Helper::Opaque(ty), |this| {
            let method = Method::new(this.main_class, "Opaque", MethodKind::Static, &[ty], ty);
            let method = Method { inlining: Inlining::Never, ..method };
            this.define(method, |this| vec![Stmt::Return(Some(this.parameter(0).into_value()))])
        });
        self.call(identity, vec![value])
    }

    /// One of four numbers around `pivot`, which the compiler may or may not be able to tell.
    fn around(&mut self, pivot: i64, ty: Scalar) -> Expr {
        let offset = convert(self.unpredictable(0).with(And, 3), ty);
        let value = offset.with(Add, pivot.wrapping_sub(self.choices.among([1, 2])));
        if self.choices.one_in(4) { value } else { self.opaque(value) }
    }

    fn near(&mut self, pivot: i64) -> i64 {
        pivot.wrapping_add(self.choices.among([0, 0, 1, -1, 2]))
    }

    fn test_of(&mut self, Tracked { value, pivot }: &Tracked) -> Condition {
        let (ty, sign) =
            (value.stack_type(), self.choices.among([Sign::Signed, Sign::Signed, Sign::Unsigned]));
        let bound = match self.choices.below(6) {
            0 => 0,
            1 => self.integer_constant(ty),
            _ => self.near(*pivot),
        };
        self.spend(3);
        value.clone().compare(self.relation(sign), Expr::number(ty, bound))
    }

    fn derive(&mut self, from: Tracked) -> Tracked {
        let (Tracked { value, pivot }, sign) = (from.clone(), self.sign());
        let ty = value.stack_type();
        let (constant, count) =
            (self.integer_constant(ty), self.choices.within(1..=ty.bytes() * 8 - 1));
        let unsigned = |it: i64| if ty == Scalar::I32 { u64::from(it as u32) } else { it as u64 };
        self.spend(2);
        let (value, pivot) = match self.choices.below(14) {
            0 | 1 => (value.with(Add, constant), pivot.wrapping_add(constant)),
            2 => (Expr::number(ty, constant).binary(Subtract, value), constant.wrapping_sub(pivot)),
            3 => (value.with(Multiply, constant), pivot.wrapping_mul(constant)),
            4 => (value.with(And, constant), pivot & constant),
            5 => (value.with(Or, constant), pivot | constant),
            6 => (value.with(Xor, constant), pivot ^ constant),
            7 => (value.with(ShiftLeft, count.into()), pivot << count),
            8 => {
                let shifted = if sign == Sign::Signed {
                    pivot >> count
                } else {
                    (unsigned(pivot) >> count) as i64
                };
                (value.with(ShiftRight(sign), count.into()), shifted)
            }
            9 => {
                let (op, divisor) = (self.division_op(sign), self.divisor(ty, sign));
                let result = match op {
                    Divide(Sign::Signed) => pivot / divisor,
                    Remainder(Sign::Signed) => pivot % divisor,
                    Divide(_) => (unsigned(pivot) / unsigned(divisor)) as i64,
                    _ => (unsigned(pivot) % unsigned(divisor)) as i64,
                };
                (value.with(op, divisor), result)
            }
            10 if sign == Sign::Signed => {
                (value.unary(UnaryOp::Negate, ty.ty()), pivot.wrapping_neg())
            }
            10 => (value.unary(UnaryOp::Not, ty.ty()), !pivot),
            11 => {
                let to = self.fixed_integer_type();
                let extended = if to == Scalar::U64 { unsigned(pivot) as i64 } else { pivot };
                (value.convert(to), wrap(extended, to))
            }
            12 => (value.clone().binary(Add, value), pivot.wrapping_add(pivot)),
            _ => {
                let (near, test) = (self.near(pivot), self.test_of(&from));
                (test.select(value, Expr::number(ty, self.choices.among([near, constant]))), pivot)
            }
        };
        Tracked { pivot: wrap(pivot, value.stack_type()), value }
    }

    /// Guards a number, derives others from it, and uses them where their ranges matter.
    pub(super) fn range_facts(&mut self, room: u32, block: &mut Block) -> Option<()> {
        (self.can_nest() && room >= 12 && self.frame.site.visits >= 4.0).then_some(())?;
        let ty = if self.uses(Feature::Longs, 4) { Scalar::I64 } else { Scalar::I32 };
        let pivot = self.integer_constant(ty);
        let start = self.around(pivot, ty);
        let mut tracked = Tracked { value: self.save(start, block).into_value(), pivot };
        // Each guard lets the pivot's neighbours through on one side or the other.
        let mut guard = self.test_of(&tracked);
        if self.choices.one_in(2) {
            let second = self.test_of(&tracked);
            guard = if self.choices.one_in(3) { guard.or(second) } else { guard.and(second) };
        }
        let [then, otherwise] = [2, 1].map(|most_steps| {
            self.sometimes(0.5, |this| {
                let (mut arm, mut derived) = (Block::new(), tracked.clone());
                for _ in 0..this.choices.within(0..=most_steps) {
                    derived = this.derive(derived);
                    derived.value = this.save(derived.value, &mut arm).into_value();
                }
                this.use_range(derived, &mut arm);
                arm
            })
        });
        block.push(Stmt::If(guard, then, otherwise));
        if self.choices.one_in(3) {
            tracked = self.derive(tracked);
            tracked.value = self.save(tracked.value, block).into_value();
            self.use_range(tracked, block);
        }
        Some(())
    }

    fn use_range(&mut self, tracked: Tracked, block: &mut Block) {
        let risky =
            self.uses(Feature::ImplicitExceptions, 1).then(|| self.risk(&tracked)).flatten();
        let value = risky.unwrap_or_else(|| match self.choices.below(3) {
            0 => self.derive(tracked).value,
            _ => self.test_of(&tracked).value(),
        });
        self.checksum_value(value, block);
    }

    /// An element, a checked operation or a division that throws on one side of the pivot.
    fn risk(&mut self, Tracked { value, pivot }: &Tracked) -> Option<Expr> {
        self.may_throw(Exceptions::INDEX | Exceptions::OVERFLOW | Exceptions::DIVIDE)?;
        let (value, ty, sign) = (value.clone(), value.stack_type(), self.sign());
        let moved_to = |target: i64| match wrap(target.wrapping_sub(*pivot), ty) {
            0 => value.clone(),
            distance => value.clone().with(Add, distance),
        };
        self.spend(4);
        Some(match self.choices.below(6) {
            0..3 => {
                let vector = self.choices.pick(&self.catalog.vectors)?;
                let index =
                    convert(moved_to(self.choices.among([0, 1, MIN_LENGTH.into()])), Scalar::I32);
                let element = self.program.types.inner(vector)?;
                self.object(vector, 0).element(vec![index], element).into_value()
            }
            3 if self.uses(Feature::CheckedArithmetic, 1) => {
                let edge = if sign == Sign::Signed { range_of(ty).1 as i64 } else { -1 };
                let (op, operand) = match self.choices.below(3) {
                    0 => (AddChecked(sign), edge.wrapping_sub(*pivot)),
                    1 => (SubtractChecked(sign), pivot.wrapping_sub(edge.wrapping_add(1))),
                    _ => (MultiplyChecked(sign), edge.checked_div(*pivot).unwrap_or(2)),
                };
                value.with(op, operand)
            }
            4 if self.uses(Feature::CheckedArithmetic, 1) => {
                let to = self.fixed_integer_type();
                let (least, greatest) = range_of(to);
                let edge = self.choices.among([least as i64, greatest as i64, *pivot]);
                moved_to(edge).unary(UnaryOp::ConvertChecked(sign), to.ty())
            }
            _ => self.operand(ty, 0).binary(self.division_op(sign), moved_to(1)),
        })
    }

    /// A loop over an array whose start, bound and step need not suit it, and whose counter may
    /// wrap. It reads an element each time, so that if its test does not end it, a throw does.
    pub(super) fn straying_loop(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?.min(12);
        let ty = self.choices.pick(&self.catalog.vectors)?;
        let site = self.frame.site;
        (site.stack_is_empty && site.visits >= 3.0 && self.affords_loop(MAX_LENGTH, nodes + 30))
            .then_some(())?;
        self.uses(Feature::Catches, 1).then_some(())?;
        let array = self.object(ty, 0);
        let (array, counter) = (self.save(array, block), self.save(Expr::int(0), block));
        let follower = self.number(Scalar::I32, 0);
        let follower = self.save(follower, block);
        let attempt = self.catching(|this| {
            let mut block = Block::new();
            if this.may_throw(Exceptions::INDEX).is_some() {
                this.stray(&array, &counter, &follower, nodes, &mut block);
            }
            block
        });
        block.extend(attempt);
        for survivor in [counter, follower] {
            if self.choices.one_in(3) {
                self.checksum(survivor, block);
            }
        }
        Some(())
    }

    fn stray(
        &mut self,
        array: &Place,
        counter: &Place,
        follower: &Place,
        nodes: u32,
        block: &mut Block,
    ) {
        let (greatest, length) = (i64::from(i32::MAX), array.load().length());
        // The counter is the index plus this.
        let bias = self.choices.among([0, 0, 0, 0, 0, 1, -1, greatest - 3, -greatest + 2]);
        let stride = self.choices.among([1, 1, 1, 1, 2, 3, 57, greatest, greatest - 2, 1 << 30]);
        let [low, high] =
            [(0, Expr::int(0)), (MIN_LENGTH.into(), length)].map(|(typical, exact)| {
                let end = match self.choices.below(6) {
                    0..3 => exact,
                    3 => exact.with(Add, self.choices.among([1, -1, -1, -2])),
                    4 => Expr::int(self.choices.among([typical as i32, i32::MAX, i32::MIN])),
                    _ => {
                        let value = self.around(typical, Scalar::I32);
                        self.save(value, block).into_value()
                    }
                };
                if bias == 0 { end } else { end.with(Add, bias) }
            });
        let sign = self.choices.among([Sign::Signed, Sign::Signed, Sign::Signed, Sign::Unsigned]);
        let (start, bound, step, strict, loose) = match self.choices.one_in(3) {
            true => (
                high.with(Subtract, 1),
                low,
                -stride,
                Relation::Greater(sign),
                Relation::GreaterOrEqual(sign),
            ),
            false => (low, high, stride, Relation::Less(sign), Relation::LessOrEqual(sign)),
        };
        let relation = self.choices.among([strict, strict, loose, loose, Relation::NotEqual]);
        let counting =
            Counting { counter: counter.clone(), start, relation, bound, step, trips: MAX_LENGTH };
        let element = self.program.types.inner(array.ty).expect("it is a vector");
        let index = if bias == 0 { counter.load() } else { counter.load().with(Subtract, bias) };
        self.count(counting, block, |this| {
            let mut body = Block::new();
            // A visit may be the last, so the rest of the body is seldom reached.
            this.frame.site.visits /= 3.0;
            let advance =
                follower.store(follower.load().with(Add, this.integer_constant(Scalar::I32)));
            this.checksum_value(array.load().element(vec![index], element).into_value(), &mut body);
            match this.choices.below(4) {
                0 => body.extend(this.block(nodes)),
                1 => {
                    let tracked =
                        Tracked { value: counter.load(), pivot: wrap(bias + 2, Scalar::I32) };
                    let derived = this.derive(tracked);
                    body.push(this.mix(derived.value));
                }
                2 => body.push(this.mix(convert(follower.load(), Scalar::I64))),
                _ => {}
            }
            body.insert(this.choices.among([0, body.len()]), advance);
            this.spend(8);
            body
        });
    }
}
