//! A copying collection, in Cheney's breadth-first order.
//!
//! The new space starts at the bottom of the heap and steps over the old one and over pinned
//! objects, so the heap needs no fixed halves. A copied object's first word becomes its new
//! address with the low bit set, and a pinned object points to itself in that way.

use std::ops::Range;
use std::{iter, mem};

use tatsu_compiler::output::GcKind;
use tatsu_corelib::{Outcome, Stop};

use super::{
    Classes, GENEROUS_GROWTH, GROWTH_FACTOR, Heap, LARGE_OBJECT_SIZE, MINIMUM_GROWTH, Shape,
};
use crate::failure::Result;
use crate::machine::{BadAddress, Region};

const FORWARDED: u64 = 1;

/// Fills the old space under stress. No word of it is an address or looks forwarded.
const POISON: u8 = 0xdc;

/// Under stress each space follows the last one until this much is used, so that an address
/// that was not updated does not come right again by chance.
const STRESS_RING_SIZE: u64 = 1 << 20;

/// A reference from outside the heap. A collection updates `value`.
#[derive(Clone, Copy, Debug)]
pub struct Root {
    pub value: u64,
    pub kind: GcKind,
    pub pinned: bool,
}

/// Why a collection could not finish.
pub enum Misreport {
    /// The root with this index is no reference.
    Root(usize),
    /// A field of an object with this type pointer holds no reference.
    Field {
        class: u64,
        offset: u64,
        value: u64,
    },
    /// A field of an object with this type pointer was stored without the write barrier.
    Barrier {
        class: u64,
        offset: u64,
    },
    Other(Stop),
}

impl From<Stop> for Misreport {
    fn from(stop: Stop) -> Misreport {
        Misreport::Other(stop)
    }
}

impl From<BadAddress> for Misreport {
    fn from(address: BadAddress) -> Misreport {
        Misreport::Other(address.into())
    }
}

/// An object that stays where it is.
#[derive(Clone)]
pub struct Pin {
    extent: Range<u64>,
    class: u64,
}

impl Heap {
    /// Moves what `roots` reach, and returns how many bytes that is.
    pub fn collect(&mut self, classes: &Classes, roots: &mut [Root]) -> Result<u64, Misreport> {
        // Interior pointers need the objects' sizes, so find their objects before any moves.
        let mut objects = Vec::with_capacity(roots.len());
        for root in &*roots {
            objects.push(match root.kind {
                GcKind::Object => root.value,
                GcKind::Interior => self.object_around(classes, root.value).unwrap_or(0),
            });
        }
        for (index, (root, &object)) in roots.iter().zip(&objects).enumerate() {
            if root.pinned
                && self.bounds.contains(&object)
                && self.memory.read_pointer(object)? != object | FORWARDED
            {
                self.pin(self.extent(classes, object).ok_or(Misreport::Root(index))?)?;
            }
        }

        let old = self.flip();
        for (index, (root, object)) in roots.iter_mut().zip(objects).enumerate() {
            let moved = self.forward(classes, object)?.ok_or(Misreport::Root(index))?;
            root.value = moved + (root.value - object);
        }
        let (mut live, mut copies_scanned, mut pins_scanned) = (0, 0, 0);
        loop {
            while let Some(&object) = self.space.objects.get(copies_scanned) {
                live += self.scan(classes, object, self.memory.read_pointer(object)?)?;
                copies_scanned += 1;
            }
            let Some(Pin { extent, class }) = self.pins.get(pins_scanned).cloned() else { break };
            live += self.scan(classes, extent.start, class)?;
            pins_scanned += 1;
        }

        self.move_identities()?;
        for Pin { extent, class } in self.pins.drain(..) {
            self.memory.write_pointer(extent.start, class)?;
            self.pinned.push(extent);
        }
        self.pinned.sort_unstable_by_key(|extent| extent.start);
        self.space.avoid(self.pinned.iter().cloned());
        let growth = (GROWTH_FACTOR * live).clamp(MINIMUM_GROWTH, GENEROUS_GROWTH).max(live);
        self.allowance = growth.min(self.space.room() / 2);
        if self.shadow.is_some() {
            old.into_iter().try_for_each(|range| self.poison(range))?;
        }
        Ok(live)
    }

    fn pin(&mut self, extent: Range<u64>) -> Result<()> {
        let class = self.memory.read_pointer(extent.start)?;
        self.memory.write_pointer(extent.start, extent.start | FORWARDED)?;
        self.pins.push(Pin { extent, class });
        Ok(())
    }

    /// Starts a new space, and returns the ranges that hold the old objects.
    fn flip(&mut self) -> Vec<Range<u64>> {
        let used = self.space.used();
        self.high_water = self.high_water.max(used.end);
        let bottom = self.memory.range(Region::HEAP).start;
        let in_ring = self.shadow.is_some() && used.end < bottom + STRESS_RING_SIZE;
        let start = if in_ring { used.end } else { bottom };
        if self.shadow.is_some() {
            self.fences.open(&self.memory, &self.pinned, self.space.objects.len());
        }
        let mut old = mem::take(&mut self.pinned);
        old.push(used);
        mem::swap(&mut self.space, &mut self.previous);
        self.space.reset(start..self.bounds.end);
        self.space.avoid(old.iter().cloned());
        old
    }

