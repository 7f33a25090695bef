//! Reads, writes, prints and parses CIL assemblies (ECMA-335).
//!
//! - [`il`] decodes and encodes instructions.

pub mod il;
mod token;

pub use il::{ClauseKind, ExceptionClause, Instruction, MethodBody, Op, Opcode, decode};
pub use token::{Table, Token};
