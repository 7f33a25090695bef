//! Finds the blocks where definitions made in different places meet.
//!
//! A block's dominance frontier is the targets of the edges that leave its subtree of the
//! dominator tree or return to its top. Listing frontiers takes quadratic room for nested loops,
//! so the edges are kept in the preorder of their sources instead, where a subtree's are one run,
//! under a tree of minima that finds those of a run which climb high enough.

use std::ops::Range;

use cranelift_entity::SecondaryMap;

use crate::ir::{Block, Cfg, Dominators, Function};

/// The height of an edge that the current query has already followed.
const FOLLOWED: u32 = u32::MAX;

#[derive(Default)]
pub struct Frontiers {
    /// The targets of the edges that lead to joins.
    joins: Vec<Block>,
    /// By position in the preorder, where the block's edges start in `joins`.
    starts: Vec<u32>,
    /// A binary tree, rooted at 1, with a leaf for each edge: how far down the preorder its
    /// target's dominator is, counting from 1. The other nodes hold the least below them.
    heights: Vec<u32>,
    /// The leaves that the current query has changed, as they were.
    followed: Vec<(usize, u32)>,
    /// The query that last reported each block.
    reported_in: SecondaryMap<Block, u32>,
    query: u32,
    pending: Vec<Block>,
}

impl Frontiers {
    pub fn compute(&mut self, function: &Function, cfg: &Cfg, dominators: &Dominators) {
        self.reported_in.clear();
        self.query = 0;
        self.joins.clear();
        self.starts.clear();
        for &block in dominators.preorder() {
            self.starts.push(self.joins.len() as u32);
            let targets = function.block_edges(block).iter().map(|&edge| function.edges[edge].to);
            self.joins.extend(targets.filter(|&to| cfg.incoming(to).len() > 1));
        }
        self.starts.push(self.joins.len() as u32);

        let height = |&join: &Block| {
            dominators.parent(join).map_or(0, |parent| dominators.subtree(parent).start + 1)
        };
        self.heights.clear();
        self.heights.resize(self.joins.len(), FOLLOWED);
        self.heights.extend(self.joins.iter().map(height));
        for node in (1..self.joins.len()).rev() {
            self.heights[node] = self.heights[2 * node].min(self.heights[2 * node + 1]);
        }
    }

    /// Visits, once each, the blocks that need a phi for a variable that `definitions` assign.
    pub fn for_each_join(
        &mut self,
        dominators: &Dominators,
        definitions: impl Iterator<Item = Block>,
        mut visit: impl FnMut(Block),
    ) {
        self.query += 1;
        self.pending.extend(definitions);
        while let Some(block) = self.pending.pop() {
            let subtree = dominators.subtree(block);
            let leaf = |position: u32| self.joins.len() + self.starts[position as usize] as usize;
            let leaves = leaf(subtree.start)..leaf(subtree.end);
            while let Some(leaf) = self.find(leaves.clone(), subtree.start) {
                self.followed.push((leaf, self.heights[leaf]));
                self.set(leaf, FOLLOWED);
                let join = self.joins[leaf - self.joins.len()];
                if std::mem::replace(&mut self.reported_in[join], self.query) != self.query {
                    visit(join);
                    self.pending.push(join);
                }
            }
        }
        while let Some((leaf, height)) = self.followed.pop() {
            self.set(leaf, height);
        }
    }

    /// One of `nodes`, which are leaves, whose height is at most `limit`.
    fn find(&self, mut nodes: Range<usize>, limit: u32) -> Option<usize> {
        let qualifies = |node: &usize| self.heights[*node] <= limit;
        while !nodes.is_empty() {
            if let Some(mut node) = [nodes.start, nodes.end - 1].into_iter().find(qualifies) {
                while node < self.joins.len() {
                    node = 2 * node + usize::from(!qualifies(&(2 * node)));
                }
                return Some(node);
            }
            nodes = nodes.start.div_ceil(2)..nodes.end / 2;
        }
        None
    }

    fn set(&mut self, mut node: usize, height: u32) {
        self.heights[node] = height;
        while node > 1 {
            node /= 2;
            self.heights[node] = self.heights[2 * node].min(self.heights[2 * node + 1]);
        }
    }
}
