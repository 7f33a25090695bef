//! Decides where spilled values are stored, in the code and in the frame.
//!
//! The walk gives each spilled value a provisional slot, and stores it wherever it loses its
//! register. Afterwards, one store at the definition replaces those if it runs no more often.
//! Values that flow into one another through block parameters then share a slot unless they
//! are live together, and other values share one if their extents in the code are disjoint.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use cranelift_entity::packed_option::ReservedValue;
use cranelift_entity::{EntityRef, PrimaryMap};

use super::boundaries::Home;
use super::value::{DEAD, ValuesMut};
use super::{Allocator, Edit, Location, SpillSlot};
use crate::ir::{Funclet, Type};
use crate::lir::{Block, Function, VReg};
use crate::output::GcKind;
use crate::{Options, StressMode};

/// A spare slot can hold a value of any type.
pub(super) const SPARE_SIZE: u8 = 8;

/// How much more often a loop's header is taken to run than the edge that enters it.
const TURNS_OF_A_LOOP: u32 = 8;

/// A provisional slot.
#[derive(Clone, Copy)]
pub(super) struct Spill {
    /// A spare for a parallel move has none.
    owner: Option<VReg>,
    /// The summed weight of the stores that the walk wants.
    store_weight: u64,
    /// The value is stored once, where it is defined, so the slot always has it.
    pub at_definition: bool,
    /// The first and last positions at which the value is live.
    start: u32,
    end: u32,
    /// A parent in the forest of slots that want to be one, and at last the slot that it joins.
    group: SpillSlot,
    /// In the root of a group, the block in which a member is live just now.
    busy_in: Option<Block>,
    /// It is live together with another of its group, so it keeps to itself.
    conflicts: bool,
    /// The slot in the frame.
    pub place: SpillSlot,
}

#[derive(Default)]
pub(super) struct Spills {
    pub slots: PrimaryMap<SpillSlot, Spill>,
    order: Vec<SpillSlot>,
    /// The frame slots in use, by when they end.
    active: BinaryHeap<Reverse<(u32, SpillSlot)>>,
    /// The frame slots of 4 and of 8 bytes that are free again.
    free: [Vec<SpillSlot>; 2],
    edits: Vec<(u32, Edit)>,
}

impl Spills {
    pub fn reset(&mut self) {
        self.slots.clear();
    }

    /// A value's provisional slot.
    pub fn slot_of(&mut self, vreg: VReg, values: &mut ValuesMut<'_>) -> SpillSlot {
        let value = &mut values[vreg];
        let slot = value.slot.expand().unwrap_or_else(|| self.add(Some(vreg), value.position));
        value.slot = slot.into();
        slot
    }

    /// A provisional slot for the moves before one instruction.
    pub fn spare(&mut self, position: u32) -> SpillSlot {
        self.add(None, position)
    }

    pub fn add_store(&mut self, slot: SpillSlot, weight: u32) {
        // Even a store that never runs takes room.
        self.slots[slot].store_weight += u64::from(weight) + 1;
    }

    fn add(&mut self, owner: Option<VReg>, position: u32) -> SpillSlot {
        self.slots.push(Spill {
            owner,
            store_weight: 0,
            at_definition: false,
            start: position,
            end: position,
            group: self.slots.next_key(),
            busy_in: None,
            conflicts: false,
            place: SpillSlot::reserved_value(),
        })
    }

    fn root(&mut self, mut slot: SpillSlot) -> SpillSlot {
        while self.slots[slot].group != slot {
            let grandparent = self.slots[self.slots[slot].group].group;
            self.slots[slot].group = grandparent;
            slot = grandparent;
        }
        slot
    }

    /// Notes that a slot's value is live in `block` from here on, or no longer.
    fn set_live(&mut self, slot: SpillSlot, block: Option<Block>) {
        if !self.slots[slot].conflicts {
            let root = self.root(slot);
            if block.is_some() && self.slots[root].busy_in == block {
                self.slots[slot].conflicts = true;
            } else {
                self.slots[root].busy_in = block;
            }
        }
    }

    fn extend(&mut self, slot: SpillSlot, position: u32) {
        let end = &mut self.slots[slot].end;
        *end = position.max(*end);
    }
}

impl Allocator {
    /// Replaces the provisional slots with those of the frame. Most methods have none.
    pub(super) fn settle_spills(&mut self, function: &Function, options: &Options) {
        if self.spills.slots.is_empty() {
            return;
        }
        self.choose_store_points(function, options);
        self.group_slots(function);
        self.measure_slots(function);
        self.place_slots(function, options);
        self.rewrite(function);
    }

