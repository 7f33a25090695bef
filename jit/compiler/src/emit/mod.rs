//! Turns allocated LIR into a compiled method.

mod buffer;

pub use buffer::{BranchTooFar, CodeBuffer, FinishedCode, Label, LabelForm};
