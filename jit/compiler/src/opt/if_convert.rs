//! Replaces a short branch with selects.
//!
//! Where both ways out of a branch do little and then meet, or both return, the work of both is
//! done ahead of it and the condition picks the results. Inside a loop a select lengthens the
//! chain of dependences that a predicted branch would cut, so there the branch stays unless the
//! select folds to the comparison itself.

use smallvec::SmallVec;

use super::Unit;
use crate::ir::{Block, Builder, Cfg, Edge, Function, Op, Type, Value, ValueList, ValueType};
use crate::{StressMode, Transformation};

/// No arm with more instructions is looked at.
const MAX_ARM_SIZE: usize = 4;

/// The most selects and moved instructions that one branch is worth.
const MAX_COST: usize = 3;

#[derive(Default)]
pub struct IfConvert {
    /// By position: the last position from which an edge goes back to it, or else zero.
    loop_ends: Vec<u32>,
    /// By position: whether it lies between the two ends of such an edge.
    in_loop: Vec<bool>,
}

/// One way out of a branch.
#[derive(Clone, Copy)]
struct Arm {
    /// A block that only the branch leads to, with the number of its instructions that must move.
    body: Option<(Block, usize)>,
    end: End,
}

#[derive(Clone, Copy)]
enum End {
    Edge(Edge),
    Return(Value),
}

/// What the two arms give for one parameter of the block where they meet, or for the result.
struct Choice {
    ty: Type,
    values: [Value; 2],
}

impl IfConvert {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let (pointer_size, stress) = (unit.pointer_size(), unit.options.stress);
        let (function, cfg) = (&mut *unit.function, &mut *unit.cfg);
        self.in_loop.clear();
        let mut changed = false;
        // Going backwards turns the `else if` of a chain into a plain arm first.
        for (position, &block) in cfg.order().iter().enumerate().rev() {
            let Some((arms, choices)) = candidate(function, cfg, block) else { continue };
            if self.in_loop.is_empty() {
                self.find_loops(function, cfg);
            }
            let moved: usize = arms.iter().filter_map(|arm| Some(arm.body?.1)).sum();
            let selects = choices.iter().map(|choice| choice.cost(function, pointer_size));
            let cost = moved + selects.sum::<usize>();
            let is_worth = cost <= if self.in_loop[position] { 0 } else { MAX_COST };
            if stress.decide(StressMode::RandomSelects, position, is_worth) {
                convert(&mut Builder::new(function, pointer_size, true), block, arms, &choices);
                function.count(Transformation::ConvertIf);
                changed = true;
            }
        }
        if changed {
            cfg.compute(function);
        }
    }

    fn find_loops(&mut self, function: &Function, cfg: &Cfg) {
        self.loop_ends.clear();
        self.loop_ends.resize(cfg.order().len(), 0);
        for (&block, from) in cfg.order().iter().zip(0..) {
            for &edge in function.block_edges(block) {
                if let Some(to) = cfg.position(function.edges[edge].to).filter(|&to| to <= from) {
                    self.loop_ends[to as usize] = from + 1;
                }
            }
        }
        let mut end = 0;
        self.in_loop.extend(self.loop_ends.iter().zip(0..).map(|(&loop_end, position)| {
            end = loop_end.max(end);
            position < end
        }));
    }
}

impl Choice {
    /// The number of selects that it needs.
    fn cost(&self, function: &Function, pointer_size: u32) -> usize {
        let [x, y] = self.values;
        match (self.ty, self.values.map(|value| function.constant(value))) {
            _ if function.is_same(x, y) => 0,
            (Type::I32, [Some(0), Some(1)] | [Some(1), Some(0)]) => 0,
            _ => self.ty.size(pointer_size).div_ceil(pointer_size) as usize,
        }
    }
}

type Choices = SmallVec<[Choice; 4]>;

