//! The arm64 back end.

pub mod asm;
mod compute;
mod machine;
mod pairs;
mod rules;

/// The lowering rules and the emitter.
pub struct Arm64;
