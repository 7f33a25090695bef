//! Compiles whole assemblies without running them, and compares two JITs. It needs no emulator.
//!
//! [`Inputs`] are assemblies from files, folders and [`collection`]s. [`replay`] and
//! [`disassemble`] compile them in this process. [`AsmDiffs`] and [`TpDiff`] have two workers
//! compile them, as a [`Comparison`] says, and each gives a [`DiffReport`].

mod asmdiffs;
pub mod bench;
pub mod collection;
mod comparison;
mod document;
mod error;
mod inputs;
mod listing;
mod replay;
mod report;
mod sides;
mod tpdiff;

pub use asmdiffs::AsmDiffs;
pub use comparison::{Comparison, Observer};
pub use document::DiffReport;
pub use error::Error;
pub use inputs::Inputs;
pub use listing::{Listing, ListingError, disassemble};
pub use replay::{Replay, replay};
pub use report::{Failure, Firings, Report, Totals};
pub use sides::{Both, Choice, Level, Setting};
use tatsu_diff_worker::panics;
pub use tatsu_diff_worker::{Input, MethodName, Plan, Session, Source, TypeName};
pub use tpdiff::TpDiff;
