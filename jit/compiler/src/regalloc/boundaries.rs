//! Decides what is in the registers at the start of each block.
//!
//! A block starts as its heaviest earlier predecessor ends, so that edge needs no code. A loop
//! instead starts with the values that it uses, so that loads and stores stay outside it.

use std::ops::Range;

use cranelift_entity::EntityRef;

use super::allocation::BlockReferences;
use super::liveness::Incoming;
use super::uses::Loop;
use super::value::BANKS;
use super::walk::Walk;
use crate::lir::{Block, Function, VReg};
use crate::target::{Reg, RegSet};

/// A value in a register.
#[derive(Clone, Copy)]
pub(super) struct Resident {
    pub vreg: VReg,
    pub reg: Reg,
    /// It is in memory too, or can be rematerialised.
    pub clean: bool,
}

#[derive(Clone, Default)]
struct Ends {
    entry: Range<u32>,
    exit: Range<u32>,
}

/// The registers at both ends of each block. Every other live value is in memory.
#[derive(Default)]
pub(super) struct Boundaries {
    blocks: Vec<Ends>,
    residents: Vec<Resident>,
    /// Where each parameter arrives, by its index in `Function::vreg_lists`.
    pub homes: Vec<Home>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Home {
    Unused,
    Register(Reg),
    Memory,
}

impl Boundaries {
    pub fn reset(&mut self, function: &Function) {
        self.blocks.clear();
        self.residents.clear();
        self.homes.clear();
        self.homes.resize(function.vreg_lists.len(), Home::Unused);
    }

    /// The block's parameters are not included.
    pub fn entry(&self, block: Block) -> &[Resident] {
        self.slice(&self.blocks[block.index()].entry)
    }

    pub fn exit(&self, block: Block) -> &[Resident] {
        self.slice(&self.blocks[block.index()].exit)
    }

    fn slice(&self, range: &Range<u32>) -> &[Resident] {
        &self.residents[range.start as usize..range.end as usize]
    }
}

impl<'a> Walk<'a> {
    pub fn enter(&mut self, block: Block) {
        while self.open_loops.last().is_some_and(|around| around.end < self.position) {
            self.open_loops.pop();
        }
        let starts = self.later_loops.split_last().filter(|(next, _)| next.header == block);
        if let Some((next, later)) = starts {
            self.later_loops = later;
            self.open_loops.push(next);
        }
        let first = self.boundaries.residents.len() as u32;
        if !self.liveness.live_in(block).is_empty() || !self.function.block_params(block).is_empty()
        {
            self.fill_entry(block, starts.map(|(next, _)| next));
        }
        let entry = first..self.boundaries.residents.len() as u32;
        self.boundaries.blocks.push(Ends { entry, exit: 0..0 });
        self.result.entries.push(BlockReferences { registers: self.references(), slots: 0..0 });
    }

    pub fn leave(&mut self, block: Block) {
        let first = self.boundaries.residents.len() as u32;
        let mut occupied = self.occupied;
        while let Some((vreg, reg)) = self.next_resident(&mut occupied) {
            self.boundaries.residents.push(Resident { vreg, reg, clean: self.clean.contains(reg) });
            self.release(vreg);
        }
        self.boundaries.blocks[block.index()].exit = first..self.boundaries.residents.len() as u32;
    }

    fn fill_entry(&mut self, block: Block, starts: Option<&Loop>) {
        let incoming = self.liveness.incoming(block);
        let earlier = &incoming[..incoming.partition_point(|edge| edge.from < block)];
        let model =
            earlier.iter().copied().max_by_key(|edge| self.function.blocks[edge.from].weight);

        let live = self.values.new_mark();
        for live_in in self.liveness.live_in(block) {
            let value = &mut self.values[live_in.vreg];
            (value.mark, value.next_use) = (live, live_in.next_use);
        }
        if let Some(model) = model {
            self.inherit(model.from, live);
            for other in earlier.iter().filter(|other| other.from != model.from) {
                self.agree_with(other.from, model.from);
            }
        }
        if let Some(starts) = starts {
            self.make_room_for(starts);
        }
        self.place_parameters(block, model, starts.is_some());
        if let Some(starts) = starts {
            self.preload_for(starts);
            self.step_aside_for(starts);
        }
        self.record_entry(block);
    }

