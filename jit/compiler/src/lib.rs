//! Compiles CIL to machine code for five targets.

pub mod host;
pub mod ir;
