//! Keeps references out of registers and spill slots across the calls of `finally` handlers, for
//! a collector that scans only the handler's frame while it runs.
//!
//! A value that is live across such a call is defined in a block that dominates the call, and is
//! used in one that the call leads to. Those uses load it from a slot instead, as slots are
//! reported for every funclet.

use cranelift_entity::packed_option::PackedOption;
use cranelift_entity::{EntitySet, SecondaryMap};

use super::Unit;
use crate::ir::{Block, Builder, Function, Op, Slot, Type, Value, ValueType};

pub(super) fn move_references_to_frame(unit: &mut Unit<'_>) {
    let calls = start_blocks_at_calls(unit);
    if calls.is_empty() {
        return;
    }
    unit.cfg.compute(unit.function);
    unit.find_dominators();
    let mut earlier = SecondaryMap::new();
    let mut dominating = EntitySet::new();
    for &call in &calls {
        let parents = std::iter::successors(unit.dominators.parent(call), |&block| {
            unit.dominators.parent(block)
        });
        for block in parents.take_while(|&block| dominating.insert(block)) {
            note_references(unit.function, block, &mut earlier);
        }
    }

    let pointer_size = unit.pointer_size();
    let ir = Builder::new(unit.function, pointer_size, false);
    let mut mover = Mover { ir, earlier, slots: SecondaryMap::new() };
    let mut seen = EntitySet::new();
    let mut pending = calls;
    while let Some(block) = pending.pop() {
        if seen.insert(block) {
            mover.reload_uses(block);
            let function = &*mover.ir.function;
            pending.extend(function.block_edges(block).iter().map(|&edge| function.edges[edge].to));
        }
    }
}

/// Gives the blocks that now start with a call, so that lowering folds nothing across one.
fn start_blocks_at_calls(unit: &mut Unit<'_>) -> Vec<Block> {
    let pointer_size = unit.pointer_size();
    let mut ir = Builder::new(unit.function, pointer_size, false);
    let mut calls = Vec::new();
    for &block in unit.cfg.order() {
        let mut cursor = ir.function.last_inst(block);
        while let Some(inst) = cursor {
            cursor = ir.function.previous_inst(inst);
            if let Op::CallFinally(_) = ir.function[inst].op {
                ir.move_before(block, inst);
                let jump = ir.emit_as_is(Op::Jump, Type::Void, &[]);
                let rest = ir.function.split_after(block, jump);
                ir.function.add_edge(block, rest, &[]);
                calls.push(rest);
            }
        }
    }
    calls
}

fn note_references(
    function: &Function,
    block: Block,
    homes: &mut SecondaryMap<Value, PackedOption<Block>>,
) {
    let values = function.block_params(block).iter().copied().chain(function.block_insts(block));
    for value in values.filter(|&value| function[value].ty.is_gc()) {
        homes[value] = block.into();
    }
}

struct Mover<'a> {
    ir: Builder<'a>,
    /// The block of each reference whose definition dominates a call.
    earlier: SecondaryMap<Value, PackedOption<Block>>,
    slots: SecondaryMap<Value, PackedOption<Slot>>,
}

impl Mover<'_> {
    fn reload_uses(&mut self, block: Block) {
        let mut operands = Vec::new();
        let mut cursor = self.ir.function.first_inst(block);
        while let Some(inst) = cursor {
            let function = &*self.ir.function;
            cursor = function.next_inst(inst);
            function.for_each_operand(inst, |operand| operands.push(operand));
            let edges = if cursor.is_none() { function.block_edges(block) } else { &[] };
            operands.extend(edges.iter().flat_map(|&edge| function.edge_args(edge)));
            operands
                .retain(|&value| self.earlier[value].expand().is_some_and(|home| home != block));
            operands.sort_unstable();
            operands.dedup();
            for old in operands.drain(..) {
                let slot = self.slot_of(old);
                self.ir.move_before(block, inst);
                let new = self.ir.load_slot(slot, self.ir.type_of(old).scalar());
                let map = |_: &Function, value| if value == old { new } else { value };
                self.ir.function.map_operands(inst, map);
                if cursor.is_none() {
                    self.ir.function.map_edge_args(block, map);
                }
            }
        }
    }

    /// The slot that a reference is stored to at the end of the block that defines it.
    fn slot_of(&mut self, value: Value) -> Slot {
        if let Some(slot) = self.slots[value].expand() {
            return slot;
        }
        let (home, scalar) = (self.earlier[value].unwrap(), self.ir.type_of(value).scalar());
        let slot = self.ir.add_slot(ValueType::Scalar(scalar));
        self.ir.move_before(home, self.ir.function.terminator(home));
        self.ir.store_slot(slot, scalar, value);
        self.slots[value] = slot.into();
        slot
    }
}
