//! Jump threading: an edge along which a block's branch is decided gets its own copy of the
//! block, without the branch.

use super::Unit;
use super::copying::Copier;
use crate::ir::{Block, Cfg, Edge, Function};
use crate::{StressMode, Transformation};

/// The most instructions, besides the branch, that are worth copying.
const MAX_COPIED: usize = 1;
/// The most that are copied under stress.
const MAX_COPIED_UNDER_STRESS: usize = 8;
/// A block with more edges into it is left alone.
const MAX_ENTRIES: usize = 16;

/// Control that comes into `block` along `entry` always leaves along `exit`.
#[derive(Clone, Copy)]
pub struct Thread {
    pub block: Block,
    pub entry: Edge,
    pub exit: Edge,
}

/// Whether `block` is a small join. Threading through a loop's header would give the loop a
/// second entry.
pub fn can_thread(function: &Function, cfg: &Cfg, block: Block) -> bool {
    let incoming = cfg.incoming(block);
    (2..=MAX_ENTRIES).contains(&incoming.len())
        && incoming
            .iter()
            .all(|&edge| cfg.position(function.edges[edge].from) < cfg.position(block))
        && function.block_insts(block).nth(MAX_COPIED_UNDER_STRESS + 1).is_none()
}

/// Returns whether any block was copied.
#[inline(never)]
pub fn thread_jumps(unit: &mut Unit<'_>, threads: &mut Vec<Thread>, copier: &mut Copier) -> bool {
    let function = &*unit.function;
    threads.retain(|thread| {
        let is_small = function.block_insts(thread.block).nth(MAX_COPIED + 1).is_none();
        unit.cfg.position(thread.block).is_some()
            && unit.cfg.incoming(thread.block).contains(&thread.entry)
            && unit.options.stress.decide(
                StressMode::RandomCopying,
                thread.entry.as_u32() as usize,
                is_small,
            )
    });
    if threads.is_empty() {
        return false;
    }
    copier.isolate(unit, threads.iter().map(|thread| std::slice::from_ref(&thread.block)));
    // Later blocks go first, so that a copy of an earlier one has its edges already threaded.
    for Thread { block, entry, exit } in threads.drain(..).rev() {
        let function = &mut *unit.function;
        function.count(Transformation::ThreadJump);
        let copy = copier.copy(function, &[block]);
        let index = usize::from(function.block_edges(block)[0] != exit);
        function.keep_only_edge(copy, function.block_edges(copy)[index]);
        function.edges[entry].to = copy;
    }
    unit.cfg.compute(unit.function);
    true
}
