//! Why a method was not compiled.

use crate::host::HostError;

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum CompileError {
    /// The IL breaks a rule of ECMA-335.
    #[error("invalid IL at IL_{offset:04x}: {cause}")]
    InvalidIl { offset: u32, cause: String },
    /// The IL is valid, but asks for something that Tatsu refuses or is past one of its limits.
    #[error("not supported, at IL_{offset:04x}: {cause}")]
    Unsupported { offset: u32, cause: String },
    #[error("at IL_{offset:04x}: {cause}")]
    Host { offset: u32, cause: HostError },
    /// A checker found a fault in the compiler's own work.
    #[error("the check after {pass} failed: {cause}")]
    Check { pass: &'static str, cause: String },
}
