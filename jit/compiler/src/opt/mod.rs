//! The optimisations. One that needs buffers is a struct that keeps them between methods.
//!
//! A pass is given a [`Cfg`] that is up to date, and leaves it so. It leaves no aliases behind.

mod aliases;
mod assertions;
mod copying;
mod dead_code;
mod exact_types;
mod expand;
mod finally_calls;
mod forward_sub;
mod frontiers;
mod if_convert;
mod lists;
mod loops;
mod null_checks;
mod numbering;
mod promote;
mod returns;
mod simplify;
mod structs;
mod tail_calls;
mod threading;

pub use assertions::Assertions;
pub use copying::Copier;
pub use dead_code::DeadCode;
pub use expand::expand;
pub use forward_sub::ForwardSub;
pub use if_convert::IfConvert;
pub use loops::{Cloning, Hoist, Induction, invert_loops, unroll_loops};
pub use null_checks::merge_null_checks;
pub use numbering::ValueNumbering;
pub use promote::Promote;
pub use returns::share_returns;
pub use simplify::Simplify;
pub use structs::SplitStructs;
pub use tail_calls::TailCalls;
pub use threading::thread_jumps;

use crate::host::{JitHost, MethodHandle};
use crate::ir::{Cfg, Dominators, Function, Loops};
use crate::{OptLevel, Options};

/// What a pass works on.
pub struct Unit<'a> {
    pub function: &'a mut Function,
    pub cfg: &'a mut Cfg,
    /// Valid from [`Unit::find_dominators`] until the flow graph changes.
    pub dominators: &'a mut Dominators,
    /// Valid from [`Unit::find_loops`] until the flow graph changes.
    pub loops: &'a mut Loops,
    pub host: &'a dyn JitHost,
    pub method: MethodHandle,
    pub options: &'a Options,
}

impl Unit<'_> {
    pub fn pointer_size(&self) -> u32 {
        self.options.target.pointer_size()
    }

    /// Brings the [`Cfg`] up to date, as far as the level has a use for it.
    pub fn find_flow(&mut self) {
        match self.options.level {
            OptLevel::Min => self.cfg.compute_order(self.function),
            OptLevel::Full => self.cfg.compute(self.function),
        }
    }

    pub fn find_dominators(&mut self) {
        self.dominators.compute(self.function, self.cfg);
    }

    /// Finds the dominators too.
    pub fn find_loops(&mut self) {
        self.find_dominators();
        self.loops.compute(self.function, self.cfg, self.dominators);
    }
}
