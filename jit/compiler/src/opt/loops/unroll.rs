//! Unrolls short loops with constant bounds.
//!
//! Each trip is peeled off as a copy ahead of the loop. Folding then decides the copies' tests,
//! and finds that the loop itself is never reached.

use super::{ExitTest, SimpleLoop, can_copy, find_loops_with_preheaders, size_of};
use crate::ir::evaluate::{self, Constant};
use crate::ir::{Function, Op, Type};
use crate::opt::Unit;
use crate::opt::copying::Copier;
use crate::{StressMode, Transformation};

const MAX_TRIPS: usize = 8;
/// The most instructions that all the copies may have, without their counters and tests.
const MAX_UNROLLED_SIZE: usize = 48;
const MAX_UNROLLED_SIZE_UNDER_STRESS: usize = 600;

/// Returns whether any loop was unrolled.
#[inline(never)]
pub fn unroll_loops(unit: &mut Unit<'_>, copier: &mut Copier) -> bool {
    find_loops_with_preheaders(unit);
    let chosen: Vec<_> = (unit.loops.iter())
        .filter(|&id| unit.loops[id].is_innermost)
        .filter_map(|id| {
            let (shape, blocks) = (SimpleLoop::find(unit, id)?, unit.loops.own_blocks(id));
            let trips = count_trips(unit.function, shape.exit_test(unit.function)?)?;
            let size = trips * size_of(unit.function, blocks).saturating_sub(2);
            let is_chosen = size <= MAX_UNROLLED_SIZE_UNDER_STRESS
                && can_copy(unit.function, blocks)
                && unit.options.stress.decide(
                    StressMode::RandomCopying,
                    size,
                    size <= MAX_UNROLLED_SIZE,
                );
            is_chosen.then(|| (shape, trips, blocks.to_vec()))
        })
        .collect();
    if chosen.is_empty() {
        return false;
    }
    copier.isolate(unit, chosen.iter().map(|(.., blocks)| &blocks[..]));
    let function = &mut *unit.function;
    for (shape, trips, blocks) in chosen {
        function.count(Transformation::UnrollLoop);
        let latch = function.edges[shape.back].from;
        let back_index = usize::from(function.block_edges(latch)[0] != shape.back);
        let mut entry = shape.entry;
        for _ in 0..trips {
            function.edges[entry].to = copier.copy(function, &blocks);
            entry = function.block_edges(copier.copy_of_block(latch))[back_index];
        }
        function.edges[entry].to = blocks[0];
    }
    unit.cfg.compute(unit.function);
    true
}

fn count_trips(
    function: &Function,
    ExitTest { counter, condition, limit }: ExitTest,
) -> Option<usize> {
    let ty = function[counter.param].ty;
    let constant = |bits: i64| Constant {
        ty,
        bits: if ty == Type::I32 { (bits as i32).into() } else { bits },
    };
    let (mut value, limit) =
        (constant(function.constant(counter.start)?), constant(function.constant(limit)?));
    for trips in 1..=MAX_TRIPS {
        value = constant(evaluate::binary(Op::Add, ty, value, constant(counter.step))?);
        if !evaluate::holds(condition, value, limit) {
            return Some(trips);
        }
    }
    None
}
