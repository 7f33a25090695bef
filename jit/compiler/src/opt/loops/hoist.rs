//! Moves what gives the same result each time round a loop to the loop's preheader.
//!
//! Arithmetic can go from anywhere. What may throw, or is safe only because of the checks before
//! it, can go only if the loop would have run it first thing anyway.

use cranelift_entity::SecondaryMap;
use smallvec::SmallVec;

use super::{entry_of, find_homes, find_loops_with_preheaders, is_invariant};
use crate::ir::{AccessFlags, Block, Effects, Function, Loop, Op, Type, Value};
use crate::opt::Unit;
use crate::opt::aliases::{Aliases, Classes};
use crate::opt::assertions::Homes;
use crate::{StressMode, Transformation};

/// Each hoisted value holds a register throughout the loop.
const MAX_HOISTED: usize = 10;

#[derive(Default)]
pub struct Hoist {
    homes: Homes,
    aliases: Aliases,
    writes: SecondaryMap<Loop, Classes>,
}

/// What stays in the header, ahead of the instruction being considered.
#[derive(Default)]
struct Ahead {
    /// Something that must still happen first: a write or a possible exception.
    has_effect: bool,
    /// A read, which must not see what a static constructor writes.
    has_read: bool,
    /// A check that an access could be counting on.
    has_check: bool,
    /// The objects that are checked for null.
    checked: SmallVec<[Value; 4]>,
}

impl Hoist {
    /// Returns whether anything moved.
    #[inline(never)]
    pub fn run(&mut self, unit: &mut Unit<'_>) -> bool {
        find_loops_with_preheaders(unit);
        find_homes(unit.function, unit.cfg, &mut self.homes);
        self.aliases.compute(unit.function, unit.cfg, unit.pointer_size());
        self.aliases.find_loop_writes(unit.function, unit.loops, &mut self.writes);
        let mut moved = 0;
        for id in unit.loops.iter() {
            if let Some(entry) = entry_of(unit.function, unit.cfg, unit.loops, id) {
                moved += self.hoist_from(unit, id, unit.function.edges[entry].from);
            }
        }
        moved != 0
    }

    fn hoist_from(&mut self, unit: &mut Unit<'_>, id: Loop, preheader: Block) -> usize {
        let (function, loops) = (&mut *unit.function, &*unit.loops);
        let mut ahead = Ahead::default();
        let mut moved = 0;
        for &block in loops.own_blocks(id) {
            let mut cursor = function.first_inst(block).filter(|_| !function.blocks[block].cold);
            while let Some(inst) = cursor {
                cursor = function.next_inst(inst);
                let mut is_invariant_now = true;
                function.for_each_operand(inst, |value| {
                    is_invariant_now &= is_invariant(loops, &self.homes, id, value)
                });
                let in_header = (block == loops[id].header).then_some(&ahead);
                if is_invariant_now
                    && self.can_move(function, inst, id, in_header)
                    && unit.options.stress.decide(
                        StressMode::RandomLoopValues,
                        inst.as_u32() as usize,
                        moved < MAX_HOISTED,
                    )
                {
                    function.count(Transformation::Hoist);
                    function.remove(block, inst);
                    function.insert(preheader, Some(function.terminator(preheader)), inst);
                    self.homes[inst] = preheader.into();
                    moved += 1;
                } else if in_header.is_some() {
                    ahead.note(function, inst);
                }
            }
        }
        moved
    }

    /// `ahead` is given for an instruction of the header.
    fn can_move(&self, function: &Function, inst: Value, id: Loop, ahead: Option<&Ahead>) -> bool {
        let data = &function[inst];
        let runs_first = ahead.is_some_and(|ahead| !ahead.has_effect);
        let is_unchecked = ahead.is_some_and(|ahead| !ahead.has_check);
        match data.op {
            Op::Load(access) | Op::LoadSlot(_, access) => {
                let is_safe = match *data.operands() {
                    _ if access.flags.contains(AccessFlags::MAY_FAULT) => runs_first,
                    [base] if !function[base].op.is_constant() => {
                        let is_field = function[base].ty == Type::Ref;
                        is_unchecked
                            || is_field && ahead.is_some_and(|ahead| !ahead.checked.contains(&base))
                    }
                    // A static is not there to be read until its constructor has run, but then
                    // the loop would write to memory.
                    [base] => function.constant(base).is_none(),
                    _ => true,
                };
                is_safe
                    && !access.flags.contains(AccessFlags::VOLATILE)
                    && !self.aliases.of_access(function, inst).intersects(self.writes[id])
            }
            Op::NullCheck | Op::Check(..) | Op::InitClass(_) => {
                runs_first
                    && !(data.op.effects().contains(Effects::WRITES_MEMORY)
                        && ahead.is_some_and(|ahead| ahead.has_read))
            }
            Op::Call(_) => function.helper_call(inst).is_some_and(|(helper, _)| {
                helper.is_repeatable() && (runs_first || helper.is_pure() && is_unchecked)
            }),
            Op::Div(_) | Op::Rem(_) if data.ty.is_integer() => {
                is_unchecked || function.constant(data.args[1]).is_some_and(|divisor| divisor > 0)
            }
            // A byref made too early could point outside its object, and the collector could move
            // an object after its address has become an integer.
            _ if data.ty.is_gc() => is_unchecked && data.op == Op::Add,
            // A comparison is free where it is used.
            Op::Retype | Op::Compare(_) => false,
            op if op.effects() == Effects::MAY_THROW => runs_first,
            op => op.effects().is_empty() && data.ty != Type::Void && op.arity() != 0,
        }
    }
}

impl Ahead {
    fn note(&mut self, function: &Function, inst: Value) {
        let data = &function[inst];
        let effects = data.op.effects();
        self.has_effect |= function.has_side_effects(inst);
        self.has_read |= effects.contains(Effects::READS_MEMORY);
        self.has_check |= effects.contains(Effects::MAY_THROW);
        if effects.contains(Effects::MAY_THROW)
            && matches!(data.op, Op::NullCheck | Op::Load(_) | Op::Store(_))
        {
            self.checked.push(function.split_address(data.args[0]).0);
        }
    }
}
