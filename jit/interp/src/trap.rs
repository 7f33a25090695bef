//! The ways in which an operation can fail to give a result.

use tatsu_corelib::{Fault, Outcome, Stop};
use tatsu_types::LoadError;

use crate::memory::AccessError;

pub type Result<T, E = Trap> = std::result::Result<T, E>;

/// Carries no location: the machine adds that of the current frame.
#[derive(Debug)]
pub enum Trap {
    Raise(Fault),
    /// Throws an exception that already exists.
    Throw(u64),
    Undefined(&'static str),
    Load(LoadError),
    InvalidIl(String),
    End(Box<Outcome>),
}

impl From<Fault> for Trap {
    fn from(fault: Fault) -> Trap {
        Trap::Raise(fault)
    }
}

impl From<LoadError> for Trap {
    fn from(error: LoadError) -> Trap {
        Trap::Load(error)
    }
}

impl From<Outcome> for Trap {
    #[cold]
    fn from(outcome: Outcome) -> Trap {
        Trap::End(Box::new(outcome))
    }
}

impl From<AccessError> for Trap {
    #[cold]
    fn from(error: AccessError) -> Trap {
        match error {
            AccessError::Null => Trap::Raise(Fault::NullReference),
            AccessError::Uninitialised => Trap::Undefined("a read of uninitialised memory"),
            AccessError::Stray => {
                Trap::Undefined("an access through a dangling or out-of-bounds pointer")
            }
        }
    }
}

impl From<Stop> for Trap {
    fn from(stop: Stop) -> Trap {
        match stop {
            Stop::Raise(fault) => Trap::Raise(fault),
            Stop::End(outcome) => Trap::End(outcome),
        }
    }
}

impl From<Trap> for Stop {
    fn from(trap: Trap) -> Stop {
        match trap {
            Trap::Raise(fault) => Stop::Raise(fault),
            Trap::Throw(_) | Trap::InvalidIl(_) => unreachable!("a guest's services run no code"),
            Trap::Undefined(reason) => Outcome::Undefined(reason.into()).into(),
            Trap::Load(error) => error.into(),
            Trap::End(outcome) => Stop::End(outcome),
        }
    }
}
