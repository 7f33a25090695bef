//! Checks programs across a matrix of configurations, with the interpreter as the oracle.
//!
//! | Module | Job |
//! | --- | --- |
//! | `case`, `input`, `configuration` | what is checked, and how it is run |
//! | `worker` | the processes that compile and run it |
//! | `dotnet` | real .NET runtimes, as further configurations |
//! | `check`, `verdict` | what their results mean |
//! | `blame`, `reduce` | which pass or stress mode a fault needs, and which instructions |
//! | `campaign`, `schedule` | many programs, on many threads |
//! | `archive`, `finding`, `ledger`, `tally` | what a campaign's folder holds |
//! | `books`, `merge` | how it gets there |
//! | `summary` | what is shown at the end |

mod archive;
mod as_text;
mod blame;
mod books;
mod campaign;
mod case;
mod check;
mod configuration;
pub mod dotnet;
mod error;
mod finding;
mod input;
mod ledger;
mod merge;
mod reduce;
mod schedule;
mod summary;
mod tally;
mod verdict;
mod worker;

pub use campaign::{Campaign, Event, Source};
pub use case::Case;
pub use check::Setup;
pub use configuration::{Configuration, Engine, Level, Matrix};
pub use error::{Error, Result};
pub use finding::Finding;
pub use input::Inputs;
pub use merge::merge;
pub use reduce::reduce;
pub use schedule::Shard;
pub use summary::{Entry, Summary};
pub use verdict::Kind;
pub use worker::{WORKER_COMMAND, serve};
