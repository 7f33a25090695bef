//! What the runtime needs of a processor.
//!
//! An [`Engine`] only runs instructions: it loads [`Registers`], runs until something needs the
//! runtime, and stores them again. The runtime never has guest code beneath it on its own stack,
//! so it may resume anywhere, with any registers.

mod memory;
mod registers;

use std::ops::Range;

use tatsu_compiler::target::Target;

pub use crate::process::Residue;
pub use memory::{BadAddress, Memory, Region};
pub use registers::Registers;

/// The distance between two stubs.
pub const STUB_SIZE: u64 = 16;

/// Runs machine code in a guest [`Memory`].
pub trait Engine {
    fn memory(&self) -> &Memory;

    /// Forgets the previous program's code, unless `watch` keeps it.
    fn start(&mut self, watch: Watch);

    /// Ends the program that [`Engine::start`] began. An engine that translates code keeps `residue`.
    fn finish(&mut self, residue: Option<Residue>);

    fn take_residue(&mut self) -> Option<Residue> {
        None
    }

    /// Makes the stub at `address`, which is in [`Region::STUBS`], stop with [`Stop::Stub`].
    fn install_stub(&mut self, address: u64);

    /// Whether code for `target` can call this process's C functions.
    fn can_call_host(&self, _target: Target) -> bool {
        false
    }

    /// Says that code which may have run already has been overwritten.
    fn code_changed(&mut self, addresses: Range<u64>);

    /// Runs from `registers`, and leaves the state at the stop in them.
    fn run(&mut self, registers: &mut Registers) -> Stop;

    /// When tracing, the registers before each instruction since the last call.
    fn take_trace(&mut self) -> Vec<Registers> {
        Vec::new()
    }
}

/// What an engine looks out for during one program.
#[derive(Clone, Copy, Debug, Default)]
pub struct Watch {
    /// The steps that the program may take.
    pub budget: Option<u64>,
    pub trace: bool,
    /// Fault wherever a real processor objects to an address's alignment, even if that is slow.
    pub alignment: bool,
    /// Code from the last run may run again, and [`Engine::code_changed`] tells of any change to it.
    pub keeps_code: bool,
}

/// Why guest code stopped. The instruction at the program counter has had no effect.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stop {
    /// The program counter is at a stub.
    Stub,
    Breakpoint,
    /// An access to memory that is not mapped for it. The address is unknown if the processor
    /// cannot even express it, or objects to its alignment.
    MemoryFault {
        address: Option<u64>,
    },
    /// The instruction is undefined, or trapped as a hardware division does.
    BadInstruction,
    /// The steps ran out. A step is about one instruction.
    BudgetExhausted,
    /// An engine that cannot count steps ran for longer than the budget should take.
    TimedOut,
    /// The trace must be taken before the guest goes on.
    TraceFull,
}
