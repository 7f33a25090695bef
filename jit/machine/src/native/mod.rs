//! Runs x64 code on the host's own processor.
//!
//! The guest has its own stack, and the runtime reads its arguments from saved registers, so
//! the guest's convention need not be the host's. Nothing confines the guest: wrong code can
//! overwrite the host, which is why campaigns run in worker processes.

mod signals;
mod switch;

use std::io;
use std::ops::Range;
use std::time::Duration;

use tatsu_compiler::target::Target;
use tatsu_runtime::machine::{Engine, Memory, Region, Registers, Residue, Stop, Watch};

use crate::EngineError;
use signals::Signals;
use switch::Switch;

/// The time that any budget is allowed, for compiling and for a busy machine.
const MINIMUM_TIME: Duration = Duration::from_millis(200);

/// The host's processor, with a guest memory. It serves the thread that made it.
pub struct Native {
    signals: Signals,
    switch: Switch,
    memory: Memory,
}

impl Native {
    pub fn new() -> Result<Native, EngineError> {
        let memory = Memory::native()?;
        let code = libc::PROT_READ | libc::PROT_WRITE | libc::PROT_EXEC;
        protect(&memory, Region::ENGINE, code)?;
        protect(&memory, Region::EXECUTABLE, code)?;
        for guard in Region::fences().chain([Region::STACK_GUARD]) {
            protect(&memory, guard, libc::PROT_NONE)?;
        }
        Ok(Native { signals: Signals::new()?, switch: Switch::install(&memory), memory })
    }
}

fn protect(memory: &Memory, region: Region, access: libc::c_int) -> io::Result<()> {
    // SAFETY: the region lies within the guest's mapping, from which no slice borrows.
    check(unsafe { libc::mprotect(memory.host_pointer(region).cast(), region.size() as _, access) })
}

fn check(status: libc::c_int) -> io::Result<()> {
    if status == 0 { Ok(()) } else { Err(io::Error::last_os_error()) }
}

impl Engine for Native {
    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn start(&mut self, Watch { budget, .. }: Watch) {
        // A processor takes well under a nanosecond for a step.
        self.signals.set_timer(budget.map(|steps| MINIMUM_TIME + Duration::from_nanos(steps)));
    }

    fn finish(&mut self, _residue: Option<Residue>) {
        self.signals.set_timer(None);
    }

    fn install_stub(&mut self, address: u64) {
        self.memory.write(address, &self.switch.stub(address)).expect("stubs are mapped");
    }

    fn can_call_host(&self, target: Target) -> bool {
        target == Target::LinuxX64
    }

    fn code_changed(&mut self, _addresses: Range<u64>) {
        // x64 keeps its instruction cache coherent.
    }

    fn run(&mut self, registers: &mut Registers) -> Stop {
        self.signals.watch(&self.switch, registers)
    }
}
