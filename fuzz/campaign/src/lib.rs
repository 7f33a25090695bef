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
//! | `summary`, `report` | what is shown at the end |
//! | `baseline`, `bisect`, `promote` | what becomes of a finding afterwards |
//! | `guided` | the same checks for libFuzzer |

mod archive;
mod as_text;
mod baseline;
mod bisect;
mod blame;
mod books;
mod campaign;
mod case;
mod check;
mod configuration;
pub mod dotnet;
mod error;
mod finding;
mod guided;
mod input;
mod ledger;
mod merge;
mod promote;
mod reduce;
mod report;
mod schedule;
mod summary;
mod tally;
mod verdict;
mod worker;

pub use baseline::Baseline;
pub use bisect::{Bisection, Commit, Mark};
pub use campaign::{Campaign, Event, Source};
pub use case::Case;
pub use check::Setup;
pub use configuration::{Configuration, Engine, Level, Matrix};
pub use error::{Error, Result};
pub use finding::Finding;
pub use guided::check_choices;
pub use input::Inputs;
pub use merge::merge;
pub use promote::promote;
pub use reduce::reduce;
pub use schedule::Shard;
pub use summary::{Entry, Status, Summary};
pub use verdict::Kind;
pub use worker::{WORKER_COMMAND, serve};
