//! The forward walk, which decides what is in each register at each instruction.

use cranelift_entity::EntityRef;
use smallvec::SmallVec;

use super::boundaries::Boundaries;
use super::liveness::Liveness;
use super::parallel_move::ParallelMove;
use super::registers::Palette;
use super::spills::Spills;
use super::uses::{Loop, Uses};
use super::value::ValuesMut;
use super::{Allocation, Allocator, GcRegisterSets, Location};
use crate::lir::{Function, Operand, VReg};
use crate::target::{Reg, RegSet};
use crate::{Options, StressMode};

pub(super) struct Walk<'a> {
    pub function: &'a Function,
    pub liveness: &'a Liveness,
    pub next_uses: &'a [u32],
    pub operands: &'a [Operand],
    pub values: ValuesMut<'a>,
    pub boundaries: &'a mut Boundaries,
    pub spills: &'a mut Spills,
    pub moves: &'a mut ParallelMove,
    pub result: &'a mut Allocation,
    /// The result's, for as long as the walk lasts.
    pub locations: Vec<Location>,
    pub palette: Palette,
    /// Present when spills are forced.
    pub chance: Option<fastrand::Rng>,

    /// The loops that are yet to start, the next one last.
    pub later_loops: &'a [Loop],
    /// The loops around the current block, the innermost last.
    pub open_loops: SmallVec<[&'a Loop; 4]>,
    /// The index of the current instruction.
    pub position: u32,
    /// Of the current block.
    pub weight: u32,

    /// The value in each register that is `occupied`.
    pub holders: [VReg; Reg::COUNT],
    pub occupied: RegSet,
    /// The registers whose value can be dropped without a store, each by its first unit.
    pub clean: RegSet,
    /// The registers whose latest value, live or not, is a reference.
    pub last_references: GcRegisterSets,
    /// The registers that the current routine writes.
    pub written: RegSet,
}

impl<'a> Walk<'a> {
    pub fn new(allocator: &'a mut Allocator, function: &'a Function, options: &Options) -> Self {
        let Allocator { values, liveness, uses, boundaries, spills, moves, result } = allocator;
        let Uses { next, loops, .. } = uses;
        boundaries.reset(function);
        spills.reset();
        result.reset(function, Location::Register(options.target.registers().stack_pointer));
        Walk {
            function,
            liveness,
            next_uses: next,
            operands: &function.operands,
            values: values.lend(),
            boundaries,
            spills,
            moves,
            locations: std::mem::take(&mut result.locations),
            result,
            palette: Palette::new(options),
            chance: options
                .stress
                .has(StressMode::ForcedSpills)
                .then(|| fastrand::Rng::with_seed(options.stress.seed)),
            later_loops: loops,
            open_loops: SmallVec::new(),
            position: 0,
            weight: 0,
            holders: [VReg::new(0); Reg::COUNT],
            occupied: RegSet::EMPTY,
            clean: RegSet::EMPTY,
            last_references: GcRegisterSets::default(),
            written: RegSet::EMPTY,
        }
    }

    pub fn run(mut self) {
        let function = self.function;
        let mut funclet = Default::default();
        for (block, data) in function.blocks.iter() {
            if std::mem::replace(&mut funclet, data.region.funclet) != data.region.funclet {
                self.result.written.push(std::mem::take(&mut self.written));
            }
            (self.position, self.weight) = (data.insts.start, data.weight);
            self.enter(block);
            let enters_loop =
                self.later_loops.last().is_some_and(|next| next.start == data.insts.end);
            let branch = if data.edges.len() > 1 || enters_loop && !data.edges.is_empty() {
                data.insts.end - 1
            } else {
                u32::MAX
            };
            let watch_from = if self.chance.is_some() { 0 } else { branch };
            for inst in function.block_insts(block) {
                if self.position >= watch_from {
                    self.force_spill();
                    if self.position == branch {
                        self.shelter();
                    }
                }
                if !inst.is_deferred() {
                    self.instruction(inst);
                }
                let references = self.references();
                self.result.references_after.push(references);
                self.position += 1;
            }
            self.leave(block);
        }
        self.result.written.push(self.written);
        self.result.locations = self.locations;
    }

    /// Under stress, says yes to one question in four.
    pub fn forces_spill(&mut self) -> bool {
        self.chance.as_mut().is_some_and(|chance| chance.u8(..4) == 0)
    }

    #[inline]
    fn force_spill(&mut self) {
        if self.forces_spill() {
            self.evict_any();
        }
    }

    #[cold]
    fn evict_any(&mut self) {
        if let Some(chance) = &mut self.chance
            && let Some(reg) = chance.choice(self.occupied.iter().collect::<Vec<_>>())
        {
            self.evict(self.holders[reg.index()]);
        }
    }
}