    fn shape<'a>(&self, classes: &'a Classes, object: u64) -> Option<&'a Shape> {
        classes.shape(&self.memory, self.memory.read_pointer(object).ok()?)
    }

    fn extent(&self, classes: &Classes, object: u64) -> Option<Range<u64>> {
        let shape = self.shape(classes, object)?;
        Some(object..object + shape.extent(shape.length(&self.memory, object).ok()?))
    }

    fn object_around(&self, classes: &Classes, address: u64) -> Option<u64> {
        if !self.bounds.contains(&address) {
            return None;
        }
        let pinned = self.pinned.get(self.pinned.partition_point(|pin| pin.end <= address));
        if let Some(pin) = pinned.filter(|pin| pin.contains(&address)) {
            return Some(pin.start);
        }
        let first = self.extent(classes, self.space.object_before(address)?);
        let mut run = iter::successors(first, |previous| self.extent(classes, previous.end));
        run.find(|extent| address < extent.end).map(|extent| extent.start)
    }

    /// Where `object` is after the collection, or `None` if it is no reference.
    #[inline]
    fn forward(&mut self, classes: &Classes, object: u64) -> Result<Option<u64>> {
        if !self.bounds.contains(&object) {
            let is_literal = || self.memory.range(Region::DATA).contains(&object);
            return Ok((object == 0 || is_literal()).then_some(object));
        }
        let first_word = self.memory.read_pointer(object)?;
        if first_word & FORWARDED != 0 {
            return Ok(Some(first_word - FORWARDED).filter(|moved| self.bounds.contains(moved)));
        }
        let Some(shape) = classes.shape(&self.memory, first_word) else { return Ok(None) };
        let length = shape.length(&self.memory, object)?;
        let size = shape.extent(length);
        if size >= LARGE_OBJECT_SIZE {
            return self.pin(object..object + size).and(Ok(Some(object)));
        }
        let moved = match self.fences.place(shape.size(length)) {
            Some(moved) => {
                self.pins.push(Pin { extent: moved..moved + size, class: first_word });
                moved
            }
            None => self.space.allocate(size).ok_or_else(|| Stop::from(Outcome::OutOfMemory))?,
        };
        let size = shape.size(length);
        self.memory.copy(moved, object, size)?;
        if let Some(shadow) = self.shadow.filter(|_| !shape.references.is_empty()) {
            self.memory.copy(moved + shadow, object + shadow, size)?;
        }
        self.memory.write_pointer(object, moved | FORWARDED)?;
        Ok(Some(moved))
    }

    /// Updates the references in `object`, and returns its size.
    fn scan(&mut self, classes: &Classes, object: u64, class: u64) -> Result<u64, Misreport> {
        let shape = classes.shape(&self.memory, class).expect("the object was measured");
        let length = shape.length(&self.memory, object)?;
        for part in shape.parts(object, length) {
            for &offset in &shape.references {
                let field = part + u64::from(offset);
                let (value, offset) = (self.memory.read_pointer(field)?, field - object);
                // Storing null needs no barrier.
                if value == 0 {
                    continue;
                }
                let Some(moved) = self.forward(classes, value)? else {
                    return Err(Misreport::Field { class, offset, value });
                };
                self.memory.write_pointer(field, moved)?;
                if let Some(shadow) = self.shadow {
                    if self.memory.read_pointer(field + shadow)? != value {
                        return Err(Misreport::Barrier { class, offset });
                    }
                    self.memory.write_pointer(field + shadow, moved)?;
                }
            }
        }
        Ok(shape.extent(length))
    }

    fn move_identities(&mut self) -> Result<()> {
        for (object, identity) in mem::take(&mut self.identities) {
            if !self.bounds.contains(&object) {
                self.identities.insert(object, identity);
            } else if let first_word = self.memory.read_pointer(object)?
                && first_word & FORWARDED != 0
            {
                self.identities.insert(first_word - FORWARDED, identity);
            }
        }
        Ok(())
    }

    /// Overwrites `range`, apart from the pinned objects in it.
    fn poison(&self, range: Range<u64>) -> Result<()> {
        let first = self.pinned.partition_point(|pin| pin.end <= range.start);
        let mut start = range.start;
        for pin in self.pinned[first..].iter().take_while(|pin| pin.start < range.end) {
            self.memory.fill(start, pin.start - start, POISON)?;
            start = pin.end;
        }
        let rest = self.fences.accessible(range.start, range.end - range.start);
        Ok(self.memory.fill(start, (range.start + rest).saturating_sub(start), POISON)?)
    }
}
