//! The words before a type pointer, which itself addresses the type's vtable.

use crate::failure::Result;
use crate::machine::Memory;

/// Each field is a pointer wide, in a slot of 8 bytes.
#[derive(Clone, Copy, Debug)]
pub enum Header {
    /// The type's byte offset in the tables that have an entry for each type.
    Column = 1,
    /// The runtime's own number for the class.
    Index,
    /// What the guest adds to its allocation pointer, apart from an array's elements.
    Size,
    ElementSize,
    /// The type pointer of an array's elements.
    Element,
    /// The dimensions of an array that stores its bounds.
    Rank,
    /// The table that says which types can be cast to this one.
    Casts,
    ThreadStatics,
    /// Not zero once the static constructor has finished.
    Initialized,
}

impl Header {
    pub const ALL: [Header; 9] = {
        use Header::*;
        [Column, Index, Size, ElementSize, Element, Rank, Casts, ThreadStatics, Initialized]
    };

    /// A multiple of the alignment of everything in the guest's fixed memory.
    pub const SIZE: u64 = (8 * Header::ALL.len() as u64).next_multiple_of(16);

    pub const fn offset(self) -> i32 {
        -8 * self as i32
    }

    #[inline]
    pub fn address(self, class: u64) -> u64 {
        class.wrapping_add_signed(self.offset().into())
    }

    #[inline]
    pub fn read(self, memory: &Memory, class: u64) -> Result<u64> {
        Ok(memory.read_pointer(self.address(class))?)
    }

    pub fn write(self, memory: &Memory, class: u64, value: u64) -> Result<()> {
        Ok(memory.write_pointer(self.address(class), value)?)
    }
}
