//! The arm32 back end, which emits Thumb-2.
//!
//! Every prolog saves `lr` first, so that it can be the second scratch register.

pub mod asm;
mod compute;
mod machine;
mod rules;

/// The lowering rules and the emitter.
pub struct Arm32;
