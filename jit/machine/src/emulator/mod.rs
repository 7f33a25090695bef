//! Runs any of the three instruction sets under Unicorn.
//!
//! Translating an instruction costs a hundred times as much as running it again, and every
//! hook adds to that, so there is just one: at each block it charges the budget and notices
//! the stubs. Faults come from the guest's own page tables, which makes them precise.

mod alignment;
mod cpu;
mod paging;
mod processors;

use std::ops::Range;

use tatsu_compiler::target::Isa;
use tatsu_runtime::machine::{Engine, Memory, Region, Registers, Residue, Stop, Watch};
use unicorn_engine::{HookType, UcHookId, Unicorn, uc_error};

use crate::EngineError;
use cpu::{RegisterMap, Snapshot};
use processors::Processor;

/// How many traced instructions are buffered before the runtime must take them.
const TRACE_CAPACITY: usize = 1024;

/// The emulator, with the state that its hooks use.
type Cpu = Unicorn<'static, Hooks>;

/// Why a hook stopped the emulator.
#[derive(Clone, Copy)]
enum Event {
    Stop(Stop),
    Exception(u32),
}

#[derive(Default)]
struct Hooks {
    steps_left: u64,
    event: Option<Event>,
    trace: Vec<Registers>,
}

/// An emulated processor and its memory.
pub struct Emulator {
    processor: &'static Processor,
    /// Declared before `memory`, which must outlive it.
    cpu: Cpu,
    memory: Memory,
    registers: RegisterMap,
    /// The processor as it was set up, with no exception pending.
    clean: Snapshot,
    fault_address: processors::FaultAddress,
    /// The hooks that the current program's translations call.
    run_hooks: Vec<UcHookId>,
    residue: Option<Residue>,
}

impl Emulator {
    pub fn new(isa: Isa) -> Result<Emulator, EngineError> {
        let processor = Processor::of(isa);
        let memory = Memory::at(processor.base, processor.pointer_size)?;
        let mut cpu = processor.create(&memory)?;
        // This never fires. Without a memory hook on the code, Unicorn scans all its TLBs after
        // each translation in case the code is writable, which takes a sixth of a short run.
        let code = memory.range(Region::EXECUTABLE);
        cpu.add_mem_hook(HookType::MEM_FETCH_PROT, code.start, code.end - 1, |_, _, _, _, _| {
            false
        })?;
        cpu.add_intr_hook(|cpu, number| stop(cpu, Event::Exception(number)))?;

        let clean = Snapshot::take(&cpu)?;
        let fault_address = processor.find_fault_address(&mut cpu, &memory)?;
        let registers = RegisterMap::new(isa);
        Ok(Emulator {
            processor,
            cpu,
            memory,
            registers,
            clean,
            fault_address,
            run_hooks: Vec::new(),
            residue: None,
        })
    }

    fn restore_clean_state(&mut self) {
        self.clean.restore(&mut self.cpu);
        self.registers.read(&self.cpu);
    }

