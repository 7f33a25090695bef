//! Gives every operand a register or a spill slot.
//!
//! This is linear scan in its second-chance form: one walk over the blocks in order, which
//! splits a value's interval wherever the value loses or changes its register, and leaves the
//! disagreements between blocks to be settled on the edges. Each pass is linear in the
//! instructions and the live-in sets. `docs/register-allocation.md` has the heuristics.

mod allocation;
mod boundaries;
mod checker;
mod display;
mod edges;
mod instruction;
mod liveness;
mod parallel_move;
mod registers;
mod spills;
mod uses;
mod value;
mod walk;

pub use allocation::{Allocation, Edit, GcRegisterSets, Location, SpillSlot};
pub use checker::Landmarks;
pub use display::AllocatedFunction;
pub use value::register_class;

use self::boundaries::Boundaries;
use self::liveness::Liveness;
use self::parallel_move::ParallelMove;
use self::spills::Spills;
use self::uses::Uses;
use self::value::Values;
use self::walk::Walk;
use crate::Options;
use crate::lir::Function;

/// The allocator's buffers, which are reused from one method to the next.
#[derive(Default)]
pub struct Allocator {
    values: Values,
    liveness: Liveness,
    uses: Uses,
    boundaries: Boundaries,
    spills: Spills,
    moves: ParallelMove,
    result: Allocation,
}

impl Allocator {
    #[inline(never)]
    pub fn allocate(&mut self, function: &Function, options: &Options) -> &Allocation {
        self.values.reset(function, options.target);
        self.liveness.compute(function, &mut self.values);
        self.uses.compute(function, &mut self.liveness, &mut self.values);
        Walk::new(self, function, options).run();
        self.settle_spills(function, options);
        self.resolve_edges(function, options);
        &self.result
    }
}
