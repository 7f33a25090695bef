//! Plays a moving collector that knows only the finished GC tables.

use std::ops::Range;

use rustc_hash::FxHashMap;

use super::Checked;
use super::machine::Machine;
use crate::frame::Frame;
use crate::lir::VReg;
use crate::output::{CompiledMethod, GcKind, SlotLifetime};
use crate::regalloc::{Allocation, Location, SpillSlot};
use crate::target::RegSet;

pub(super) struct Collector<'a> {
    method: &'a CompiledMethod,
    /// The slots that are ever reported, each with its lifetimes in order.
    slots: Vec<(SpillSlot, Vec<&'a SlotLifetime>)>,
    /// What the tables report at the latest stop, in order.
    roots: Vec<(Location, GcKind)>,
}

impl<'a> Collector<'a> {
    pub fn new(
        method: &'a CompiledMethod,
        frame: &Frame,
        allocation: &Allocation,
    ) -> Result<Self, String> {
        let mut lifetimes = FxHashMap::<_, Vec<_>>::default();
        for lifetime in &method.gc.tracked {
            lifetimes.entry(lifetime.address).or_default().push(lifetime);
        }
        let with_lifetimes =
            |slot| Some((slot, lifetimes.remove(&frame.describe(frame.spill_slot(slot)))?));
        let slots = allocation.spill_slots.keys().filter_map(with_lifetimes).collect();
        match lifetimes.keys().next() {
            Some(address) => Err(format!("{address:?} is reported, and is no spill slot")),
            None => Ok(Collector { method, slots, roots: Vec::new() }),
        }
    }

    /// Collects just before the instruction at `offset`, if the method can be stopped there.
    pub fn collect(&mut self, machine: &mut Machine<'_>, offset: u32) -> Checked {
        let gc = &self.method.gc;
        if gc.interruptible && gc.can_stop_at(offset) {
            self.move_objects(machine, offset)
        } else {
            Ok(())
        }
    }

    /// Collects during a call, where only live references may be reported.
    pub fn return_to(
        &mut self,
        machine: &mut Machine<'_>,
        offset: u32,
        is_live: impl Fn(VReg) -> bool,
    ) -> Checked {
        let method = self.method;
        if !method.gc.can_stop_at(offset) || method.gc.safepoints.binary_search(&offset).is_err() {
            return Err("the return address is not a safepoint".to_owned());
        }
        let innermost = |offset| method.clauses_at(offset).next().map(|(index, _)| index);
        if !method.routine_at(offset - 1).code.contains(&offset)
            || innermost(offset - 1) != innermost(offset)
        {
            return Err("the return address is outside the call's routine or try".to_owned());
        }
        self.move_objects(machine, offset)?;
        let mut reported = self
            .roots
            .iter()
            .filter_map(|&(location, _)| Some((machine.read(location)?, location)));
        match reported.find(|&(vreg, _)| !is_live(vreg)) {
            Some((vreg, location)) => {
                Err(format!("{vreg} is reported in {location:?}, but is dead"))
            }
            None => Ok(()),
        }
    }

    /// Checks a sequence of machine instructions that writes `written` at some point.
    pub fn check_interior(&self, code: &Range<u32>, written: RegSet) -> Checked {
        let (gc, inside) = (&self.method.gc, code.end - 1);
        let mut reported = gc.registers_at(inside).map(|(reg, _)| reg);
        match reported.find(|&reg| written.contains(reg)) {
            Some(reg) if gc.interruptible && gc.can_stop_at(inside) => {
                Err(format!("{reg:?} is reported while it is being written"))
            }
            _ => Ok(()),
        }
    }

    fn move_objects(&mut self, machine: &mut Machine<'_>, offset: u32) -> Checked {
        self.roots.clear();
        self.roots.extend(
            self.method.gc.registers_at(offset).map(|(reg, kind)| (Location::Register(reg), kind)),
        );
        self.roots.sort_unstable_by_key(|&(location, _)| location);
        self.roots.extend(self.slots.iter().filter_map(|(slot, lifetimes)| {
            let next =
                lifetimes.get(lifetimes.partition_point(|lifetime| lifetime.live.end <= offset))?;
            next.live.contains(&offset).then_some((Location::Spill(*slot), next.kind))
        }));
        for &(location, kind) in &self.roots {
            if machine.read(location).and_then(|vreg| GcKind::of(machine.ty(vreg))) != Some(kind) {
                return Err(format!(
                    "{location:?} is reported at {offset:#x}, but holds no {kind:?} reference"
                ));
            }
        }
        let roots = &self.roots;
        machine.retain_references(|location| {
            roots.binary_search_by_key(&location, |&(root, _)| root).is_ok()
        });
        Ok(())
    }
}
