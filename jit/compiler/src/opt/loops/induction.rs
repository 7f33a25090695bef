//! Widens loop counters to the width of addresses, and turns products of counters into sums.

use smallvec::SmallVec;

use super::{Counter, ExitTest, SimpleLoop, find_homes, find_loops_with_preheaders, is_invariant};
use crate::ir::{Block, Builder, Condition, Op, Sign, Type, Value};
use crate::opt::Unit;
use crate::opt::assertions::{Facts, Graph, Homes, Point, Prover};
use crate::{StressMode, Transformation};

/// Each new counter holds a register throughout the loop.
const MAX_REDUCED: usize = 3;
/// Small enough that a step from a value that is not negative cannot wrap downwards.
const MAX_STEP: i64 = 1 << 20;

#[derive(Default)]
pub struct Induction {
    homes: Homes,
    /// None are gathered; the prover finds those on the loop's own edges itself.
    facts: Facts,
}

impl Induction {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        find_loops_with_preheaders(unit);
        find_homes(unit.function, unit.cfg, &mut self.homes);
        let mut changed = false;
        for id in unit.loops.iter() {
            let Some(shape) = SimpleLoop::find(unit, id) else { continue };
            if unit.loops[id].is_innermost && !unit.function.blocks[unit.loops[id].header].cold {
                changed |= self.widen(unit, shape);
                changed |= self.reduce(unit, shape);
            }
        }
        if changed {
            unit.function.resolve_aliases(unit.cfg);
        }
    }

    /// The instructions of the loop that `wanted` picks.
    fn find(
        unit: &Unit<'_>,
        shape: SimpleLoop,
        wanted: impl Fn(Value) -> bool,
    ) -> SmallVec<[(Block, Value); 4]> {
        let blocks = unit.loops.own_blocks(shape.id).iter();
        let insts = blocks
            .flat_map(|&block| unit.function.block_insts(block).map(move |inst| (block, inst)));
        insts.filter(|&(_, inst)| wanted(inst)).collect()
    }

    /// A counter that is never negative cannot have wrapped, so a 64-bit one can take its place.
    fn widen(&mut self, unit: &mut Unit<'_>, shape: SimpleLoop) -> bool {
        use Condition::*;
        let pointer_size = unit.pointer_size();
        let function = &*unit.function;
        let Some(ExitTest { counter, condition, limit }) = shape.exit_test(function) else {
            return false;
        };
        let extensions = Self::find(unit, shape, |inst| {
            matches!(function[inst].op, Op::Widen(_)) && function[inst].args[0] == counter.param
        });
        let graph = Graph { function, cfg: unit.cfg, dominators: unit.dominators };
        let is_possible = pointer_size == 8
            && !extensions.is_empty()
            && matches!((counter.step.signum(), condition), (1, Lt | Le) | (-1, Gt | Ge))
            && counter.step.abs() <= MAX_STEP
            && is_invariant(unit.loops, &self.homes, shape.id, limit)
            && Prover::new(graph, &self.facts, &self.homes)
                .is_not_negative(counter.param, Point::Along(shape.back));
        if !is_possible
            || !unit.options.stress.decide(
                StressMode::RandomLoopValues,
                counter.param.as_u32() as usize,
                true,
            )
        {
            return false;
        }
        function.count(Transformation::WidenInduction);
        let (header, latch) = (function.edges[shape.back].to, function.edges[shape.back].from);
        let mut ir = Builder::new(unit.function, pointer_size, true);
        before_edge(&mut ir, shape.entry);
        let start = ir.emit(Op::Widen(Sign::Unsigned), Type::I64, &[counter.start]);
        let wide_limit = ir.emit(Op::Widen(Sign::Signed), Type::I64, &[limit]);
        let step = ir.constant(Type::I64, counter.step);
        let (wide, wide_next) = self.add_counter(&mut ir, shape, counter, start, step);

        for (block, extension) in extensions {
            ir.function.replace(block, extension, wide);
        }
        let branch = ir.function.terminator(latch);
        for operand in &mut ir.function.insts[branch].args[..2] {
            *operand = if *operand == counter.next { wide_next } else { wide_limit };
        }
        // Whatever else used the narrow counter takes the low half of the wide one.
        let next_block = self.homes[counter.next].expect("the step is in the loop");
        ir.move_before(next_block, counter.next);
        let narrow_next = ir.emit_as_is(Op::Truncate, Type::I32, &[wide_next]);
        ir.function.replace(next_block, counter.next, narrow_next);
        ir.move_before(header, ir.function.first_inst(header).expect("a block has a terminator"));
        let narrow = ir.emit_as_is(Op::Truncate, Type::I32, &[wide]);
        ir.function.alias(counter.param, narrow);
        ir.function
            .retain_params(header, &[shape.entry, shape.back], |_, param| param != counter.param);
        (self.homes[narrow], self.homes[narrow_next]) = (header.into(), next_block.into());
        for &block in unit.loops.own_blocks(shape.id) {
            ir.function.resolve_aliases_in(block);
        }
        true
    }

    /// `counter * factor` grows by `step * factor`, whether or not either wraps.
    fn reduce(&mut self, unit: &mut Unit<'_>, shape: SimpleLoop) -> bool {
        let counters: SmallVec<[Counter; 4]> = shape.counters(unit.function).take(4).collect();
        let products = Self::find(unit, shape, |inst| unit.function[inst].op == Op::Mul);
        let pointer_size = unit.pointer_size();
        let mut ir = Builder::new(unit.function, pointer_size, true);
        let mut reduced = 0;
        for (block, product) in products {
            let [x, y] = [0, 1].map(|index| ir.function.resolve(ir.function[product].args[index]));
            let Some(&counter) =
                counters.iter().find(|counter| counter.param == x || counter.param == y)
            else {
                continue;
            };
            let factor = if counter.param == x { y } else { x };
            let is_wanted = reduced < MAX_REDUCED && !ir.function.blocks[block].cold;
            if !is_invariant(unit.loops, &self.homes, shape.id, factor)
                || !unit.options.stress.decide(
                    StressMode::RandomLoopValues,
                    product.as_u32() as usize,
                    is_wanted,
                )
            {
                continue;
            }
            ir.function.count(Transformation::ReduceStrength);
            before_edge(&mut ir, shape.entry);
            let start = ir.binary(Op::Mul, counter.start, factor);
            let step = ir.with_constant(Op::Mul, factor, counter.step);
            let (sum, _) = self.add_counter(&mut ir, shape, counter, start, step);
            ir.function.replace(block, product, sum);
            reduced += 1;
        }
        reduced != 0
    }

    /// Adds a counter that steps where `beside` does, and returns its parameter and next value.
    fn add_counter(
        &mut self,
        ir: &mut Builder<'_>,
        shape: SimpleLoop,
        beside: Counter,
        start: Value,
        step: Value,
    ) -> (Value, Value) {
        let header = ir.function.edges[shape.back].to;
        let param = ir.function.add_param(header, ir.type_of(start));
        let block = self.homes[beside.next].expect("the step is in the loop");
        ir.move_before(block, beside.next);
        let next = ir.emit_as_is(Op::Add, ir.type_of(start), &[param, step]);
        ir.function.edges[shape.entry].args.push(start, &mut ir.function.value_lists);
        ir.function.edges[shape.back].args.push(next, &mut ir.function.value_lists);
        (self.homes[param], self.homes[next]) = (header.into(), block.into());
        (param, next)
    }
}

fn before_edge(ir: &mut Builder<'_>, edge: crate::ir::Edge) {
    let block = ir.function.edges[edge].from;
    ir.move_before(block, ir.function.terminator(block));
}
