//! Reads, writes, prints and parses CIL assemblies (ECMA-335).
//!
//! - [`Module`] reads an image in place, as [`rows`], [`sig`]natures and [`MethodBody`]s.
//! - [`model::Assembly`] is built or edited, and then written as an image.
//! - [`text`] prints and parses that model in the syntax of ilasm.
//! - [`il`] decodes and encodes instructions.

mod bytes;
mod error;
pub mod flags;
pub mod il;
pub mod model;
mod read;
pub mod rows;
mod schema;
pub mod sig;
pub mod text;
mod token;
mod write;

pub use error::{Error, Result};
pub use il::{ClauseKind, ExceptionClause, Instruction, MethodBody, Op, Opcode, decode};
pub use read::{Module, UserString};
pub use token::{Table, Token, Tokens};
pub use write::{RUNTIME_CONFIG, write_program};
