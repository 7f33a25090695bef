//! Removes the branches, checks and extensions that earlier tests and known ranges decide.
//!
//! The same walk notes the edges along which a block's branch is decided, for jump threading.

mod facts;
mod ranges;

use super::Unit;
use super::threading::{self, Thread};
use crate::Transformation;
use crate::ir::evaluate::{integer_range, width};
use crate::ir::{
    AccessFlags, Block, Builder, Cfg, Condition, Dominators, Function, Op, Sign, Test, Type, Value,
};
use facts::Fact;
pub use facts::{Facts, Graph, Point};
pub use ranges::{Homes, Prover, scalar_range};

#[derive(Default)]
pub struct Assertions {
    facts: Facts,
    homes: Homes,
    /// What the last run found for [`threading`].
    pub threads: Vec<Thread>,
}

/// The pass at work on one method.
struct Walk<'a> {
    state: &'a mut Assertions,
    ir: Builder<'a>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    null: Value,
    null_page_size: u32,
    removed_edge: bool,
}

impl Assertions {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        unit.find_dominators();
        self.facts.clear();
        self.homes.clear();
        self.homes.resize(unit.function.insts.len());
        self.threads.clear();
        let pointer_size = unit.pointer_size();
        let mut ir = Builder::new(unit.function, pointer_size, true);
        let null = ir.constant(Type::ByRef, 0);
        let null_page_size = unit.host.object_model().null_page_size;
        let mut walk = Walk {
            state: self,
            ir,
            cfg: unit.cfg,
            dominators: unit.dominators,
            null,
            null_page_size,
            removed_edge: false,
        };
        unit.dominators.preorder().iter().for_each(|&block| walk.block(block));
        let removed_edge = walk.removed_edge;
        unit.function.resolve_edge_aliases(unit.cfg);
        if removed_edge {
            unit.cfg.compute(unit.function);
        }
    }
}

