//! Orders the blocks, and guesses how often each runs.
//!
//! A block is a candidate once one of its predecessors is placed, which puts it after its
//! dominators, and cold blocks wait until their funclet has no others. Beyond that, MinOpts keeps
//! the IL's order. The `layout` pass follows the flow graph instead: it finishes a loop before it
//! leaves it, puts a join after all the ways into it, and otherwise falls through.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::{EntityRef, SecondaryMap};
use fastrand::Rng;

use crate::ir::{Block, Cfg, Edge, Funclet, Function, HandlerKind, Loop, Loops};
use crate::{Stress, StressMode, lir};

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

/// The least goes first. Its rank is one number, so that the heap compares it without branches.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    rank: u128,
    block: Block,
    cold: bool,
}

/// What the flow graph says of a candidate.
#[derive(Default)]
struct Flow {
    /// How many loops control is already in when it comes to the block.
    depth: u32,
    /// A forward edge from a block that is not yet placed leads here too.
    is_early: bool,
    /// When its predecessor was placed.
    time: u32,
}

#[derive(Default)]
pub(super) struct BlockOrder {
    blocks: Vec<Placed>,
    is_placed: Vec<bool>,
    /// Less than all other candidates. A block mostly follows the last, and so skips the heap.
    best: Option<Candidate>,
    candidates: BinaryHeap<Reverse<Candidate>>,
    /// By block: the forward edges into it that have not been followed, from blocks not marked cold.
    waiting: Vec<u32>,
    loop_depths: SecondaryMap<Loop, u32>,
    /// By LIR block: the last block that jumps back to it.
    loop_ends: Vec<Option<lir::Block>>,
    /// By LIR block: how many loops end there.
    loops_ended: Vec<u32>,
}

impl BlockOrder {
    pub fn blocks(&self) -> &[Placed] {
        &self.blocks
    }

    /// Follows the flow graph if it is given its `loops`.
    pub fn compute(
        &mut self,
        function: &Function,
        cfg: &Cfg,
        loops: Option<&Loops>,
        stress: Stress,
    ) {
        self.blocks.clear();
        if let &[block] = cfg.order() {
            return self.blocks.push(Placed { block, cold: false });
        }
        self.is_placed.clear();
        self.is_placed.resize(function.blocks.len(), false);
        if let Some(loops) = loops {
            self.survey(function, cfg, loops);
        }
        // The roots that do not open a funclet are where catches resume.
        for &root in cfg.roots() {
            let resumes = root != entry(function, function.blocks[root].region.funclet);
            self.offer(function, root, resumes, Flow::default());
        }
        let mut shuffle =
            stress.has(StressMode::ShuffledBlocks).then(|| Rng::with_seed(stress.seed));
        while let Some(Candidate { block, cold, .. }) =
            self.best.take().or_else(|| Some(self.candidates.pop()?.0))
        {
            if std::mem::replace(&mut self.is_placed[block.index()], true) {
                continue;
            }
            self.blocks.push(Placed { block, cold });
            for &edge in function.block_edges(block) {
                let to = function.edges[edge].to;
                let flow = match (&mut shuffle, loops) {
                    _ if self.is_placed[to.index()] => continue,
                    (Some(rng), _) => Flow { time: rng.u32(..), ..Flow::default() },
                    (None, Some(loops)) => {
                        self.follow(is_awaited(function, cfg, block, to), to, loops)
                    }
                    (None, None) => Flow::default(),
                };
                self.offer(function, to, cold || function.blocks[to].cold, flow);
            }
        }
    }

    fn survey(&mut self, function: &Function, cfg: &Cfg, loops: &Loops) {
        self.waiting.clear();
        self.waiting.resize(function.blocks.len(), 0);
        for &block in cfg.order() {
            let awaited =
                |&&edge: &&Edge| is_awaited(function, cfg, function.edges[edge].from, block);
            self.waiting[block.index()] = cfg.incoming(block).iter().filter(awaited).count() as u32;
        }
        for id in loops.iter().rev() {
            self.loop_depths[id] =
                1 + loops[id].parent.map_or(0, |parent| self.loop_depths[parent]);
        }
    }

    fn follow(&mut self, is_awaited: bool, to: Block, loops: &Loops) -> Flow {
        self.waiting[to.index()] -= u32::from(is_awaited);
        let depth = |id| self.loop_depths[id] - u32::from(loops[id].header == to);
        Flow {
            depth: loops.innermost(to).map_or(0, depth),
            is_early: self.waiting[to.index()] > 0,
            time: self.blocks.len() as u32,
        }
    }

    fn offer(&mut self, function: &Function, block: Block, cold: bool, flow: Flow) {
        let data = &function.blocks[block];
        let funclet = match data.region.funclet {
            Funclet::Body => 0,
            Funclet::Filter(clause) => 1 << 30 | clause.as_u32(),
            Funclet::Handler(clause) => 2 << 30 | clause.as_u32(),
        };
        let shallowness = (1 << 30) - 1 - flow.depth;
        let standing = u32::from(cold) << 31 | shallowness << 1 | u32::from(flow.is_early);
        let by_importance = [funclet, standing, !flow.time, data.il_offset];
        let rank = by_importance.iter().fold(0, |rank, &part| rank << 32 | u128::from(part));
        let offered = Candidate { rank, block, cold };
        let rival = self.best.as_ref().or(self.candidates.peek().map(|top| &top.0));
        let is_best = rival.is_none_or(|rival| offered < *rival);
        if let Some(other) = if is_best { self.best.replace(offered) } else { Some(offered) } {
            self.candidates.push(Reverse(other));
        }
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

/// Whether a block had better come after this predecessor.
fn is_awaited(function: &Function, cfg: &Cfg, from: Block, to: Block) -> bool {
    !function.blocks[from].cold && cfg.position(from) < cfg.position(to)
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