    /// A hook remembers every block that was translated with it, so each program gets new ones.
    fn replace_hooks(&mut self, watch: Watch) -> Result<(), uc_error> {
        for hook in self.run_hooks.drain(..) {
            self.cpu.remove_hook(hook)?;
        }
        let stubs = self.memory.range(Region::STUBS);
        self.run_hooks.push(self.cpu.add_block_hook(1, 0, move |cpu, address, size| {
            let hooks = cpu.get_data_mut();
            let (steps_left, exhausted) = hooks.steps_left.overflowing_sub(size.div_ceil(4).into());
            hooks.steps_left = steps_left;
            if exhausted {
                stop(cpu, Event::Stop(Stop::BudgetExhausted));
            } else if stubs.contains(&address) {
                stop(cpu, Event::Stop(Stop::Stub));
            } else if hooks.trace.len() >= TRACE_CAPACITY {
                stop(cpu, Event::Stop(Stop::TraceFull));
            }
        })?);
        let (code, isa) = (self.memory.range(Region::CODE), self.processor.isa);
        if watch.alignment {
            let (map, memory) = (RegisterMap::new(isa), self.memory.clone());
            self.run_hooks.push(self.cpu.add_code_hook(
                code.start,
                code.end - 1,
                move |cpu, pc, _| {
                    let bytes: [u8; 16] = memory.read_array(pc).unwrap_or_default();
                    if alignment::is_violated(isa, pc, &bytes, |number| map.read_int(cpu, number)) {
                        stop(cpu, Event::Stop(Stop::MemoryFault { address: None }));
                    }
                },
            )?);
        }
        if watch.trace {
            let mut map = RegisterMap::new(isa);
            self.run_hooks.push(self.cpu.add_code_hook(
                code.start,
                code.end - 1,
                move |cpu, pc, _| {
                    let registers = Registers { pc, ..map.read(cpu).clone() };
                    cpu.get_data_mut().trace.push(registers);
                },
            )?);
        }
        Ok(())
    }

    fn classify(&mut self, exception: u32, registers: &mut Registers) -> Stop {
        if exception == self.processor.breakpoint_exception {
            registers.pc -= self.processor.breakpoint_overshoot;
            return Stop::Breakpoint;
        }
        let stop = if self.processor.page_fault_exceptions.contains(&exception) {
            Stop::MemoryFault { address: Some(self.fault_address.read(&self.cpu)) }
        } else if self.processor.bad_address_exceptions.contains(&exception) {
            Stop::MemoryFault { address: None }
        } else {
            Stop::BadInstruction
        };
        // No handler runs in the guest, so x64 would take the next fault for a double fault,
        // and Thumb would carry the rest of an IT block to wherever it resumes.
        self.restore_clean_state();
        stop
    }
}

fn stop(cpu: &mut Unicorn<'_, Hooks>, event: Event) {
    cpu.get_data_mut().event = Some(event);
    // A panic in a hook would abort the process, and asking to stop cannot fail.
    let _ = cpu.emu_stop();
}

impl Engine for Emulator {
    fn memory(&self) -> &Memory {
        &self.memory
    }

    fn start(&mut self, watch: Watch) {
        if !watch.keeps_code {
            self.cpu.ctl_flush_tb().expect("translations can always be flushed");
            self.replace_hooks(watch).expect("hooks can always be changed between runs");
        }
        self.restore_clean_state();
        *self.cpu.get_data_mut() =
            Hooks { steps_left: watch.budget.unwrap_or(u64::MAX), ..Hooks::default() };
    }

    fn finish(&mut self, residue: Option<Residue>) {
        self.residue = residue;
    }

    fn take_residue(&mut self) -> Option<Residue> {
        self.residue.take()
    }

    fn install_stub(&mut self, address: u64) {
        // The block hook stops first. The instruction only keeps the block short.
        self.memory.write(address, self.processor.breakpoint).expect("stubs are mapped");
    }

    fn code_changed(&mut self, addresses: Range<u64>) {
        self.cpu.ctl_remove_cache(addresses.start, addresses.end).expect("the range is code");
    }

    fn run(&mut self, registers: &mut Registers) -> Stop {
        self.registers.write(&mut self.cpu, registers);
        // An undefined instruction is the one stop that comes as an error rather than an event.
        let _ = self.cpu.emu_start(registers.pc | self.processor.entry_bit, 0, 0, 0);
        registers.clone_from(self.registers.read(&self.cpu));
        match self.cpu.get_data_mut().event.take() {
            Some(Event::Stop(stop)) => stop,
            Some(Event::Exception(number)) => self.classify(number, registers),
            None => Stop::BadInstruction,
        }
    }

    fn take_trace(&mut self) -> Vec<Registers> {
        std::mem::take(&mut self.cpu.get_data_mut().trace)
    }
}
