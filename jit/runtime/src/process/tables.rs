//! Tables with a word for each type, in which the guest finds an answer with two loads.
//!
//! Each type pointer, and each method handle that may be a generic context, has a column. An
//! interface method's table holds its implementations, a generic lookup's its answers, and a
//! class's whether each type can be cast to it. Entries start out sending the guest to the runtime.

use super::code::Arena;
use crate::failure::Result;
use crate::heap::Header;
use crate::machine::Memory;

/// Later types share column 0, which is never filled in, so they always ask the runtime. With
/// its header a table is not a power of two in size, which spreads the tables over the cache.
const COLUMNS: u64 = 1024;

pub struct Tables {
    memory: Memory,
    /// Each table, and the entry that it starts with.
    tables: Vec<(u64, u64)>,
    /// Only so many entries of each table have been written.
    columns: u64,
}

impl Tables {
    pub fn new(memory: &Memory) -> Tables {
        Tables { memory: memory.clone(), tables: Vec::new(), columns: 1 }
    }

    /// A table full of `initial`. It has a header, so it can serve as a handle.
    pub fn add(&mut self, data: &mut Arena, initial: u64) -> Result<u64> {
        let word = self.memory.pointer_size();
        let table = data.allocate(Header::SIZE)? + Header::SIZE;
        data.reserve(COLUMNS * word)?;
        for column in 0..self.columns {
            self.memory.write_pointer(table + column * word, initial)?;
        }
        self.tables.push((table, initial));
        Ok(table)
    }

    /// Gives `handle`, which has a zeroed header, a column if there is one left.
    pub fn add_column(&mut self, handle: u64) -> Result<()> {
        if self.columns == COLUMNS {
            return Ok(());
        }
        let column = self.columns * self.memory.pointer_size();
        self.columns += 1;
        for &(table, initial) in &self.tables {
            self.memory.write_pointer(table + column, initial)?;
        }
        Header::Column.write(&self.memory, handle, column)
    }

    pub fn set(&self, table: u64, handle: u64, entry: u64) -> Result<()> {
        match Header::Column.read(&self.memory, handle)? {
            0 => Ok(()),
            column => Ok(self.memory.write_pointer(table + column, entry)?),
        }
    }
}
