//! The runtime's side of a call: where values are, and what a call may and may not destroy.
//!
//! Everything that the convention leaves undefined is poisoned, so code that relies on it goes
//! wrong at once, and the same way every time.

use tatsu_compiler::abi::{Location, Segment};
use tatsu_compiler::target::{Isa, Reg, RegisterFile, Target};
use tatsu_corelib::Outcome;

use crate::failure::{Result, crash};
use crate::machine::{Memory, Region, Registers};

/// With a register's index added, this is no address on any target.
const REGISTER_POISON: u64 = 0xdead_beef_dead_0000;
const STACK_POISON: u8 = 0xee;

/// How much of the stack is poisoned ahead of the deepest call into the runtime.
const FRESH_STACK_SIZE: u64 = 32 << 10;

/// How much of the stack each call into the runtime appears to use.
const SCRATCH_STACK_SIZE: u64 = 128;

pub struct Convention {
    pub target: Target,
    pub file: &'static RegisterFile,
    /// Set in every address that is jumped to: the Thumb bit.
    pub code_bit: u64,
    memory: Memory,
    poison: Registers,
    /// The stack has been poisoned from its top down to here.
    fresh_stack_end: u64,
}

impl Convention {
    pub fn new(target: Target, memory: Memory) -> Convention {
        let (file, is_thumb) = (target.registers(), target.isa() == Isa::Arm32);
        let mut poison = Registers::default();
        for reg in (0..Reg::COUNT).map(Reg::from_index) {
            let value = REGISTER_POISON + reg.index() as u64;
            poison.set(reg, if is_thumb { (value as u32).into() } else { value });
            if reg.is_float() && target.isa() == Isa::X64 {
                poison.set_wide(reg, u128::from(value) << 64 | u128::from(value));
            }
        }
        let fresh_stack_end = memory.range(Region::STACK).end;
        Convention { target, file, code_bit: is_thumb.into(), memory, poison, fresh_stack_end }
    }

    /// Registers that hold nothing but a stack pointer.
    pub fn blank_registers(&self, stack_pointer: u64) -> Registers {
        let mut registers = self.poison.clone();
        registers.set(self.file.stack_pointer, stack_pointer);
        registers
    }

    /// The bytes of a callee-saved register that a callee preserves.
    pub fn saved_size(&self, reg: Reg) -> usize {
        let is_vector = reg.is_float() && self.target.isa() == Isa::X64;
        if is_vector { size_of::<u128>() } else { self.target.pointer_size() as usize }
    }

    /// Reads a callee-saved register from where a prolog put it.
    pub fn read_saved(&self, reg: Reg, address: u64) -> Result<u128> {
        let mut bytes = [0; size_of::<u128>()];
        self.memory.read(address, &mut bytes[..self.saved_size(reg)])?;
        Ok(u128::from_le_bytes(bytes))
    }

    /// Whether a callee-saved register is as [`Convention::blank_registers`] had it.
    pub fn is_blank(&self, reg: Reg, value: u128) -> bool {
        let unsaved_bits = u128::BITS as usize - 8 * self.saved_size(reg);
        (value ^ self.poison.get_wide(reg)) << unsaved_bits == 0
    }

    /// Makes the call that `registers` are ready for.
    pub fn call(&self, registers: &mut Registers, code: u64, return_address: u64) -> Result<()> {
        registers.pc = code & !self.code_bit;
        match self.file.link {
            Some(link) => registers.set(link, return_address | self.code_bit),
            None => {
                let top = registers.get(self.file.stack_pointer) - self.memory.pointer_size();
                registers.set(self.file.stack_pointer, top);
                self.memory.write_pointer(top, return_address)?;
            }
        }
        Ok(())
    }

    /// The return address and the stack pointer of the call that has just been made.
    #[inline]
    pub fn caller(&self, registers: &Registers) -> Result<(u64, u64)> {
        let top = registers.get(self.file.stack_pointer);
        Ok(match self.file.link {
            Some(link) => (registers.get(link) & !self.code_bit, top),
            None => (self.memory.read_pointer(top)?, top + self.memory.pointer_size()),
        })
    }

    /// Checks the stack pointer of a call, and poisons the stack that the callee may grow into.
    #[inline]
    pub fn check_stack(&mut self, stack_pointer: u64) -> Result<()> {
        let stack = self.memory.range(Region::STACK);
        if !stack_pointer.is_multiple_of(self.target.stack_alignment().into()) {
            return Err(crash("the stack pointer is misaligned at a call".into()));
        }
        if stack_pointer > stack.end {
            return Err(crash("the stack pointer has left the stack".into()));
        }
        if stack_pointer < stack.start + SCRATCH_STACK_SIZE {
            return Err(Outcome::StackOverflow.into());
        }
        if stack_pointer - FRESH_STACK_SIZE / 2 < self.fresh_stack_end {
            let start = (stack_pointer - FRESH_STACK_SIZE).max(stack.start);
            let end = self.fresh_stack_end.min(stack_pointer - self.memory.pointer_size());
            self.memory.fill(start, end.saturating_sub(start), STACK_POISON)?;
            self.fresh_stack_end = start;
        }
        Ok(())
    }

