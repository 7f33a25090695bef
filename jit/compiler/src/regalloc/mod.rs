//! Gives every operand a register or a spill slot.

mod allocation;

pub use allocation::{Allocation, Edit, GcRegisterSets, Location, SpillSlot};
