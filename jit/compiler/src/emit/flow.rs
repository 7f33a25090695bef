//! What the emitter must know of the flow graph before it starts.

use cranelift_entity::EntityRef;

use crate::lir::{Block, Function, Kind, Op};
use crate::regalloc::Allocation;

#[derive(Default)]
pub(super) struct Flow {
    /// Where a jump to each block really goes. A block that only jumps is not emitted.
    destinations: Vec<Block>,
    /// For each block without calls, its unvisited edges from other such blocks.
    waiting: Vec<Option<u32>>,
    ready: Vec<Block>,
}

impl Flow {
    pub fn thread_jumps(&mut self, function: &Function, allocation: &Allocation) {
        self.destinations.clear();
        self.destinations.extend(function.blocks.keys());
        let only_jumps = |block: Block| {
            let data = &function.blocks[block];
            data.insts.len() == 1
                && matches!(function.insts[data.insts.start as usize].op, Op::Jump)
                && allocation.edge_edits(data.edges.start).is_empty()
                && allocation
                    .edits
                    .binary_search_by_key(&data.insts.start, |&(before, _)| before)
                    .is_err()
        };
        for block in function.blocks.keys().rev().filter(|&block| only_jumps(block)) {
            let target = function.block_edges(block)[0].target;
            // A cycle of such blocks has a backward jump, and must keep one of them.
            if target > block || !only_jumps(target) {
                self.destinations[block.index()] = self.destinations[target.index()];
            }
        }
    }

    pub fn destination(&self, block: Block) -> Block {
        self.destinations[block.index()]
    }

    /// Whether the method can run for ever, or hand over to another, and pass no safepoint.
    pub fn may_evade_safepoints(&mut self, function: &Function, in_any_loop: bool) -> bool {
        let mut jumps_back = false;
        for (block, data) in function.blocks.iter() {
            if matches!(function.insts[data.insts.end as usize - 1].op, Op::TailCall(_)) {
                return true;
            }
            jumps_back |= function.block_edges(block).iter().any(|edge| edge.target <= block);
        }
        jumps_back && (in_any_loop || self.has_cycle_without_calls(function))
    }

    /// Sorts the blocks without calls topologically, which leaves over those on a cycle.
    fn has_cycle_without_calls(&mut self, function: &Function) -> bool {
        let Flow { waiting, ready, .. } = self;
        let is_quiet =
            |block| !function.block_insts(block).iter().any(|inst| inst.kind == Kind::Call);
        waiting.clear();
        waiting.extend(function.blocks.keys().map(|block| is_quiet(block).then_some(0)));
        for block in function.blocks.keys() {
            for edge in function.block_edges(block) {
                if waiting[block.index()].is_some()
                    && let Some(count) = &mut waiting[edge.target.index()]
                {
                    *count += 1;
                }
            }
        }
        ready.clear();
        ready.extend(function.blocks.keys().filter(|block| waiting[block.index()] == Some(0)));
        while let Some(block) = ready.pop() {
            for edge in function.block_edges(block) {
                if let Some(count) = &mut waiting[edge.target.index()] {
                    *count -= 1;
                    if *count == 0 {
                        ready.push(edge.target);
                    }
                }
            }
        }
        waiting.iter().flatten().any(|&count| count > 0)
    }
}
