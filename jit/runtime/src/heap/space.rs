//! A stretch of the heap that is filled from the bottom up.

use std::cmp::Reverse;
use std::ops::Range;

#[derive(Default)]
pub struct Space {
    next: u64,
    end: u64,
    /// What allocation must step over, the lowest last.
    obstacles: Vec<Range<u64>>,
    /// The address of each object, or of each run that was allocated as one, ascending.
    pub objects: Vec<u64>,
}

impl Space {
    /// Starts again, empty, in `bounds`.
    pub fn reset(&mut self, bounds: Range<u64>) {
        (self.next, self.end) = (bounds.start, bounds.end);
        self.objects.clear();
        self.obstacles.clear();
    }

    pub fn extend_to(&mut self, end: u64) {
        self.end = end;
    }

    /// Makes these ranges, which may overlap, the only ones to step over.
    pub fn avoid(&mut self, obstacles: impl Iterator<Item = Range<u64>>) {
        self.obstacles.clear();
        self.obstacles.extend(obstacles.filter(|range| !range.is_empty()));
        self.obstacles.sort_unstable_by_key(|range| Reverse(range.start));
    }

    #[inline]
    pub fn allocate(&mut self, size: u64) -> Option<u64> {
        if size > self.room() {
            return None;
        }
        while let Some(obstacle) = self.obstacles.pop_if(|range| self.next + size > range.start) {
            self.next = self.next.max(obstacle.end);
        }
        let object = self.next;
        (size <= self.room()).then(|| {
            self.next += size;
            self.objects.push(object);
            object
        })
    }

    /// From the first object to the end of the last.
    pub fn used(&self) -> Range<u64> {
        self.objects.first().map_or(self.next, |&first| first)..self.next
    }

    pub fn room(&self) -> u64 {
        self.end - self.next
    }

    /// The last object or run that starts at or before `address`.
    pub fn object_before(&self, address: u64) -> Option<u64> {
        self.objects[..self.objects.partition_point(|&object| object <= address)].last().copied()
    }
}
