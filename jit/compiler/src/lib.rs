//! Compiles CIL to machine code for five targets.

pub mod abi;
mod counters;
pub mod emit;
mod error;
pub mod frame;
pub mod host;
mod import;
pub mod ir;
pub mod isa;
pub mod lir;
pub mod lower;
mod opt;
mod options;
pub mod output;
mod pipeline;
pub mod regalloc;
mod stress;
pub mod target;

pub use counters::{Counters, Transformation};
pub use error::CompileError;
pub use options::{JitOption, OptLevel, OptionError, Options, Pass};
pub use pipeline::Compiler;
pub use stress::{Stress, StressMode};
