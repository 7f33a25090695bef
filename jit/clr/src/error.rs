//! Why an application could not be run.

use std::io;
use std::path::{Path, PathBuf};
use std::process::ExitStatus;

#[derive(Debug, thiserror::Error)]
pub enum ClrError {
    #[error("Tatsu can be CoreCLR's JIT on linux-x64 only")]
    Platform,
    #[error("there is no `dotnet` on PATH; name one with --dotnet")]
    NoHost,
    #[error("{}: it is not the `dotnet` of a .NET installation", .0.display())]
    NotAHost(PathBuf),
    #[error("{}: Tatsu can be the JIT of .NET 10 only, and this installation has {found}", .host.display())]
    Version { host: PathBuf, found: String },
    #[error("{}: Tatsu can be the JIT of .NET 10 only, and this application asks for {wanted}; DOTNET_ROLL_FORWARD=Major lets it run on .NET 10", .application.display())]
    ApplicationVersion { application: PathBuf, wanted: String },
    #[error("{}: {cause}", .path.display())]
    Io { path: PathBuf, cause: io::Error },
    /// The dynamic linker's message, which names the file.
    #[error("{0}")]
    Load(String),
    #[error("{}: {cause}; XDG_CACHE_HOME names another folder for the copy of the runtime", .path.display())]
    Cache { path: PathBuf, cause: io::Error },
    #[error("the settings for the application's process: {0}")]
    Orders(#[from] serde_json::Error),
    #[error(transparent)]
    Option(#[from] tatsu_compiler::OptionError),
    #[error("no argument is a .dll or .exe file to run")]
    NoApplication,
    #[error("one run ended with {0} and another with {1}, so their times cannot be compared")]
    Unsteady(ExitStatus, ExitStatus),
    #[error("interrupted")]
    Interrupted,
}

/// Names the file in an error.
pub(crate) fn at(path: &Path) -> impl FnOnce(io::Error) -> ClrError {
    move |cause| ClrError::Io { path: path.to_owned(), cause }
}
