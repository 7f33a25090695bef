//! The guest's fixed memory, and the methods that have been placed in it.

use std::ops::Range;
use std::rc::Rc;

use tatsu_compiler::host::MethodHandle;
use tatsu_compiler::output::{CODE_ALIGNMENT, CompiledMethod, EhClause};
use tatsu_corelib::Outcome;

use crate::failure::Result;
use crate::machine::{Memory, Region};

/// The part of a region that stays with the engine for its next run.
const RETAINED_SIZE: u64 = 4 << 20;

/// Hands out a region from the bottom up. A run starts each one afresh, and pays to clear only
/// what it takes.
pub struct Arena {
    memory: Memory,
    bounds: Range<u64>,
    next: u64,
}

impl Arena {
    pub fn new(memory: &Memory, region: Region) -> Arena {
        let bounds = memory.range(region);
        Arena { memory: memory.clone(), next: bounds.start, bounds }
    }

    /// Where the next bytes will be.
    pub fn next(&self) -> u64 {
        self.next
    }

    /// Leaves what lies below `address` alone.
    pub fn above(mut self, address: u64) -> Arena {
        self.next = self.next.max(address);
        self
    }

    /// The end of what has been handed out, if all of that outlasts the arena.
    pub fn retained_end(&self) -> Option<u64> {
        Some(self.next).filter(|&end| end <= self.bounds.start + RETAINED_SIZE)
    }

    /// Bytes that hold anything, aligned for anything, at an address of their own.
    pub fn reserve(&mut self, size: u64) -> Result<u64> {
        let (address, size) = (self.next, size.max(1).next_multiple_of(CODE_ALIGNMENT.into()));
        if size > self.bounds.end - address {
            return Err(Outcome::OutOfMemory.into());
        }
        self.next += size;
        Ok(address)
    }

    /// Likewise, but zeroed.
    pub fn allocate(&mut self, size: u64) -> Result<u64> {
        let address = self.reserve(size)?;
        self.memory.fill(address, self.next - address, 0)?;
        Ok(address)
    }

    pub fn allocate_copy(&mut self, bytes: &[u8]) -> Result<u64> {
        let address = self.allocate(bytes.len() as u64)?;
        self.memory.write(address, bytes)?;
        Ok(address)
    }

    /// A word that holds `value`.
    pub fn allocate_cell(&mut self, value: u64) -> Result<u64> {
        self.allocate_copy(&value.to_le_bytes())
    }
}

impl Drop for Arena {
    fn drop(&mut self) {
        self.memory.release(self.bounds.start + RETAINED_SIZE..self.next);
    }
}

/// A method that is linked and ready to run.
pub struct Code {
    pub method: MethodHandle,
    /// Without the Thumb bit.
    pub address: u64,
    /// With its relocations applied.
    pub compiled: CompiledMethod,
}

impl Code {
    /// The clauses that protect `offset`, from the one with index `first` outwards.
    pub fn clauses_from(
        &self,
        offset: u32,
        first: usize,
    ) -> impl Iterator<Item = (usize, &EhClause)> {
        self.compiled.clauses_at(offset).skip_while(move |&(index, _)| index < first)
    }
}

/// Every compiled method, in order of address.
#[derive(Default)]
pub struct CodeMap {
    methods: Vec<Rc<Code>>,
}

impl CodeMap {
    pub fn add(&mut self, code: Code) {
        let index = self.methods.partition_point(|other| other.address < code.address);
        self.methods.insert(index, Rc::new(code));
    }

    /// The method that has an instruction at `pc`, and its offset there.
    pub fn find(&self, pc: u64) -> Option<(&Rc<Code>, u32)> {
        let code =
            self.methods[..self.methods.partition_point(|code| code.address <= pc)].last()?;
        let offset = pc - code.address;
        (offset < code.compiled.code_size.into()).then_some((code, offset as u32))
    }

    pub fn iter(&self) -> impl Iterator<Item = &Code> {
        self.methods.iter().map(|code| &**code)
    }
}
