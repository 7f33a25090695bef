//! Splits struct slots into a scalar slot for each part, which promotion then lifts into SSA.
//!
//! A slot qualifies if its address goes nowhere but to copies, calls and returns, and every access
//! agrees with its parts. Copies become loads and stores of the parts. Arguments, results and
//! parameters go through a [`SlotRole::Parts`] slot, which lowering never puts in memory if the
//! struct travels in registers, so this pass knows no calling convention.
//!
//! For the slots that stay whole, it removes the copies around calls that it can.

mod parts;
mod rewrite;

use cranelift_entity::SecondaryMap;

use super::Unit;
use crate::ir::{
    Block, Funclet, Function, Layout, Op, ParamHome, Region, Slot, SlotData, SlotRole, Value,
    ValueType,
};
use crate::{StressMode, Transformation};
use parts::Parts;

/// What an access to one part gains from a register.
const ACCESS_GAIN: i32 = 2;

/// Moving a struct by parts costs as much as moving it whole at this many parts. One that fits two
/// registers has more to lose from memory: it could have gone from call to call in them.
fn break_even(layout: &Layout, pointer_size: u32) -> i32 {
    if layout.size <= 2 * pointer_size { 4 } else { 2 }
}

#[derive(Clone, Default)]
struct Struct {
    /// Empty if the slot cannot be split.
    parts: Parts,
    gain: i32,
    /// How many operands, accesses and homes name the slot.
    mentions: u32,
    /// Its address is used as a value.
    escapes: bool,
    /// The last block that was seen to overwrite it whole.
    filled_in: Option<Block>,
    /// Once it is split: the slot of the first part. The others follow.
    first_part: Option<Slot>,
}

/// What a run has done.
#[derive(Clone, Copy, Default)]
pub struct Split {
    pub changed: bool,
    /// An address was kept in a variable, so promotion may make its struct qualify.
    pub may_find_more: bool,
}

#[derive(Default)]
pub struct SplitStructs {
    structs: SecondaryMap<Slot, Struct>,
    /// The instructions that name a struct slot, in order within each block.
    sites: Vec<(Block, Value)>,
    outcome: Split,
}

