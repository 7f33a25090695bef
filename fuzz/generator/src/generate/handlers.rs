//! Generates protected regions and explicit throws.
//!
//! Handlers are chosen after their block, from what it can throw, so that most of them run.

use std::mem;

use super::Generator;
use super::budget::ALLOCATION;
use super::faults::Exceptions;
use super::frame::{Access, Lifetime, Location};
use crate::Feature;
use crate::program::*;

/// The classes of `mscorlib` that can be caught, and what each catches.
const CATCHABLE: [(LibraryType, Exceptions); 7] = [
    (LibraryType::DivideByZeroException, Exceptions::DIVIDE),
    (LibraryType::OverflowException, Exceptions::OVERFLOW),
    (LibraryType::ArithmeticException, Exceptions::DIVIDE.union(Exceptions::OVERFLOW)),
    (LibraryType::NullReferenceException, Exceptions::NULL),
    (LibraryType::IndexOutOfRangeException, Exceptions::INDEX),
    (LibraryType::InvalidCastException, Exceptions::CAST),
    (LibraryType::ArrayTypeMismatchException, Exceptions::MISMATCH),
];

impl Generator<'_> {
    /// The program's own exception class, whose one field is a code.
    fn failure_type(&mut self) -> Ty {
        let declared = self.catalog.failure.unwrap_or_else(|| {
            let parameter = self.uses(Feature::Generics, 2).then_some(Variance::Invariant);
            let failure = self.declare("Failure", DefinitionKind::Class, parameter);
            self.definition_mut(failure).base = Some(self.library_type(LibraryType::Exception));
            self.add_field(failure, Ty::I32, Storage::Instance);
            *self.catalog.failure.insert(failure)
        });
        // Few instantiations, so that throws and catches meet.
        let argument = self.generic_parameter().unwrap_or(Ty::STRING);
        self.program.types.with_inner(declared, argument)
    }

    pub(super) fn conditional_throw(&mut self) -> Option<Stmt> {
        self.affords(2.0 * ALLOCATION).then_some(())?;
        let condition = self.can_throw().then(|| self.fair_condition(0))?;
        self.may_throw(Exceptions::FAILURE)?;
        let ty = self.failure_type();
        let exception = self.sometimes(0.5, |this| this.construct(ty, 1));
        Some(condition.then(vec![Stmt::Throw(exception)]))
    }

    /// A block that throws on some visits, late enough that most of it runs on all.
    pub(super) fn throwing_block(&mut self, nodes: u32) -> Block {
        let mut block = self.block(nodes * 3 / 4);
        let is_implicit = self.has(Feature::ImplicitExceptions) && !self.choices.one_in(3);
        if !is_implicit || self.faulting_statement(&mut block).is_none() {
            block.extend(self.conditional_throw());
        }
        if self.choices.one_in(2) {
            block.extend(self.block(nodes / 4));
        }
        block
    }

    /// Generates code, and tells apart what may escape from it.
    fn watching<T>(
        &mut self,
        protected: bool,
        generate: impl FnOnce(&mut Self) -> T,
    ) -> (T, Exceptions) {
        let before = mem::take(&mut self.frame.summary.throws);
        let product = self.nested(|site| site.protected = protected, generate);
        (product, mem::replace(&mut self.frame.summary.throws, before))
    }

    /// Surrounds a block with catches and filters. Where nothing else catches, they catch all.
    pub(super) fn catching(&mut self, body: impl FnOnce(&mut Self) -> Block) -> Option<Stmt> {
        self.frame.site.stack_is_empty.then_some(())?;
        let (body, mut pending) = self.watching(true, body);
        let mut handlers = Vec::new();
        if !pending.is_empty() && self.uses(Feature::Filters, 3) {
            handlers.push(self.filter(pending));
        }
        for _ in 0..self.choices.within(0..=2) {
            handlers.extend(self.specific_catch(&mut pending));
        }
        let must_catch_all = !pending.is_empty() && !self.frame.site.protected;
        if must_catch_all || handlers.is_empty() {
            let exception = self.library_type(LibraryType::Exception);
            let ty = self.choices.among([exception, exception, Ty::OBJECT]);
            let body = self.catch_body(mem::take(&mut pending), Vec::new());
            handlers.push(Handler { kind: HandlerKind::Catch { ty, exception: None }, body });
        }
        self.note_throw(pending);
        self.spend(2);
        Some(Stmt::Try(body, handlers))
    }

    fn specific_catch(&mut self, pending: &mut Exceptions) -> Option<Handler> {
        if pending.contains(Exceptions::FAILURE) {
            let ty = self.failure_type();
            // Another instantiation may be on its way.
            if self.program.types.inner(ty).is_none() {
                pending.remove(Exceptions::FAILURE);
            } else if self.choices.one_in(2) {
                return None;
            }
            let (local, exception) = self.new_local(ty, false);
            let code = exception.into_value().field(FieldRef { owner: ty, index: 0 }, Ty::I32);
            let code = Location::new(code, Access::Write, Lifetime::Frame);
            let body = self.catch_body(Exceptions::FAILURE, vec![code]);
            return Some(Handler { kind: HandlerKind::Catch { ty, exception: Some(local) }, body });
        }
        let mut matching = CATCHABLE.to_vec();
        matching.retain(|(_, caught)| pending.intersects(*caught));
        let (class, caught) = self.choices.pick(&matching)?;
        pending.remove(caught);
        let kind = HandlerKind::Catch { ty: self.library_type(class), exception: None };
        Some(Handler { kind, body: self.catch_body(caught, Vec::new()) })
    }

    /// A filter that writes to what the block and the `finally` handlers inside it also use.
    fn filter(&mut self, pending: Exceptions) -> Handler {
        let (local, exception) = self.new_local(Ty::OBJECT, false);
        // An exception that leaves a filter only makes it decline.
        let may_throw = self.choices.one_in(6);
        let (accepts, _) = self.watching(may_throw, |this| {
            this.seal_exits();
            let site = &mut this.frame.site;
            (site.stack_is_empty, site.in_handler, site.visits) = (false, true, site.visits * 0.4);
            let nodes = this.choices.within(1..=8);
            let effects = this.block(nodes);
            let verdict = Condition::NonZero(this.fair_condition(0).value().after(effects));
            let class = CATCHABLE.into_iter().find(|(_, caught)| pending.intersects(*caught));
            match class.filter(|_| this.choices.one_in(3)) {
                Some((class, _)) => {
                    verdict.or(exception.into_value().is_instance(this.library_type(class)))
                }
                None => verdict,
            }
        });
        let body = self.sometimes(0.5, |this| this.catch_body(pending, Vec::new()));
        Handler { kind: HandlerKind::Filter { exception: local, accepts }, body }
    }

    fn catch_body(&mut self, caught: Exceptions, variables: Vec<Location>) -> Block {
        self.nested(
            |site| (site.in_handler, site.visits) = (true, site.visits * 0.3),
            |this| {
                let mark = Expr::int(this.choices.within(1..=127) as i32);
                let mut body = vec![this.mix(mark)];
                if !variables.is_empty() || this.choices.one_in(2) {
                    let nodes = this.choices.within(1..=if this.can_nest() { 24 } else { 4 });
                    body.extend(this.block_with(variables, nodes));
                }
                if this.frame.site.protected && this.choices.one_in(3) {
                    this.note_throw(caught);
                    body.push(this.fair_condition(0).then(vec![Stmt::Rethrow]));
                }
                body
            },
        )
    }

    /// A `finally` or fault handler.
    pub(super) fn cleanup(&mut self, room: u32) -> Option<Stmt> {
        self.frame.site.stack_is_empty.then_some(())?;
        let nodes = self.body_size(room)?;
        let (body, pending) =
            self.watching(self.frame.site.protected, |this| this.throwing_block(nodes));
        let is_fault = !pending.is_empty() && self.choices.one_in(3);
        let (kind, odds) =
            if is_fault { (HandlerKind::Fault, 0.3) } else { (HandlerKind::Finally, 1.0) };
        let handler = self.sometimes(odds, |this| {
            this.seal_exits();
            this.frame.site.in_handler = true;
            this.block(if is_fault { 4 } else { nodes / 2 })
        });
        self.note_throw(pending);
        self.spend(2);
        Some(Stmt::Try(body, vec![Handler { kind, body: handler }]))
    }
}
