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

/// Opens a program or library: CIL text if `path` ends in `.il`, and otherwise a `.dll` or `.exe`.
pub fn open_program(path: impl AsRef<std::path::Path>) -> Result<Module> {
    let path = path.as_ref();
    if !path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("il")) {
        return Module::open(path);
    }
    text::parse_file(path)?
        .to_bytes()
        .and_then(Module::from_bytes)
        .map_err(|error| error.in_file(path))
}
