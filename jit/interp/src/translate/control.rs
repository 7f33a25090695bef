//! Control flow: the order of blocks, merges of the stack, branches, returns and handlers.

use std::ops::Range;

use smallvec::SmallVec;
use tatsu_cil::ClauseKind;
use tatsu_cil::il::{Condition, SwitchTargets};
use tatsu_corelib::Outcome;

use super::graph::{Edge, catches, check_edge, filter, handler, protected};
use super::numeric::{Extension, join};
use super::stack::{Kind, Slot, mismatch};
use super::{Prefixes, Translator, invalid};
use crate::code::{Clause, Code, FRAME, Handles, NO_OFFSET, Op, Reg, Transfer};
use crate::memory::{MAX_STACK_BYTES, fresh};
use crate::trap::Result;

impl Translator<'_, '_> {
    /// A merge can widen a value after its block was translated, and then all starts again. Kinds
    /// only ever widen, so that ends.
    pub(super) fn translate_all(&mut self) -> Result<()> {
        loop {
            self.starts.clear();
            self.starts.resize(self.code.blocks.len(), None);
            self.offset = NO_OFFSET;
            self.clear_stack();
            check_edge(self.clauses, NO_OFFSET, 0, Edge::Branch { stack_is_empty: true })?;
            self.prologue()?;
            self.start_at(0)?;
            self.translate_pending()?;
            self.translate_handlers()?;
            if self.code.temporaries.end as usize > MAX_STACK_BYTES {
                return Err(Outcome::StackOverflow.into());
            }
            if !std::mem::take(&mut self.is_stale) {
                return Ok(());
            }
            let Code { ops, offsets, calls, failures, clauses, .. } = &mut self.code;
            (*ops, *offsets, *calls, *failures, *clauses) = Default::default();
        }
    }

    pub(super) fn finish(mut self) -> Code {
        for op in &mut self.code.ops {
            if let Op::Jump { target }
            | Op::JumpIf { target, .. }
            | Op::JumpIfZero { target, .. }
            | Op::JumpUnlessZero { target, .. }
            | Op::CallFinally { target, .. } = op
            {
                *target = self.starts[*target as usize].expect("every target was translated");
            }
        }
        self.code.frame.resize(self.code.temporaries.end as usize, fresh::ZEROED);
        self.code
    }

    fn translate_pending(&mut self) -> Result<()> {
        while let Some(block) = self.pending.pop() {
            if self.starts[block as usize].is_none() {
                self.translate_block(block)?;
            }
        }
        Ok(())
    }

    fn translate_handlers(&mut self) -> Result<()> {
        for (index, clause) in self.clauses.iter().enumerate() {
            let state = self.variables.clause_state(index);
            let exception = catches(clause).then_some(state);
            let handles = match clause.kind {
                ClauseKind::Catch(token) => {
                    Handles::Type(self.types.resolve_type(self.scope, token)?)
                }
                ClauseKind::Filter(start) => Handles::Filter(self.entry_point(start, exception)?),
                ClauseKind::Finally | ClauseKind::Fault => Handles::Cleanup,
            };
            let handler = self.entry_point(clause.handler_start, exception)?;
            self.code.clauses.push(Clause {
                protected: protected(clause),
                handles,
                handler,
                state,
            });
        }
        if self.lock.is_some() {
            let (clause, handler) = (self.clauses.len(), self.code.ops.len() as u32);
            self.offset = NO_OFFSET;
            self.clear_stack();
            self.unlock()?;
            self.transfer(Transfer::EndFinally { clause: clause as u32 });
            let (protected, state) = (0..self.il.len() as u32, self.variables.clause_state(clause));
            self.code.clauses.push(Clause { protected, handles: Handles::Cleanup, handler, state });
        }
        Ok(())
    }

    /// Translates what only exception dispatch enters, and gives its first operation.
    fn entry_point(&mut self, offset: u32, exception: Option<Reg>) -> Result<u32> {
        let first = self.code.ops.len() as u32;
        self.offset = offset;
        self.clear_stack();
        if let Some(exception) = exception {
            self.push_copy(Kind::Object, exception);
        }
        self.start_at(offset)?;
        self.translate_pending().and(Ok(first))
    }

