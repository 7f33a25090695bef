//! Why a type, member or assembly could not be loaded.

use std::fmt;
use std::sync::Arc;

pub type Result<T, E = LoadError> = std::result::Result<T, E>;

/// One pointer wide, so that results stay small. [`LoadError::kind`] has the details.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct LoadError(Arc<LoadErrorKind>);

#[derive(Clone, Debug, PartialEq, Eq, Hash, thiserror::Error)]
pub enum LoadErrorKind {
    /// A file that is not an assembly. The message names it.
    #[error("{0}")]
    Unreadable(String),
    /// A type or member that is referenced and not defined.
    #[error("{name} is missing from {provider}")]
    Missing { what: MissingKind, name: String, provider: Provider },
    /// Metadata that ECMA-335 forbids, which .NET reports as a `TypeLoadException`.
    #[error("{0}")]
    Invalid(String),
    #[error("{subject} exceeds the limit of {limit} on {measure}")]
    Limit { subject: String, measure: &'static str, limit: u32 },
    /// Code uses a constant as a field, which .NET reports as a `MissingFieldException`.
    #[error("the constant {0} has no storage")]
    Constant(String),
    /// Dispatch found no body, which .NET reports as an `EntryPointNotFoundException`.
    #[error("{ty} does not implement {method}")]
    NotImplemented { ty: String, method: String },
    /// Dispatch found several default bodies: an `AmbiguousImplementationException`.
    #[error("{ty} has no most specific implementation of {method}")]
    Ambiguous { ty: String, method: String },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MissingKind {
    Type,
    Method,
    Field,
}

/// Where a missing type or member was looked for.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum Provider {
    BuiltInLibrary,
    Assembly(String),
    /// An assembly that no search folder holds.
    AbsentAssembly(String),
}

impl fmt::Display for Provider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Provider::BuiltInLibrary => f.write_str("the built-in core library"),
            Provider::Assembly(name) => write!(f, "the assembly {name}"),
            Provider::AbsentAssembly(name) => write!(f, "this program: {name}.dll was not found"),
        }
    }
}

impl LoadError {
    pub fn kind(&self) -> &LoadErrorKind {
        &self.0
    }

    #[cold]
    pub fn invalid(message: impl Into<String>) -> LoadError {
        LoadErrorKind::Invalid(message.into()).into()
    }

    #[cold]
    pub(crate) fn limit(subject: String, measure: &'static str, limit: u32) -> LoadError {
        LoadErrorKind::Limit { subject, measure, limit }.into()
    }

    pub fn is_missing(&self) -> bool {
        matches!(self.kind(), LoadErrorKind::Missing { .. })
    }

    /// The name of the type or member, if the fault is only that the built-in library lacks it.
    pub fn missing_from_library(&self) -> Option<&str> {
        match self.kind() {
            LoadErrorKind::Missing { name, provider: Provider::BuiltInLibrary, .. } => Some(name),
            _ => None,
        }
    }
}

impl From<LoadErrorKind> for LoadError {
    #[cold]
    fn from(kind: LoadErrorKind) -> LoadError {
        LoadError(Arc::new(kind))
    }
}

impl From<tatsu_cil::Error> for LoadError {
    #[cold]
    fn from(error: tatsu_cil::Error) -> LoadError {
        LoadError::invalid(error.to_string())
    }
}

impl fmt::Display for LoadError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl std::error::Error for LoadError {}