    fn inherit(&mut self, from: Block, live: u32) {
        for index in self.boundaries.blocks[from.index()].exit.clone() {
            let Resident { vreg, reg, clean } = self.boundaries.residents[index as usize];
            if self.values[vreg].mark == live {
                self.occupy(vreg, reg, clean);
            }
        }
    }

    /// Gives up what a second predecessor would have to load or store for no sure gain.
    fn agree_with(&mut self, other: Block, model: Block) {
        let mut missing = self.occupied;
        for &Resident { vreg, clean, .. } in self.boundaries.exit(other) {
            let value = &self.values[vreg];
            if let Some(reg) = value.reg {
                missing -= value.units(reg);
                if !clean {
                    self.clean.remove(reg);
                }
            }
        }
        if self.function.blocks[other].weight > self.function.blocks[model].weight / 4 {
            while let Some((vreg, _)) = self.next_resident(&mut missing) {
                self.release(vreg);
            }
        }
    }

    fn calls_often(&self, around: &Loop) -> bool {
        around.pressure.call_weight > self.weight / 4
    }

    /// Drops the values that a loop does not use, as far as it needs their registers, and
    /// those that its calls would evict.
    fn make_room_for(&mut self, around: &Loop) {
        let calls = self.calls_often(around);
        let idle = self.idle_in(around);
        for (bank, regs) in BANKS.into_iter().enumerate() {
            let pool = self.palette.usual & regs;
            let spare = |pool: RegSet, peak: u32| (pool.len() + idle[bank]).saturating_sub(peak);
            // One register more covers temporaries and constants.
            let mut room = spare(pool, around.pressure.peak[bank] + 1);
            if calls {
                room = room.min(spare(
                    pool & self.palette.callee_saved,
                    around.pressure.across_calls[bank],
                ));
            }
            let mut residents = regs;
            while let Some((vreg, reg)) = self.next_resident(&mut residents) {
                let value = &self.values[vreg];
                if calls && !self.palette.callee_saved.contains(reg) {
                    self.release(vreg);
                } else if value.next_use > around.end {
                    match room.checked_sub(value.width()) {
                        Some(rest) => room = rest,
                        None => self.release(vreg),
                    }
                }
            }
            // What the loop is sure to evict would otherwise be reloaded for nothing each turn.
            for _ in pool.len() + idle[bank]..around.pressure.peak[bank] {
                let Some((reg, _)) = self.victim(self.palette.widest[bank], self.occupied & regs)
                else {
                    break;
                };
                self.vacate(reg.into());
            }
        }
    }

    /// Keeps a loop's values out of the registers that its instructions destroy.
    fn step_aside_for(&mut self, around: &Loop) {
        let mut clobbers = around.pressure.clobbers;
        while let Some((vreg, reg)) = self.next_resident(&mut clobbers) {
            if let Some(aside) =
                self.choose_free(vreg, self.palette.usual - around.pressure.clobbers, None)
            {
                let clean = self.clean.contains(reg);
                self.release(vreg);
                self.occupy(vreg, aside, clean);
            }
        }
    }

    /// How many registers of each bank would be needed by what lives through a loop unused.
    fn idle_in(&self, around: &Loop) -> [u32; 2] {
        let mut idle = [0; 2];
        for live_in in self.liveness.live_in(around.header) {
            let value = &self.values[live_in.vreg];
            if value.next_use > around.end && !value.rematerialisable {
                idle[value.bank()] += value.width();
            }
        }
        idle
    }

