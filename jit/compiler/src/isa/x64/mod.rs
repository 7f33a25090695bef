//! The x86-64 back end, for both System V and Windows.

pub mod asm;
mod emit;
mod rules;

/// The rules and the emitter of x86-64-v2.
pub struct X64;
