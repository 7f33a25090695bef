//! Copies groups of blocks, for threading and for the loop transformations.
//!
//! A value that a group defines has two definitions once the group is copied. So each use outside
//! the group is first made to go through a new slot, and `promote` later builds the phis.

use cranelift_entity::SecondaryMap;
use cranelift_entity::packed_option::PackedOption;
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::Unit;
use crate::ir::{Block, Builder, Function, Slot, Value, ValueType};

#[derive(Clone, Copy)]
struct Defined {
    group: u32,
    block: Block,
    slot: PackedOption<Slot>,
}

#[derive(Default)]
pub struct Copier {
    /// The group of each block, counting from 1.
    groups: SecondaryMap<Block, u32>,
    defined: SecondaryMap<Value, Option<Defined>>,
    /// What the last copy made of each value and block.
    values: FxHashMap<Value, Value>,
    blocks: FxHashMap<Block, Block>,
}

impl Copier {
    /// Prepares groups of blocks, which are equal or apart, for being copied.
    pub fn isolate<'a>(&mut self, unit: &mut Unit<'_>, groups: impl Iterator<Item = &'a [Block]>) {
        self.groups.clear();
        self.defined.clear();
        let pointer_size = unit.pointer_size();
        let mut ir = Builder::new(unit.function, pointer_size, false);
        for (blocks, group) in groups.zip(1..) {
            for &block in blocks {
                self.groups[block] = group;
                for value in ir
                    .function
                    .block_params(block)
                    .iter()
                    .copied()
                    .chain(ir.function.block_insts(block))
                {
                    self.defined[value] = Some(Defined { group, block, slot: None.into() });
                }
            }
        }
        let mut loads = SmallVec::<[(Value, Value); 4]>::new();
        for &block in unit.cfg.order() {
            let mut cursor = ir.function.first_inst(block);
            while let Some(inst) = cursor {
                cursor = ir.function.next_inst(inst);
                let mut note = |value: Value| {
                    if self.defined[value]
                        .is_some_and(|defined| defined.group != self.groups[block])
                    {
                        loads.push((value, value));
                    }
                };
                ir.function.for_each_operand(inst, &mut note);
                if cursor.is_none() {
                    let edges = ir.function.block_edges(block).iter();
                    edges.flat_map(|&edge| ir.function.edge_args(edge)).copied().for_each(note);
                }
                if loads.is_empty() {
                    continue;
                }
                loads.sort_unstable();
                loads.dedup();
                for (value, load) in &mut loads {
                    let slot = self.slot_for(&mut ir, *value);
                    ir.move_before(block, inst);
                    *load = ir.load_slot(slot, ir.type_of(*value).scalar());
                }
                let loaded = |_: &Function, value: Value| {
                    loads
                        .binary_search_by_key(&value, |&(old, _)| old)
                        .map_or(value, |index| loads[index].1)
                };
                ir.function.map_operands(inst, loaded);
                if cursor.is_none() {
                    ir.function.map_edge_args(block, loaded);
                }
                loads.clear();
            }
        }
    }

    /// The slot that `value` is stored to at the end of its block.
    fn slot_for(&mut self, ir: &mut Builder<'_>, value: Value) -> Slot {
        let defined = self.defined[value].as_mut().expect("the value is defined in a group");
        defined.slot.expand().unwrap_or_else(|| {
            let scalar = ir.type_of(value).scalar();
            let slot = ir.add_slot(ValueType::Scalar(scalar));
            ir.move_before(defined.block, ir.function.terminator(defined.block));
            ir.store_slot(slot, scalar, value);
            defined.slot = slot.into();
            slot
        })
    }

    /// Copies an isolated group, given in reverse postorder, and returns the copy of its first
    /// block. Edges within the group join the copies, and edges out of it keep their targets.
    pub fn copy(&mut self, function: &mut Function, blocks: &[Block]) -> Block {
        self.values.clear();
        self.blocks.clear();
        for &block in blocks {
            let copy =
                function.add_block(function.blocks[block].region, function.blocks[block].il_offset);
            function.blocks[copy].cold = function.blocks[block].cold;
            self.blocks.insert(block, copy);
        }
        for block in blocks {
            let copy = self.blocks[block];
            for index in 0..function.block_params(*block).len() {
                let param = function.block_params(*block)[index];
                self.values.insert(param, function.add_param(copy, function[param].ty));
            }
            let mut cursor = function.first_inst(*block);
            while let Some(inst) = cursor {
                cursor = function.next_inst(inst);
                let new = function.duplicate(inst);
                function.map_operands(new, |_, value| self.copy_of(value));
                function.insert(copy, None, new);
                self.values.insert(inst, new);
            }
            for index in 0..function.block_edges(*block).len() {
                let edge = function.block_edges(*block)[index];
                let args: SmallVec<[Value; 8]> =
                    function.edge_args(edge).iter().map(|&arg| self.copy_of(arg)).collect();
                function.add_edge(copy, self.copy_of_block(function.edges[edge].to), &args);
            }
        }
        self.blocks[&blocks[0]]
    }

    fn copy_of(&self, value: Value) -> Value {
        self.values.get(&value).copied().unwrap_or(value)
    }

    /// What the last copy made of `block`, or `block` itself if it was not copied.
    pub fn copy_of_block(&self, block: Block) -> Block {
        self.blocks.get(&block).copied().unwrap_or(block)
    }
}