    /// Gives registers to the values that a loop uses, if it has enough for them all to stay.
    fn preload_for(&mut self, around: &Loop) {
        let calls = self.calls_often(around);
        let idle = self.idle_in(around);
        let callee_saved = self.palette.usual & self.palette.callee_saved;
        let pool = if calls { callee_saved } else { self.palette.usual };
        for live_in in self.liveness.live_in(around.header) {
            let value = &self.values[live_in.vreg];
            let bank = value.bank();
            let fits = around.pressure.peak[bank] < (pool & BANKS[bank]).len() + idle[bank];
            if value.reg.is_none()
                && value.next_use <= around.end
                && if calls { !value.rematerialisable } else { fits }
                && let Some(reg) = self.choose_free(live_in.vreg, pool, None)
            {
                let clean = value.rematerialisable || value.slot.is_some();
                self.occupy(live_in.vreg, reg, clean);
            }
        }
    }

    fn place_parameters(&mut self, block: Block, model: Option<Incoming>, starts_loop: bool) {
        let function = self.function;
        let params = function.block_params(block);
        let Some(model) = model.filter(|_| !params.is_empty()) else { return };
        let args = function.edge_args(&function.edges[model.edge as usize]);
        let arriving = |walk: &Self, arg: VReg| {
            let exit = walk.boundaries.exit(model.from);
            exit.iter().find(|resident| resident.vreg == arg).map(|resident| resident.reg)
        };

        // First those that can stay where their argument is, so that no other takes the place.
        for (&param, &arg) in params.iter().zip(args) {
            let value = &self.values[param];
            if let Some(reg) = arriving(self, arg)
                && !value.is_dead()
                && !value.units(reg).intersects(self.occupied)
                && (!starts_loop
                    || !value.wants_callee_saved
                    || self.palette.callee_saved.contains(reg))
                && !self.forces_spill()
            {
                self.occupy(param, reg, false);
            }
        }
        for (&param, &arg) in params.iter().zip(args) {
            let value = self.values[param];
            let stays_in_memory =
                !starts_loop && !self.values[arg].rematerialisable && arriving(self, arg).is_none();
            if value.reg.is_some() || value.is_dead() || stays_in_memory || self.forces_spill() {
                continue;
            }
            let reg = self.choose_free(param, self.palette.usual, None).or_else(|| {
                let (reg, remoteness) = self.victim(value.class, self.palette.usual)?;
                (starts_loop && remoteness > self.remoteness(param)).then_some(reg)
            });
            if let Some(reg) = reg {
                self.vacate(value.units(reg));
                self.occupy(param, reg, false);
            }
        }
    }

    /// Frees registers at the start of a block. The edges put the values in memory.
    fn vacate(&mut self, mut regs: RegSet) {
        while let Some((vreg, _)) = self.next_resident(&mut regs) {
            self.release(vreg);
        }
    }

    fn record_entry(&mut self, block: Block) {
        let function = self.function;
        let params = function.block_params(block);
        for &param in params {
            // A constant can reach a parameter in memory only through a free register.
            let value = &self.values[param];
            let class = self.palette.widest[value.bank()];
            let pool = self.palette.caller_saved();
            if value.reg.is_none()
                && !value.is_dead()
                && (pool - self.occupied).candidates(class).is_empty()
                && let Some((reg, _)) = self.victim(class, pool)
            {
                self.vacate(reg.units(class));
            }
        }
        for (index, &param) in function.blocks[block].params.clone().zip(params) {
            let value = &mut self.values[param];
            self.boundaries.homes[index as usize] = match value.reg {
                _ if value.is_dead() => Home::Unused,
                Some(reg) => {
                    (value.hint, value.is_placed) = (Some(reg), true);
                    Home::Register(reg)
                }
                None => {
                    self.spills.slot_of(param, &mut self.values);
                    Home::Memory
                }
            };
        }
        for live_in in self.liveness.live_in(block) {
            let (vreg, value) = (live_in.vreg, &self.values[live_in.vreg]);
            match value.reg {
                Some(reg) => {
                    let clean = self.clean.contains(reg);
                    self.boundaries.residents.push(Resident { vreg, reg, clean });
                }
                None if value.rematerialisable => {}
                None => {
                    self.spills.slot_of(vreg, &mut self.values);
                }
            }
        }
    }
}
