//! Bounds on a run, so that no program can hang the interpreter or exhaust the machine.

/// The registers of all live frames together. More is a stack overflow.
pub const MAX_REGISTERS: usize = 1 << 24;

/// How many bytes of a copy, a fill or a new frame cost as much as one instruction.
pub const BYTES_PER_STEP: u64 = 64;

/// What a call of an invalid method costs.
pub const STEPS_PER_REFUSAL: u64 = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// IL instructions, those of the core library included.
    pub steps: u64,
    /// Live frames. A `tail.` call adds none.
    pub call_depth: usize,
    /// All that the program allocates, since nothing is collected. At most about 1 GiB.
    pub heap_bytes: usize,
}

impl Default for Limits {
    /// No limit on steps, and more depth than .NET's main thread has.
    fn default() -> Limits {
        Limits { steps: u64::MAX, call_depth: 1 << 19, heap_bytes: 1 << 30 }
    }
}
