//! Runs programs as machine code, under Unicorn or natively.
//!
//! [`run`] is the whole interface for most callers. Each thread keeps one compiler, and one engine
//! of each kind that it has needed, so a run costs little more than its own work.

mod emulator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod native;
mod runner;

use tatsu_compiler::target::Target;

pub use emulator::Emulator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
pub use native::Native;
pub use runner::{EngineChoice, Report, run, run_observed, runs_natively, take_counters};

/// An engine cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
    #[error("{0} code cannot run natively on this machine")]
    NotNative(Target),
    #[error("only the emulator can trace")]
    NativeTrace,
    #[error("cannot set up the guest: {0}")]
    Host(#[from] std::io::Error),
    #[error("cannot start Unicorn: {0:?}")]
    Unicorn(unicorn_engine::uc_error),
}

impl From<unicorn_engine::uc_error> for EngineError {
    fn from(error: unicorn_engine::uc_error) -> EngineError {
        EngineError::Unicorn(error)
    }
}
