//! The loop transformations, and the shapes that they share.

mod cloning;
mod hoist;
mod induction;
mod invert;
mod unroll;

pub use cloning::Cloning;
pub use hoist::Hoist;
pub use induction::Induction;
pub use invert::invert_loops;
pub use unroll::unroll_loops;

use smallvec::SmallVec;

use super::Unit;
use super::assertions::Homes;
use crate::ir::{Block, Builder, Cfg, Condition, Edge, Function, Loop, Loops, Op, Value};

type Edges = SmallVec<[Edge; 4]>;

/// The one item, if there is exactly one.
fn only<T>(mut items: impl Iterator<Item = T>) -> Option<T> {
    items.next().filter(|_| items.next().is_none())
}

/// The number of instructions in `blocks` that are likely to become code.
fn size_of(function: &Function, blocks: &[Block]) -> usize {
    let insts = blocks.iter().flat_map(|&block| function.block_insts(block));
    insts
        .filter(|&inst| {
            !matches!(function[inst].op, Op::LoadSlot(..) | Op::StoreSlot(..) | Op::Jump)
        })
        .count()
}

/// Whether the blocks can be copied: a `localloc` or the end of a catch should stay single.
fn can_copy(function: &Function, blocks: &[Block]) -> bool {
    let mut insts = blocks.iter().flat_map(|&block| function.block_insts(block));
    !insts.any(|inst| matches!(function[inst].op, Op::StackAlloc { .. } | Op::EndCatch(_)))
}

/// Notes the block of every value.
fn find_homes(function: &Function, cfg: &Cfg, homes: &mut Homes) {
    homes.clear();
    for &block in cfg.order() {
        for value in function.block_params(block).iter().copied().chain(function.block_insts(block))
        {
            homes[value] = block.into();
        }
    }
}

fn is_invariant(loops: &Loops, homes: &Homes, id: Loop, value: Value) -> bool {
    homes[value].expand().is_none_or(|home| !loops.contains(id, home))
}

/// The only edge into the loop, if it is a jump from a block in the header's region.
fn entry_of(function: &Function, cfg: &Cfg, loops: &Loops, id: Loop) -> Option<Edge> {
    only(loops.header_edges(id, false, function, cfg)).filter(|&edge| {
        let from = function.edges[edge].from;
        function.block_edges(from).len() == 1
            && function.blocks[from].region == function.blocks[loops[id].header].region
    })
}

/// Finds the loops, and gives each a preheader: a block of its own for what runs once before it.
fn find_loops_with_preheaders(unit: &mut Unit<'_>) {
    unit.find_loops();
    let pointer_size = unit.pointer_size();
    let mut ir = Builder::new(unit.function, pointer_size, false);
    let mut changed = false;
    for id in unit.loops.iter() {
        if entry_of(ir.function, unit.cfg, unit.loops, id).is_some() {
            continue;
        }
        let entries: Edges = unit.loops.header_edges(id, false, ir.function, unit.cfg).collect();
        let header = unit.loops[id].header;
        ir.il_offset = ir.function.blocks[header].il_offset;
        ir.block = ir.function.add_block(ir.function.blocks[header].region, ir.il_offset);
        let mut args = SmallVec::<[Value; 8]>::from(ir.function.edge_args(entries[0]));
        if entries.len() == 1 {
            ir.function.edges[entries[0]].args.clear(&mut ir.function.value_lists);
        } else {
            for (index, arg) in args.iter_mut().enumerate() {
                *arg = ir
                    .function
                    .add_param(ir.block, ir.type_of(ir.function.block_params(header)[index]));
            }
        }
        entries.iter().for_each(|&edge| ir.function.edges[edge].to = ir.block);
        ir.jump(header, &args);
        changed = true;
    }
    if changed {
        unit.cfg.compute(unit.function);
        unit.find_loops();
    }
}

/// A loop with one way in and one way round.
#[derive(Clone, Copy)]
struct SimpleLoop {
    id: Loop,
    entry: Edge,
    back: Edge,
}

/// A parameter of a loop's header that grows by a constant each time round.
#[derive(Clone, Copy)]
struct Counter {
    param: Value,
    start: Value,
    /// `param + step`, which the back edge passes.
    next: Value,
    step: i64,
}

/// The loop goes round again while `counter.next condition limit`.
#[derive(Clone, Copy)]
struct ExitTest {
    counter: Counter,
    condition: Condition,
    limit: Value,
}

impl SimpleLoop {
    fn find(unit: &Unit<'_>, id: Loop) -> Option<SimpleLoop> {
        let entry = entry_of(unit.function, unit.cfg, unit.loops, id)?;
        Some(SimpleLoop {
            id,
            entry,
            back: only(unit.loops.header_edges(id, true, unit.function, unit.cfg))?,
        })
    }

    fn counters(self, function: &Function) -> impl Iterator<Item = Counter> + '_ {
        let params = function.block_params(function.edges[self.back].to).iter();
        let args = function.edge_args(self.entry).iter().zip(function.edge_args(self.back));
        params.zip(args).filter_map(|(&param, (&start, &next))| {
            let sum = &function[next];
            let is_step = sum.op == Op::Add && sum.ty.is_integer() && sum.args[0] == param;
            Some(Counter {
                param,
                start,
                next,
                step: is_step.then(|| function.constant(sum.args[1]))??,
            })
        })
    }

    /// The test at the bottom of the loop, if it compares a counter with something.
    fn exit_test(self, function: &Function) -> Option<ExitTest> {
        let latch = function.edges[self.back].from;
        let branch = &function[function.terminator(latch)];
        let (Op::Branch(mut condition), [x, y, _]) = (branch.op, branch.args) else { return None };
        if function.block_edges(latch)[0] != self.back {
            condition = condition.negated(function[x].ty);
        }
        self.counters(function).find_map(|counter| {
            let (condition, limit) = match counter.next {
                next if next == x => (condition, y),
                next if next == y => (condition.swapped(), x),
                _ => return None,
            };
            (function[limit].ty == function[counter.next].ty).then_some(ExitTest {
                counter,
                condition,
                limit,
            })
        })
    }
}
