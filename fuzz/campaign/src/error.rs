//! Why a campaign cannot go on. A fault in the JIT is a finding, and never one of these.

use std::fmt::Display;
use std::path::{Path, PathBuf};

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error("{}: {cause}", .path.display())]
    File { path: PathBuf, cause: String },
    #[error(transparent)]
    Cil(#[from] tatsu_cil::Error),
    #[error("cannot start threads: {0}")]
    Threads(#[from] rayon::ThreadPoolBuildError),
    /// A worker cannot run anything, whatever the program.
    #[error("{0}")]
    Worker(String),
    #[error("interrupted")]
    Interrupted,
}

/// Names the file that a cause is about.
pub(crate) fn about<E: Display>(path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::File { path: path.to_owned(), cause: cause.to_string() }
}
