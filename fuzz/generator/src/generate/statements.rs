//! Generates blocks, and the statements that have no control flow of their own.

use super::Generator;
use super::calls::Passing;
use super::frame::{Access, Lifetime, Location};
use super::values::MIN_VISITS_TO_BRANCH;
use super::weights::StatementForm;
use crate::Feature;
use crate::program::*;

/// The most scopes around a statement.
const MAX_NESTING: u32 = 14;

impl Generator<'_> {
    pub(super) fn can_nest(&self) -> bool {
        let site = &self.frame.site;
        site.nesting < MAX_NESTING && site.visits >= MIN_VISITS_TO_BRANCH && !self.is_full()
    }

    /// At least one statement, and about this many nodes.
    pub(super) fn block(&mut self, nodes: u32) -> Block {
        self.block_with(Vec::new(), nodes)
    }

    /// A block with more variables in scope. They and its own reach the checksum at its end.
    pub(super) fn block_with(&mut self, variables: Vec<Location>, nodes: u32) -> Block {
        let mut visits = 0.0;
        let block = self.nested(
            |_| {},
            |this| {
                let (end, first_variable) =
                    (this.frame.nodes + nodes, this.frame.scope.variables.len());
                this.frame.scope.variables.extend(variables);
                let mut block = Block::new();
                loop {
                    let room = end.saturating_sub(this.frame.nodes);
                    let made = this.attempt(|this, form| this.statement(form, room, &mut block));
                    if made.is_none() || this.frame.nodes >= end || this.is_full() {
                        break;
                    }
                }
                let declared = this.frame.scope.variables.split_off(first_variable);
                this.checksum_all(&declared, &mut block);
                visits = this.frame.site.visits;
                block
            },
        );
        // What leaves the block early also skips what follows it.
        self.frame.site.visits = visits;
        block
    }

    /// The size of a compound statement's body, given the room that its block has left.
    pub(super) fn body_size(&mut self, room: u32) -> Option<u32> {
        (self.can_nest() && room >= 6).then(|| {
            let largest = if self.choices.one_in(4) { room } else { room.min(48) };
            self.choices.within(largest / 4..=largest)
        })
    }

    /// Deep expressions are for code that is sure to run.
    pub(super) fn depth(&mut self) -> u32 {
        let depth = self.choices.among([1, 2, 2, 2, 3, 3, 3, 4, 5]);
        if self.can_nest() { depth } else { 1 }
    }

    fn statement(&mut self, form: StatementForm, room: u32, block: &mut Block) -> Option<()> {
        let depth = if room < 6 { 1 } else { self.depth() };
        let statement = match form {
            StatementForm::Assign => {
                let punned = self
                    .uses(Feature::Pointers, 10)
                    .then(|| self.reinterpreted(Access::Write, 1))
                    .flatten();
                let target =
                    punned.map(|place| Location::new(place, Access::Write, Lifetime::Frame));
                let effects = self.frame.effects;
                let target = target.or_else(|| self.any_place(Access::Write, depth.min(2)))?;
                // A later load of the place is redundant, unless something in between aliases it.
                if effects == self.frame.effects
                    && target.place.ty.scalar().is_some()
                    && !target.place.is_variable()
                {
                    self.frame.scope.expressions.push((target.place.load(), 3));
                }
                self.assignment(target, depth)
            }
            StatementForm::Update => self.update(depth)?,
            StatementForm::Declare => {
                (room >= 10).then_some(())?;
                let Parameter { ty, contract } = self.variable_type();
                let value = self.value_for(ty, contract == Contract::NeverNull, depth);
                self.declare_in_block(ty, value, contract == Contract::NeverNull)
            }
            StatementForm::Checksum => {
                let ty = self.any_type();
                let value = self.value(ty, depth);
                self.checksum_value(value, block);
                return Some(());
            }
            StatementForm::Call => {
                self.can_nest().then_some(())?;
                let callee = self.callee(None)?;
                self.call_statement(callee, block);
                return Some(());
            }
            StatementForm::If => self.conditional(room)?,
            StatementForm::Switch => self.switch(room)?,
            StatementForm::CountedLoop => return self.counted_loop(room, block),
            StatementForm::ArrayLoop => return self.array_loop(room, block),
            StatementForm::GotoWeb => return self.goto_web(room, block),
            StatementForm::FlagTest => return self.flag_test(room, block),
            StatementForm::GuardedElement => return self.guarded_element(room, block),
            StatementForm::GuardedObject => return self.guarded_object(room, block),
            StatementForm::LoopNest => return self.loop_nest(room, block),
            StatementForm::RangeFacts => return self.range_facts(room, block),
            StatementForm::StrayingLoop => return self.straying_loop(room, block),
            StatementForm::AdjacentStores => return self.adjacent_stores(block),
            StatementForm::LocalObjects => return self.local_objects(room, block),
            StatementForm::MovingByref => return self.moving_byref(room, block),
            StatementForm::Exit => self.early_exit()?,
            StatementForm::Print => self.print()?,
            StatementForm::StaticConstructor => return self.first_use_of_holder(block),
            StatementForm::StructOperation => self.struct_operation(depth)?,
            StatementForm::Repoint => self.repoint(depth)?,
            StatementForm::Catch => {
                let nodes = self.body_size(room)?;
                self.catching(|this| this.throwing_block(nodes))?
            }
            StatementForm::Cleanup => self.cleanup(room)?,
            StatementForm::Throw => self.conditional_throw()?,
            StatementForm::Fault => return self.faulting_statement(block),
            StatementForm::CovariantStore => return self.covariant_store(block),
            StatementForm::Pin => return self.pin(room, block),
            StatementForm::StackBuffer => return self.stack_buffer(room, block),
            StatementForm::BlockOperation => return self.block_operation(block),
            StatementForm::UnionCopy => return self.union_copy(block),
            StatementForm::AtomicReference => {
                let previous = self.atomic_reference();
                self.checksum_value(previous, block);
                return Some(());
            }
            StatementForm::Collect => self.collect()?,
        };
        block.push(statement);
        Some(())
    }

    fn declare_in_block(&mut self, ty: Ty, value: Expr, never_null: bool) -> Stmt {
        let local = self.temporary(ty);
        let variable = self.variable(local.clone(), never_null);
        self.frame.scope.variables.push(variable);
        self.spend(1);
        Stmt::Store(local, value)
    }

    pub(super) fn assignment(&mut self, target: Location, depth: u32) -> Stmt {
        let Location { mut place, never_null, .. } = target;
        self.maybe_volatile(&mut place);
        self.spend(1);
        let may_convert = !place.is_in_matrix() || self.uses(Feature::WideningMatrixStores, 1);
        let value = match place.ty.scalar().filter(|_| may_convert) {
            // A store converts between the two kinds of float by itself.
            Some(float) if float.is_float() && self.uses(Feature::ImplicitTruncation, 8) => {
                self.number(if float == Scalar::F32 { Scalar::F64 } else { Scalar::F32 }, depth)
            }
            _ => self.value_for(place.ty, never_null, depth),
        };
        Stmt::Store(place, value)
    }

    /// `x op= y`, which keeps the history of `x` alive.
    fn update(&mut self, depth: u32) -> Option<Stmt> {
        let through_address = self.uses(Feature::Byrefs, 3);
        let (access, place_depth) =
            if through_address { (Access::Address, 2) } else { (Access::Write, 0) };
        let (place, scalar) = self.scalar_place(access, None, place_depth)?;
        if scalar == Scalar::Bool {
            return Some(Stmt::Store(place, self.scalar(scalar, depth)));
        }
        let (ty, sign) = (scalar.on_stack(), self.sign());
        let (op, operand) = if scalar.is_fixed_integer() && self.uses(Feature::Shifts, 8) {
            let count =
                self.operand(Scalar::I32, 0).with(BinaryOp::And, (ty.bytes() * 8 - 1).into());
            (self.choices.among([BinaryOp::ShiftLeft, BinaryOp::ShiftRight(sign)]), count)
        } else if scalar.is_fixed_integer() && self.uses(Feature::Division, 12) {
            (self.division_op(sign), Expr::number(ty, self.divisor(ty, sign)))
        } else {
            (self.arithmetic_op(scalar), self.operand(ty, depth - 1))
        };
        self.spend(2);
        Some(match through_address {
            true => Stmt::Update(place, op, operand),
            false => place.store(self.narrow(place.load().binary(op, operand), scalar)),
        })
    }

    pub(super) fn call_statement(&mut self, callee: MethodRef, block: &mut Block) {
        let depth = self.choices.within(1..=2);
        let call = self.invoke(callee, &Passing::ORDINARY, depth);
        self.consume(call.into(), block);
    }

    /// Stores a value, adds it to the checksum, or now and then drops it.
    pub(super) fn consume(&mut self, value: Expr, block: &mut Block) {
        if value.ty == Ty::VOID || self.choices.one_in(16) {
            return block.push(Stmt::Evaluate(value));
        }
        let referent = match self.kind(value.ty) {
            TypeKind::ByRef(referent) => Some(referent),
            _ => None,
        };
        let stores = self.choices.one_in(2);
        if let (Some(referent), true) = (referent, stores) {
            let target = Location::new(value.referent(referent), Access::Write, Lifetime::Frame);
            return block.push(self.assignment(target, 1));
        }
        let target =
            stores.then(|| self.find(value.ty, Access::Write, Lifetime::Frame, 0)).flatten();
        match target.filter(|target| !target.never_null) {
            Some(target) => {
                block.push(target.place.store(value));
                self.checksum(target.place, block);
            }
            None => self.checksum_value(value, block),
        }
    }

    fn struct_operation(&mut self, depth: u32) -> Option<Stmt> {
        let ty = self.choices.pick(&self.catalog.structs)?;
        let target = self.find(ty, Access::Write, Lifetime::Frame, 1)?.place;
        // `cpobj` does not say what happens when the two overlap, which in a union they can.
        let may_overlap = self.catalog.dense.iter().any(|dense| dense.ty == ty);
        self.spend(2);
        Some(match self.choices.below(5) {
            0 => Stmt::Zero(target),
            1 | 2 if !may_overlap => {
                Stmt::CopyObject { to: target, from: self.addressable(ty, Lifetime::Frame, 1) }
            }
            _ => {
                let (constructor, mut arguments) = self.constructor_call(ty, depth);
                arguments.insert(0, self.address_of(target));
                Stmt::Evaluate(self.call(constructor, arguments))
            }
        })
    }

    /// Makes a byref local point somewhere else.
    fn repoint(&mut self, depth: u32) -> Option<Stmt> {
        let variables = self.frame.variables.iter().chain(&self.frame.scope.variables);
        let by_refs = variables.filter_map(|variable| {
            let PlaceKind::Indirect(address) = &variable.place.kind else { return None };
            let ExprKind::Load(local) = &address.kind else { return None };
            let is_local = matches!(local.kind, PlaceKind::Local(_));
            (is_local && matches!(self.kind(local.ty), TypeKind::ByRef(_)))
                .then(|| (**local).clone())
        });
        let by_refs: Vec<Place> = by_refs.collect();
        let local = self.choices.pick(&by_refs)?;
        Some(local.store(self.value(local.ty, depth)))
    }
}
