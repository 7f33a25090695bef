//! Choosing registers, and moving values in and out of them.

use super::value::{BANKS, NO_LATER_USE, register_class};
use super::walk::Walk;
use super::{Edit, GcRegisterSets, Location};
use crate::ir::Type;
use crate::lir::VReg;
use crate::target::{Isa, Reg, RegClass, RegSet};
use crate::{Options, StressMode};

/// The distance of a use that comes only after the current loop.
const BEYOND_THE_LOOP: u64 = 1 << 32;

/// How many parameters that feed one another are searched for a hint.
const MAX_HINT_CHAIN: usize = 6;

/// The registers that the allocator draws on.
#[derive(Clone, Copy)]
pub(super) struct Palette {
    pub all: RegSet,
    /// All of them, except under stress. The others serve only when an instruction needs more.
    pub usual: RegSet,
    pub callee_saved: RegSet,
    /// Taken first by values with no hint, which would otherwise be in the way of arguments.
    unwanted: RegSet,
    /// The class of the widest value in each bank.
    pub widest: [RegClass; 2],
}

impl Palette {
    pub fn new(options: &Options) -> Palette {
        let file = options.target.registers();
        let unwanted = match options.target.isa() {
            Isa::Arm64 => {
                RegSet::range(Reg::int(9), Reg::int(15))
                    | RegSet::range(Reg::float(16), Reg::float(30))
            }
            // The lowest registers have the shortest encodings.
            Isa::X64 | Isa::Arm32 => RegSet::EMPTY,
        };
        let mut palette = Palette {
            all: file.allocatable,
            usual: file.allocatable,
            callee_saved: file.callee_saved,
            unwanted,
            widest: [RegClass::Int, register_class(Type::F64, options.target)],
        };
        if options.stress.has(StressMode::FewRegisters) {
            palette.usual = palette.few(options.stress.seed);
        }
        palette
    }

    pub fn caller_saved(&self) -> RegSet {
        self.all - self.callee_saved
    }

    /// Up to two caller-saved registers and one callee-saved register of each bank.
    fn few(&self, seed: u64) -> RegSet {
        let mut chance = fastrand::Rng::with_seed(seed);
        let mut few = RegSet::EMPTY;
        for (bank, class) in BANKS.into_iter().zip(self.widest) {
            for pool in [self.caller_saved(), self.caller_saved(), self.callee_saved] {
                let candidates: Vec<_> = (pool & bank).candidates(class).iter().collect();
                few |= chance.choice(candidates).map_or(RegSet::EMPTY, |reg| reg.units(class));
            }
        }
        few
    }
}