    fn choose_store_points(&mut self, function: &Function, options: &Options) {
        for block in function.blocks.keys() {
            let in_memory = self.mark_in_memory(block);
            let is_header =
                self.uses.loops.binary_search_by(|around| block.cmp(&around.header)).is_ok();
            for incoming in self.liveness.incoming(block) {
                let turns = if is_header && incoming.from < block { TURNS_OF_A_LOOP } else { 1 };
                let weight = function.blocks[incoming.from]
                    .weight
                    .min(function.blocks[block].weight / turns);
                for resident in self.boundaries.exit(incoming.from) {
                    let value = &self.values[resident.vreg];
                    if !resident.clean
                        && value.mark == in_memory
                        && let Some(slot) = value.slot.expand()
                    {
                        self.spills.add_store(slot, weight);
                    }
                }
            }
        }
        let mut chance = fastrand::Rng::with_seed(options.stress.seed);
        for spill in self.spills.slots.values_mut() {
            if let Some(owner) = spill.owner {
                let weight = function.blocks[self.values[owner].block].weight;
                let pays = u64::from(weight) < spill.store_weight;
                spill.at_definition =
                    if options.stress.has(StressMode::ForcedSpills) { chance.bool() } else { pays };
            }
        }
    }

    /// Marks the values, parameters aside, that `block` expects to find in memory.
    pub(super) fn mark_in_memory(&mut self, block: Block) -> u32 {
        let mark = self.values.new_mark();
        for live_in in self.liveness.live_in(block) {
            self.values[live_in.vreg].mark = mark;
        }
        for resident in self.boundaries.entry(block).iter().filter(|resident| !resident.clean) {
            self.values[resident.vreg].mark = 0;
        }
        mark
    }

    fn group_slots(&mut self, function: &Function) {
        for edge in &function.edges {
            for (&param, &arg) in
                function.block_params(edge.target).iter().zip(function.edge_args(edge))
            {
                let (param, arg) = (&self.values[param], &self.values[arg]);
                if let (Some(first), Some(second)) = (param.slot.expand(), arg.slot.expand())
                    && param.ty == arg.ty
                {
                    let (first, second) = (self.spills.root(first), self.spills.root(second));
                    self.spills.slots[first.max(second)].group = first.min(second);
                }
            }
        }
    }

    /// Finds each slot's extent, and the slots that cannot stay in their group. In SSA two
    /// values are live together only if one is live where the other is defined.
    fn measure_slots(&mut self, function: &Function) {
        let Allocator { values, liveness, uses, spills, .. } = self;
        let slot_of = |vreg: VReg| values[vreg].slot.expand();
        for (block, data) in function.blocks.iter() {
            let last_arrival = liveness
                .incoming(block)
                .last()
                .map(|edge| function.blocks[edge.from].insts.end - 1);
            for slot in liveness.live_in(block).iter().filter_map(|live_in| slot_of(live_in.vreg)) {
                spills.extend(slot, last_arrival.unwrap_or(0).max(data.insts.start));
                spills.set_live(slot, Some(block));
            }
            for slot in function.block_params(block).iter().copied().filter_map(slot_of) {
                spills.set_live(slot, Some(block));
            }
            for (position, inst) in data.insts.clone().zip(function.block_insts(block)) {
                // Backwards, so that the uses come before the definitions.
                for index in inst.operands().rev() {
                    let operand = &function.operands[index];
                    let Some(slot) = slot_of(operand.vreg) else { continue };
                    spills.extend(slot, position);
                    if operand.role.is_def() {
                        spills.set_live(slot, Some(block));
                    } else if uses.next[index] == DEAD {
                        spills.set_live(slot, None);
                    }
                }
            }
            for edge in function.block_edges(block) {
                for slot in function.edge_args(edge).iter().copied().filter_map(slot_of) {
                    spills.extend(slot, data.insts.end - 1);
                }
            }
        }
    }

    /// Linear scan again, over groups of provisional slots, with an unlimited frame.
    fn place_slots(&mut self, function: &Function, options: &Options) {
        let spills = &mut self.spills;
        spills.order.clear();
        spills.order.extend(spills.slots.keys());
        let slots = &spills.slots;
        spills.order.sort_unstable_by_key(|&slot| (slots[slot].start, slot));

        // The earliest member of a group conflicts with none, and stands for it from here on.
        let mut leaders = vec![None; spills.slots.len()];
        let mut leader_of = Vec::with_capacity(spills.order.len());
        for index in 0..spills.order.len() {
            let slot = spills.order[index];
            let root = spills.root(slot);
            let Spill { conflicts, end, .. } = spills.slots[slot];
            let leader = if conflicts { slot } else { *leaders[root.index()].get_or_insert(slot) };
            spills.extend(leader, end);
            leader_of.push(leader);
        }

        let mut blocks = function.blocks.values().peekable();
        let mut funclet: Option<Funclet> = None;
        let frame_slots = &mut self.result.spill_slots;
        for (&slot, leader) in spills.order.iter().zip(leader_of) {
            if leader != slot {
                spills.slots[slot].place = spills.slots[leader].place;
                continue;
            }
            let Spill { owner, start, end, .. } = spills.slots[slot];
            while blocks.next_if(|data| data.insts.end <= start).is_some() {}
            let here = blocks.peek().map(|data| data.region.funclet);
            if std::mem::replace(&mut funclet, here) != here {
                // A funclet runs while the routines around it still need their slots.
                spills.active.clear();
                spills.free.iter_mut().for_each(Vec::clear);
            }
            while let Some(&Reverse((busy_until, place))) = spills.active.peek()
                && busy_until < start
            {
                spills.active.pop();
                spills.free[usize::from(frame_slots[place] / 8)].push(place);
            }
            let size = |vreg| function.vregs[vreg].size(options.target.pointer_size()) as u8;
            let size = owner.map_or(SPARE_SIZE, size);
            let place =
                spills.free[usize::from(size / 8)].pop().unwrap_or_else(|| frame_slots.push(size));
            if !options.handlers_hide_parent || here == Some(Funclet::Body) {
                spills.active.push(Reverse((end, place)));
            }
            spills.slots[slot].place = place;
        }
    }

