//! The natural loops of a flow graph, and how they nest.
//!
//! A cycle with several entries is no natural loop. Its blocks belong to the loop around it.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{PrimaryMap, SecondaryMap, entity_impl};

use super::{Block, Cfg, Dominators, Edge, Function};

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Loop(u32);
entity_impl!(Loop, "loop");

pub struct LoopData {
    pub header: Block,
    pub parent: Option<Loop>,
    pub is_innermost: bool,
    /// The outermost loop around it that is known so far, while the loops are being found.
    outermost: Loop,
    /// Its blocks and those of its inner loops are `blocks[start..end]`; its own come first.
    start: u32,
    own_end: u32,
    end: u32,
}

#[derive(Default)]
pub struct Loops {
    /// An inner loop comes before the loop around it.
    loops: PrimaryMap<Loop, LoopData>,
    innermost: SecondaryMap<Block, PackedOption<Loop>>,
    blocks: Vec<Block>,
    pending: Vec<Block>,
    revision: u64,
}

impl std::ops::Index<Loop> for Loops {
    type Output = LoopData;

    fn index(&self, id: Loop) -> &LoopData {
        &self.loops[id]
    }
}

impl Loops {
    /// Inner loops first.
    pub fn iter(&self) -> impl DoubleEndedIterator<Item = Loop> + use<> {
        self.loops.keys()
    }

    pub fn innermost(&self, block: Block) -> Option<Loop> {
        self.innermost[block].expand()
    }

    pub fn headed_by(&self, block: Block) -> Option<Loop> {
        self.innermost(block).filter(|&id| self[id].header == block)
    }

    pub fn contains(&self, id: Loop, block: Block) -> bool {
        self.innermost(block)
            .is_some_and(|inner| (self[id].start..self[id].end).contains(&self[inner].start))
    }

    /// The blocks that are in no inner loop, in reverse postorder, so the header is first.
    pub fn own_blocks(&self, id: Loop) -> &[Block] {
        &self.blocks[self[id].start as usize..self[id].own_end as usize]
    }

    /// The edges into the header from inside the loop, or from outside it.
    pub fn header_edges<'a>(
        &'a self,
        id: Loop,
        from_inside: bool,
        function: &'a Function,
        cfg: &'a Cfg,
    ) -> impl Iterator<Item = Edge> + 'a {
        let incoming = cfg.incoming(self[id].header).iter().copied();
        incoming.filter(move |&edge| self.contains(id, function.edges[edge].from) == from_inside)
    }

    /// Does nothing if `cfg` is as it was the last time.
    pub fn compute(&mut self, function: &Function, cfg: &Cfg, dominators: &Dominators) {
        if std::mem::replace(&mut self.revision, cfg.revision()) == cfg.revision() {
            return;
        }
        self.loops.clear();
        self.innermost.clear();
        self.blocks.clear();
        if !cfg.has_cycle() {
            return;
        }
        for &header in cfg.order().iter().rev() {
            let sources = cfg.incoming(header).iter().map(|&edge| function.edges[edge].from);
            self.pending.extend(sources.filter(|&from| dominators.dominates(header, from)));
            if !self.pending.is_empty() {
                self.collect(header, function, cfg);
            }
        }
        self.list_blocks(cfg);
    }

    /// Walks back from the pending sources of back edges, stepping over the loops inside.
    fn collect(&mut self, header: Block, function: &Function, cfg: &Cfg) {
        let id = self.loops.next_key();
        self.loops.push(LoopData {
            header,
            parent: None,
            is_innermost: true,
            outermost: id,
            start: 0,
            own_end: 1,
            end: 1,
        });
        self.innermost[header] = id.into();
        while let Some(block) = self.pending.pop() {
            let entered_at = match self.innermost(block).map(|inner| self.outermost(inner)) {
                Some(inner) if inner == id => continue,
                Some(inner) => {
                    (self.loops[inner].parent, self.loops[inner].outermost) = (Some(id), id);
                    self.loops[id].is_innermost = false;
                    self.loops[id].end += self[inner].end;
                    self[inner].header
                }
                None => {
                    self.innermost[block] = id.into();
                    self.loops[id].own_end += 1;
                    self.loops[id].end += 1;
                    block
                }
            };
            self.pending
                .extend(cfg.incoming(entered_at).iter().map(|&edge| function.edges[edge].from));
        }
    }

    fn outermost(&mut self, mut id: Loop) -> Loop {
        while self[id].outermost != id {
            // Halving the path keeps deep nests linear.
            self.loops[id].outermost = self[self[id].outermost].outermost;
            id = self[id].outermost;
        }
        id
    }

    /// Turns the counts that `collect` left in `own_end` and `end` into ranges of `blocks`.
    fn list_blocks(&mut self, cfg: &Cfg) {
        let mut total = 0;
        for id in self.iter().rev() {
            let (own, all) = (self[id].own_end, self[id].end);
            // A parent's `end` grows back to its true value as its children are placed.
            let cursor = match self[id].parent {
                Some(parent) => &mut self.loops[parent].end,
                None => &mut total,
            };
            let start = *cursor;
            *cursor += all;
            let data = &mut self.loops[id];
            (data.start, data.own_end, data.end) = (start, start, start + own);
        }
        self.blocks.resize(total as usize, Function::ENTRY);
        for &block in cfg.order() {
            if let Some(id) = self.innermost(block) {
                self.blocks[self.loops[id].own_end as usize] = block;
                self.loops[id].own_end += 1;
            }
        }
    }
}
