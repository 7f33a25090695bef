//! Removes instructions and block parameters whose results nothing needs.
//!
//! Liveness spreads from the instructions with side effects, so that a cycle of values that
//! only feed each other goes too.

use cranelift_entity::{EntitySet, SecondaryMap};

use super::Unit;
use super::lists::Lists;
use crate::Transformation;
use crate::host::Helper;
use crate::ir::{AccessFlags, Block, Cfg, Function, Op, ParamHome, Slot, Value};

#[derive(Default)]
pub struct DeadCode {
    live: EntitySet<Value>,
    pending: Vec<Value>,
    /// The block of each parameter, and its index there.
    params: SecondaryMap<Value, Option<(Block, u32)>>,
    /// The slots that something may read.
    read_slots: EntitySet<Slot>,
    /// The stores into each new object, which matter only if something else uses the object.
    initialisers: Lists<Value, Value>,
}

impl DeadCode {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let (function, cfg) = (&mut *unit.function, &*unit.cfg);
        self.find_read_slots(function, cfg);
        self.mark(function, cfg);
        self.sweep(function, cfg);
    }

    fn find_read_slots(&mut self, function: &Function, cfg: &Cfg) {
        self.read_slots.clear();
        let mut note_address = |value: Value| {
            if let Op::SlotAddress(slot, _) | Op::LoadSlot(slot, _) = function[value].op {
                self.read_slots.insert(slot);
            }
        };
        for &block in cfg.order() {
            for inst in function.block_insts(block) {
                match function[inst].op {
                    Op::LoadSlot(..) => note_address(inst),
                    Op::Copy { .. } => note_address(function[inst].args[1]),
                    Op::Zero(_) => {}
                    _ => function.for_each_operand(inst, &mut note_address),
                }
            }
            for &edge in function.block_edges(block) {
                function.edge_args(edge).iter().copied().for_each(&mut note_address);
            }
        }
    }

    /// Whether all that the instruction does is write a slot that nothing reads.
    fn is_unread_store(&self, function: &Function, inst: Value) -> bool {
        let slot = match function[inst].op {
            Op::StoreSlot(slot, access) if !access.flags.contains(AccessFlags::VOLATILE) => slot,
            Op::Copy { .. } | Op::Zero(_) => match function[function[inst].args[0]].op {
                Op::SlotAddress(slot, _) => slot,
                _ => return false,
            },
            _ => return false,
        };
        !self.read_slots.contains(slot) && !function.slots[slot].pinned
    }

    fn mark(&mut self, function: &Function, cfg: &Cfg) {
        self.live.clear();
        self.initialisers.clear();
        for &block in cfg.order() {
            for (&param, index) in function.block_params(block).iter().zip(0..) {
                self.params[param] = Some((block, index));
            }
            for inst in function.block_insts(block) {
                if let Some(object) = initialised_object(function, inst) {
                    self.initialisers.push(object, inst);
                } else if function.has_side_effects(inst) && !self.is_unread_store(function, inst) {
                    self.keep(inst);
                }
            }
        }
        while let Some(value) = self.pending.pop() {
            if function[value].op != Op::Parameter {
                function.for_each_operand(value, |operand| self.keep(operand));
                let stores = self.initialisers.iter(value).filter(|&store| self.live.insert(store));
                self.pending.extend(stores);
            } else if let Some((block, index)) = self.params[value] {
                for &edge in cfg.incoming(block) {
                    self.keep(function.edge_args(edge)[index as usize]);
                }
            }
        }
    }

    fn keep(&mut self, value: Value) {
        if self.live.insert(value) {
            self.pending.push(value);
        }
    }

    fn sweep(&self, function: &mut Function, cfg: &Cfg) {
        for &block in cfg.order() {
            let mut cursor = function.first_inst(block);
            while let Some(inst) = cursor {
                cursor = function.next_inst(inst);
                if !self.live.contains(inst) {
                    function.count(match function.helper_call(inst) {
                        Some((Helper::NewObject, _)) => Transformation::RemoveAllocation,
                        Some(_) => Transformation::RemovePureCall,
                        None => Transformation::RemoveDeadCode,
                    });
                    function.remove(block, inst);
                }
            }
            // A funclet receives its exception whether or not it looks at it.
            if block == Function::ENTRY || !cfg.incoming(block).is_empty() {
                function.retain_params(block, cfg.incoming(block), |_, param| {
                    self.live.contains(param)
                });
            }
        }
        for home in &mut function.params {
            if matches!(*home, ParamHome::Value(value) if !self.live.contains(value)) {
                *home = ParamHome::Unused;
            }
        }
    }
}

/// The new object that `inst` does nothing but write into.
fn initialised_object(function: &Function, inst: Value) -> Option<Value> {
    match function[inst].op {
        Op::Store(access) if !access.flags.contains(AccessFlags::VOLATILE) => {}
        Op::Copy { .. } | Op::Zero(_) => {}
        _ => return None,
    }
    let (object, _) = function.split_address(function[inst].args[0]);
    matches!(function.helper_call(object), Some((Helper::NewObject, _))).then_some(object)
}
