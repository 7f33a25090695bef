//! Answers the compiler and supports the code that it emits.

pub mod host;
pub mod machine;
mod thunks;

pub use thunks::breakpoint;
