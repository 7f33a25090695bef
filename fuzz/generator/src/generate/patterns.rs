//! Generates the patterns that particular optimisations look for, which chance seldom builds.
//!
//! Each comes in variants where the optimisation is right and where it would be wrong.

use super::Generator;
use super::faults::Exceptions;
use super::frame::{Access, Lifetime, Location};
use super::loops::Counting;
use super::numbers::convert;
use crate::Feature;
use crate::program::*;

impl Generator<'_> {
    /// Sets a flag on two paths, and then branches on it: work for jump threading and for phis.
    pub(super) fn flag_test(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room).filter(|_| self.frame.site.visits >= 3.0)?.min(24);
        let in_memory = self.choices.one_in(2).then(|| self.scalar_place(Access::Address, None, 0));
        let (flag, ty) =
            in_memory.flatten().filter(|(_, ty)| ty.is_fixed_integer()).unwrap_or_else(|| {
                let ty = self.fixed_integer_type();
                (self.temporary(ty.ty()), ty)
            });
        let first = self.constant(ty.on_stack());
        let second = match self.choices.below(4) {
            0 | 1 => self.constant(ty.on_stack()),
            2 => self.number(ty.on_stack(), 1),
            _ => first.clone(),
        };
        let condition = self.fair_condition(0);
        let [then, otherwise] = [first.clone(), second].map(|value| {
            let has_more = self.choices.one_in(2);
            let mut arm =
                if has_more { self.sometimes(0.5, |this| this.block(4)) } else { Block::new() };
            arm.push(flag.store(self.narrow(value, ty)));
            arm
        });
        block.push(Stmt::If(condition, then, otherwise));
        if self.choices.one_in(3) {
            block.extend(self.block(3));
        }
        let relation = self.choices.among([
            Relation::Equal,
            Relation::NotEqual,
            Relation::Greater(Sign::Signed),
        ]);
        let test = flag.load().compare(relation, convert(first, ty));
        let flag = Location::new(flag, Access::Write, Lifetime::Frame);
        self.spend(8);
        block.push(test.then(self.sometimes(0.4, |this| this.block_with(vec![flag], nodes))));
        Some(())
    }

    /// Uses an element behind a test of its index. Where something catches, the test may be flawed.
    pub(super) fn guarded_element(&mut self, room: u32, block: &mut Block) -> Option<()> {
        use Relation::{GreaterOrEqual, Less, LessOrEqual};
        let nodes = self.body_size(room).filter(|_| self.frame.site.visits >= 3.0)?.min(20);
        let ty = self.choices.pick(&self.catalog.vectors)?;
        let (array, index) = (self.object(ty, 1), self.unpredictable(0).with(BinaryOp::And, 7));
        let (array, index) =
            (self.save(array, block), self.save(index.with(BinaryOp::Subtract, 1), block));
        let to_length = |relation| index.load().compare(relation, array.load().length());
        let not_negative = index.load().compare(GreaterOrEqual(Sign::Signed), Expr::int(0));
        let is_flawed = self.uses(Feature::ImplicitExceptions, 2)
            && self.may_throw(Exceptions::INDEX).is_some();
        let guard = match (is_flawed, self.choices.below(3)) {
            (false, 0) => to_length(Less(Sign::Unsigned)),
            (false, 1) => not_negative.and(to_length(Less(Sign::Signed))),
            (false, _) => to_length(Less(Sign::Signed)).and(not_negative),
            (true, 0) => to_length(LessOrEqual(Sign::Unsigned)),
            (true, 1) => to_length(Less(Sign::Signed)),
            (true, _) => not_negative,
        };
        let element = array.load().element(vec![index.load()], self.program.types.inner(ty)?);
        let element = Location::new(element, Access::Address, Lifetime::Caller);
        self.spend(7);
        block.push(guard.then(self.sometimes(0.6, |this| this.block_with(vec![element], nodes))));
        Some(())
    }

    /// Uses an object behind a test for null or for its class, which makes later checks redundant.
    pub(super) fn guarded_object(&mut self, room: u32, block: &mut Block) -> Option<()> {
        let nodes = self.body_size(room)?.min(12);
        let class = self.choices.pick(&self.catalog.classes)?;
        let tests_class = self.uses(Feature::Casts, 2);
        let value = if tests_class { self.candidate_for(class, 1) } else { self.value(class, 1) };
        let saved = self.save(value, block);
        let (guard, object) = match tests_class {
            true => {
                (saved.load().is_instance(class), saved.load().unary(UnaryOp::CastClass, class))
            }
            false => (Condition::NonZero(saved.load()), saved.load()),
        };
        let mut then = Block::new();
        let object = Location::never_null(self.save(object, &mut then), Access::Write);
        then.extend(self.sometimes(0.4, |this| this.block_with(vec![object], nodes)));
        self.spend(4);
        block.push(guard.then(then));
        Some(())
    }

    /// An inner loop reads memory that does not change in it, but may in the loop around it.
    pub(super) fn loop_nest(&mut self, room: u32, block: &mut Block) -> Option<()> {
        const TRIPS: u32 = 3;
        let nodes = self.body_size(room)?.min(12);
        self.affords_loop(TRIPS * TRIPS, nodes + 20).then_some(())?;
        let (memory, ty) = self.scalar_place(Access::Address, None, 0)?;
        let sum = self.save(Expr::number(ty, 1), block);
        let [outer, inner] = [(); 2].map(|()| {
            let (counter, bound) =
                (self.temporary(Ty::I32), self.unpredictable(0).with(BinaryOp::And, 1));
            let bound = self.save(bound.with(BinaryOp::Add, (TRIPS - 1).into()), block);
            Counting::up_to(counter, bound.into_value(), TRIPS)
        });
        self.count(outer, block, |this| {
            let mut body = Block::new();
            let position = convert(inner.counter.load(), ty.on_stack());
            this.count(inner, &mut body, |this| {
                let op = this.arithmetic_op(ty);
                let invariant = memory.load().binary(op, this.operand(ty.on_stack(), 0));
                let term = position.with(BinaryOp::Multiply, 12).binary(BinaryOp::Add, invariant);
                let mut body =
                    if this.choices.one_in(3) { this.block(nodes) } else { Block::new() };
                this.spend(8);
                body.push(sum.store(sum.load().binary(BinaryOp::Add, term)));
                body
            });
            if !this.choices.one_in(4) {
                let store = memory.store(this.scalar(ty, 1));
                body.insert(this.choices.among([0, body.len()]), store);
            }
            body
        });
        self.checksum(sum, block);
        Some(())
    }

    /// Makes the last argument change a variable that an earlier one passes by value.
    pub(super) fn interfere_with_arguments(&mut self, arguments: &mut [Expr]) -> Option<()> {
        let (last, earlier) = arguments.split_last_mut()?;
        let ExprKind::Load(passed) = &earlier.get(self.choices.below(earlier.len()))?.kind else {
            return None;
        };
        let mut target = self.variable_holding(passed)?;
        if self.program.is(target.place.ty, DefinitionKind::Struct) {
            target = self.enter(target, None, 0)?;
        }
        let store = self.assignment(target, 1);
        *last = last.clone().after(vec![store]);
        Some(())
    }

    /// A body that is one small expression over all the parameters, if they and the result are numbers.
    pub(super) fn formula(&mut self) -> Option<Stmt> {
        let result = self.method().result.scalar()?;
        let parameters = self.frame.variables.iter().skip(self.method().kind.has_this().into());
        let operands: Vec<Expr> = parameters
            .map(|it| it.place.ty.scalar().map(|_| it.place.load()))
            .collect::<Option<_>>()?;
        let mut value = self.number(result.on_stack(), 1);
        for operand in operands {
            let op = self.choices.among([BinaryOp::Add, BinaryOp::Subtract]);
            self.spend(1);
            value = value.binary(op, self.change_type(operand, result.on_stack()));
        }
        Some(Stmt::Return(Some(self.narrow(value, result))))
    }
}