fn candidate(function: &Function, cfg: &Cfg, block: Block) -> Option<([Arm; 2], Choices)> {
    let Op::Branch(_) = function[function.terminator(block)].op else { return None };
    let &[first, second] = function.block_edges(block) else { return None };
    let direct = |edge| Some(Arm { body: None, end: End::Edge(edge) });
    let (through_first, through_second) = (arm(function, cfg, first), arm(function, cfg, second));
    let shapes = [
        (through_first, through_second),
        (through_first, direct(second)),
        (direct(first), through_second),
        (direct(first), direct(second)),
    ];
    shapes.into_iter().find_map(|(a, b)| Some(([a?, b?], choices(function, a?.end, b?.end)?)))
}

/// The arm that goes through the target of `edge`, if all its work is safe on the other path.
fn arm(function: &Function, cfg: &Cfg, edge: Edge) -> Option<Arm> {
    let (from, to) = (function.edges[edge].from, function.edges[edge].to);
    if cfg.incoming(to) != [edge]
        || !function.block_params(to).is_empty()
        || function.blocks[to].cold != function.blocks[from].cold
    {
        return None;
    }
    for (size, inst) in function.block_insts(to).take(MAX_ARM_SIZE + 1).enumerate() {
        use Op::*;
        let end = match function[inst].op {
            Jump => End::Edge(function.block_edges(to)[0]),
            Return => End::Return(function[inst].args[0]),
            // A byref that is computed in vain may point outside its object.
            Add | Sub | And | Or | Xor | ShiftLeft | ShiftRight(_) | Neg | Not | Narrow(_)
            | Widen(_) | Truncate | Compare(_) | Select
                if function[inst].ty.is_integer() =>
            {
                continue;
            }
            _ => return None,
        };
        return Some(Arm { body: Some((to, size)), end });
    }
    None
}

fn choices(function: &Function, a: End, b: End) -> Option<Choices> {
    let choices: Choices = match (a, b, &function.signature.result) {
        (End::Edge(a), End::Edge(b), _) if function.edges[a].to == function.edges[b].to => {
            let params = function.block_params(function.edges[a].to).iter();
            let args = function.edge_args(a).iter().zip(function.edge_args(b));
            let choice = |(&param, (&x, &y))| Choice { ty: function[param].ty, values: [x, y] };
            params.zip(args).map(choice).collect()
        }
        (End::Return(x), End::Return(y), Some(ValueType::Scalar(scalar))) => {
            [Choice { ty: scalar.ty(), values: [x, y] }].into_iter().collect()
        }
        _ => return None,
    };
    let can_select = |&Choice { ty, values: [x, y] }| !ty.is_float() || function.is_same(x, y);
    choices.iter().all(can_select).then_some(choices)
}

fn convert(ir: &mut Builder<'_>, block: Block, arms: [Arm; 2], choices: &[Choice]) {
    let branch = ir.function.terminator(block);
    for (body, size) in arms.iter().filter_map(|arm| arm.body) {
        for _ in 0..size {
            let inst = ir.function.first_inst(body).expect("the arm was counted");
            ir.function.remove(body, inst);
            ir.function.insert(block, Some(branch), inst);
        }
    }
    ir.move_before(block, branch);
    let (Op::Branch(condition), [x, y, _]) = (ir.function[branch].op, ir.function[branch].args)
    else {
        unreachable!("the block is a candidate")
    };
    let test = ir.emit(Op::Compare(condition), Type::I32, &[x, y]);
    let chosen =
        choices.iter().map(|&Choice { ty, values: [x, y] }| ir.emit(Op::Select, ty, &[test, x, y]));
    let chosen: SmallVec<[Value; 4]> = chosen.collect();
    let function = &mut *ir.function;
    match arms[0].end {
        End::Edge(exit) => {
            let kept = function.block_edges(block)[0];
            function.edges[kept].to = function.edges[exit].to;
            function.edges[kept].args = ValueList::from_slice(&chosen, &mut function.value_lists);
            function.keep_only_edge(block, kept);
        }
        End::Return(_) => {
            (function.insts[branch].op, function.insts[branch].args[0]) = (Op::Return, chosen[0]);
            function.blocks[block].edges.clear(&mut function.edge_lists);
        }
    }
}
