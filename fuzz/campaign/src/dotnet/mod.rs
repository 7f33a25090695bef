//! Real .NET runtimes as configurations of the matrix. `docs/dotnet.md` is the user's side.
//!
//! | Module | Job |
//! | --- | --- |
//! | `setting` | a runtime, a mode of its JIT, and the environment that selects it |
//! | `probe` | which runtime a host is, and the proof that each mode is in effect |
//! | `hosts`, `process` | running programs, in batches or alone |
//! | `ending` | what the end of a .NET process means |
//! | `dialect` | what older runtimes lack, or define differently |
//! | `diagnose`, `source` | confirming and naming a fault, and its C# |

mod diagnose;
mod dialect;
mod ending;
mod hosts;
mod probe;
mod process;
mod setting;
mod source;

pub use dialect::lacking_features;
pub(crate) use hosts::{Hosts, write_runner};
pub use probe::{Host, settings_for};
pub use setting::{Mode, Runtime, Setting, Variable};
