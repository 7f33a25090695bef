//! Places a few objects so that they end at a guard page, where reading past them faults.
//!
//! A stressed collection moves a different few there each time. They are kept with the pinned
//! objects, which also lie outside the space.

use std::ops::Range;

use crate::machine::{Memory, Region};

/// Half of the fences, so that the other half is free when the objects move on.
const OBJECTS_PER_COLLECTION: usize = Region::FENCES / 2;

pub struct Fences {
    region: Range<u64>,
    /// The end of each page that is free during this collection.
    free: Vec<u64>,
    random: fastrand::Rng,
    /// One object in this many is chosen, so that the choice is spread over the whole heap.
    odds: usize,
}

impl Fences {
    pub fn new(memory: &Memory) -> Fences {
        let random = fastrand::Rng::with_seed(0);
        Fences { region: memory.range(Region::FENCED), free: Vec::new(), random, odds: 1 }
    }

    /// Readies the pages that hold none of `occupied`, for a collection of about `objects`.
    pub fn open(&mut self, memory: &Memory, occupied: &[Range<u64>], objects: usize) {
        let ends = Region::fences().map(|fence| memory.range(fence).start);
        let is_free = |&end: &u64| {
            !occupied.iter().any(|object| (end - Region::PAGE_SIZE..end).contains(&object.start))
        };
        self.free.clear();
        self.free.extend(ends.filter(is_free).take(OBJECTS_PER_COLLECTION));
        self.odds = objects.div_ceil(OBJECTS_PER_COLLECTION).max(1);
    }

    /// Where an object of `size` bytes, without padding, goes if it is chosen.
    #[inline]
    pub fn place(&mut self, size: u64) -> Option<u64> {
        let is_chosen = !self.free.is_empty() && self.random.usize(..self.odds) == 0;
        let size = size.next_multiple_of(super::OBJECT_ALIGNMENT);
        self.free.pop_if(|_| is_chosen && size < Region::PAGE_SIZE).map(|end| end - size)
    }

    /// How many of an object's `size` bytes can be touched: its padding may lie in a fence.
    #[inline]
    pub fn accessible(&self, object: u64, size: u64) -> u64 {
        if !self.region.contains(&object) {
            return size;
        }
        size.min(Region::PAGE_SIZE - (object - self.region.start) % Region::PAGE_SIZE)
    }
}
