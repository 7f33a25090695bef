//! Reads, writes, prints and parses CIL assemblies (ECMA-335).
//!
//! - [`Module`] reads an image in place, as [`rows`], [`sig`]natures and [`MethodBody`]s.
//! - [`il`] decodes and encodes instructions.

mod bytes;
mod error;
pub mod flags;
pub mod il;
mod read;
pub mod rows;
mod schema;
pub mod sig;
mod token;

pub use error::{Error, Result};
pub use il::{ClauseKind, ExceptionClause, Instruction, MethodBody, Op, Opcode, decode};
pub use read::{Module, UserString};
pub use token::{Table, Token, Tokens};
