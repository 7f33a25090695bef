//! The managed heap: bump allocation, and a collector that moves every object that it may.
//!
//! The collector has no generations, so it does not need the write barrier. To show that the
//! compiler emits one anyway, a stressed heap has a shadow that only the barrier writes to, and
//! each collection compares the two.

mod classes;
mod collect;
mod fences;
mod header;
mod space;

use std::ops::Range;

use rustc_hash::FxHashMap;

pub use classes::{Classes, OBJECT_ALIGNMENT, Shape, reference_offsets};
pub use collect::{Misreport, Root};
pub use header::Header;

use crate::failure::Result;
use crate::machine::{Memory, Region};
use collect::Pin;
use fences::Fences;
use space::Space;

/// The least that is allocated between two collections, apart from stress.
const MINIMUM_GROWTH: u64 = 4 << 20;

/// A program may allocate this many times what survived before the next collection, until that
/// comes to [`GENEROUS_GROWTH`]. From there on it may allocate as much as survived.
const GROWTH_FACTOR: u64 = 6;
const GENEROUS_GROWTH: u64 = 64 << 20;

/// An object of this size never moves, so it needs no room for a copy.
const LARGE_OBJECT_SIZE: u64 = 16 << 20;

/// The pages that stay with the engine for its next run.
const RETAINED_SIZE: u64 = 4 * MINIMUM_GROWTH;

pub struct Heap {
    memory: Memory,
    /// Where objects may be: the fenced pages, and then the spaces.
    bounds: Range<u64>,
    fences: Fences,
    /// The distance to the shadow, if the heap is stressed.
    shadow: Option<u64>,
    space: Space,
    /// The space before this one, kept for its buffers.
    previous: Space,
    /// The objects that the last collection could not move, or moved to a fence, ascending.
    pinned: Vec<Range<u64>>,
    /// Those that the current collection has found.
    pins: Vec<Pin>,
    /// The bytes that may be allocated before a collection is due.
    allowance: u64,
    /// The end of the highest space so far.
    high_water: u64,
    /// The number of each live object that was asked for one.
    identities: FxHashMap<u64, u32>,
    last_identity: u32,
}

impl Heap {
    pub fn new(memory: Memory, stressed: bool) -> Heap {
        let mut bounds = memory.range(Region::HEAP);
        let shadow = stressed.then_some((Region::FENCED.size() + Region::HEAP.size()) / 2);
        bounds.end -= shadow.unwrap_or(0);
        let mut space = Space::default();
        space.reset(bounds.clone());
        Heap {
            high_water: bounds.start,
            bounds: memory.range(Region::FENCED).start..bounds.end,
            fences: Fences::new(&memory),
            memory,
            shadow,
            space,
            previous: Space::default(),
            pinned: Vec::new(),
            pins: Vec::new(),
            allowance: MINIMUM_GROWTH,
            identities: FxHashMap::default(),
            last_identity: 0,
        }
    }

    /// `size` zeroed bytes for one object, or for a run of them, unless the heap is full. Nothing moves.
    #[inline]
    pub fn allocate(&mut self, size: u64) -> Result<Option<u64>> {
        if size > self.space.room() {
            self.give_up_shadow();
        }
        let Some(object) = self.space.allocate(size) else { return Ok(None) };
        self.allowance = self.allowance.saturating_sub(size);
        self.memory.fill(object, size, 0)?;
        if size < LARGE_OBJECT_SIZE {
            self.record_store(object, size)?;
        }
        Ok(Some(object))
    }

    /// Lets a stressed program have the whole heap, at the price of the checks that need a shadow.
    #[cold]
    fn give_up_shadow(&mut self) {
        self.bounds.end += self.shadow.take().unwrap_or(0);
        self.space.extend_to(self.bounds.end);
    }

    /// Whether `size` more bytes would make a collection due.
    pub fn is_due_after(&self, size: u64) -> bool {
        self.allowance <= size
    }

    /// The write barrier, for bytes that were just stored, in the heap or not.
    #[inline]
    pub fn record_store(&self, address: u64, size: u64) -> Result<()> {
        match self.shadow {
            Some(shadow) if self.bounds.contains(&address) => {
                Ok(self.memory.copy(address + shadow, address, size)?)
            }
            _ => Ok(()),
        }
    }

    /// A number that stays with the object when it moves.
    pub fn identity(&mut self, object: u64) -> u32 {
        *self.identities.entry(object).or_insert_with(|| {
            self.last_identity += 1;
            self.last_identity
        })
    }
}

impl Drop for Heap {
    fn drop(&mut self) {
        let start = self.memory.range(Region::HEAP).start + RETAINED_SIZE;
        let end = self.space.used().end;
        for offset in [0].into_iter().chain(self.shadow) {
            self.memory.release(start + offset..end.max(self.high_water) + offset);
        }
    }
}
