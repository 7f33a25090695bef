//! Turns `while (c) body` into `if (c) do body while (c)`.
//!
//! The loop then takes one branch each time round, and its body runs whenever it is entered, so
//! that even code which may throw can be hoisted. This runs before `promote`, while a header's
//! variables are still in slots and copying it needs no new phis.

use super::{Edges, can_copy, size_of};
use crate::ir::{Block, Loop, Op};
use crate::opt::Unit;
use crate::opt::copying::Copier;
use crate::{StressMode, Transformation};

/// The most instructions that are worth copying.
const MAX_HEADER_SIZE: usize = 8;
const MAX_HEADER_SIZE_UNDER_STRESS: usize = 60;

#[inline(never)]
pub fn invert_loops(unit: &mut Unit<'_>, copier: &mut Copier) {
    if !unit.cfg.has_cycle() {
        return;
    }
    unit.find_loops();
    let chosen: Vec<(Block, Edges)> = (unit.loops.iter())
        .filter(|&id| is_worth_inverting(unit, id))
        .map(|id| {
            (
                unit.loops[id].header,
                unit.loops.header_edges(id, false, unit.function, unit.cfg).collect(),
            )
        })
        .collect();
    if chosen.is_empty() {
        return;
    }
    copier.isolate(unit, chosen.iter().map(|(header, _)| std::slice::from_ref(header)));
    // Inner and later loops come first, so a copied header leads to their copies too.
    for (header, entries) in chosen {
        unit.function.count(Transformation::InvertLoop);
        let copy = copier.copy(unit.function, &[header]);
        entries.iter().for_each(|&edge| unit.function.edges[edge].to = copy);
    }
    unit.cfg.compute(unit.function);
}

fn is_worth_inverting(unit: &Unit<'_>, id: Loop) -> bool {
    let (function, header) = (&*unit.function, unit.loops[id].header);
    // Leaving for a throw is no way to end the loop.
    let tests_for_exit = |block: Block| {
        let mut targets = function.block_edges(block).iter().map(|&edge| function.edges[edge].to);
        matches!(function[function.terminator(block)].op, Op::Branch(_))
            && targets.any(|to| !unit.loops.contains(id, to) && !function.blocks[to].cold)
    };
    let mut latches =
        unit.loops.header_edges(id, true, function, unit.cfg).map(|edge| function.edges[edge].from);
    let size = size_of(function, &[header]);
    tests_for_exit(header)
        && latches.any(|latch| latch != header && !tests_for_exit(latch))
        && size <= MAX_HEADER_SIZE_UNDER_STRESS
        && can_copy(function, &[header])
        && unit.options.stress.decide(
            StressMode::RandomCopying,
            header.as_u32() as usize,
            size <= MAX_HEADER_SIZE,
        )
}
