//! Generates loops, whose counters the body can read but not reset.

use super::Generator;
use super::faults::Exceptions;
use super::frame::{Access, Lifetime, Location};
use super::numbers::convert;
use super::places::{MAX_LENGTH, MIN_LENGTH};
use crate::Feature;
use crate::program::*;

/// `for (counter = start; counter relation bound; counter += step)`, which runs at least once.
pub struct Counting {
    pub counter: Place,
    pub start: Expr,
    pub relation: Relation,
    pub bound: Expr,
    pub step: i64,
    /// The most iterations.
    pub trips: u32,
}

impl Counting {
    /// Counts up from zero.
    pub fn up_to(counter: Place, bound: Expr, trips: u32) -> Counting {
        let relation = Relation::Less(Sign::Signed);
        Counting { counter, start: Expr::int(0), relation, bound, step: 1, trips }
    }
}

/// The least and greatest values of an integer type.
pub fn range_of(ty: Scalar) -> (i128, i128) {
    let size = 1_i128 << (ty.bytes() * 8);
    match ty {
        Scalar::I8 | Scalar::I16 | Scalar::I32 | Scalar::I64 => (-size / 2, size / 2 - 1),
        _ => (0, size - 1),
    }
}

impl Generator<'_> {
    pub(super) fn count(
        &mut self,
        counting: Counting,
        block: &mut Block,
        body: impl FnOnce(&mut Self) -> Block,
    ) {
        let Counting { counter, start, relation, bound, step, trips } = counting;
        let test = match self.choices.below(4) {
            0 | 1 if self.frame.site.stack_is_empty => LoopTest::EnteredAtBottom,
            0..3 => LoopTest::Top,
            _ => LoopTest::Bottom,
        };
        block.push(counter.store(start));
        let trips = trips as f32;
        let body = self.nested(
            |site| (site.repeats, site.visits) = (site.repeats * trips, site.visits * trips * 0.75),
            |this| {
                let mut body = body(this);
                let next = counter.load().with(BinaryOp::Add, step);
                let ty = counter.ty.scalar().unwrap_or(Scalar::I32);
                this.spend(5);
                body.push(counter.store(this.narrow(next, ty)));
                body
            },
        );
        block.push(Stmt::Loop {
            test,
            condition: counter.into_value().compare(relation, bound),
            body,
        });
    }

    /// A loop whose body may `break` and `continue`.
    fn count_with_exits(
        &mut self,
        counting: Counting,
        block: &mut Block,
        body: impl FnOnce(&mut Self) -> Block,
    ) {
        let (next, end) = (self.label(), self.label());
        let counter = Location::new(counting.counter.clone(), Access::Read, Lifetime::Frame);
        self.count(counting, block, |this| {
            this.frame.scope.exits.extend([next, end]);
            this.frame.scope.variables.push(counter);
            let mut body = body(this);
            body.push(Stmt::Label(next));
            body
        });
        block.push(Stmt::Label(end));
    }

    pub(super) fn counted_loop(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?;
        let trips = self.choices.among([2, 3, 3, 4, 4, 4, 5, 8, 13]);
        self.affords_loop(trips, 2 * nodes).then_some(())?;
        let (counting, index) = match self.choices.one_in(3) {
            true => self.variable_range(block),
            false => self.constant_range(trips),
        };
        let counter = counting.counter.clone();
        let may_skip = matches!(counting.bound.kind, ExprKind::Load(_)) && self.choices.one_in(3);
        self.count_with_exits(counting, block, |this| {
            this.frame.scope.indices.extend(index);
            let mut body = this.block(nodes);
            if may_skip {
                let skip = counter.store(counter.load().with(BinaryOp::Add, 1));
                body.push(this.rare_condition().then(vec![skip]));
            }
            body
        });
        Some(())
    }

    /// A range whose end the compiler cannot know, and an index that follows the counter.
    fn variable_range(&mut self, block: &mut Block) -> (Counting, Option<Expr>) {
        let spread = self.unpredictable(0).with(BinaryOp::And, (MIN_LENGTH - 1).into());
        let bound = self.save(spread.with(BinaryOp::Add, 1), block);
        let counter = self.temporary(Ty::I32);
        let index = counter.load();
        (Counting::up_to(counter, bound.into_value(), MIN_LENGTH), Some(index))
    }

    /// A range of any integer type that may end at the type's edge, or wrap around it.
    fn constant_range(&mut self, trips: u32) -> (Counting, Option<Expr>) {
        let ty = if self.choices.one_in(2) { self.fixed_integer_type() } else { Scalar::I32 };
        let (least, greatest) = range_of(ty);
        let wrap = |value: i128| (value - least).rem_euclid(greatest - least + 1) + least;
        let step: i64 = self.choices.among([1, 1, 1, 1, -1, -1, 2, 3, -4, 7]);
        let distance = i128::from(step) * i128::from(trips);
        let start = wrap(match self.choices.below(6) {
            0..3 => (-distance).max(0),
            3 => self.integer_constant(ty).into(),
            _ => {
                (if step > 0 { greatest } else { least }) - distance
                    + i128::from(step) * self.choices.among([0, 1, 2])
            }
        });
        let (end, last) = (start + distance, start + distance - i128::from(step));
        let sign = if least < 0 { Sign::Signed } else { Sign::Unsigned };
        let wraps = wrap(end) != end;
        let (relation, bound) = match (self.choices.below(4), step > 0) {
            _ if wraps => (Relation::NotEqual, wrap(end)),
            (0, _) => (Relation::NotEqual, end),
            (1, true) => (Relation::LessOrEqual(sign), last),
            (1, false) => (Relation::GreaterOrEqual(sign), last),
            (_, true) => (Relation::Less(sign), end),
            (_, false) => (Relation::Greater(sign), end),
        };
        let counter = self.temporary(ty.ty());
        let is_index = step.abs() == 1 && trips <= MIN_LENGTH && !(wraps && ty.is_small());
        let lowest = start.min(last) as i64;
        let index = is_index.then(|| match lowest {
            0 => convert(counter.load(), Scalar::I32),
            _ => convert(counter.load().with(BinaryOp::Subtract, lowest), Scalar::I32),
        });
        let [start, bound] = [start, bound].map(|value| Expr::number(ty, value as i64));
        (Counting { counter, start, relation, bound, step, trips }, index)
    }

    /// Visits all of a vector, or the corner that every array of a higher rank has.
    pub(super) fn for_each_element(
        &mut self,
        array: &Place,
        block: &mut Block,
        body: impl FnOnce(&mut Self, Place, Expr) -> Block,
    ) {
        let TypeKind::Array { element, rank } = self.kind(array.ty) else { return };
        let counter = self.temporary(Ty::I32);
        let bit = |dimension: u8| {
            counter.load().with(BinaryOp::ShiftRight(Sign::Signed), dimension.into())
        };
        let (bound, trips, indices) = match rank {
            1 => (array.load().length(), MAX_LENGTH, vec![counter.load()]),
            _ => (
                Expr::int(1 << rank),
                1 << rank,
                (0..rank).map(|it| bit(it).with(BinaryOp::And, 1)).collect(),
            ),
        };
        let (element, position) = (array.load().element(indices, element), counter.load());
        self.count(Counting::up_to(counter, bound, trips), block, |this| {
            body(this, element, position)
        });
    }

    /// A loop that an array's length bounds. Where something catches, it may be off by one.
    pub(super) fn array_loop(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?.min(40);
        let ty = self.choices.pick(&self.catalog.vectors)?;
        self.affords_loop(MAX_LENGTH, 2 * nodes + 10).then_some(())?;
        let array = self.object(ty, 1);
        let (array, counter) = (self.save(array, block), self.temporary(Ty::I32));
        let mut counting = Counting::up_to(counter.clone(), array.load().length(), MAX_LENGTH);
        let mut index = counter.load();
        match self.choices.below(6) {
            0 => {
                counting.start = array.load().length().with(BinaryOp::Subtract, 1);
                (counting.relation, counting.step) = (Relation::GreaterOrEqual(Sign::Signed), -1);
                counting.bound = Expr::int(0);
            }
            1 => {
                counting.start = Expr::int(1);
                index = index.with(BinaryOp::Subtract, 1);
            }
            2 => counting.step = 2,
            3 | 4
                if self.uses(Feature::ImplicitExceptions, 1)
                    && self.may_throw(Exceptions::INDEX).is_some() =>
            {
                let other = self.object(ty, 0);
                counting.bound = self.save(other, block).into_value().length();
                if self.choices.one_in(3) {
                    counting.relation = Relation::LessOrEqual(Sign::Signed);
                }
            }
            _ => {}
        }
        let element = array.load().element(vec![index], self.program.types.inner(ty)?);
        let element = Location::new(element, Access::Address, Lifetime::Caller);
        self.count_with_exits(counting, block, |this| this.block_with(vec![element], nodes));
        Some(())
    }
}
