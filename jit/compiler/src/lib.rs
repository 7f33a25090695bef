//! Compiles CIL to machine code for five targets.
//!
//! A [`Compiler`] reads no file and knows no address. It asks a [`host::JitHost`] about the method
//! and its tokens, and gives an [`output::CompiledMethod`] whose relocations name the host's
//! symbols. This is `cargo run -p tatsu-compiler --example custom_host`:
//!
#![doc = concat!("```\n", include_str!("../examples/custom_host.rs"), "```")]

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
