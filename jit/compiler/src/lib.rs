//! Compiles CIL to machine code for five targets.

pub mod abi;
mod error;
pub mod host;
pub mod ir;
mod options;
pub mod emit;
pub mod host;
pub mod ir;
pub mod output;
pub mod target;

pub use error::CompileError;
pub use options::{JitOption, OptLevel, OptionError, Options, Pass, Stress};
