//! Allocates the operands of one instruction.
//!
//! Fixed registers come first, as one parallel move. Then the other uses are loaded, the early
//! definitions placed, the registers of dying uses freed, and the late definitions placed.
//! Every edit goes before the instruction.

use std::ops::Range;

use super::parallel_move::Source;
use super::value::DEAD;
use super::walk::Walk;
use super::{Edit, Location};
use crate::lir::{Constraint, Inst, Kind, Operand, Role, VReg};
use crate::target::{Reg, RegSet};

/// The registers that an instruction has claimed so far.
#[derive(Default)]
struct Claims {
    /// In use while the inputs are read.
    before: RegSet,
    /// In use while the results are written.
    after: RegSet,
    /// Clobbered, or the place of a fixed definition.
    destroyed: RegSet,
    /// A bit for each operand that a definition reuses.
    reused: u64,
    has_late_use: bool,
    /// Some use is not fixed.
    has_free_use: bool,
    has_early_def: bool,
    /// A fixed use is not in place, or a value may be in the way.
    is_unsettled: bool,
}

/// The register that an operand must have, whether it says so or reuses one that does.
#[inline]
fn fixed_register(operands: &[Operand], operand: &Operand) -> Option<Reg> {
    let constraint = match operand.constraint {
        Constraint::Reuse(index) => operands[usize::from(index)].constraint,
        constraint => constraint,
    };
    if let Constraint::Fixed(reg) = constraint { Some(reg) } else { None }
}

/// Whether a definition's register must be settled before the inputs are read.
fn is_early(operand: &Operand) -> bool {
    operand.role == Role::EarlyDef || matches!(operand.constraint, Constraint::Reuse(_))
}

