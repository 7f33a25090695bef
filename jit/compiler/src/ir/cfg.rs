//! The reachable blocks, their order and their predecessors.

use cranelift_entity::EntityRef;

use super::{Block, Edge, Function, HandlerKind, Op};

const UNREACHED: u32 = u32::MAX;

/// A view of the flow graph, valid until an edge changes.
#[derive(Debug, Default)]
pub struct Cfg {
    order: Vec<Block>,
    /// Each block's index in `order`.
    positions: Vec<u32>,
    roots: Vec<Block>,
    /// Where each block's run of `incoming` starts.
    incoming_starts: Vec<u32>,
    incoming: Vec<Edge>,
    /// The depth-first search's path, with the number of edges followed from each block.
    path: Vec<(Block, usize)>,
    has_cycle: bool,
    /// How often the view has been computed.
    revision: u64,
}

impl Cfg {
    pub fn compute(&mut self, function: &Function) {
        self.compute_order(function);
        self.find_incoming(function);
    }

    /// Finds only the order and the roots, which is all that MinOpts needs.
    pub fn compute_order(&mut self, function: &Function) {
        self.find_order(function);
        self.incoming_starts.clear();
        self.revision += 1;
    }

    /// Changes whenever the graph may have, so that what is derived from it can be kept till then.
    pub fn revision(&self) -> u64 {
        self.revision
    }

    pub fn has_cycle(&self) -> bool {
        self.has_cycle
    }

    /// The reachable blocks in reverse postorder: apart from loops, a block comes after all its
    /// predecessors. The entry block is first.
    pub fn order(&self) -> &[Block] {
        &self.order
    }

    /// The entry block, the entries of funclets and the blocks where catches resume.
    pub fn roots(&self) -> &[Block] {
        &self.roots
    }

    /// The block's index in [`Cfg::order`], if it is reachable.
    #[inline]
    pub fn position(&self, block: Block) -> Option<u32> {
        Some(self.positions[block.index()]).filter(|&position| position != UNREACHED)
    }

    /// The edges that come to `block` from reachable blocks.
    #[inline]
    pub fn incoming(&self, block: Block) -> &[Edge] {
        let (end, start) =
            (self.incoming_starts[block.index() + 1], self.incoming_starts[block.index()]);
        &self.incoming[start as usize..end as usize]
    }

    fn find_order(&mut self, function: &Function) {
        self.roots.clear();
        for clause in function.clauses.values() {
            if let HandlerKind::Filter(filter) = clause.kind {
                self.roots.push(filter);
            }
            self.roots.push(clause.handler);
        }
        self.order.clear();
        self.positions.clear();
        self.positions.resize(function.blocks.len(), UNREACHED);
        // Searching a funclet adds the roots where it resumes. The entry block is searched last
        // so that it comes first; no catch ends in the main body, so it adds none.
        let mut searched = 0;
        while let Some(&root) = self.roots.get(searched) {
            self.search(function, root);
            searched += 1;
        }
        self.roots.insert(0, Function::ENTRY);
        self.search(function, Function::ENTRY);
        self.order.reverse();
        for (position, block) in self.order.iter().enumerate() {
            self.positions[block.index()] = position as u32;
        }
    }

    /// Appends the blocks that only `root` has reached so far, in postorder.
    fn search(&mut self, function: &Function, root: Block) {
        self.positions[root.index()] = 0;
        self.path.push((root, 0));
        while let Some((block, followed)) = self.path.last_mut() {
            if let Some(&edge) = function.block_edges(*block).get(*followed) {
                *followed += 1;
                let to = function.edges[edge].to;
                if std::mem::replace(&mut self.positions[to.index()], 0) == UNREACHED {
                    self.path.push((to, 0));
                }
                continue;
            }
            if let Some(last) = function.last_inst(*block)
                && let Op::EndCatch(resume) = function[last].op
                && std::mem::replace(&mut self.positions[resume.index()], 0) == UNREACHED
            {
                self.roots.push(resume);
            }
            self.order.push(*block);
            self.path.pop();
        }
    }

    fn find_incoming(&mut self, function: &Function) {
        let edges = || self.order.iter().flat_map(|&block| function.block_edges(block));
        // Counting two places to the right leaves the starts in place once they have been
        // used as cursors.
        self.incoming_starts.clear();
        self.incoming_starts.resize(function.blocks.len() + 2, 0);
        self.has_cycle = false;
        for &edge in edges() {
            let (from, to) = (function.edges[edge].from.index(), function.edges[edge].to.index());
            self.has_cycle |= self.positions[from] >= self.positions[to];
            self.incoming_starts[to + 2] += 1;
        }
        let mut total = 0;
        for start in &mut self.incoming_starts {
            total += *start;
            *start = total;
        }
        self.incoming.clear();
        self.incoming.resize(total as usize, Edge::new(0));
        for &edge in edges() {
            let cursor = &mut self.incoming_starts[function.edges[edge].to.index() + 1];
            self.incoming[*cursor as usize] = edge;
            *cursor += 1;
        }
    }
}
