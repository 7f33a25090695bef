//! Value numbering, and the removal of the computations, loads and stores that it shows to be
//! redundant.
//!
//! One walk down the dominator tree gives each value a [`Number`]. Values with equal
//! [`Definition`]s share a number, and a value is replaced by an earlier one with its number that
//! dominates it. A phi is a definition like any other, with all its arguments, so two phis that
//! agree are one, and a phi whose arguments agree has their number.

mod loads;
mod memory;
mod objects;

use std::hash::{BuildHasher, Hash};

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;

use super::Unit;
use super::aliases::Aliases;
use crate::host::{Helper, JitHost};
use crate::ir::{Block, Builder, Callee, Cfg, Dominators, Effects, Op, Type, Value};
use crate::{Stress, StressMode, Transformation};
use loads::{Location, PendingStore};
use memory::{Memory, Version};

/// Names a class of equal values by the first of them that the walk met.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Number(Value);

impl Number {
    const NONE: Number = Number(Value::NONE);
}

type Numbers = SmallVec<[Number; 4]>;

enum Definition {
    /// Operands that it lacks are [`Number::NONE`].
    Operation(Op, Type, [Number; 3]),
    List(List),
}

/// A definition with any number of arguments.
#[derive(PartialEq, Eq, Hash)]
enum List {
    HelperCall(Helper, Numbers),
    /// One number for each edge into the block.
    Phi(Block, Type, Numbers),
}

/// The number of each definition. A table for each shape keeps the common keys small and plain.
#[derive(Default)]
struct Definitions {
    operations: FxHashMap<(Op, Type, [Number; 3]), Number>,
    lists: FxHashMap<List, Number>,
    /// What a place holds in one version of memory.
    contents: FxHashMap<(Location, Version), Number>,
}

impl Definitions {
    fn reset(&mut self, size: usize) {
        fn reset<K: Eq + Hash>(table: &mut FxHashMap<K, Number>, expected: usize) {
            table.clear();
            // Clearing a table that one huge method has grown would cost every later method.
            table.shrink_to(8 * expected.max(64));
            table.reserve(expected);
        }
        reset(&mut self.operations, size / 4);
        reset(&mut self.lists, size / 16);
        reset(&mut self.contents, size / 8);
    }
}

#[derive(Default)]
pub struct ValueNumbering {
    numbers: SecondaryMap<Value, PackedOption<Value>>,
    definitions: Definitions,
    /// By number: the latest value with it that was not replaced, and that value's block.
    leaders: SecondaryMap<Value, Option<(Value, Block)>>,
    aliases: Aliases,
    memory: Memory,
    /// The current block's stores that nothing has yet had the chance to see.
    pending_stores: Vec<PendingStore>,
    /// Those that were overwritten, to be unlinked once the block is done.
    dead_stores: Vec<Value>,
}

/// The pass at work on one method.
struct Walk<'a> {
    state: &'a mut ValueNumbering,
    ir: Builder<'a>,
    cfg: &'a Cfg,
    dominators: &'a Dominators,
    host: &'a dyn JitHost,
    stress: Stress,
}

/// What becomes of an instruction.
enum Fate {
    Kept,
    /// The value may be a new instruction, just ahead of the old one.
    Replaced(Value),
    Removed,
}

impl ValueNumbering {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        unit.find_loops();
        let pointer_size = unit.pointer_size();
        let size = unit.function.insts.len();
        self.numbers.clear();
        self.numbers.resize(size);
        self.leaders.clear();
        self.leaders.resize(size);
        self.definitions.reset(size);
        self.aliases.compute(unit.function, unit.cfg, pointer_size);
        self.memory.start(unit.function, unit.loops, &self.aliases);
        let mut walk = Walk {
            state: self,
            ir: Builder::new(unit.function, pointer_size, true),
            cfg: unit.cfg,
            dominators: unit.dominators,
            host: unit.host,
            stress: unit.options.stress,
        };
        for &block in unit.dominators.preorder() {
            walk.state.memory.enter(block, walk.ir.function, unit.cfg, unit.loops);
            walk.block(block);
            walk.state.memory.leave(block);
        }
        unit.function.resolve_edge_aliases(unit.cfg);
    }
}

