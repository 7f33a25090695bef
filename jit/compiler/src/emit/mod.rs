//! Turns allocated LIR into a compiled method.

mod buffer;
mod context;
mod emitter;

pub use buffer::{BranchTooFar, CodeBuffer, FinishedCode, Label, LabelForm};
pub use context::InstContext;
pub use emitter::{Emitter, Place};

pub use crate::frame::StackAddress;
