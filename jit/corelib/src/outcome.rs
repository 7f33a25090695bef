//! How a run ends, in terms that every engine shares so that a campaign can compare them.

use std::fmt;

use tatsu_types::{LoadError, LoadErrorKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Outcome {
    /// `Main` returned, or the program called `Environment.Exit`.
    Exited(i32),
    /// `message` is absent where the exception has only the default text of its class.
    Unhandled {
        type_name: String,
        message: Option<String>,
    },
    StackOverflow,
    /// The engine's heap limit was reached. Limits differ, so this says nothing about the program.
    OutOfMemory,
    OutOfBudget,
    /// The program has no defined result. Only the interpreter can tell.
    Undefined(String),
    /// The program's metadata or IL is invalid.
    Invalid(String),
    /// The program reached something that the core library lacks.
    Missing(String),
    /// The compiler refused a method, or one of its checkers failed.
    CompileFailed(String),
    Crashed(Box<Crash>),
}

/// A fault in compiled code that is not a managed exception.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Crash {
    pub reason: String,
    pub registers: Vec<(String, u64)>,
    /// Symbolised frames, innermost first.
    pub stack: Vec<String>,
}

impl Outcome {
    /// What a shell reports for .NET on Linux after an unhandled exception or a stack overflow.
    pub const ABORT_EXIT_CODE: i32 = 134;

    /// For a case that an existing member of the library cannot serve.
    pub(crate) fn missing_from_library(what: &str) -> Outcome {
        Outcome::Missing(format!("{what} is missing from the built-in core library"))
    }

    /// The exit code that .NET would give, or `None` if Tatsu, not the program, ended the run.
    pub fn exit_code(&self) -> Option<i32> {
        match self {
            Outcome::Exited(code) => Some(*code),
            Outcome::Unhandled { .. } | Outcome::StackOverflow => Some(Outcome::ABORT_EXIT_CODE),
            _ => None,
        }
    }
}

impl From<LoadError> for Outcome {
    fn from(error: LoadError) -> Outcome {
        match error.kind() {
            LoadErrorKind::Missing { .. } => Outcome::Missing(error.to_string()),
            _ => Outcome::Invalid(error.to_string()),
        }
    }
}

impl fmt::Display for Outcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Outcome::Exited(code) => write!(f, "exit code {code}"),
            Outcome::Unhandled { type_name, message } => {
                write!(f, "Unhandled exception. {type_name}")?;
                message.iter().try_for_each(|message| write!(f, ": {message}"))
            }
            Outcome::StackOverflow => f.write_str("Stack overflow."),
            Outcome::OutOfMemory => f.write_str("the heap limit was reached"),
            Outcome::OutOfBudget => f.write_str("the step budget ran out"),
            Outcome::Undefined(reason) => write!(f, "undefined behaviour: {reason}"),
            Outcome::Invalid(reason)
            | Outcome::Missing(reason)
            | Outcome::CompileFailed(reason) => f.write_str(reason),
            Outcome::Crashed(crash) => crash.fmt(f),
        }
    }
}

impl fmt::Display for Crash {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const REGISTERS_PER_LINE: usize = 4;
        write!(f, "crash: {}", self.reason)?;
        for line in self.registers.chunks(REGISTERS_PER_LINE) {
            writeln!(f)?;
            line.iter().try_for_each(|(name, value)| write!(f, " {name:>4}={value:016x}"))?;
        }
        self.stack.iter().try_for_each(|frame| write!(f, "\n   at {frame}"))
    }
}