    fn start_at(&mut self, offset: u32) -> Result<()> {
        let block = self.graph.block_at(offset)?;
        self.merge_into(&[block])?;
        self.continue_in(block);
        Ok(())
    }

    pub(super) fn begin_block(&mut self, block: u32) -> Range<u32> {
        let offsets = self.code.blocks[block as usize].offsets.clone();
        self.starts[block as usize] = Some(self.code.ops.len() as u32);
        (self.block, self.steps, self.is_open, self.next) = (block, 0, true, offsets.start);
        self.prefixes = Prefixes::default();
        self.clear_stack();
        let kinds = self.entry_stacks[block as usize].clone().expect("an edge reaches the block");
        for kind in kinds {
            self.push_quietly(kind);
        }
        offsets
    }

    /// Pays for the block. Only the transfer that ends it may follow.
    pub(super) fn close_block(&mut self) {
        self.emit(Op::Tick { block: self.block, steps: self.steps });
        self.is_open = false;
    }

    /// Puts the stack where the successors expect it, in the widest kinds that any of them has seen.
    fn merge_into(&mut self, successors: &[u32]) -> Result<()> {
        let mut kinds: Box<[Kind]> = self.stack.iter().map(|value| value.kind).collect();
        for expected in successors.iter().flat_map(|&block| &self.entry_stacks[block as usize]) {
            if expected.len() != kinds.len() {
                return Err(invalid("the stack has different depths on paths that merge"));
            }
            for (kind, &other) in kinds.iter_mut().zip(expected) {
                if (*kind == Kind::Object) != (other == Kind::Object) {
                    return Err(mismatch(*kind, &format!("{other:?}")));
                }
                *kind = join(*kind, other)?;
            }
        }
        for (index, &kind) in kinds.iter().enumerate() {
            self.stack[index].at = self.coerce(self.stack[index], kind)?;
        }
        self.bring_home(|_| true);
        for &block in successors {
            let previous = self.entry_stacks[block as usize].replace(kinds.clone());
            self.is_stale |= previous.is_some_and(|previous| previous != kinds);
            self.pending.push(block);
        }
        Ok(())
    }

    /// Goes on in a block, which is translated next if it has not been yet.
    fn continue_in(&mut self, block: u32) {
        match self.starts[block as usize] {
            Some(_) => self.emit(Op::Jump { target: block }),
            None => self.pending.push(block),
        }
    }

    /// Ends the block with edges to some offsets, and gives their blocks.
    fn branch(&mut self, targets: impl IntoIterator<Item = u32>) -> Result<SmallVec<[u32; 2]>> {
        let edge = Edge::Branch { stack_is_empty: self.stack.is_empty() };
        let mut blocks = SmallVec::new();
        for target in targets {
            blocks.push(self.graph.block_at(target)?);
            check_edge(self.clauses, self.offset, target, edge)?;
        }
        self.merge_into(&blocks)?;
        self.close_block();
        Ok(blocks)
    }

    pub(super) fn go_to(&mut self, target: u32) -> Result<()> {
        let blocks = self.branch([target])?;
        self.continue_in(blocks[0]);
        Ok(())
    }

    fn branch_or_continue(&mut self, target: u32, jump: impl FnOnce(u32) -> Op) -> Result<()> {
        let blocks = self.branch([target, self.next])?;
        self.emit(jump(blocks[0]));
        self.continue_in(blocks[1]);
        Ok(())
    }

    pub(super) fn branch_on_zero(&mut self, if_zero: bool, target: u32) -> Result<()> {
        let value = match self.pop()? {
            value
                if value.kind.is_integer() || matches!(value.kind, Kind::Object | Kind::ByRef) =>
            {
                value.at
            }
            value => return Err(mismatch(value.kind, "an integer or a pointer")),
        };
        self.branch_or_continue(target, |target| match if_zero {
            true => Op::JumpIfZero { value, target },
            false => Op::JumpUnlessZero { value, target },
        })
    }

    pub(super) fn branch_on_comparison(
        &mut self,
        condition: Condition,
        unsigned: bool,
        target: u32,
    ) -> Result<()> {
        let (test, left, right) =
            self.pop_comparison(condition, unsigned, Extension::zero_if(unsigned))?;
        self.branch_or_continue(target, |target| Op::JumpIf { test, left, right, target })
    }