impl Walk<'_> {
    /// The values that have part of themselves in `regs`, each once.
    #[inline]
    pub fn next_resident(&self, regs: &mut RegSet) -> Option<(VReg, Reg)> {
        let vreg = self.holders[(*regs & self.occupied).first()?.index()];
        let value = &self.values[vreg];
        let reg = value.reg?;
        *regs -= value.units(reg);
        Some((vreg, reg))
    }

    #[inline]
    pub fn references(&self) -> GcRegisterSets {
        let GcRegisterSets { objects, interiors } = self.last_references;
        let occupied = self.occupied.0 as u32;
        GcRegisterSets { objects: objects & occupied, interiors: interiors & occupied }
    }

    /// Notes that a value, which has no register, is now in one that was free.
    #[inline(always)]
    pub fn occupy(&mut self, vreg: VReg, reg: Reg, clean: bool) {
        let value = &mut self.values[vreg];
        let units = value.units(reg);
        debug_assert!(value.reg.is_none() && !units.intersects(self.occupied));
        value.reg = Some(reg);
        self.holders[reg.index() % Reg::COUNT] = vreg;
        if value.class == RegClass::FloatPair {
            self.holders[reg.index() + 1] = vreg;
        }
        self.occupied |= units;
        self.written |= units;
        if clean {
            self.clean.insert(reg);
        }
        self.last_references.set(reg, value.ty);
    }

    /// Frees a value's register, if it has one, without keeping the value.
    #[inline]
    pub fn release(&mut self, vreg: VReg) {
        let value = &mut self.values[vreg];
        if let Some(reg) = value.reg.take() {
            self.occupied -= value.units(reg);
            self.clean.remove(reg);
        }
    }

    /// Makes sure that a value in `reg` is in memory too.
    pub fn save(&mut self, vreg: VReg, reg: Reg) {
        if !self.clean.contains(reg) {
            let slot = self.spills.slot_of(vreg, &mut self.values);
            self.spills.add_store(slot, self.weight);
            self.copy(vreg, Location::Spill(slot), Location::Register(reg));
            self.clean.insert(reg);
        }
    }

    pub fn evict(&mut self, vreg: VReg) {
        if let Some(reg) = self.values[vreg].reg {
            self.save(vreg, reg);
            self.release(vreg);
        }
    }

    /// Moves a value from one register to another, which is free.
    pub fn relocate(&mut self, vreg: VReg, from: Reg, to: Reg) {
        let clean = self.clean.contains(from);
        self.copy(vreg, Location::Register(to), Location::Register(from));
        self.release(vreg);
        self.occupy(vreg, to, clean);
    }

    /// Puts a copy of a value in `to`, from wherever the value is.
    pub fn materialise(&mut self, vreg: VReg, to: Reg) {
        match self.values[vreg] {
            ref value if value.rematerialisable && value.reg.is_none() => {
                let edit = Edit::Rematerialise { inst: value.position, to };
                self.result.edits.push((self.position, edit));
            }
            _ => {
                let from = self.location(vreg);
                self.copy(vreg, Location::Register(to), from);
            }
        }
    }

    /// Where a value is, unless it has to be rematerialised.
    pub fn location(&mut self, vreg: VReg) -> Location {
        match self.values[vreg].reg {
            Some(reg) => Location::Register(reg),
            None => Location::Spill(self.spills.slot_of(vreg, &mut self.values)),
        }
    }

    fn copy(&mut self, vreg: VReg, to: Location, from: Location) {
        self.result.edits.push((self.position, Edit::Copy { ty: self.values[vreg].ty, to, from }));
    }

    /// Finds a register outside `avoid` for a value, evicting others if it must.
    #[inline(always)]
    pub fn choose(&mut self, vreg: VReg, avoid: RegSet, last_hint: Option<Reg>) -> Reg {
        // Most values are on their way to one register, which is free.
        let (value, pool) = (&self.values[vreg], self.palette.usual - avoid);
        if let Some(hint) = value.hint
            && !value.wants_callee_saved
            && value.feeds.is_none()
            && (pool - self.occupied).candidates(value.class).contains(hint)
        {
            return hint;
        }
        match self.choose_free(vreg, pool, last_hint) {
            Some(reg) => reg,
            None => self.choose_occupied(vreg, avoid),
        }
    }

    /// The best register for a value among those of `pool` that are free.
    #[inline]
    pub fn choose_free(&self, vreg: VReg, pool: RegSet, last_hint: Option<Reg>) -> Option<Reg> {
        let value = &self.values[vreg];
        let mut free = (pool - self.occupied).candidates(value.class);
        let narrow = |free: &mut RegSet, to: RegSet| {
            if free.intersects(to) {
                *free &= to;
            }
        };
        if value.wants_callee_saved {
            narrow(&mut free, self.palette.callee_saved);
        }
        let fed = value.feeds.expand().and_then(|param| self.register_for(param, free));
        for hint in [fed, value.hint, last_hint] {
            if hint.is_some_and(|reg| free.contains(reg)) {
                return hint;
            }
        }
        narrow(&mut free, self.palette.caller_saved());
        narrow(&mut free, self.palette.unwanted);
        if !free.intersects(self.palette.caller_saved()) {
            // One that the prolog saves anyway.
            narrow(&mut free, self.written);
        }
        free.first()
    }

    /// The register in `free` that would suit a parameter: the one that it has, or else the one
    /// that the parameter which it feeds has, or else the nearest hint.
    fn register_for(&self, param: VReg, free: RegSet) -> Option<Reg> {
        let chain = std::iter::successors(Some(&self.values[param]), |value| {
            value.feeds.expand().filter(|_| !value.is_placed).map(|next| &self.values[next])
        });
        let hinted = chain
            .take(MAX_HINT_CHAIN)
            .filter(|value| value.hint.is_some_and(|reg| free.contains(reg)));
        hinted.min_by_key(|value| !value.is_placed)?.hint
    }

    #[cold]
    fn choose_occupied(&mut self, vreg: VReg, avoid: RegSet) -> Reg {
        let class = self.values[vreg].class;
        let reg = self
            .victim(class, self.palette.usual - avoid)
            .or_else(|| self.victim(class, self.palette.all - avoid))
            .map(|(reg, _)| reg)
            .expect("an instruction needs more registers than the target has");
        let mut units = reg.units(class);
        while let Some((holder, _)) = self.next_resident(&mut units) {
            self.evict(holder);
        }
        reg
    }

    /// The register of `pool` that would be missed least, with the [`Walk::remoteness`] of
    /// what it holds.
    pub fn victim(&self, class: RegClass, pool: RegSet) -> Option<(Reg, u64)> {
        let remoteness = |reg: Reg| {
            let held = (reg.units(class) & self.occupied).iter();
            let of_unit = |unit: Reg| self.remoteness(self.holders[unit.index()]);
            held.map(of_unit).min().unwrap_or(u64::MAX)
        };
        let candidates = pool.candidates(class).iter();
        candidates.map(|reg| (reg, remoteness(reg))).max_by_key(|&(_, remoteness)| remoteness)
    }

    /// How well a value can do without a register: the distance to its next use, which counts
    /// for more if it lies outside the loop or if dropping the value needs no store.
    pub fn remoteness(&self, vreg: VReg) -> u64 {
        let value = &self.values[vreg];
        let mut distance =
            u64::from(value.next_use.min(NO_LATER_USE).saturating_sub(self.position));
        if let Some(around) = self.open_loops.last()
            && value.next_use > around.end
        {
            if value.position < around.start && value.previous_use >= around.start {
                // The next turn of the loop uses it again.
                let rest = around.end.saturating_sub(self.position);
                distance = u64::from(rest + value.previous_use - around.start);
            } else {
                distance += BEYOND_THE_LOOP;
            }
        }
        let clean = value.reg.is_some_and(|reg| self.clean.contains(reg));
        (distance + 1) << (u32::from(clean) + u32::from(value.rematerialisable))
    }
}
