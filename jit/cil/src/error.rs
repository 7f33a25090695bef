//! The one error type of this crate. It prints as one line: `FILE:LINE:COLUMN: cause`.

use std::fmt::{self, Write};
use std::path::{Path, PathBuf};

use crate::il::{DecodeError, EncodeError};

pub type Result<T, E = Error> = std::result::Result<T, E>;

pub(crate) const NATIVE_IMAGE: &str = "not a .NET assembly (a native PE file, with no CLI header)";

/// A cause, and where it lies as far as that is known. Functions that take a path name the file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error(Box<Details>);

#[derive(Clone, Debug, PartialEq, Eq)]
struct Details {
    cause: String,
    file: Option<PathBuf>,
    line_and_column: Option<(usize, usize)>,
}

impl Error {
    #[cold]
    pub(crate) fn new(cause: impl fmt::Display) -> Error {
        Error(Box::new(Details { cause: cause.to_string(), file: None, line_and_column: None }))
    }

    #[cold]
    pub(crate) fn malformed(cause: impl fmt::Display) -> Error {
        Error::new(format_args!("malformed metadata: {cause}"))
    }

    pub(crate) fn at(mut self, line: usize, column: usize) -> Error {
        self.0.line_and_column = Some((line, column));
        self
    }

    /// Says which part of the assembly the cause lies in.
    pub(crate) fn within(mut self, part: impl fmt::Display) -> Error {
        self.0.cause = format!("{part}: {}", self.0.cause);
        self
    }

    /// Whether the file is a sound PE image that holds no .NET code.
    pub fn is_native_image(&self) -> bool {
        self.0.cause == NATIVE_IMAGE
    }

    /// Names the file, unless the error already names one.
    pub fn in_file(mut self, file: impl AsRef<Path>) -> Error {
        self.0.file.get_or_insert_with(|| file.as_ref().to_owned());
        self
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Details { cause, file, line_and_column } = &*self.0;
        match (file, line_and_column) {
            (Some(file), Some((line, column))) => {
                write!(f, "{}:{line}:{column}: ", file.display())?
            }
            (Some(file), None) => write!(f, "{}: ", file.display())?,
            (None, Some((line, column))) => write!(f, "{line}:{column}: ")?,
            (None, None) => {}
        }
        // A cause may quote names from the input, which must not break the line.
        cause.chars().try_for_each(|character| match character.is_control() {
            true => write!(f, "{}", character.escape_default()),
            false => f.write_char(character),
        })
    }
}

impl std::error::Error for Error {}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Error {
        Error::new(error)
    }
}

impl From<DecodeError> for Error {
    fn from(error: DecodeError) -> Error {
        Error::new(error)
    }
}

impl From<EncodeError> for Error {
    fn from(error: EncodeError) -> Error {
        Error::new(error)
    }
}