    pub(super) fn switch(&mut self, targets: SwitchTargets) -> Result<()> {
        let value = self.pop()?;
        if !value.kind.is_integer() {
            return Err(mismatch(value.kind, "an integer"));
        }
        let blocks = self.branch(targets.iter().chain([self.next]))?;
        self.emit(Op::Switch { value: value.at, cases: targets.len() as u32 });
        for &target in &blocks[..targets.len()] {
            self.emit(Op::Jump { target });
        }
        self.continue_in(blocks[targets.len()]);
        Ok(())
    }

    pub(super) fn is_in_handler(&self) -> bool {
        let holds = |region: Range<u32>| region.contains(&self.offset);
        self.clauses.iter().any(|clause| holds(handler(clause)) || holds(filter(clause)))
    }

    /// Checks that the frame may end here, once the result or the tail call's arguments are popped.
    pub(super) fn check_exit(&self) -> Result<()> {
        if self.is_in_handler()
            || self.clauses.iter().any(|clause| protected(clause).contains(&self.offset))
        {
            return Err(invalid("the method returns from inside an exception clause"));
        }
        if !self.stack.is_empty() {
            return Err(invalid("the method returns with values left on the stack"));
        }
        Ok(())
    }

    pub(super) fn return_(&mut self) -> Result<()> {
        self.unlock()?;
        let transfer = match self.result {
            None => Transfer::Return { value: FRAME },
            Some(slot @ Slot { kind, small }) => {
                let value = self.pop()?;
                let from = self.coerce(value, kind)?;
                match (kind, small) {
                    (Kind::Struct { size }, _) => {
                        Transfer::ReturnStruct { value: value.place(), size }
                    }
                    (_, None) => Transfer::Return { value: from },
                    (_, Some(_)) => {
                        self.narrow(value.home, from, slot);
                        Transfer::Return { value: value.home }
                    }
                }
            }
        };
        self.check_exit()?;
        self.end_with(transfer)
    }

    fn end_with(&mut self, transfer: Transfer) -> Result<()> {
        self.close_block();
        self.transfer(transfer);
        Ok(())
    }

    pub(super) fn throw(&mut self) -> Result<()> {
        let exception = self.pop_as(Kind::Object)?;
        self.end_with(Transfer::Throw { exception })
    }

    pub(super) fn rethrow(&mut self) -> Result<()> {
        let is_around = |clause| catches(clause) && handler(clause).contains(&self.offset);
        let clause = self.clauses.iter().position(is_around);
        let clause = clause.ok_or_else(|| invalid("rethrow is outside every catch handler"))?;
        self.end_with(Transfer::Throw { exception: self.variables.clause_state(clause) })
    }

    pub(super) fn leave(&mut self, target: u32) -> Result<()> {
        check_edge(self.clauses, self.offset, target, Edge::Leave)?;
        self.clear_stack();
        self.close_block();
        for (index, clause) in self.clauses.iter().enumerate() {
            let region = protected(clause);
            if clause.kind == ClauseKind::Finally
                && region.contains(&self.offset)
                && !region.contains(&target)
            {
                let state = self.variables.clause_state(index);
                self.emit(Op::CallFinally {
                    state,
                    target: self.graph.block_at(clause.handler_start)?,
                });
            }
        }
        self.start_at(target)
    }

    pub(super) fn end_finally(&mut self) -> Result<()> {
        match self.clauses.iter().position(|clause| handler(clause).contains(&self.offset)) {
            Some(clause) if !catches(&self.clauses[clause]) => {
                self.end_with(Transfer::EndFinally { clause: clause as u32 })
            }
            _ => Err(invalid("endfinally is outside every finally and fault handler")),
        }
    }

    pub(super) fn end_filter(&mut self) -> Result<()> {
        let verdict = self.pop_as(Kind::Int32)?;
        if !self.stack.is_empty()
            || !self.clauses.iter().any(|clause| filter(clause).end == self.next)
        {
            return Err(invalid(
                "endfilter does not end a filter, with only its verdict on the stack",
            ));
        }
        self.end_with(Transfer::EndFilter { verdict })
    }
}
