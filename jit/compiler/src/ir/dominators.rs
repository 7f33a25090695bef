//! The dominator tree, by the iterative method of Cooper, Harvey and Kennedy.
//!
//! The flow graph has several roots, so this is a forest: a block that more than one root
//! reaches has no dominator.

use std::ops::Range;

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;

use super::{Block, Cfg, Function};

/// Stands above the roots. Other nodes are positions in [`Cfg::order`], plus one.
const TOP: u32 = 0;
const UNKNOWN: u32 = u32::MAX;

#[derive(Clone, Copy, Default)]
struct Node {
    parent: PackedOption<Block>,
    /// The block's subtree is `preorder[start..end]`.
    start: u32,
    end: u32,
}

#[derive(Default)]
pub struct Dominators {
    nodes: SecondaryMap<Block, Node>,
    preorder: Vec<Block>,
    /// By node: its parent, the size of its subtree, and where its next child goes.
    parents: Vec<u32>,
    sizes: Vec<u32>,
    cursors: Vec<u32>,
    revision: u64,
}

impl Dominators {
    /// Does nothing if `cfg` is as it was the last time.
    pub fn compute(&mut self, function: &Function, cfg: &Cfg) {
        if std::mem::replace(&mut self.revision, cfg.revision()) != cfg.revision() {
            self.find_parents(function, cfg);
            self.number(cfg.order(), function.blocks.len());
        }
    }

    /// The immediate dominator.
    pub fn parent(&self, block: Block) -> Option<Block> {
        self.nodes[block].parent.expand()
    }

    /// Whether every path to `b` goes through `a`, which may be `b`.
    pub fn dominates(&self, a: Block, b: Block) -> bool {
        self.subtree(a).contains(&self.nodes[b].start)
    }

    /// The part of [`Dominators::preorder`] that `block` dominates, which starts with itself.
    pub fn subtree(&self, block: Block) -> Range<u32> {
        self.nodes[block].start..self.nodes[block].end
    }

    /// The reachable blocks, each followed by those that it dominates. Apart from loops, a block
    /// also comes after all its predecessors.
    pub fn preorder(&self) -> &[Block] {
        &self.preorder
    }

    fn find_parents(&mut self, function: &Function, cfg: &Cfg) {
        let parents = &mut self.parents;
        parents.clear();
        parents.resize(cfg.order().len() + 1, UNKNOWN);
        parents[TOP as usize] = TOP;
        let mut changed = true;
        while std::mem::take(&mut changed) {
            for (&block, node) in cfg.order().iter().zip(1..) {
                let mut parent = UNKNOWN;
                // From the latest, so that many exits from one chain climb it only once.
                for &edge in cfg.incoming(block).iter().rev() {
                    let from = cfg.position(function.edges[edge].from).map_or(TOP, |at| at + 1);
                    if parents[from as usize] != UNKNOWN {
                        parent = if parent == UNKNOWN { from } else { meet(parents, parent, from) };
                    }
                }
                let parent = if parent == UNKNOWN { TOP } else { parent };
                changed |= std::mem::replace(&mut parents[node as usize], parent) != parent;
            }
            changed &= cfg.has_cycle();
        }
    }

    fn number(&mut self, order: &[Block], blocks: usize) {
        self.sizes.clear();
        self.sizes.resize(order.len() + 1, 1);
        for node in (1..=order.len()).rev() {
            self.sizes[self.parents[node] as usize] += self.sizes[node];
        }
        self.cursors.clear();
        self.cursors.resize(order.len() + 1, 0);
        self.nodes.clear();
        self.nodes.resize(blocks);
        self.preorder.clear();
        self.preorder.extend_from_slice(order);
        for (&block, node) in order.iter().zip(1..) {
            let parent = self.parents[node] as usize;
            let start = self.cursors[parent];
            let end = start + self.sizes[node];
            (self.cursors[parent], self.cursors[node]) = (end, start + 1);
            self.preorder[start as usize] = block;
            let parent = parent.checked_sub(1).map(|position| order[position]).into();
            self.nodes[block] = Node { parent, start, end };
        }
    }
}

/// The nearest common ancestor.
fn meet(parents: &[u32], mut a: u32, mut b: u32) -> u32 {
    while a != b {
        if a > b {
            a = parents[a as usize];
        } else {
            b = parents[b as usize];
        }
    }
    a
}
