//! Compiles CIL to machine code for five targets.

pub mod abi;
pub mod host;
pub mod ir;
pub mod target;
