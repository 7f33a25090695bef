//! Orders the blocks, and guesses how often each runs.
//!
//! The order is the IL's, as far as two rules allow: a block waits until one of its predecessors
//! is placed, which puts it after its dominators, and cold blocks wait until their funclet has
//! no others.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::EntityRef;

use crate::ir::{Block, Cfg, Funclet, Function, HandlerKind};
use crate::lir;

/// The weight of a block that rarely runs.
pub(super) const COLD_WEIGHT: u32 = 1;
/// A loop is taken to repeat `1 << LOOP_SHIFT` times.
const LOOP_SHIFT: u32 = 3;
/// Deeper loops weigh no more.
const MAX_WEIGHED_DEPTH: u32 = 4;

#[derive(Clone, Copy)]
pub(super) struct Placed {
    pub block: Block,
    pub cold: bool,
}

/// The fields are in order of importance.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    funclet: Funclet,
    cold: bool,
    il_offset: u32,
    block: Block,
}

#[derive(Default)]
pub(super) struct BlockOrder {
    blocks: Vec<Placed>,
    is_placed: Vec<bool>,
    candidates: BinaryHeap<Reverse<Candidate>>,
    /// By LIR block: the last block that jumps back to it.
    loop_ends: Vec<Option<lir::Block>>,
    /// By LIR block: how many loops end there.
    loops_ended: Vec<u32>,
}

impl BlockOrder {
    pub fn blocks(&self) -> &[Placed] {
        &self.blocks
    }

    pub fn compute(&mut self, function: &Function, cfg: &Cfg) {
        self.blocks.clear();
        self.is_placed.clear();
        self.is_placed.resize(function.blocks.len(), false);
        // The roots that do not open a funclet are where catches resume.
        for &root in cfg.roots() {
            self.offer(
                function,
                root,
                root != entry(function, function.blocks[root].region.funclet),
            );
        }
        while let Some(Reverse(Candidate { block, cold, .. })) = self.candidates.pop() {
            if std::mem::replace(&mut self.is_placed[block.index()], true) {
                continue;
            }
            self.blocks.push(Placed { block, cold });
            for &edge in function.block_edges(block) {
                let to = function.edges[edge].to;
                if !self.is_placed[to.index()] {
                    self.offer(function, to, cold || function.blocks[to].cold);
                }
            }
        }
    }

    fn offer(&mut self, function: &Function, block: Block, cold: bool) {
        let data = &function.blocks[block];
        let (funclet, il_offset) = (data.region.funclet, data.il_offset);
        self.candidates.push(Reverse(Candidate { funclet, cold, il_offset, block }));
    }

    /// Raises the weights of blocks in loops. A loop is taken to be all the blocks between a
    /// backward jump and its target, which is exact for structured code.
    pub fn weigh_loops(&mut self, function: &mut lir::Function) {
        self.loop_ends.clear();
        for (block, data) in function.blocks.iter().filter(|(_, data)| data.weight != COLD_WEIGHT) {
            for edge in &function.edges[data.edges.start as usize..data.edges.end as usize] {
                if edge.target <= block {
                    self.loop_ends.resize(function.blocks.len(), None);
                    self.loop_ends[edge.target.index()] = Some(block);
                }
            }
        }
        self.loops_ended.clear();
        self.loops_ended.resize(self.loop_ends.len(), 0);
        let mut depth = 0;
        for ((block, data), end) in function.blocks.iter_mut().zip(&self.loop_ends) {
            if let Some(end) = end {
                depth += 1;
                self.loops_ended[end.index()] += 1;
            }
            data.weight <<= LOOP_SHIFT * depth.min(MAX_WEIGHED_DEPTH);
            depth -= self.loops_ended[block.index()];
        }
    }
}

fn entry(function: &Function, funclet: Funclet) -> Block {
    match funclet {
        Funclet::Body => Function::ENTRY,
        Funclet::Handler(clause) => function.clauses[clause].handler,
        Funclet::Filter(clause) => match function.clauses[clause].kind {
            HandlerKind::Filter(entry) => entry,
            _ => unreachable!("only a filter clause has a filter funclet"),
        },
    }
}
