//! Loop cloning: tests ahead of a loop choose between a version without bounds checks and a cold
//! copy that keeps them.
//!
//! The counter starts at `start` and moves by one until it meets `limit`, so an index
//! `counter + offset` is in bounds throughout if it is at both ends.

use smallvec::SmallVec;

use super::{
    ExitTest, SimpleLoop, can_copy, find_homes, find_loops_with_preheaders, is_invariant, size_of,
};
use crate::ir::{AccessFlags, Block, Builder, Condition, Edge, Function, Op, Type, Value};
use crate::opt::Unit;
use crate::opt::assertions::Homes;
use crate::opt::copying::Copier;
use crate::{StressMode, Transformation};

const MAX_LOOP_SIZE: usize = 64;
const MAX_LOOP_SIZE_UNDER_STRESS: usize = 400;
/// Each check that goes costs a few tests ahead of the loop.
const MAX_CHECKS: usize = 8;
/// Small enough that adding it to a length or to a bound cannot wrap unnoticed.
const MAX_OFFSET: i64 = 1 << 20;

#[derive(Clone, Copy, PartialEq)]
enum Index {
    /// The counter plus a constant.
    Counter(i64),
    Invariant(Value),
}

/// A test that `index <u length`: a check, or a branch that leaves the loop for a throw.
#[derive(Clone, Copy)]
struct BoundsTest {
    block: Block,
    inst: Value,
    index: Index,
    length: Value,
    /// The length is loaded in the loop, from an array that does not change.
    is_loaded: bool,
    /// The edge that a branch takes if the index is in bounds.
    passing: Option<Edge>,
}

struct Plan {
    shape: SimpleLoop,
    exit: ExitTest,
    blocks: Vec<Block>,
    tests: SmallVec<[BoundsTest; MAX_CHECKS]>,
}

#[derive(Default)]
pub struct Cloning {
    homes: Homes,
}

impl Cloning {
    /// Returns whether any loop was cloned.
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>, copier: &mut Copier) -> bool {
        let homes = &mut self.homes;
        find_loops_with_preheaders(unit);
        find_homes(unit.function, unit.cfg, homes);
        let innermost = unit.loops.iter().filter(|&id| unit.loops[id].is_innermost);
        let plans: Vec<Plan> =
            innermost.filter_map(|id| plan(unit, homes, SimpleLoop::find(unit, id)?)).collect();
        if plans.is_empty() {
            return false;
        }
        let pointer_size = unit.pointer_size();
        // The guards come first, so that isolation sees their uses of values from other loops.
        let mut ir = Builder::new(unit.function, pointer_size, true);
        let ways_in: Vec<_> = plans.iter().map(|plan| add_guards(&mut ir, plan)).collect();
        unit.cfg.compute(unit.function);
        copier.isolate(unit, plans.iter().map(|plan| &plan.blocks[..]));
        let function = &mut *unit.function;
        for (plan, slow_entry) in plans.iter().zip(ways_in) {
            function.count(Transformation::CloneLoop);
            function.edges[slow_entry].to = copier.copy(function, &plan.blocks);
            for test in &plan.tests {
                match test.passing {
                    Some(edge) => function.keep_only_edge(test.block, edge),
                    None => function.remove(test.block, test.inst),
                }
            }
            for &block in &plan.blocks {
                function.blocks[copier.copy_of_block(block)].cold = true;
            }
        }
        unit.cfg.compute(unit.function);
        true
    }
}

fn plan(unit: &Unit<'_>, homes: &Homes, shape: SimpleLoop) -> Option<Plan> {
    use Condition::*;
    let (function, blocks) = (&*unit.function, unit.loops.own_blocks(shape.id));
    let is_invariant = |value| is_invariant(unit.loops, homes, shape.id, value);
    let exit = shape.exit_test(function)?;
    let counts_by_one = matches!((exit.counter.step, exit.condition), (1, Lt | Le) | (-1, Gt | Ge));
    let size = size_of(function, blocks);
    if !counts_by_one
        || function[exit.limit].ty != Type::I32
        || !is_invariant(exit.limit)
        || function.blocks[blocks[0]].cold
        || size > MAX_LOOP_SIZE_UNDER_STRESS
        || !can_copy(function, blocks)
    {
        return None;
    }
    let bounds_test = |block: Block, inst: Value| {
        let (index, length, passing) = as_bounds_test(function, block, inst)?;
        let sum = &function[index];
        let index = match sum.op {
            _ if sum.ty != Type::I32 => return None,
            _ if index == exit.counter.param => Index::Counter(0),
            _ if is_invariant(index) => Index::Invariant(index),
            Op::Add if sum.args[0] == exit.counter.param => Index::Counter(
                function.constant(sum.args[1]).filter(|offset| offset.abs() <= MAX_OFFSET)?,
            ),
            _ => return None,
        };
        let is_loaded = !is_invariant(length);
        let load = &function[length];
        let can_load = matches!(load.op, Op::Load(access) if access.flags.contains(AccessFlags::LENGTH))
            && is_invariant(load.args[0]);
        (!is_loaded || can_load).then_some(BoundsTest {
            block,
            inst,
            index,
            length,
            is_loaded,
            passing,
        })
    };
    let warm = blocks.iter().filter(|&&block| !function.blocks[block].cold);
    let insts = warm.flat_map(|&block| function.block_insts(block).map(move |inst| (block, inst)));
    let tests: SmallVec<_> =
        insts.filter_map(|(block, inst)| bounds_test(block, inst)).take(MAX_CHECKS).collect();
    let is_chosen = tests.iter().any(|test: &BoundsTest| matches!(test.index, Index::Counter(_)))
        && unit.options.stress.decide(StressMode::RandomCopying, size, size <= MAX_LOOP_SIZE);
    is_chosen.then(|| Plan { shape, exit, blocks: blocks.to_vec(), tests })
}

