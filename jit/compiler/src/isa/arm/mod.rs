//! What the two Arm back ends share.
//!
//! Both sets are load-store machines with the same conditions, a link register and two scratch
//! registers. Addresses, loops, atomics, calls and branches are therefore written once, over the
//! few instructions of [`Machine`]. Arithmetic and register saves are each back end's own.

mod control;
mod emitter;
mod machine;
mod memory;
mod operands;
mod stack;

pub(super) use control::{overflow_cond, relation_cond};
pub(super) use emitter::{constrain, float_immediate, is_address, shift_of};
pub use machine::{Destination, Machine};
pub use operands::{Cond, FloatImmediate, Mem, Shift};
