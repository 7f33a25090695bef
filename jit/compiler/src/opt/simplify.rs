//! Folds instructions and branches, and tidies the flow graph.
//!
//! The builder folded each instruction as it was made, but promotion has since revealed
//! operands. One sweep in reverse postorder folds again; it is repeated a few times if it
//! removes an edge, which can make more parameters trivial.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::Unit;
use crate::Transformation;
use crate::ir::{Block, Builder, Cfg, Edge, Function, Op, Test, Type, Value, ValueList};

/// Further sweeps find little, and a bound keeps the pass linear.
const MAX_SWEEPS: usize = 4;

#[derive(Default)]
pub struct Simplify {
    /// The number of edges into each block.
    entries: SecondaryMap<Block, u32>,
}

impl Simplify {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let pointer_size = unit.pointer_size();
        let (function, cfg) = (&mut *unit.function, &mut *unit.cfg);
        for _ in 0..MAX_SWEEPS {
            let mut ir = Builder::new(function, pointer_size, true);
            let mut removed_edge = false;
            for &block in cfg.order() {
                remove_trivial_params(ir.function, block, cfg.incoming(block));
                fold_instructions(&mut ir, block);
                removed_edge |= fold_terminator(&mut ir, block);
            }
            if !removed_edge {
                break;
            }
            cfg.compute(function);
        }
        function.resolve_edge_aliases(cfg);
        if self.straighten(function, cfg) {
            cfg.compute(function);
            function.resolve_aliases(cfg);
        }
    }

    /// Skips empty blocks and joins chains of blocks. Returns whether anything changed.
    fn straighten(&mut self, function: &mut Function, cfg: &Cfg) -> bool {
        let mut changed = false;
        for &block in cfg.order() {
            self.entries[block] = cfg.incoming(block).len() as u32;
        }
        // Going backwards, the block that an edge skips has had its own edge moved already.
        for &block in cfg.order().iter().rev() {
            let Some(exit) = only_jumps(function, block) else { continue };
            let (to, args) =
                (function.edges[exit].to, SmallVec::<[Value; 8]>::from(function.edge_args(exit)));
            if cfg.position(to) <= cfg.position(block) || cfg.incoming(block).is_empty() {
                continue;
            }
            for &edge in cfg.incoming(block) {
                function.edges[edge].to = to;
                function.edges[edge].args = ValueList::from_slice(&args, &mut function.value_lists);
            }
            let moved = cfg.incoming(block).len() as u32;
            self.entries[block] -= moved;
            self.entries[to] += moved - u32::from(self.entries[block] == 0);
            changed = true;
        }
        for &block in cfg.order() {
            let is_dead = self.entries[block] == 0 && !cfg.incoming(block).is_empty();
            while !is_dead && let Some(edge) = self.edge_to_join(function, block) {
                let to = function.edges[edge].to;
                for index in 0..function.block_params(to).len() {
                    function
                        .alias(function.block_params(to)[index], function.edge_args(edge)[index]);
                }
                function.remove(block, function.terminator(block));
                function.append_block(block, to);
                function.blocks[block].cold |= function.blocks[to].cold && block != Function::ENTRY;
                changed = true;
            }
        }
        changed
    }

    /// The block's jump, if it is the only way into a block that can become part of this one.
    fn edge_to_join(&self, function: &Function, block: Block) -> Option<Edge> {
        let &[edge] = function.block_edges(block) else { return None };
        let to = function.edges[edge].to;
        let mut pairs = function.block_params(to).iter().zip(function.edge_args(edge));
        (self.entries[to] == 1
            && to != block
            && function.blocks[to].region == function.blocks[block].region
            && pairs.all(|(&param, &arg)| function[param].ty == function[function.resolve(arg)].ty))
        .then_some(edge)
    }
}

/// The one edge of a block that has no parameters and does nothing but jump.
fn only_jumps(function: &Function, block: Block) -> Option<Edge> {
    let is_empty = function[function.first_inst(block)?].op == Op::Jump;
    (is_empty && function.block_params(block).is_empty()).then(|| function.block_edges(block)[0])
}

/// Replaces each parameter that only ever receives one value.
fn remove_trivial_params(function: &mut Function, block: Block, incoming: &[Edge]) {
    for index in 0..function.block_params(block).len() {
        let param = function.block_params(block)[index];
        let args = incoming.iter().map(|&edge| function.resolve(function.edge_args(edge)[index]));
        let mut others = args.filter(|&arg| arg != param);
        if let Some(first) = others.next()
            && function[first].ty == function[param].ty
            && others.all(|other| function.is_same(first, other))
        {
            function.alias(param, first);
        }
    }
    function.retain_params(block, incoming, |function, param| function[param].op == Op::Parameter);
}

fn fold_instructions(ir: &mut Builder<'_>, block: Block) {
    let mut cursor = ir.function.first_inst(block);
    while let Some(inst) = cursor {
        cursor = ir.function.next_inst(inst);
        ir.function.resolve_operands(inst);
        ir.move_before(block, inst);
        let data = ir.function[inst];
        match ir.fold(data.op, data.ty, data.operands()) {
            Some(_) if data.ty == Type::Void => ir.function.remove(block, inst),
            Some(folded) => ir.function.replace(block, inst, folded),
            None => {}
        }
    }
}

/// Returns whether the block has lost an edge.
fn fold_terminator(ir: &mut Builder<'_>, block: Block) -> bool {
    let terminator = ir.function.terminator(block);
    let [x, y, _] = ir.function[terminator].args;
    let edges = ir.function.block_edges(block);
    let taken = match ir.function[terminator].op {
        Op::Branch(_) | Op::Switch
            if edges.iter().all(|&edge| is_same_edge(ir.function, edges[0], edge)) =>
        {
            edges[0]
        }
        Op::Branch(condition) => match ir.fold_test(condition, x, y) {
            Test::Known(holds) => edges[usize::from(!holds)],
            Test::Compare(condition, x, y) => {
                let inst = &mut ir.function.insts[terminator];
                (inst.op, inst.args[0], inst.args[1]) = (Op::Branch(condition), x, y);
                return false;
            }
        },
        Op::Switch => match ir.function.constant(x) {
            Some(index) => edges[(index as u32 as usize).min(edges.len() - 1)],
            None => return false,
        },
        _ => return false,
    };
    ir.function.count(Transformation::FoldBranch);
    ir.function.keep_only_edge(block, taken);
    true
}

fn is_same_edge(function: &Function, a: Edge, b: Edge) -> bool {
    function.edges[a].to == function.edges[b].to && function.edge_args(a) == function.edge_args(b)
}