/// The index, the length and the passing edge.
fn as_bounds_test(
    function: &Function,
    block: Block,
    inst: Value,
) -> Option<(Value, Value, Option<Edge>)> {
    let [x, y, _] = function[inst].args;
    let (fails_if, passing) = match function[inst].op {
        Op::Check(condition, _) => (condition, None),
        Op::Branch(condition) => {
            let &[taken, not_taken] = function.block_edges(block) else { return None };
            let throws = |edge: Edge| {
                function[function.terminator(function.edges[edge].to)].op == Op::Unreachable
            };
            match (throws(taken), throws(not_taken)) {
                (true, false) => (condition, Some(not_taken)),
                (false, true) => (condition.negated(function[x].ty), Some(taken)),
                _ => return None,
            }
        }
        _ => return None,
    };
    match fails_if {
        Condition::GeUn => Some((x, y, passing)),
        Condition::LeUn => Some((y, x, passing)),
        _ => None,
    }
}

/// The chain of tests ahead of a loop.
struct Guards<'b, 'f> {
    ir: &'b mut Builder<'f>,
    slow: Block,
}

/// Puts the tests on the loop's entry edge, and returns the edge that is taken if one fails. For
/// now it leads to the loop too.
fn add_guards(ir: &mut Builder<'_>, plan: &Plan) -> Edge {
    let (preheader, header) = (ir.function.edges[plan.shape.entry].from, plan.blocks[0]);
    let args = SmallVec::<[Value; 8]>::from(ir.function.edge_args(plan.shape.entry));
    let region = ir.function.blocks[header].region;
    (ir.before, ir.il_offset) = (None, ir.function.blocks[preheader].il_offset);
    let [first, slow] = [(); 2].map(|()| ir.function.add_block(region, ir.il_offset));
    ir.function.blocks[slow].cold = true;
    ir.function.edges[plan.shape.entry].to = first;
    ir.function.edges[plan.shape.entry].args.clear(&mut ir.function.value_lists);

    ir.block = first;
    let mut guards = Guards { ir, slow };
    plan.tests.iter().for_each(|test| guards.make_sure_of(test, plan.exit));
    ir.jump(header, &args);
    ir.block = slow;
    ir.jump(header, &args);
    ir.function.block_edges(slow)[0]
}

impl Guards<'_, '_> {
    fn require(&mut self, condition: Condition, x: Value, y: Value) {
        let ir = &mut *self.ir;
        let next = ir.function.add_block(ir.function.blocks[self.slow].region, ir.il_offset);
        ir.function.add_edge(ir.block, next, &[]);
        ir.function.add_edge(ir.block, self.slow, &[]);
        ir.emit_as_is(Op::Branch(condition), Type::Void, &[x, y]);
        ir.block = next;
    }

    fn require_at_least(&mut self, x: Value, bound: i64) {
        let bound = self.ir.constant(Type::I32, bound);
        self.require(Condition::Ge, x, bound);
    }

    fn length(&mut self, test: &BoundsTest) -> Value {
        let load = self.ir.function[test.length];
        let (Op::Load(access), true) = (load.op, test.is_loaded) else { return test.length };
        let null = self.ir.constant(self.ir.type_of(load.args[0]), 0);
        self.require(Condition::Ne, load.args[0], null);
        self.ir.load(load.args[0], access)
    }

    fn make_sure_of(
        &mut self,
        test: &BoundsTest,
        ExitTest { counter, condition, limit }: ExitTest,
    ) {
        let length = self.length(test);
        let offset = match test.index {
            Index::Counter(offset) => offset,
            Index::Invariant(index) => return self.require(Condition::LtUn, index, length),
        };
        // The counter must stay within `least..end`. A start in that range shows that the length
        // is positive, so `end` has not wrapped.
        let least = (-offset).max(0);
        self.require_at_least(counter.start, least);
        self.require(Condition::Lt, counter.start, length);
        let end = self.ir.with_constant(Op::Sub, length, offset.max(0));
        if offset > 0 {
            self.require(Condition::Lt, counter.start, end);
        }
        match condition {
            Condition::Lt => self.require(Condition::Le, limit, end),
            Condition::Le => self.require(Condition::Lt, limit, end),
            Condition::Gt => self.require_at_least(limit, least - 1),
            _ => self.require_at_least(limit, least),
        }
    }
}
