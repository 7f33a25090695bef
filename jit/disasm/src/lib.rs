//! Prints compiled methods as annotated assembly.
//!
//! A listing shows no address unless asked: branches name labels and relocations name their
//! symbols, so moving code changes no line. iced-x86 and capstone do the decoding.

mod decode;
mod listing;
mod notes;
mod outline;

pub use decode::instruction_at;
pub use listing::{Line, LineKind, Listing};
pub use outline::{Mnemonic, Step, outline};
use tatsu_compiler::host::Symbol;

/// What a listing shows besides instructions, labels, data, funclets and try blocks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Annotations {
    /// The offset of each instruction.
    pub offsets: bool,
    /// Where the code of each IL offset starts.
    pub il_offsets: bool,
    /// Where references are, and where the collector may not stop the method.
    pub gc: bool,
}

/// Gives the name of a symbol.
pub type SymbolNames<'a> = &'a dyn Fn(Symbol) -> String;