impl Walk<'_> {
    fn prover(&self) -> Prover<'_> {
        let graph =
            Graph { function: self.ir.function, cfg: self.cfg, dominators: self.dominators };
        Prover::new(graph, &self.state.facts, &self.state.homes)
    }

    fn block(&mut self, block: Block) {
        self.ir.block = block;
        let graph =
            Graph { function: self.ir.function, cfg: self.cfg, dominators: self.dominators };
        self.state.facts.enter(block, graph);
        for &param in self.ir.function.block_params(block) {
            self.state.homes[param] = block.into();
        }
        let mut cursor = self.ir.function.first_inst(block);
        while let Some(inst) = cursor {
            cursor = self.ir.function.next_inst(inst);
            self.ir.function.resolve_operands(inst);
            self.state.homes[inst] = block.into();
            self.inst(inst);
        }
    }

    fn inst(&mut self, inst: Value) {
        let data = self.ir.function[inst];
        let [x, y, _] = data.args;
        match data.op {
            Op::NullCheck if self.passes_null_check(x, 0) => {
                self.ir.function.remove(self.ir.block, inst)
            }
            Op::Load(access) | Op::Store(access)
                if access.flags.contains(AccessFlags::MAY_FAULT)
                    && self.passes_null_check(x, access.offset) =>
            {
                self.ir.function.insts[inst].op.set_access_flag(AccessFlags::MAY_FAULT, false);
            }
            Op::Check(condition, fault) => {
                if self.prover().decide(condition, x, y, Point::Here) == Some(false) {
                    self.ir.function.count(Transformation::for_check(fault));
                    self.ir.function.remove(self.ir.block, inst);
                }
                self.learn(x, condition.negated(self.ir.type_of(x)), y);
            }
            Op::Compare(condition) => {
                if let Some(outcome) = self.prover().decide(condition, x, y, Point::Here) {
                    let outcome = self.ir.constant(Type::I32, outcome.into());
                    self.replace(inst, outcome, Transformation::RemoveBranch);
                }
            }
            Op::Branch(condition) => self.branch(condition, x, y),
            Op::Narrow(scalar) if self.prover().is_within(x, scalar_range(scalar)) => {
                self.replace(inst, x, Transformation::RemoveExtension);
            }
            _ => {
                if let Some((op, transformation)) = self.cheaper_form(data.op, data.ty, x, y) {
                    self.ir.function.count(transformation);
                    self.ir.function.insts[inst].op = op;
                }
            }
        }
    }

    fn replace(&mut self, inst: Value, value: Value, transformation: Transformation) {
        self.ir.function.count(transformation);
        self.ir.function.replace(self.ir.block, inst, value);
    }

    fn learn(&mut self, x: Value, condition: Condition, other: Value) {
        self.state.facts.add(self.ir.function, self.ir.block, x, Fact { condition, other });
    }

    /// Whether `address` is known not to be null. From here on it is.
    fn passes_null_check(&mut self, address: Value, offset: i32) -> bool {
        if self.prover().is_not_zero(address, Point::Here) {
            self.ir.function.count(Transformation::RemoveNullCheck);
            return true;
        }
        let (base, distance) = self.ir.function.split_address(address);
        let is_near =
            (0..self.null_page_size.into()).contains(&(i64::from(distance) + i64::from(offset)));
        self.learn(if is_near && distance >= 0 { base } else { address }, Condition::Ne, self.null);
        false
    }

    /// An operation that gives the same result on the operands that can occur.
    fn cheaper_form(&self, op: Op, ty: Type, x: Value, y: Value) -> Option<(Op, Transformation)> {
        let not_negative = |value| self.prover().is_not_negative(value, Point::Here);
        let unsigned = match op {
            Op::Widen(Sign::Signed) if not_negative(x) => Op::Widen(Sign::Unsigned),
            Op::Div(Sign::Signed) if ty.is_integer() && not_negative(y) && not_negative(x) => {
                Op::Div(Sign::Unsigned)
            }
            Op::Rem(Sign::Signed) if not_negative(y) && not_negative(x) => Op::Rem(Sign::Unsigned),
            Op::CheckedAdd(Sign::Signed) | Op::CheckedSub(Sign::Signed) => {
                let step = i128::from(self.ir.function.constant(y)?);
                let (plain, step) = if op == Op::CheckedAdd(Sign::Signed) {
                    (Op::Add, step)
                } else {
                    (Op::Sub, -step)
                };
                let (least, greatest) = integer_range(width(ty), Sign::Signed);
                let fits = self.prover().is_within(x, (least - step, greatest - step));
                return fits.then_some((plain, Transformation::RemoveArithmeticCheck));
            }
            _ => return None,
        };
        Some((unsigned, Transformation::MakeUnsigned))
    }

    fn branch(&mut self, condition: Condition, x: Value, y: Value) {
        let block = self.ir.block;
        let exit =
            |function: &Function, holds: bool| function.block_edges(block)[usize::from(!holds)];
        if let Some(holds) = self.prover().decide(condition, x, y, Point::Here) {
            self.ir.function.count(Transformation::RemoveBranch);
            self.ir.function.keep_only_edge(block, exit(self.ir.function, holds));
            self.removed_edge = true;
            return;
        }
        if !threading::can_thread(self.ir.function, self.cfg, block) {
            return;
        }
        for &entry in self.cfg.incoming(block) {
            let function = &*self.ir.function;
            let on_edge = |value: Value| match function
                .block_params(block)
                .iter()
                .position(|&param| param == value)
            {
                Some(index) => Some(function.resolve(function.edge_args(entry)[index])),
                None => (self.state.homes[value].expand() != Some(block)).then_some(value),
            };
            let (Some(x), Some(y)) = (on_edge(x), on_edge(y)) else { return };
            let outcome = match self.ir.fold_test(condition, x, y) {
                Test::Known(holds) => Some(holds),
                Test::Compare(condition, x, y) => {
                    self.prover().decide(condition, x, y, Point::Along(entry))
                }
            };
            self.state.threads.extend(outcome.map(|holds| Thread {
                block,
                entry,
                exit: exit(function, holds),
            }));
        }
    }
}
