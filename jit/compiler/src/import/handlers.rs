//! Exception clauses, and the instructions that enter and leave them.

use cranelift_entity::EntityRef;
use tatsu_cil::{ClauseKind, Token};

use super::scopes::{Scope, ScopeKind};
use super::{Importer, Item, Step, invalid};
use crate::host::{ClassForm, Helper, HostError, Lookup};
use crate::ir::{Block, Clause, ClauseData, Condition, Funclet, HandlerKind, Op, Region, Type};

impl Importer<'_> {
    pub(super) fn declare_clauses(&mut self) -> Step {
        for (index, data) in self.info.clauses.iter().enumerate() {
            let clause = Clause::new(index);
            self.move_to(data.handler_start);
            let kind = match data.kind {
                ClauseKind::Catch(class) => self.catch_kind(clause, class)?,
                ClauseKind::Filter(start) => HandlerKind::Filter(self.funclet_entry(start, true)?),
                ClauseKind::Finally => HandlerKind::Finally,
                ClauseKind::Fault => HandlerKind::Fault,
            };
            let handler = self.funclet_entry(data.handler_start, self.catches(clause))?;
            let outer = self.state.scopes.around_try(clause);
            self.ir.function.clauses.push(ClauseData { kind, handler, outer });
        }
        Ok(())
    }

    fn catches(&self, clause: Clause) -> bool {
        matches!(
            self.info.clauses[clause.index()].kind,
            ClauseKind::Catch(_) | ClauseKind::Filter(_)
        )
    }

    /// Adds a root block that leads to the IL at `offset`, which may itself start a loop or a
    /// try block.
    fn funclet_entry(&mut self, offset: u32, takes_exception: bool) -> Step<Block> {
        self.scope = self.state.scopes.at(offset);
        while let ScopeKind::Try(_) = self.state.scopes[self.scope].kind {
            self.scope = self.state.scopes[self.scope].parent;
        }
        self.move_to(offset);
        let entry = self.extra_block(self.current_region());
        self.ir.block = entry;
        if takes_exception {
            let exception = self.ir.function.add_param(entry, Type::Ref);
            self.push_item(Item::non_null(exception));
        }
        self.jump(offset)?;
        self.state.stack.clear();
        Ok(entry)
    }

    /// A catch of a type that is not known until the method runs becomes a filter.
    fn catch_kind(&mut self, clause: Clause, class: Token) -> Step<HandlerKind> {
        let lookup = match self.host.class_lookup(self.method, class, ClassForm::Exact) {
            Ok(Lookup::Address(symbol)) => return Ok(HandlerKind::Catch(symbol)),
            Ok(lookup) => Some(lookup),
            // No exception is of a type that does not exist.
            Err(HostError::Unresolved { .. }) => None,
            Err(error) => return Err(error.into()),
        };
        let filter =
            self.extra_block(Region { funclet: Funclet::Filter(clause), protected_by: None });
        self.ir.block = filter;
        let exception = self.ir.function.add_param(filter, Type::Ref);
        let verdict = match lookup {
            Some(lookup) => {
                let class = self.look_up(lookup)?;
                let instance = self.ir.call_helper(Helper::IsInstance, &[class, exception]);
                let null = self.ir.constant(Type::Ref, 0);
                self.ir.emit(Op::Compare(Condition::Ne), Type::I32, &[instance, null])
            }
            None => self.ir.constant(Type::I32, 0),
        };
        self.ir.effect(Op::EndFilter, &[verdict]);
        Ok(HandlerKind::Filter(filter))
    }

    /// Goes to `target` through the ends of the catches and the `finally` handlers on the way.
    /// Leaves with the same target share those steps.
    pub(super) fn leave(&mut self, target: u32) -> Step {
        self.state.stack.clear();
        while !self.state.scopes[self.scope].range.contains(&target) && self.scope != Scope::METHOD
        {
            let scope = &self.state.scopes[self.scope];
            let (kind, parent) = (scope.kind, scope.parent);
            let finally = match kind {
                ScopeKind::Try(clause)
                    if self.info.clauses[clause.index()].kind == ClauseKind::Finally =>
                {
                    Some(clause)
                }
                ScopeKind::Try(_) => {
                    self.scope = parent;
                    continue;
                }
                ScopeKind::Funclet(Funclet::Handler(clause)) if self.catches(clause) => None,
                ScopeKind::Funclet(_) => {
                    return invalid("`leave` goes out of a filter, a `finally` or a fault handler");
                }
            };
            let known = self.state.exits.get(&(self.scope, target)).copied();
            let step = known.unwrap_or_else(|| self.extra_block(self.state.scopes[parent].region));
            match finally {
                Some(_) => self.ir.jump(step, &[]),
                None => self.ir.effect(Op::EndCatch(step), &[]),
            }
            if known.is_some() {
                return Ok(());
            }
            self.state.exits.insert((self.scope, target), step);
            (self.ir.block, self.scope) = (step, parent);
            if let Some(clause) = finally {
                self.ir.effect(Op::CallFinally(clause), &[]);
            }
        }
        self.jump(target)
    }

    pub(super) fn end_finally(&mut self) -> Step {
        match self.state.scopes[self.scope].kind {
            ScopeKind::Funclet(Funclet::Handler(clause)) if !self.catches(clause) => {
                self.ir.effect(Op::EndFinally, &[]);
                Ok(())
            }
            _ => invalid("`endfinally` is not directly in a `finally` or a fault handler"),
        }
    }

    pub(super) fn end_filter(&mut self) -> Step {
        let ScopeKind::Funclet(Funclet::Filter(_)) = self.state.scopes[self.scope].kind else {
            return invalid("`endfilter` is not directly in a filter");
        };
        let verdict = self.pop_as(Type::I32)?;
        self.ir.effect(Op::EndFilter, &[verdict]);
        Ok(())
    }

    pub(super) fn rethrow(&mut self) -> Step {
        match self.current_region().funclet {
            Funclet::Handler(clause) if self.catches(clause) => {
                self.throw(Helper::Rethrow, &[]);
                Ok(())
            }
            _ => invalid("`rethrow` is not in a catch handler"),
        }
    }
}
