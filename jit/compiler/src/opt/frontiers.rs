//! Finds the blocks where definitions made in different places meet.

use cranelift_entity::SecondaryMap;

use super::lists::Lists;
use crate::ir::{Block, Cfg, Dominators, Function};

#[derive(Default)]
pub struct Frontiers {
    /// For each block, the joins where its dominance ends.
    frontiers: Lists<Block, Block>,
    /// The query that last reported each block.
    reported_in: SecondaryMap<Block, u32>,
    query: u32,
    pending: Vec<Block>,
}

impl Frontiers {
    pub fn compute(&mut self, function: &Function, cfg: &Cfg, dominators: &Dominators) {
        self.frontiers.clear();
        self.reported_in.clear();
        self.query = 0;
        for &join in cfg.order().iter().filter(|&&block| cfg.incoming(block).len() > 1) {
            for &edge in cfg.incoming(join) {
                let mut runner = Some(function.edges[edge].from);
                while let Some(block) = runner
                    && runner != dominators.parent(join)
                    && self.frontiers.newest(block) != Some(join)
                {
                    self.frontiers.push(block, join);
                    runner = dominators.parent(block);
                }
            }
        }
    }

    /// Visits, once each, the blocks that need a phi for a variable that `definitions` assign.
    pub fn for_each_join(
        &mut self,
        definitions: impl Iterator<Item = Block>,
        mut visit: impl FnMut(Block),
    ) {
        self.query += 1;
        self.pending.extend(definitions);
        while let Some(block) = self.pending.pop() {
            for join in self.frontiers.iter(block) {
                if std::mem::replace(&mut self.reported_in[join], self.query) != self.query {
                    visit(join);
                    self.pending.push(join);
                }
            }
        }
    }
}
