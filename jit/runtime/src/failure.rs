//! How the runtime's own operations fail.
//!
//! They share the core library's [`Stop`]: either an exception to throw in the guest, or the
//! end of the run.

use tatsu_corelib::{Crash, Fault, Outcome, Stop};

use crate::machine::{BadAddress, Memory};

pub(crate) type Result<T, E = Stop> = std::result::Result<T, E>;

/// Ends the run because compiled code, or what the compiler said about it, is wrong. The
/// registers and the stack are added on the way out.
#[cold]
pub(crate) fn crash(reason: String) -> Stop {
    Outcome::Crashed(Box::new(Crash { reason, ..Crash::default() })).into()
}

impl From<BadAddress> for Stop {
    #[cold]
    fn from(BadAddress(address): BadAddress) -> Stop {
        if address < Memory::NULL_PAGES_END {
            Fault::NullReference.into()
        } else {
            crash(format!("an access to {address:#x}, where there is no memory"))
        }
    }
}

/// For work that reads only addresses that the compiler gave, where null is no excuse.
pub(crate) fn never_raises<T>(work: &str, result: Result<T>) -> Result<T> {
    result.map_err(|stop| match stop {
        Stop::Raise(fault) => crash(format!("{work} met a fault: {fault:?}")),
        end => end,
    })
}
