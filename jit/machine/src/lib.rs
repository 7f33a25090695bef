//! Runs machine code, under Unicorn or natively.

mod emulator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
mod native;

pub use emulator::Emulator;
#[cfg(all(target_arch = "x86_64", target_os = "linux"))]
pub use native::Native;

/// An engine cannot be had.
#[derive(Debug, thiserror::Error)]
pub enum EngineError {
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
