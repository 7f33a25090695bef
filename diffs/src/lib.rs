//! Compiles whole assemblies without running them, and needs no emulator.
//!
//! [`Input`]s are assemblies with the means to resolve their references. A [`Session`] lists and
//! compiles the methods of one of them; [`replay`] and [`disassemble`] drive sessions.

pub mod bench;
mod input;
mod instantiations;
mod listing;
mod panics;
mod replay;
mod report;
mod session;

pub use input::{Input, InputError};
pub use listing::{Listing, ListingError, disassemble};
pub use replay::{Replay, replay};
pub use report::{Failure, Firings, Report, Totals};
pub use session::{Plan, Session};
