//! The embedded runtime: it answers the compiler, and supports the code that the compiler emits.
//!
//! [`host`] is the compiler's side, and knows no addresses. [`execute`] runs a [`Program`] on any
//! [`machine::Engine`]: it compiles each method at its first call, links it, and provides the
//! heap, the collector and exception dispatch. `docs/runtime.md` describes the whole.

mod execution;
mod failure;
mod heap;
pub mod host;
pub mod machine;
mod process;
mod program;
mod thunks;

pub use execution::{
    CompileFailure, CompileFailureCause, Execution, MethodSize, Observer, Settings, TraceStep,
};
pub use process::execute;
pub use program::Program;
pub use thunks::breakpoint;
