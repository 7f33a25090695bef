//! Blocks, branches and returns, and the values that stay on the stack across them.

use std::ops::Range;

use cranelift_entity::entity_impl;
use smallvec::SmallVec;
use tatsu_cil::il::SwitchTargets;

use super::instruction::Next;
use super::scopes::Scope;
use super::{Importer, Item, MAX_VALUES_ACROSS_BRANCHES, Step, invalid, unsupported};
use crate::host::Intrinsic;
use crate::ir::{Block, Condition, Fault, Op, Region, Sign, Test, Type, Value, ValueType};

/// A block of IL that something has reached.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Start(u32);
entity_impl!(Start);

#[derive(Clone)]
pub struct StartData {
    block: Block,
    offset: u32,
    /// The part of `saved_items` that is on its stack.
    stack: Range<u32>,
}

impl Importer<'_> {
    pub(super) fn start_block(&mut self, start: Start) {
        let StartData { block, offset, stack: saved } = self.state.starts[start].clone();
        self.ir.block = block;
        self.move_to(offset);
        self.scope = self.state.scopes.at(offset);
        let state = &mut *self.state;
        state.stack.clear();
        state.stack.extend_from_slice(&state.saved_items[saved.start as usize..saved.end as usize]);
        state.temporaries.release_all();
        state.initialised.clear();
        self.has_borrowed_structs = !saved.is_empty();
    }

    /// A block for code that the current instruction needs.
    pub(super) fn extra_block(&mut self, region: Region) -> Block {
        self.ir.function.add_block(region, self.ir.il_offset)
    }

    #[inline]
    pub(super) fn current_region(&self) -> Region {
        self.state.scopes[self.scope].region
    }

    /// The block at `offset`. The first caller decides what its stack holds.
    #[inline(always)]
    fn reach(&mut self, offset: u32) -> Step<Start> {
        let position = match self.state.scan.positions.get(offset as usize) {
            Some(position) if position.is_instruction => *position,
            _ if offset as usize == self.info.il.len() => {
                return invalid("execution runs past the end of the method");
            }
            _ => return invalid(format!("IL_{offset:04x} is not the start of an instruction")),
        };
        if let Some(start) = position.start.expand() {
            return Ok(start);
        }
        let region = self.state.scopes[self.state.scopes.at(offset)].region;
        let il_offset = if self.site.is_none() { offset } else { self.ir.il_offset };
        let block = self.ir.function.add_block(region, il_offset);

        let start = self.state.saved_items.len();
        if start + self.state.stack.len() > MAX_VALUES_ACROSS_BRANCHES {
            return unsupported(format!(
                "more than {MAX_VALUES_ACROSS_BRANCHES} values stay on the stack across branches"
            ));
        }
        for depth in 0..self.state.stack.len() {
            let item = match self.state.stack[depth] {
                Item::Scalar { value, .. } if position.entries > 1 => {
                    let widened = self.state.widened.get(&(offset, depth));
                    let ty = widened.copied().unwrap_or(self.ir.type_of(value));
                    Item::scalar(self.ir.function.add_param(block, ty))
                }
                Item::Struct { layout, .. } => {
                    let ty = ValueType::Struct(self.ir.function.layouts[layout].clone());
                    let slot = self.ir.add_slot(ty);
                    Item::Struct { address: self.ir.slot_address(slot), layout, borrowed: true }
                }
                scalar => scalar,
            };
            self.state.saved_items.push(item);
        }
        let stack = start as u32..self.state.saved_items.len() as u32;
        let start = self.state.starts.push(StartData { block, offset, stack });
        self.state.scan.positions[offset as usize].start = start.into();
        self.state.pending.push(start);
        Ok(start)
    }

    /// Whether the IL at `offset`, which is reached from here, can go in the current block.
    pub(super) fn can_continue_at(&self, offset: u32) -> bool {
        let position = self.state.scan.positions.get(offset as usize);
        position.is_some_and(|position| position.is_instruction && position.entries == 1)
            && self.state.scopes.at(offset) == self.scope
            && self.ir.function.blocks[self.ir.block].region == self.current_region()
    }

    /// Checks that code in `from` may go to `offset` without a `leave`.
    #[inline]
    fn check_reachable(&self, from: Scope, offset: u32) -> Step {
        let scopes = &self.state.scopes;
        if scopes.is_flat() {
            return Ok(());
        }
        if !scopes[from].range.contains(&offset) {
            return invalid("only `leave` may go out of a try block or a handler");
        }
        if scopes[scopes.at(offset)].region.funclet != scopes[from].region.funclet {
            return invalid("only an exception may enter a handler or a filter");
        }
        Ok(())
    }

    /// Adds an edge to the block at `offset`, and hands the stack over.
    fn edge_to(&mut self, offset: u32) -> Step {
        self.check_reachable(self.scope, offset)?;
        self.own_borrowed_structs();
        let start = self.reach(offset)?;
        let StartData { block, stack: saved, .. } = self.state.starts[start].clone();
        if saved.len() != self.state.stack.len() {
            return invalid(format!("paths reach IL_{offset:04x} with stacks of unequal depth"));
        }
        if saved.is_empty() {
            self.ir.function.add_edge(self.ir.block, block, &[]);
            return Ok(());
        }
        let has_params = !self.ir.function.block_params(block).is_empty();
        let mut args = SmallVec::<[Value; 4]>::new();
        for (depth, index) in saved.enumerate() {
            let item = self.state.stack[depth];
            match self.state.saved_items[index as usize] {
                Item::Scalar { value: param, .. } if has_params => {
                    let (value, ty) = (self.scalar_of(item)?, self.ir.type_of(param));
                    let joined = join(ty, self.ir.type_of(value));
                    if joined != ty {
                        let widened = self.state.widened.entry((offset, depth)).or_insert(joined);
                        *widened = join(*widened, joined);
                        self.needs_another_round = true;
                    }
                    args.push(self.coerce(value, ty)?);
                }
                Item::Scalar { .. } => {}
                Item::Struct { address, layout, .. } => {
                    let source = self.struct_of(item, &self.ir.function.layouts[layout])?;
                    self.ir.effect(Op::Copy { layout, barrier: false }, &[address, source]);
                }
            }
        }
        self.ir.function.add_edge(self.ir.block, block, &args);
        Ok(())
    }

    pub(super) fn jump(&mut self, offset: u32) -> Step {
        self.edge_to(offset)?;
        self.ir.effect(Op::Jump, &[]);
        Ok(())
    }

    /// Goes to `taken` if `x condition y`, and otherwise to `next`.
    pub(super) fn branch(
        &mut self,
        condition: Condition,
        [x, y]: [Value; 2],
        taken: u32,
        next: u32,
    ) -> Step<Next> {
        let x = self.ir.fold_divisibility(condition, x, y).unwrap_or(x);
        match self.ir.fold_test(condition, x, y) {
            Test::Known(holds) => Ok(Next::At(if holds { taken } else { next })),
            // The passes know more of a bounds check than of a branch, and it needs no blocks.
            Test::Compare(condition, x, y) if self.throws_out_of_range(next) => {
                let fails = condition.negated(self.ir.type_of(x));
                self.ir.effect(Op::Check(fails, Fault::IndexOutOfRange), &[x, y]);
                Ok(Next::At(taken))
            }
            Test::Compare(condition, x, y) => {
                self.edge_to(taken)?;
                self.edge_to(next)?;
                self.ir.emit_as_is(Op::Branch(condition), Type::Void, &[x, y]);
                Ok(Next::BlockEnded)
            }
        }
    }

    /// Whether an inlined indexer does no more than throw at `offset`.
    fn throws_out_of_range(&self, offset: u32) -> bool {
        self.site.is_some()
            && matches!(self.called_intrinsic(offset), Some((Intrinsic::ThrowIndexOutOfRange, _)))
    }

    pub(super) fn branch_on_zero(
        &mut self,
        condition: Condition,
        taken: u32,
        next: u32,
    ) -> Step<Next> {
        let value = self.pop()?;
        let zero = self.ir.constant(self.ir.type_of(value), 0);
        self.branch(condition, [value, zero], taken, next)
    }

    pub(super) fn switch(&mut self, targets: SwitchTargets<'_>, next: u32) -> Step {
        let selector = self.pop()?;
        let selector = self.integer(selector)?;
        let mut index = self.coerce(selector, Type::I32)?;
        if self.ir.type_of(selector) == Type::I64 {
            // A native integer that does not fit becomes -1, which no case has.
            let limit = self.ir.constant(Type::I64, u32::MAX.into());
            let too_large =
                self.ir.emit(Op::Compare(Condition::GtUn), Type::I32, &[selector, limit]);
            let mask = self.ir.emit(Op::Neg, Type::I32, &[too_large]);
            index = self.ir.binary(Op::Or, index, mask);
        }
        if targets.is_empty() {
            return self.jump(next);
        }
        for target in targets.iter().chain([next]) {
            self.edge_to(target)?;
        }
        self.ir.effect(Op::Switch, &[index]);
        Ok(())
    }

    pub(super) fn return_from_method(&mut self) -> Step {
        if self.scope != Scope::METHOD {
            return invalid("`ret` is inside a try block or a handler");
        }
        if self.site.is_some() {
            return self.return_to_caller();
        }
        self.unlock_before_return();
        match &self.info.signature.result {
            None => self.ir.effect(Op::ReturnVoid, &[]),
            Some(ty) => {
                let item = self.pop_item()?;
                let mut result = self.operand_of(item, ty)?;
                if let ValueType::Scalar(scalar) = ty {
                    result = self.ir.narrow(result, *scalar);
                }
                self.ir.effect(Op::Return, &[result]);
            }
        }
        self.require_empty_stack()
    }

    /// For `ret`, once it has taken the result.
    pub(super) fn require_empty_stack(&self) -> Step {
        if self.state.stack.is_empty() {
            Ok(())
        } else {
            invalid("`ret` leaves values on the stack")
        }
    }

    /// Pops two values and brings them to types that can be compared. An `int32` beside a
    /// native integer is extended by `sign`.
    pub(super) fn pop_comparands(&mut self, sign: Sign) -> Step<[Value; 2]> {
        let (y, x) = (self.pop()?, self.pop()?);
        self.unify(x, y, sign)
    }
}

/// The type that holds the values of two paths. [`Importer::coerce`] rejects a float beside
/// anything else.
fn join(a: Type, b: Type) -> Type {
    match (a, b) {
        _ if a == b => a,
        (Type::F32, Type::F64) => Type::F64,
        _ if a.is_float() || b.is_float() => a,
        _ if a.is_gc() || b.is_gc() => Type::ByRef,
        _ => Type::I64,
    }
}
