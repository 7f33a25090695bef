//! The optimisations. Each is a struct that holds its reusable buffers, with a `run` method.
//!
//! A pass is given a [`Cfg`] that is up to date, and leaves it so. It leaves no
//! aliases behind.

mod dead_code;
mod forward_sub;
mod frontiers;
mod if_convert;
mod lists;
mod promote;
mod simplify;
mod structs;
mod tail_calls;

pub use dead_code::DeadCode;
pub use forward_sub::ForwardSub;
pub use if_convert::IfConvert;
pub use promote::Promote;
pub use simplify::Simplify;
pub use structs::SplitStructs;
pub use tail_calls::TailCalls;

use crate::Options;
use crate::host::{JitHost, MethodHandle};
use crate::ir::{Cfg, Function};

/// What a pass works on.
pub struct Unit<'a> {
    pub function: &'a mut Function,
    pub cfg: &'a mut Cfg,
    pub host: &'a dyn JitHost,
    pub method: MethodHandle,
    pub options: &'a Options,
}

impl Unit<'_> {
    pub fn pointer_size(&self) -> u32 {
        self.options.target.pointer_size()
    }
}