    /// Destroys what a callee with `argument_size` bytes of stack arguments may destroy.
    #[inline]
    pub fn clobber(&self, registers: &mut Registers, argument_size: u32) -> Result<()> {
        registers.copy_from(&self.poison, self.file.caller_saved);
        let start = registers.get(self.file.stack_pointer).wrapping_sub(SCRATCH_STACK_SIZE);
        Ok(self.memory.fill(start, SCRATCH_STACK_SIZE + u64::from(argument_size), STACK_POISON)?)
    }

    /// The zero-extended scalar in `segments`, with the stack pointer as it is in the caller.
    #[inline]
    pub fn read_scalar(&self, registers: &Registers, segments: &[Segment]) -> Result<u64> {
        segments.iter().try_fold(0, |value, segment| {
            let bits = match segment.location {
                Location::Register(reg) => self.read_register(registers, reg, segment.size),
                Location::Stack { offset, .. } => {
                    u64::from_le_bytes(self.memory.read_array(self.slot(registers, offset))?)
                }
            };
            Ok(value | (bits & low_bytes(segment.size)) << (8 * segment.offset))
        })
    }

    /// Puts a scalar, already extended to 32 bits, in `segments`.
    #[inline]
    pub fn write_scalar(
        &self,
        registers: &mut Registers,
        segments: &[Segment],
        value: u64,
    ) -> Result<()> {
        for segment in segments {
            let bits = value >> (8 * segment.offset);
            match segment.location {
                Location::Register(reg) => {
                    self.write_register(registers, reg, segment.size.max(4), bits);
                }
                Location::Stack { offset, .. } => {
                    let bytes = &bits.to_le_bytes()[..segment.size as usize];
                    self.memory.write(self.slot(registers, offset), bytes)?;
                }
            }
        }
        Ok(())
    }

    /// Copies the value in `segments` to memory.
    pub fn store(&self, registers: &Registers, segments: &[Segment], address: u64) -> Result<()> {
        segments.iter().try_for_each(|&Segment { offset, size, location }| {
            let to = address + u64::from(offset);
            Ok(match location {
                Location::Register(reg) => {
                    let bits = self.read_register(registers, reg, size);
                    self.memory.write(to, &bits.to_le_bytes()[..size as usize])
                }
                Location::Stack { offset, .. } => {
                    self.memory.copy(to, self.slot(registers, offset), size.into())
                }
            }?)
        })
    }

    /// Copies a value from memory to `segments`.
    pub fn load(
        &self,
        registers: &mut Registers,
        segments: &[Segment],
        address: u64,
    ) -> Result<()> {
        for &Segment { offset, size, location } in segments {
            let from = address + u64::from(offset);
            match location {
                Location::Register(reg) => {
                    let mut bytes = [0; size_of::<u64>()];
                    self.memory.read(from, &mut bytes[..size as usize])?;
                    self.write_register(registers, reg, size, u64::from_le_bytes(bytes));
                }
                Location::Stack { offset, .. } => {
                    self.memory.copy(self.slot(registers, offset), from, size.into())?;
                }
            }
        }
        Ok(())
    }

    fn slot(&self, registers: &Registers, offset: u32) -> u64 {
        registers.get(self.file.stack_pointer) + u64::from(offset)
    }

    /// The register with the upper half of a value that is wider than an arm32 register.
    fn upper_half(&self, reg: Reg, size: u32) -> Option<Reg> {
        (size > self.target.pointer_size()).then(|| Reg::from_index(reg.index() + 1))
    }

    fn read_register(&self, registers: &Registers, reg: Reg, size: u32) -> u64 {
        registers.get(reg)
            | self.upper_half(reg, size).map_or(0, |upper| registers.get(upper) << 32)
    }

    fn write_register(&self, registers: &mut Registers, reg: Reg, size: u32, bits: u64) {
        let mask = low_bytes(size.min(self.target.pointer_size()));
        registers.set(reg, self.poison.get(reg) & !mask | bits & mask);
        if let Some(upper) = self.upper_half(reg, size) {
            registers.set(upper, bits >> 32);
        }
    }
}

fn low_bytes(count: u32) -> u64 {
    u64::MAX >> (u64::BITS - 8 * count)
}
