//! Why a command could not do its work. Each error is one line.

use std::fmt::Display;
use std::path::Path;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Open(#[from] tatsu_diff_worker::OpenError),
    #[error(
        "no method with IL matches `{0}`; write a name such as Main, Program::Main or 'List*::Add*'"
    )]
    NoMatch(String),
    /// The subject is a file, or a side of a diff.
    #[error("{}", tatsu_report::one_line(&format!("{subject}: {cause}")))]
    About { subject: String, cause: String },
}

pub(crate) type Result<T, E = Error> = std::result::Result<T, E>;

impl Error {
    pub(crate) fn new(subject: impl Display, cause: impl Display) -> Error {
        Error::About { subject: subject.to_string(), cause: cause.to_string() }
    }
}

/// Names the file that an error is about.
pub(crate) fn about<E: Display>(path: &Path) -> impl FnOnce(E) -> Error {
    move |cause| Error::new(path.display(), cause)
}