impl Walk<'_> {
    fn block(&mut self, block: Block) {
        self.ir.block = block;
        self.state.pending_stores.clear();
        self.params(block);
        let mut previous = None;
        loop {
            let function = &mut *self.ir.function;
            let next = previous.map_or(function.first_inst(block), |inst| function.next_inst(inst));
            let Some(inst) = next else { break };
            function.resolve_operands(inst);
            self.ir.move_before(block, inst);
            // Whatever a replacement has added comes next.
            match self.inst(inst) {
                Fate::Kept => previous = Some(inst),
                Fate::Replaced(value) => self.ir.function.replace(block, inst, value),
                Fate::Removed => self.ir.function.remove(block, inst),
            }
        }
        self.state.dead_stores.drain(..).for_each(|store| self.ir.function.remove(block, store));
    }

    fn params(&mut self, block: Block) {
        let incoming = self.cfg.incoming(block);
        let edges = &self.ir.function.edges;
        // The arguments that come round a loop have no numbers yet.
        let is_forward = |&edge| self.cfg.position(edges[edge].from) < self.cfg.position(block);
        let is_join = !incoming.is_empty() && incoming.iter().all(is_forward);
        for index in 0..self.ir.function.block_params(block).len() {
            let param = self.ir.function.block_params(block)[index];
            let mut number = Number(param);
            if is_join {
                let ty = self.ir.type_of(param);
                let args = incoming
                    .iter()
                    .map(|&edge| self.number(self.ir.function.edge_args(edge)[index]));
                let args: Numbers = args.collect();
                number =
                    if args.iter().all(|&arg| arg == args[0]) && self.ir.type_of(args[0].0) == ty {
                        args[0]
                    } else {
                        self.intern(Definition::List(List::Phi(block, ty, args)), param)
                    };
            }
            if let Fate::Replaced(leader) = self.assign(param, number, true) {
                self.ir.function.count(Transformation::MergePhi);
                self.ir.function.alias(param, leader);
            }
        }
        self.ir
            .function
            .retain_params(block, incoming, |function, param| function[param].op == Op::Parameter);
    }

    fn inst(&mut self, inst: Value) -> Fate {
        let data = self.ir.function[inst];
        if let Some(folded) =
            self.ir.fold(data.op, data.ty, data.operands()).or_else(|| self.fold_new_object(inst))
        {
            return if data.ty == Type::Void { Fate::Removed } else { Fate::Replaced(folded) };
        }
        let fate = match data.op {
            Op::Load(_) | Op::LoadSlot(..) | Op::Store(_) | Op::StoreSlot(..) => {
                return self.access(inst);
            }
            _ => match self.definition(inst) {
                Some(definition) => self.computation(inst, definition),
                None => self.assign(inst, Number(inst), false),
            },
        };
        if let Fate::Kept = fate {
            self.apply_effects(inst);
        }
        fate
    }

    /// The definition of an instruction that does nothing new when it is repeated.
    fn definition(&mut self, inst: Value) -> Option<Definition> {
        let data = self.ir.function[inst];
        let is_repeatable = match data.op {
            Op::Call(call) => {
                let Callee::Helper(helper) = self.ir.function.calls[call].callee else {
                    return None;
                };
                return (helper.is_repeatable() || helper == Helper::InitClass).then(|| {
                    let count = self.ir.function.call_args(call).len();
                    let args = (0..count)
                        .map(|index| self.number(self.ir.function.call_args(call)[index]));
                    Definition::List(List::HelperCall(helper, args.collect()))
                });
            }
            Op::InitClass(_) | Op::Check(..) => true,
            // An address as an integer is only good until the object moves.
            Op::Retype => data.ty.is_gc() && self.ir.type_of(data.args[0]).is_gc(),
            op => data.ty != Type::Void && (op.effects() - Effects::MAY_THROW).is_empty(),
        };
        is_repeatable.then(|| {
            let mut args = [Number::NONE; 3];
            for (arg, &operand) in args.iter_mut().zip(data.operands()) {
                *arg = self.number(operand);
            }
            if data.op.is_commutative() && self.rank(args[0]) > self.rank(args[1]) {
                args.swap(0, 1);
            }
            Definition::Operation(data.op, data.ty, args)
        })
    }

    /// Orders the operands in a definition. No instruction is changed to match, so the order is
    /// of no consequence, which a stress mode puts to the test.
    fn rank(&self, number: Number) -> (u64, Value) {
        let shuffles = self.stress.has(StressMode::ShuffledNumbers);
        (if shuffles { FxBuildHasher.hash_one((self.stress.seed, number)) } else { 0 }, number.0)
    }

    fn computation(&mut self, inst: Value, definition: Definition) -> Fate {
        let number = self.intern(definition, inst);
        let data = self.ir.function[inst];
        // Lowering folds these into their users, but only within a block.
        let is_free =
            matches!(data.op, Op::Compare(_)) || data.ty == Type::ByRef && data.op == Op::Add;
        let is_near = self.state.leaders[number.0].is_some_and(|(_, block)| block == self.ir.block);
        match self.assign(inst, number, is_near || !is_free) {
            Fate::Replaced(leader) => {
                self.ir.function.count(match data.op {
                    Op::InitClass(_) | Op::Call(_) if data.ty == Type::Void => {
                        Transformation::RemoveClassInit
                    }
                    Op::Check(_, fault) => Transformation::for_check(fault),
                    _ => Transformation::ReuseValue,
                });
                if data.ty == Type::Void { Fate::Removed } else { Fate::Replaced(leader) }
            }
            fate => fate,
        }
    }

    fn number(&mut self, value: Value) -> Number {
        let value = self.ir.function.resolve(value);
        if let Some(known) = self.state.numbers[value].expand() {
            return Number(known);
        }
        let (op, ty) = (self.ir.function[value].op, self.ir.type_of(value));
        let number = if op.is_constant() {
            self.intern(Definition::Operation(op, ty, [Number::NONE; 3]), value)
        } else {
            Number(value)
        };
        self.state.numbers[value] = number.0.into();
        number
    }

    /// The number of `definition`, which is named after `value` if it is new.
    fn intern(&mut self, definition: Definition, value: Value) -> Number {
        let Definitions { operations, lists, .. } = &mut self.state.definitions;
        *match definition {
            Definition::Operation(op, ty, args) => {
                operations.entry((op, ty, args)).or_insert(Number(value))
            }
            Definition::List(list) => lists.entry(list).or_insert(Number(value)),
        }
    }

    /// A value with this number that can be used here.
    fn leader(&self, number: Number) -> Option<Value> {
        if self.ir.function[number.0].op.is_constant() {
            return Some(number.0);
        }
        let (leader, block) = self.state.leaders[number.0]?;
        self.dominators.dominates(block, self.ir.block).then_some(leader)
    }

    /// Gives `value` its number, or finds what to replace it with if that is worth doing.
    fn assign(&mut self, value: Value, number: Number, is_worth_reusing: bool) -> Fate {
        if let Some(leader) = self.leader(number).filter(|&leader| leader != value)
            && self.stress.decide(
                StressMode::RandomReuse,
                value.as_u32() as usize,
                is_worth_reusing,
            )
        {
            return Fate::Replaced(leader);
        }
        self.state.numbers[value] = number.0.into();
        self.state.leaders[number.0] = Some((value, self.ir.block));
        Fate::Kept
    }
}
