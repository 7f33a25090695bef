//! Finds the edges into each block, and the values that are live there.
//!
//! In SSA a value is live from each use back to its one definition, so a search from the uses
//! finds exactly those blocks, with no iteration. Values that stay in their block cost nothing.

use cranelift_entity::EntityRef;

use super::value::{NO_LATER_USE, Values};
use crate::lir::{Block, Function, VReg};

#[derive(Clone, Copy)]
pub(super) struct LiveIn {
    pub vreg: VReg,
    /// The first use from the block's start on, in the order of the code.
    pub next_use: u32,
}

#[derive(Clone, Copy)]
pub(super) struct Incoming {
    pub from: Block,
    /// Into `Function::edges`.
    pub edge: u32,
}

/// A list for each block, all in one vector.
struct ByBlock<T> {
    starts: Vec<u32>,
    items: Vec<T>,
}

impl<T> Default for ByBlock<T> {
    fn default() -> Self {
        ByBlock { starts: Vec::new(), items: Vec::new() }
    }
}

impl<T: Copy> ByBlock<T> {
    /// A counting sort, which keeps the order within each block.
    fn fill(&mut self, blocks: usize, items: impl Iterator<Item = (Block, T)> + Clone) {
        self.starts.clear();
        self.starts.resize(blocks + 2, 0);
        self.items.clear();
        items.clone().for_each(|(block, item)| {
            self.starts[block.index() + 2] += 1;
            self.items.push(item);
        });
        if self.items.is_empty() {
            return;
        }
        let mut total = 0;
        for start in &mut self.starts {
            total += *start;
            *start = total;
        }
        items.for_each(|(block, item)| {
            let cursor = &mut self.starts[block.index() + 1];
            self.items[*cursor as usize] = item;
            *cursor += 1;
        });
    }

    #[inline]
    fn range(&self, block: Block) -> std::ops::Range<usize> {
        self.starts[block.index()] as usize..self.starts[block.index() + 1] as usize
    }
}

#[derive(Default)]
pub(super) struct Liveness {
    incoming: ByBlock<Incoming>,
    live_in: ByBlock<LiveIn>,
    /// Each value with each block that uses it but does not define it.
    foreign_uses: Vec<(VReg, Block)>,
    found: Vec<(Block, VReg)>,
    /// For each block, the last value found to be live into it.
    visited: Vec<Option<VReg>>,
}

impl Liveness {
    /// Also notes where each value is defined, but for the results in self-contained blocks.
    pub fn compute(&mut self, function: &Function, values: &mut Values) {
        let edges = (0..function.blocks.len()).map(Block::new).flat_map(|from| {
            let incoming =
                move |edge| (function.edges[edge as usize].target, Incoming { from, edge });
            function.blocks[from].edges.clone().map(incoming)
        });
        self.incoming.fill(function.blocks.len(), edges);
        self.find_foreign_uses(function, values);
        self.search(function, values);
        let live_in = |&(block, vreg)| (block, LiveIn { vreg, next_use: NO_LATER_USE });
        self.live_in.fill(function.blocks.len(), self.found.iter().map(live_in));
    }

    /// In the order of the blocks that they come from.
    #[inline]
    pub fn incoming(&self, block: Block) -> &[Incoming] {
        &self.incoming.items[self.incoming.range(block)]
    }

    /// The block's parameters are not included.
    #[inline]
    pub fn live_in(&self, block: Block) -> &[LiveIn] {
        &self.live_in.items[self.live_in.range(block)]
    }

    pub fn live_in_mut(&mut self, block: Block) -> &mut [LiveIn] {
        let range = self.live_in.range(block);
        &mut self.live_in.items[range]
    }

    fn find_foreign_uses(&mut self, function: &Function, values: &mut Values) {
        self.foreign_uses.clear();
        let (mut values, operands) = (values.lend(), &function.operands[..]);
        for (block, data) in function.blocks.iter() {
            // The mark says that the block defines the value, or has been seen to use it.
            let mark = values.new_mark();
            for &param in function.block_params(block) {
                let value = &mut values[param];
                (value.block, value.position, value.mark) = (block, data.insts.start, mark);
            }
            if data.is_self_contained {
                continue;
            }
            let mut position = data.insts.start;
            for inst in function.block_insts(block) {
                for operand in &operands[inst.operands()] {
                    let value = &mut values[operand.vreg];
                    if std::mem::replace(&mut value.mark, mark) == mark {
                        continue;
                    }
                    if operand.role.is_def() {
                        (value.block, value.position) = (block, position);
                        value.rematerialisable = inst.is_deferred();
                    } else {
                        self.foreign_uses.push((operand.vreg, block));
                    }
                }
                position += 1;
            }
            for edge in function.block_edges(block) {
                for &arg in function.edge_args(edge) {
                    if std::mem::replace(&mut values[arg].mark, mark) != mark {
                        self.foreign_uses.push((arg, block));
                    }
                }
            }
        }
    }

    fn search(&mut self, function: &Function, values: &Values) {
        self.found.clear();
        if self.foreign_uses.is_empty() {
            return;
        }
        self.foreign_uses.sort_unstable_by_key(|&(vreg, _)| vreg);
        self.visited.clear();
        self.visited.resize(function.blocks.len(), None);
        for &(vreg, block) in &self.foreign_uses {
            let home = values[vreg].block;
            let mut visit = |block: Block, found: &mut Vec<_>| {
                if block != home && self.visited[block.index()].replace(vreg) != Some(vreg) {
                    found.push((block, vreg));
                }
            };
            // The tail of `found` is the worklist.
            let mut searched = self.found.len();
            visit(block, &mut self.found);
            while let Some(&(block, _)) = self.found.get(searched) {
                searched += 1;
                for incoming in &self.incoming.items[self.incoming.range(block)] {
                    visit(incoming.from, &mut self.found);
                }
            }
        }
    }
}