    /// Puts the frame's slots into the result, with the stores at definitions and with what
    /// the collector must know.
    fn rewrite(&mut self, function: &Function) {
        let mut edits = std::mem::take(&mut self.spills.edits);
        edits.clear();
        let walked = std::mem::take(&mut self.result.edits);
        let mut pending = walked.iter().peekable();
        for (block, data) in function.blocks.iter() {
            self.start_block(function, block, &mut edits);
            let Allocator { values, uses, spills, result, .. } = self;
            let place = |location| match location {
                Location::Spill(slot) => Location::Spill(spills.slots[slot].place),
                register => register,
            };
            for (position, inst) in data.insts.clone().zip(function.block_insts(block)) {
                while let Some(&(_, edit)) = pending.next_if(|&&(before, _)| before == position) {
                    let edit = match edit {
                        Edit::Copy { to: Location::Spill(slot), .. }
                            if spills.slots[slot].at_definition =>
                        {
                            continue;
                        }
                        Edit::Copy { ty, to, from } => {
                            Edit::Copy { ty, to: place(to), from: place(from) }
                        }
                        Edit::Release(slot) => Edit::Release(spills.slots[slot].place),
                        Edit::Rematerialise { .. } => edit,
                    };
                    edits.push((position, edit));
                }
                for index in inst.operands().rev() {
                    let operand = &function.operands[index];
                    let value = &values[operand.vreg];
                    let Some(spill) = value.slot.expand().map(|slot| &spills.slots[slot]) else {
                        continue;
                    };
                    let location = &mut result.locations[index];
                    *location = place(*location);
                    if operand.role.is_def() {
                        if spill.at_definition {
                            let store = Edit::Copy {
                                ty: value.ty,
                                to: Location::Spill(spill.place),
                                from: *location,
                            };
                            edits.push((position + 1, store));
                        }
                    } else if value.ty.is_gc()
                        && uses.next[index] == DEAD
                        && position + 1 < data.insts.end
                    {
                        edits.push((position + 1, Edit::Release(spill.place)));
                    }
                }
            }
        }
        (self.result.edits, self.spills.edits) = (edits, walked);
    }

    /// Lists the references in memory at the start of a block, and stores those of its
    /// parameters that are stored where they are defined.
    fn start_block(&mut self, function: &Function, block: Block, edits: &mut Vec<(u32, Edit)>) {
        let in_memory = self.mark_in_memory(block);
        let Allocator { values, liveness, boundaries, spills, result, .. } = self;
        let first = result.entry_slots.len() as u32;
        let mut report = |ty: Type, spill: &Spill| {
            result.entry_slots.extend(GcKind::of(ty).map(|kind| (spill.place, kind)));
        };
        for value in liveness.live_in(block).iter().map(|live_in| &values[live_in.vreg]) {
            if let Some(spill) = value.slot.expand().map(|slot| &spills.slots[slot])
                && (spill.at_definition || value.mark == in_memory)
            {
                report(value.ty, spill);
            }
        }
        let data = &function.blocks[block];
        for (index, &param) in data.params.clone().zip(function.block_params(block)) {
            let value = &values[param];
            let Some(spill) = value.slot.expand().map(|slot| &spills.slots[slot]) else { continue };
            match boundaries.homes[index as usize] {
                Home::Memory => report(value.ty, spill),
                Home::Register(reg) if spill.at_definition => {
                    let (to, from) = (Location::Spill(spill.place), Location::Register(reg));
                    edits.push((data.insts.start, Edit::Copy { ty: value.ty, to, from }));
                }
                Home::Register(_) | Home::Unused => {}
            }
        }
        result.entries[block.index()].slots = first..result.entry_slots.len() as u32;
    }
}
