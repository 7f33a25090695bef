//! Runs applications on CoreCLR with Tatsu's compiler as the JIT.
//!
//! `launch` starts the runtime, which calls `jit` for each method. There `host` answers the
//! compiler through the runtime's `interface`, and `encode` translates the result.

mod bisect;
mod collect;
mod encode;
mod error;
mod host;
mod interface;
mod jit;
mod journal;
mod launch;
mod measure;
mod statistics;

pub use bisect::{Bisection, bisect};
pub use collect::{Harvest, harvest};
pub use error::ClrError;
pub use journal::{Definition, Entry, Refusal};
pub use launch::{
    Application, Choice, Details, Installation, PrivateRuntime, Run, SERVE_COMMAND, Streams, serve,
};
pub use measure::{Measurement, measure};
pub use statistics::Statistics;
