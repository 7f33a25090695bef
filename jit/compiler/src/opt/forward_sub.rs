//! Moves a value that has one use down to that use.
//!
//! The value then holds a register only briefly, and may leave a path that does not need it.
//! Lowering learns from [`Inst::forwarded`](crate::ir::Inst::forwarded) that it can make a load
//! part of the instruction that uses it. A call's arguments are uses like any other.
//!
//! A block comes after its dominators, so one walk backwards meets all the uses of a value
//! before the value itself.

use cranelift_entity::EntityRef;

use super::Unit;
use crate::ir::{AccessFlags, Block, Cfg, Effects, Function, Op, Value};
use crate::{StressMode, Transformation};

/// A load this near its base faults, if the base is null, as the base's own check would have.
const NEAR_BASE: i32 = 1024;

#[derive(Default)]
pub struct ForwardSub {
    /// By value.
    uses: Vec<Uses>,
}

#[derive(Clone, Copy)]
enum Uses {
    None,
    One(Site),
    Many,
}

/// The place just before an instruction.
#[derive(Clone, Copy)]
struct Site {
    block: Block,
    inst: Value,
    /// The fences that the walk had passed, up to and including the instruction.
    fences: Fences,
}

/// Counts of the instructions that a load may not move past.
#[derive(Clone, Copy, Default, PartialEq)]
struct Fences {
    writes: u32,
    /// These stop only a load that may fault.
    others: u32,
}

impl ForwardSub {
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) {
        let (function, cfg, stress) = (&mut *unit.function, &*unit.cfg, unit.options.stress);
        self.uses.clear();
        self.uses.resize(function.insts.len(), Uses::None);
        let mut fences = Fences::default();
        for &block in cfg.order().iter().rev() {
            let mut cursor = function.last_inst(block);
            while let Some(inst) = cursor {
                cursor = function.previous_inst(inst);
                let mut site = Site { block, inst, fences };
                match self.uses[inst.index()] {
                    // It would be left to read values that have moved below it.
                    Uses::None if !function.has_side_effects(inst) => {
                        function.remove(block, inst);
                        continue;
                    }
                    Uses::One(user) if can_move(function, cfg, site, user) => {
                        let is_worth = stress.decide(
                            StressMode::RandomForwarding,
                            inst.index(),
                            is_light(function, inst),
                        );
                        if is_worth && function.next_inst(inst) != Some(user.inst) {
                            function.remove(block, inst);
                            function.insert(user.block, Some(user.inst), inst);
                            function.count(Transformation::ForwardValue);
                        }
                        if is_worth {
                            site = Site { inst, ..user };
                        }
                        function.insts[inst].forwarded =
                            (site.block, site.fences) == (user.block, user.fences);
                    }
                    _ => {}
                }
                // A load that has moved still stops others where it was.
                let passed = fences.passing(function, inst);
                if site.fences == fences {
                    site.fences = passed;
                }
                fences = passed;
                function.for_each_operand(inst, |operand| self.note_use(operand, site));
                if function.next_inst(inst).is_none() {
                    for &edge in function.block_edges(block) {
                        function.edge_args(edge).iter().for_each(|&arg| self.note_use(arg, site));
                    }
                }
            }
        }
    }

    fn note_use(&mut self, value: Value, site: Site) {
        let uses = &mut self.uses[value.index()];
        *uses = if matches!(uses, Uses::None) { Uses::One(site) } else { Uses::Many };
    }
}

impl Fences {
    /// Loads that may fault can change places, since they all throw the same exception.
    fn passing(mut self, function: &Function, inst: Value) -> Fences {
        let (op, effects) = (function[inst].op, function[inst].op.effects());
        self.writes += u32::from(effects.contains(Effects::WRITES_MEMORY));
        self.others += u32::from(match op {
            // An earlier load may be the null check that makes this one safe.
            Op::Load(access) if !access.flags.contains(AccessFlags::MAY_FAULT) => {
                let is_computed =
                    matches!(function[function[inst].args[0]].op, Op::Add | Op::Sub | Op::Retype);
                is_computed || !(0..NEAR_BASE).contains(&access.offset)
            }
            Op::Load(_) | Op::NullCheck => false,
            _ => effects.contains(Effects::MAY_THROW),
        });
        self
    }
}

fn can_move(function: &Function, cfg: &Cfg, from: Site, to: Site) -> bool {
    let op = function[from.inst].op;
    match op {
        Op::Load(access) | Op::LoadSlot(_, access) => {
            let may_fault = access.flags.contains(AccessFlags::MAY_FAULT);
            from.block == to.block
                && !access.flags.contains(AccessFlags::VOLATILE)
                && from.fences.writes == to.fences.writes
                && (!may_fault || from.fences.others == to.fences.others)
        }
        // The collector may move an object, which changes its address as a number.
        Op::Retype => false,
        _ if !op.effects().is_empty() => false,
        // A block with one way in runs no more often than the block before it.
        _ => {
            from.block == to.block
                || matches!(cfg.incoming(to.block), &[edge] if function.edges[edge].from == from.block)
        }
    }
}

/// Whether moving the instruction keeps no more values alive than it frees.
fn is_light(function: &Function, inst: Value) -> bool {
    let operands = function[inst].operands().iter();
    operands.filter(|&&operand| !function[operand].op.is_constant()).count() <= 1
}