impl SplitStructs {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) -> Split {
        self.outcome = Split::default();
        if unit.function.slots.values().any(|slot| matches!(slot.ty, ValueType::Struct(_))) {
            self.survey(unit);
            self.elide_result_copies(unit.function);
            self.choose(unit);
            self.rewrite(unit);
        }
        self.outcome
    }

    fn survey(&mut self, unit: &Unit<'_>) {
        let (function, pointer_size) = (&*unit.function, unit.pointer_size());
        self.structs.clear();
        self.sites.clear();
        for (slot, data) in &function.slots {
            if let (ValueType::Struct(layout), SlotRole::Variable) = (&data.ty, data.role) {
                self.structs[slot].parts = parts::of(layout, pointer_size);
            }
        }
        for home in &function.params {
            if let ParamHome::Slot(slot) = *home {
                self.structs[slot].mentions += 1;
            }
        }
        for &block in unit.cfg.order() {
            for inst in function.block_insts(block) {
                if self.survey_inst(function, inst, pointer_size) {
                    self.sites.push((block, inst));
                }
            }
            for &arg in
                function.block_edges(block).iter().flat_map(|&edge| function.edge_args(edge))
            {
                if let Op::SlotAddress(slot, _) = function[arg].op {
                    self.note_escape(slot, true);
                }
            }
        }
    }

    /// Returns whether the instruction uses a struct slot in place.
    fn survey_inst(&mut self, function: &Function, inst: Value, pointer_size: u32) -> bool {
        let mut is_site = false;
        let op = function[inst].op;
        function.for_each_operand_as(inst, |operand, layout| {
            match (function[operand].op, layout) {
                (Op::SlotAddress(slot, offset), Some(layout)) => {
                    self.note_whole_use(function, slot, offset, layout, pointer_size);
                    is_site = true;
                }
                (Op::SlotAddress(slot, _), None) => {
                    self.note_escape(slot, matches!(op, Op::StoreSlot(..)))
                }
                _ => {}
            }
        });
        match op {
            Op::LoadSlot(slot, access) | Op::StoreSlot(slot, access)
                if layout_of(function, slot).is_some() =>
            {
                let data = &mut self.structs[slot];
                data.mentions += 1;
                data.gain += ACCESS_GAIN;
                if parts::find(&data.parts, access, pointer_size).is_none() {
                    data.parts.clear();
                }
                true
            }
            Op::Call(call) => {
                let Some(slot) = function.calls[call].result else { return is_site };
                let layout =
                    layout_of(function, slot).expect("only a struct is returned in a slot");
                self.note_whole_use(function, slot, 0, layout, pointer_size);
                true
            }
            _ => is_site,
        }
    }

    fn note_escape(&mut self, slot: Slot, is_to_variable: bool) {
        let data = &mut self.structs[slot];
        self.outcome.may_find_more |= is_to_variable && !data.parts.is_empty();
        data.escapes = true;
        data.parts.clear();
    }

    fn note_whole_use(
        &mut self,
        function: &Function,
        slot: Slot,
        offset: i32,
        layout: &Layout,
        pointer_size: u32,
    ) {
        let data = &mut self.structs[slot];
        data.mentions += 1;
        if data.parts.is_empty() {
            return;
        }
        let range = parts::within(&data.parts, offset, layout.size);
        data.gain += break_even(layout, pointer_size) - range.len() as i32;
        let is_own_type =
            offset == 0 && layout_of(function, slot).is_some_and(|own| std::ptr::eq(own, layout));
        if !is_own_type && !parts::agree(&data.parts, offset, layout, pointer_size) {
            data.parts.clear();
        }
    }

    /// Makes a call return straight into the variable that its result is copied to. The callee
    /// may write there at any time, so nothing else may be able to look: neither a pointer, nor
    /// a handler.
    fn elide_result_copies(&mut self, function: &mut Function) {
        let mut elided = None;
        self.sites.retain(|&(block, inst)| {
            if elided == Some(inst) {
                return false;
            }
            if let Op::Call(call) = function[inst].op
                && let Some(temporary) = function.calls[call].result
                && let Some(copy) = function.next_inst(inst)
                && let Op::Copy { layout, .. } = function[copy].op
                && let [Op::SlotAddress(variable, 0), Op::SlotAddress(source, 0)] =
                    [0, 1].map(|index| function[function[copy].args[index]].op)
                && source == temporary
                && function.slots[variable].ty == function.slots[temporary].ty
                && layout_of(function, variable)
                    .is_some_and(|own| own.size == function.layouts[layout].size)
                && function.slots[variable].role == SlotRole::Variable
                && self.structs[temporary].mentions == 2
                && !self.structs[temporary].escapes
                && !self.structs[variable].escapes
                && function.blocks[block].region
                    == (Region { funclet: Funclet::Body, protected_by: None })
            {
                function.calls[call].result = Some(variable);
                function.remove(block, copy);
                function.count(Transformation::ElideResultCopy);
                self.structs[temporary] = Struct::default();
                elided = Some(copy);
            }
            true
        });
    }

    /// Decides which slots to split, and makes the slots of their parts.
    fn choose(&mut self, unit: &mut Unit<'_>) {
        let function = &mut *unit.function;
        for (slot, data) in
            self.structs.iter_mut().filter(|(_, data)| data.mentions > 0 && !data.parts.is_empty())
        {
            if !unit.options.stress.decide(
                StressMode::RandomSplitting,
                slot.as_u32() as usize,
                data.gain >= 0,
            ) {
                continue;
            }
            data.first_part = Some(function.slots.next_key());
            for part in &data.parts {
                let whole = function.slots[slot].clone();
                function.slots.push(SlotData { ty: ValueType::Scalar(part.scalar), ..whole });
            }
            function.count(Transformation::SplitStruct);
            self.outcome.changed = true;
        }
    }
}

fn layout_of(function: &Function, slot: Slot) -> Option<&Layout> {
    function.slots[slot].ty.layout()
}
