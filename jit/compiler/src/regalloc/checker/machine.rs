//! Registers and spill slots that hold the names of values.

use cranelift_entity::EntityRef;

use super::Checked;
use crate::ir::{Funclet, Type};
use crate::lir::{Function, Inst, Operand, VReg};
use crate::output::{CompiledMethod, FrameOp};
use crate::regalloc::value::register_class;
use crate::regalloc::{Allocation, Edit, Location};
use crate::target::{Reg, RegClass, RegSet, Target};

pub(super) struct Machine<'a> {
    function: &'a Function,
    allocation: &'a Allocation,
    method: &'a CompiledMethod,
    /// The registers and then the slots. A pair of registers has its value in both.
    cells: Vec<Option<VReg>>,
    /// Each write since the block started, with what it replaced.
    journal: Vec<(usize, Option<VReg>)>,
    /// The length of the journal that [`Machine::revert`] goes back to.
    remembered: usize,
    /// The places that may hold a reference, without repeats.
    suspects: Vec<Location>,
    is_suspect: Vec<bool>,
    funclet: Funclet,
    routine: usize,
    /// The registers that the routine may write.
    writable: RegSet,
    /// The routine that each slot belongs to.
    owners: Vec<Option<Funclet>>,
}

fn cell(location: Location) -> usize {
    match location {
        Location::Register(reg) => reg.index(),
        Location::Spill(slot) => Reg::COUNT + slot.index(),
    }
}

impl<'a> Machine<'a> {
    pub fn new(
        function: &'a Function,
        allocation: &'a Allocation,
        method: &'a CompiledMethod,
    ) -> Self {
        let cells = Reg::COUNT + allocation.spill_slots.len();
        Machine {
            function,
            allocation,
            method,
            cells: vec![None; cells],
            journal: Vec::new(),
            remembered: 0,
            suspects: Vec::new(),
            is_suspect: vec![false; cells],
            funclet: Funclet::Body,
            routine: 0,
            writable: RegSet::EMPTY,
            owners: vec![None; allocation.spill_slots.len()],
        }
    }

    pub fn target(&self) -> Target {
        self.method.target
    }

    pub fn ty(&self, vreg: VReg) -> Type {
        self.function.vregs[vreg]
    }

    pub fn class(&self, vreg: VReg) -> RegClass {
        register_class(self.ty(vreg), self.target())
    }

    pub fn start_block(&mut self, funclet: Funclet, claims: &[(VReg, Location)]) -> Checked {
        self.routine += usize::from(std::mem::replace(&mut self.funclet, funclet) != funclet);
        let file = self.target().registers();
        let saved = self.method.routines[self.routine].steps.iter().map(|step| match step.op {
            FrameOp::Push { regs, .. } => regs,
            FrameOp::SaveVector { reg, .. } => reg.into(),
            FrameOp::Allocate { .. } | FrameOp::SetFramePointer { .. } => RegSet::EMPTY,
        });
        self.writable = saved.fold(file.caller_saved, RegSet::union) & file.allocatable;
        self.remembered = 0;
        self.revert();
        for location in self.suspects.drain(..) {
            self.is_suspect[cell(location)] = false;
        }
        claims.iter().try_for_each(|&(vreg, location)| self.write(location, vreg))
    }

    pub fn remember(&mut self) {
        self.remembered = self.journal.len();
    }

    pub fn revert(&mut self) {
        for (cell, old) in self.journal.drain(self.remembered..).rev() {
            self.cells[cell] = old;
        }
    }

    pub fn read(&self, location: Location) -> Option<VReg> {
        let vreg = self.cells[cell(location)]?;
        let is_pair =
            matches!(location, Location::Register(_)) && self.class(vreg) == RegClass::FloatPair;
        let is_whole =
            || cell(location).is_multiple_of(2) && self.cells[cell(location) + 1] == Some(vreg);
        (!is_pair || is_whole()).then_some(vreg)
    }

    pub fn expect(&self, location: Location, vreg: VReg) -> Checked {
        match self.read(location) {
            Some(found) if found == vreg => Ok(()),
            Some(found) => Err(format!("{location:?} holds {found} and not {vreg}")),
            None => {
                Err(format!("{location:?} has lost {vreg}, or the collector was not told of it"))
            }
        }
    }

    pub fn forget(&mut self, location: Location) {
        self.set(cell(location), None);
    }

    /// Forgets every reference whose place `keep` rejects.
    pub fn retain_references(&mut self, keep: impl Fn(Location) -> bool) {
        for index in 0..self.suspects.len() {
            let location = self.suspects[index];
            if self.read(location).is_some_and(|vreg| self.ty(vreg).is_gc()) && !keep(location) {
                self.forget(location);
            }
        }
    }

    pub fn apply(&mut self, edit: Edit) -> Checked {
        match edit {
            Edit::Copy { ty, to, from } => match self.read(from) {
                Some(vreg) if self.ty(vreg) == ty => self.write(to, vreg),
                Some(vreg) => Err(format!("{vreg} has another type")),
                None => Err("the source is lost, or the collector was not told of it".to_owned()),
            },
            Edit::Rematerialise { inst, to } => match &self.function.insts[inst as usize] {
                inst if inst.is_deferred() => {
                    self.write(Location::Register(to), self.function.inst_operands(inst)[0].vreg)
                }
                _ => Err("the instruction cannot be repeated".to_owned()),
            },
            Edit::Release(_) => Ok(()),
        }
    }

    pub fn execute(
        &mut self,
        inst: &Inst,
        operands: &[Operand],
        locations: &[Location],
    ) -> Checked {
        let placed = || operands.iter().zip(locations);
        for (operand, &location) in placed().filter(|(operand, _)| !operand.role.is_def()) {
            self.expect(location, operand.vreg)?;
        }
        for reg in inst.clobbers.iter() {
            self.forget(Location::Register(reg));
        }
        // A temporary ends up with nothing in it.
        for (index, (operand, &location)) in
            placed().enumerate().filter(|(_, (operand, _))| operand.role.is_def())
        {
            self.write(location, operand.vreg)?;
            if index >= inst.defs.into() {
                self.forget(location);
            }
        }
        Ok(())
    }

    fn write(&mut self, location: Location, vreg: VReg) -> Checked {
        match location {
            Location::Register(reg) => {
                let class = self.class(vreg);
                if !self.writable.candidates(class).contains(reg) {
                    return Err(format!(
                        "{vreg} may not be in {reg:?}, or the prolog does not save it"
                    ));
                }
                reg.units(class).iter().for_each(|unit| self.set(unit.index(), Some(vreg)));
            }
            Location::Spill(slot) => {
                if self.ty(vreg).size(self.target().pointer_size())
                    > self.allocation.spill_slots[slot].into()
                {
                    return Err(format!("{vreg} does not fit in {slot}"));
                }
                if *self.owners[slot.index()].get_or_insert(self.funclet) != self.funclet {
                    return Err(format!("two routines share {slot}"));
                }
                self.set(cell(location), Some(vreg));
            }
        }
        if self.ty(vreg).is_gc() && !std::mem::replace(&mut self.is_suspect[cell(location)], true) {
            self.suspects.push(location);
        }
        Ok(())
    }

    fn set(&mut self, cell: usize, vreg: Option<VReg>) {
        let old = std::mem::replace(&mut self.cells[cell], vreg);
        if old != vreg {
            self.journal.push((cell, old));
        }
    }
}