impl Walk<'_> {
    #[inline(always)]
    pub fn instruction(&mut self, inst: &Inst) {
        let operands = &self.operands[inst.operands()];
        let is_done = match (inst.defs, operands) {
            _ if inst.temps > 0 => false,
            _ if inst.kind == Kind::Call => self.unobstructed(inst, operands),
            _ if !inst.clobbers.is_empty() => false,
            (0, uses) => self.unconstrained(inst.first_operand as usize, None, uses),
            (
                1,
                [
                    def @ Operand { role: Role::Def, constraint: Constraint::Register, .. },
                    uses @ ..,
                ],
            ) => self.unconstrained(inst.first_operand as usize, Some(def.vreg), uses),
            _ => false,
        } || inst.kind == Kind::Structural && self.unobstructed(inst, operands);
        if !is_done {
            self.constrained(inst, operands);
        }
    }

    /// The short way, for the many instructions whose uses can stay in the registers that they
    /// are in. It declines any other.
    #[inline(always)]
    fn unconstrained(&mut self, first: usize, def: Option<VReg>, uses: &[Operand]) -> bool {
        let first_use = first + usize::from(def.is_some());
        for (index, operand) in (first_use..).zip(uses) {
            match (self.values[operand.vreg].reg, operand.role, operand.constraint) {
                (Some(reg), Role::Use, Constraint::Register | Constraint::Any) => {
                    self.locations[index] = Location::Register(reg);
                }
                _ => return false,
            }
        }
        let mut freed = None;
        for (index, operand) in (first_use..).zip(uses) {
            let value = &mut self.values[operand.vreg];
            (value.next_use, value.previous_use) = (self.next_uses[index], self.position);
            if value.is_dead() {
                freed = freed.or(value.reg);
                self.release(operand.vreg);
            }
        }
        if let Some(def) = def {
            let reg = self.choose(def, RegSet::EMPTY, freed);
            self.define(first, def, reg);
        }
        true
    }

    /// The short way for calls, entries and returns: every register that they fill is free, and
    /// nothing lives on in one that they destroy. It declines if that is not so.
    #[inline(never)]
    fn unobstructed(&mut self, inst: &Inst, operands: &[Operand]) -> bool {
        let first = inst.first_operand as usize;
        let (defs, uses) = operands.split_at(inst.defs.into());
        let first_use = first + defs.len();
        let next_uses = &self.next_uses[first_use..][..uses.len()];
        let (mut destroyed, mut filled, mut expiring) =
            (inst.clobbers, RegSet::EMPTY, RegSet::EMPTY);
        for def in defs {
            let (Role::Def, Constraint::Fixed(reg)) = (def.role, def.constraint) else {
                return false;
            };
            destroyed |= self.values[def.vreg].units(reg);
        }
        for ((operand, &next_use), index) in uses.iter().zip(next_uses).zip(first_use..) {
            let value = &self.values[operand.vreg];
            let reg = match (operand.role, operand.constraint, value.reg) {
                (Role::Use, Constraint::Fixed(reg), _) | (Role::Use, _, Some(reg)) => reg,
                _ => return false,
            };
            self.locations[index] = Location::Register(reg);
            if value.reg != Some(reg) {
                filled |= value.units(reg);
            }
            if let (DEAD, Some(held)) = (next_use, value.reg) {
                expiring |= value.units(held);
            }
        }
        if self.occupied.intersects(filled) || (self.occupied - expiring).intersects(destroyed) {
            return false;
        }

        if !filled.is_empty() {
            self.fill_free_registers(uses);
        }
        for (operand, &next_use) in uses.iter().zip(next_uses) {
            let value = &mut self.values[operand.vreg];
            (value.next_use, value.previous_use) = (next_use, self.position);
            if next_use == DEAD {
                value.reg = None;
            }
        }
        self.occupied -= expiring;
        self.clean -= expiring;
        self.written |= filled | destroyed;
        for (index, def) in (first..).zip(defs) {
            if let Constraint::Fixed(reg) = def.constraint {
                self.define(index, def.vreg, reg);
            }
        }
        true
    }

    /// No move can overwrite another's source, so any order will do. Constants go last.
    #[inline]
    fn fill_free_registers(&mut self, uses: &[Operand]) {
        let mut copies_end = self.result.edits.len();
        for operand in uses {
            let (Constraint::Fixed(to), value) = (operand.constraint, &self.values[operand.vreg])
            else {
                continue;
            };
            if value.reg == Some(to) {
                continue;
            }
            let ty = value.ty;
            match self.source_of(operand.vreg) {
                Source::Instruction(inst) => {
                    self.result.edits.push((self.position, Edit::Rematerialise { inst, to }));
                }
                Source::Location(from) => {
                    let edit = Edit::Copy { ty, to: Location::Register(to), from };
                    self.result.edits.insert(copies_end, (self.position, edit));
                    copies_end += 1;
                }
            }
        }
    }

    /// Where a fixed use is best filled from.
    #[inline]
    fn source_of(&mut self, vreg: VReg) -> Source {
        let value = &self.values[vreg];
        if value.rematerialisable && (value.reg.is_none() || value.bank() == 0) {
            Source::Instruction(value.position)
        } else {
            Source::Location(self.location(vreg))
        }
    }

    #[inline(never)]
    fn constrained(&mut self, inst: &Inst, operands: &[Operand]) {
        let first = inst.first_operand as usize;
        let uses = usize::from(inst.defs)..usize::from(inst.defs) + usize::from(inst.uses);
        let mut claims = self.survey(inst, operands);
        if claims.is_unsettled {
            self.satisfy_fixed(&operands[uses.clone()], &claims);
        }
        if claims.has_free_use {
            self.place_uses(first, operands, uses.clone(), &mut claims);
        }
        if claims.has_early_def {
            for (index, operand) in operands.iter().enumerate() {
                if is_early(operand) && fixed_register(operands, operand).is_none() {
                    self.place_early(first, operands, index, &mut claims);
                }
            }
        }

        let mut freed = None;
        for operand in operands[uses].iter().rev() {
            if self.values[operand.vreg].is_dead() {
                freed = self.values[operand.vreg].reg.or(freed);
                self.release(operand.vreg);
            }
        }
        // What is left in these registers has been saved.
        let mut destroyed = claims.destroyed;
        while let Some((vreg, _)) = self.next_resident(&mut destroyed) {
            self.release(vreg);
        }
        self.place_results(first, &operands[..inst.defs.into()], claims.after, freed);
        self.written |= claims.before | claims.after | claims.destroyed;
    }

    /// Advances the next uses, and claims the fixed registers.
    #[inline]
    fn survey(&mut self, inst: &Inst, operands: &[Operand]) -> Claims {
        let mut claims = Claims { destroyed: inst.clobbers, ..Claims::default() };
        let mut expiring = RegSet::EMPTY;
        for (index, operand) in (inst.first_operand as usize..).zip(operands) {
            let value = &mut self.values[operand.vreg];
            let fixed = fixed_register(operands, operand);
            let units = fixed.map_or(RegSet::EMPTY, |reg| value.units(reg));
            if let Some(reg) = fixed {
                self.locations[index] = Location::Register(reg);
            }
            if operand.role.is_def() {
                if let Constraint::Reuse(index) = operand.constraint {
                    claims.reused |= 1 << index;
                }
                if operand.role == Role::EarlyDef {
                    claims.before |= units;
                    claims.is_unsettled |= fixed.is_some();
                }
                claims.has_early_def |= is_early(operand);
                claims.after |= units;
                claims.destroyed |= units;
                continue;
            }
            (value.next_use, value.previous_use) = (self.next_uses[index], self.position);
            claims.before |= units;
            claims.has_free_use |= fixed.is_none();
            claims.is_unsettled |= fixed.is_some() && value.reg != fixed;
            if operand.role == Role::LateUse {
                claims.after |= units;
                claims.has_late_use = true;
            } else if value.is_dead() {
                expiring |= value.reg.map_or(RegSet::EMPTY, |reg| value.units(reg));
            }
        }
        claims.is_unsettled |=
            claims.has_late_use || (self.occupied - expiring).intersects(claims.destroyed);
        claims
    }

    /// Fills the fixed uses, and rescues what they or the instruction would overwrite.
    fn satisfy_fixed(&mut self, uses: &[Operand], claims: &Claims) {
        let (mut in_place, mut flexible, mut late) = (RegSet::EMPTY, RegSet::EMPTY, RegSet::EMPTY);
        for operand in uses {
            let value = &self.values[operand.vreg];
            match (operand.constraint, value.reg) {
                (Constraint::Fixed(to), Some(reg)) if to == reg => in_place.insert(reg),
                (Constraint::Fixed(to), _) => {
                    let from = self.source_of(operand.vreg);
                    self.moves.add(&self.values[operand.vreg], Location::Register(to), from);
                }
                (_, Some(reg)) if operand.role == Role::LateUse => late.insert(reg),
                (_, Some(reg)) => flexible.insert(reg),
                (_, None) => {}
            }
        }

        // The sources of the parallel move stay intact, because a rescue writes only to a
        // register that was free before any of them.
        let taken = claims.before | claims.destroyed | self.occupied;
        let mut threatened = claims.before | claims.destroyed;
        while let Some((vreg, reg)) = self.next_resident(&mut threatened) {
            let value = &self.values[vreg];
            let units = value.units(reg);
            let displaced = units.intersects(claims.before) && !in_place.contains(reg);
            let destroyed = units.intersects(claims.destroyed);
            let must_leave = displaced || destroyed && late.contains(reg);
            let needed = !value.is_dead() || must_leave && (flexible | late).contains(reg);
            if needed && (displaced || destroyed) {
                match self.refuge(vreg, reg, taken) {
                    Some(refuge) => self.relocate(vreg, reg, refuge),
                    None if must_leave => self.evict(vreg),
                    None => self.save(vreg, reg),
                }
            } else if displaced {
                self.release(vreg);
            }
        }

        if !self.moves.is_empty() {
            let free =
                (self.palette.usual & self.palette.caller_saved()) - self.occupied - claims.before;
            let (edits, spills, position) =
                (&mut self.result.edits, &mut *self.spills, self.position);
            self.moves.resolve(
                free,
                RegSet::EMPTY,
                || spills.spare(position),
                |edit| {
                    edits.push((position, edit));
                },
            );
        }
    }

    /// A free register outside `taken` that is a better home for a value than memory.
    fn refuge(&self, vreg: VReg, reg: Reg, taken: RegSet) -> Option<Reg> {
        let value = &self.values[vreg];
        if value.rematerialisable {
            return None;
        }
        let mut pool = self.palette.usual - taken;
        if !value.wants_callee_saved || self.clean.contains(reg) {
            pool -= self.palette.callee_saved - self.written;
        }
        self.choose_free(vreg, pool, None)
    }

    #[inline]
    fn place_uses(
        &mut self,
        first: usize,
        operands: &[Operand],
        uses: Range<usize>,
        claims: &mut Claims,
    ) {
        // Loading one use must not evict another, so those in registers are claimed first.
        let mut absent = false;
        for index in uses.clone() {
            let operand = &operands[index];
            if !matches!(operand.constraint, Constraint::Fixed(_)) {
                absent |= !self.claim_use(first + index, operand, claims);
            }
        }
        if !absent {
            return;
        }
        for index in uses {
            let operand = &operands[index];
            let value = &self.values[operand.vreg];
            let is_reused = index < 64 && claims.reused >> index & 1 != 0;
            match operand.constraint {
                Constraint::Fixed(_) => continue,
                _ if value.reg.is_some() => {}
                // It is loaded straight into the definition's register.
                _ if is_reused => continue,
                Constraint::Any if !value.rematerialisable => {
                    self.locations[first + index] = self.location(operand.vreg);
                    continue;
                }
                _ => {
                    let unsafe_late =
                        if claims.has_late_use { claims.destroyed } else { RegSet::EMPTY };
                    let reg = self.choose(operand.vreg, claims.before | unsafe_late, None);
                    self.materialise(operand.vreg, reg);
                    self.occupy(operand.vreg, reg, true);
                }
            }
            self.claim_use(first + index, operand, claims);
        }
    }

    /// Gives a use the register that its value is in, if it is in one.
    #[inline]
    fn claim_use(&mut self, index: usize, operand: &Operand, claims: &mut Claims) -> bool {
        let value = &self.values[operand.vreg];
        let Some(reg) = value.reg else { return false };
        self.locations[index] = Location::Register(reg);
        claims.before |= value.units(reg);
        if operand.role == Role::LateUse {
            claims.after |= value.units(reg);
        }
        true
    }

    fn place_early(
        &mut self,
        first: usize,
        operands: &[Operand],
        index: usize,
        claims: &mut Claims,
    ) {
        let def = &operands[index];
        let class = self.values[def.vreg].class;
        let reg = if let Constraint::Reuse(input) = def.constraint {
            let vreg = operands[usize::from(input)].vreg;
            let value = &self.values[vreg];
            let read_elsewhere = || operands.iter().filter(|other| other.vreg == vreg).count() > 1;
            let in_place = value.reg.filter(|reg| {
                value.is_dead()
                    && !reg.units(class).intersects(claims.after)
                    && !(def.role == Role::EarlyDef && read_elsewhere())
            });
            let reg = in_place.unwrap_or_else(|| {
                let reg = self.choose(def.vreg, claims.before | claims.after, None);
                self.materialise(vreg, reg);
                reg
            });
            self.locations[first + usize::from(input)] = Location::Register(reg);
            reg
        } else {
            self.choose(def.vreg, claims.before | claims.after | claims.destroyed, None)
        };
        self.locations[first + index] = Location::Register(reg);
        claims.before |= reg.units(class);
        claims.after |= reg.units(class);
    }

    /// Places the definitions that are still open, and puts all in their registers.
    #[inline]
    fn place_results(
        &mut self,
        first: usize,
        defs: &[Operand],
        mut claimed: RegSet,
        freed: Option<Reg>,
    ) {
        for (index, def) in (first..).zip(defs) {
            let is_open = def.role == Role::Def
                && matches!(def.constraint, Constraint::Register | Constraint::Any);
            let reg = match self.locations[index] {
                Location::Register(reg) if !is_open => reg,
                _ => self.choose(def.vreg, claimed, freed),
            };
            claimed |= self.values[def.vreg].units(reg);
            self.define(index, def.vreg, reg);
        }
    }

    /// Puts the result that is operand `index` in `reg`.
    #[inline(always)]
    fn define(&mut self, index: usize, vreg: VReg, reg: Reg) {
        self.locations[index] = Location::Register(reg);
        let value = &self.values[vreg];
        let feeds = value.feeds.expand();
        if value.is_dead() {
            self.written |= value.units(reg);
        } else {
            self.occupy(vreg, reg, false);
        }
        if let Some(param) = feeds {
            self.values[param].hint.get_or_insert(reg);
        }
    }

    /// Moves values that will meet a call into callee-saved registers, once here instead of
    /// once on each path or each turn of a loop.
    pub fn shelter(&mut self) {
        // Moving a value from outside the loop would have to be undone for the next turn.
        let loop_start = self.open_loops.last().map(|around| around.start);
        let mut exposed = self.palette.caller_saved();
        while let Some((vreg, reg)) = self.next_resident(&mut exposed) {
            let value = &self.values[vreg];
            if value.wants_callee_saved
                && value.slot.is_none()
                && loop_start.is_none_or(|start| value.position > start)
                && let Some(refuge) =
                    self.choose_free(vreg, self.palette.usual & self.palette.callee_saved, None)
            {
                self.relocate(vreg, reg, refuge);
            }
        }
    }
}
