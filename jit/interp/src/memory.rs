//! Guest memory that knows which bytes a program may touch.
//!
//! Beside each byte is a shadow byte: a tag, and a bit that says "never written". A stack address
//! carries the tag of its frame, and an access must find that tag in the shadow of every byte. The
//! gaps around variables and objects, and the frames that have returned, have no tag. So an overrun
//! is always noticed, and a dangling pointer is, unless its bytes now belong to a frame that
//! happens to have the same one of the [`STACK_TAGS`] tags.
//!
//! ```text
//! 0x0000_0000  null page
//! 0x0001_0000  heap: objects and static fields, never freed
//! 0x4000_0000  stack: | 01 | tag: 6 bits | offset: 24 bits |
//! 0x8000_0000  no memory; handles live here
//! ```

use std::ops::Range;

const NULL_PAGE_END: u64 = 0x1_0000;
const STACK_START: u64 = 0x4000_0000;
const TAG_SHIFT: u32 = 24;
const STACK_TAGS: u8 = 63;
pub const MAX_STACK_BYTES: usize = 1 << TAG_SHIFT;
pub const MAX_HEAP_BYTES: usize = (STACK_START - NULL_PAGE_END) as usize;

/// Every allocation is aligned to this, and followed by a gap of at least this.
pub const GAP: u32 = 8;

const NO_TAG: u8 = 0;
const HEAP_TAG: u8 = STACK_TAGS + 1;
const TAG_MASK: u8 = 0x7F;
const UNWRITTEN: u8 = 0x80;

/// The first state of a byte of a new frame. Masking a tag with `UNWRITTEN` set by one of these
/// gives the shadow byte.
pub mod fresh {
    pub const GAP: u8 = 0;
    pub const ZEROED: u8 = super::TAG_MASK;
    pub const UNINITIALISED: u8 = super::TAG_MASK | super::UNWRITTEN;
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum AccessError {
    Null,
    Uninitialised,
    /// Outside every live variable and object.
    Stray,
}

#[inline]
pub fn is_in_heap(address: u64) -> bool {
    (NULL_PAGE_END..STACK_START).contains(&address)
}

#[inline]
pub fn check_not_null(address: u64) -> Result<(), AccessError> {
    if address < NULL_PAGE_END { Err(AccessError::Null) } else { Ok(()) }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Width {
    One = 1,
    Two = 2,
    Four = 4,
    Eight = 8,
}

#[derive(Default)]
struct Region {
    data: Vec<u8>,
    shadow: Vec<u8>,
}

impl Region {
    fn grow_to(&mut self, size: usize) {
        if self.data.len() < size {
            self.data.resize(size, 0);
            self.shadow.resize(size, NO_TAG);
        }
    }
}

const HEAP: usize = 0;
const STACK: usize = 1;

/// An address taken apart.
struct Location {
    region: usize,
    start: usize,
    tag: u8,
}

impl Location {
    #[inline]
    fn bytes(&self, size: u64) -> Range<usize> {
        self.start..self.start.saturating_add(size as usize)
    }

    #[inline(always)]
    fn of(base: u64, offset: u32) -> Result<Location, AccessError> {
        let within = |start: u64, mask: u64| ((base - start) & mask) as usize + offset as usize;
        if is_in_heap(base) {
            Ok(Location { region: HEAP, start: within(NULL_PAGE_END, !0), tag: HEAP_TAG })
        } else if (STACK_START + (1 << TAG_SHIFT)..2 * STACK_START).contains(&base) {
            let tag = ((base - STACK_START) >> TAG_SHIFT) as u8;
            Ok(Location { region: STACK, start: within(STACK_START, (1 << TAG_SHIFT) - 1), tag })
        } else {
            check_not_null(base).and(Err(AccessError::Stray))
        }
    }
}

/// The top of the stack, to return to later.
#[derive(Clone, Copy, Debug)]
pub struct StackMark(u32);

pub struct Memory {
    regions: [Region; 2],
    heap_limit: usize,
    stack_top: usize,
    last_tag: u8,
}

impl Memory {
    pub fn new(heap_limit: usize) -> Memory {
        Memory {
            regions: Default::default(),
            heap_limit: heap_limit.min(MAX_HEAP_BYTES),
            stack_top: GAP as usize,
            last_tag: 0,
        }
    }

    /// Zeroed bytes that last for the whole run, or `None` at the heap limit.
    pub fn allocate(&mut self, size: u64) -> Option<u64> {
        let heap = &mut self.regions[HEAP];
        let start = heap.data.len();
        let end = start + padded(size, self.heap_limit - start)?;
        heap.grow_to(end);
        heap.shadow[start..start + size as usize].fill(HEAP_TAG);
        Some(NULL_PAGE_END + start as u64)
    }

    pub fn stack_mark(&self) -> StackMark {
        StackMark(self.stack_top as u32)
    }

    /// A frame whose bytes are in the given [`fresh`] states, or `None` if the stack is full.
    pub fn push_frame(&mut self, states: &[u8]) -> Option<u64> {
        let (address, shadow, tag) = self.reserve_stack(states.len() as u64)?;
        shadow.iter_mut().zip(states).for_each(|(byte, state)| *byte = (tag | UNWRITTEN) & state);
        Some(address)
    }

    /// Like [`Memory::push_frame`], with every byte in one state.
    pub fn push_block(&mut self, size: u64, state: u8) -> Option<u64> {
        let (address, shadow, tag) = self.reserve_stack(size)?;
        shadow.fill((tag | UNWRITTEN) & state);
        Some(address)
    }

    fn reserve_stack(&mut self, size: u64) -> Option<(u64, &mut [u8], u8)> {
        let start = self.stack_top;
        self.stack_top += padded(size, MAX_STACK_BYTES - start)?;
        self.last_tag = self.last_tag % STACK_TAGS + 1;
        let stack = &mut self.regions[STACK];
        stack.grow_to(self.stack_top);
        let bytes = start..start + size as usize;
        stack.data[bytes.clone()].fill(0);
        let address = STACK_START | u64::from(self.last_tag) << TAG_SHIFT | start as u64;
        Some((address, &mut stack.shadow[bytes], self.last_tag))
    }

    /// Frees what was pushed since the mark was taken.
    #[inline]
    pub fn pop_to(&mut self, StackMark(mark): StackMark) {
        let mark = mark as usize;
        if mark < self.stack_top {
            self.regions[STACK].shadow[mark..self.stack_top].fill(NO_TAG);
            self.stack_top = mark;
        }
    }

    /// Zero-extends.
    #[inline(always)]
    pub fn load(&self, base: u64, offset: u32, width: Width) -> Result<u64, AccessError> {
        let location = Location::of(base, offset)?;
        match width {
            Width::One => self.load_bytes::<1>(location),
            Width::Two => self.load_bytes::<2>(location),
            Width::Four => self.load_bytes::<4>(location),
            Width::Eight => self.load_bytes::<8>(location),
        }
    }

    #[inline(always)]
    fn load_bytes<const N: usize>(&self, location: Location) -> Result<u64, AccessError> {
        let Region { data, shadow } = &self.regions[location.region];
        let bytes = location.start..location.start + N;
        match shadow.get(bytes.clone()) {
            Some(shadow) if shadow == [location.tag; N] => {
                let mut value = [0; 8];
                value[..N].copy_from_slice(&data[bytes]);
                Ok(u64::from_le_bytes(value))
            }
            _ => Err(self.live(&location, N as u64).err().unwrap_or(AccessError::Uninitialised)),
        }
    }

    #[inline(always)]
    pub fn store(
        &mut self,
        base: u64,
        offset: u32,
        width: Width,
        value: u64,
    ) -> Result<(), AccessError> {
        let location = Location::of(base, offset)?;
        match width {
            Width::One => self.store_bytes::<1>(location, value),
            Width::Two => self.store_bytes::<2>(location, value),
            Width::Four => self.store_bytes::<4>(location, value),
            Width::Eight => self.store_bytes::<8>(location, value),
        }
    }

    #[inline(always)]
    fn store_bytes<const N: usize>(
        &mut self,
        location: Location,
        value: u64,
    ) -> Result<(), AccessError> {
        let bytes = location.start..location.start + N;
        if self.regions[location.region].shadow.get(bytes.clone()) != Some(&[location.tag; N]) {
            self.claim(&location, N as u64)?;
        }
        self.regions[location.region].data[bytes].copy_from_slice(&value.to_le_bytes()[..N]);
        Ok(())
    }

    pub fn read(&self, address: u64, size: u64) -> Result<&[u8], AccessError> {
        let location = Location::of(address, 0)?;
        if !self.is_written(&location, size) {
            return self.live(&location, size).and(Err(AccessError::Uninitialised));
        }
        Ok(&self.regions[location.region].data[location.bytes(size)])
    }

    /// Bytes that the caller must overwrite in full.
    pub fn write(&mut self, base: u64, offset: u32, size: u64) -> Result<&mut [u8], AccessError> {
        let location = Location::of(base, offset)?;
        if !self.is_written(&location, size) {
            self.claim(&location, size)?;
        }
        Ok(&mut self.regions[location.region].data[location.bytes(size)])
    }

    /// Copies as `memmove` does. Unwritten bytes may be copied, and stay unwritten.
    pub fn copy(
        &mut self,
        (destination, destination_offset): (u64, u32),
        (source, source_offset): (u64, u32),
        size: u64,
    ) -> Result<(), AccessError> {
        let (from, to) =
            (Location::of(source, source_offset)?, Location::of(destination, destination_offset)?);
        if !(self.is_written(&from, size) && self.is_written(&to, size)) {
            self.live(&from, size)?;
            self.live(&to, size)?;
            self.copy_part(|region| &mut region.shadow, &to, &from, size);
            let shadow = &mut self.regions[to.region].shadow[to.bytes(size)];
            shadow.iter_mut().for_each(|byte| *byte = *byte & UNWRITTEN | to.tag);
        }
        self.copy_part(|region| &mut region.data, &to, &from, size);
        Ok(())
    }

    #[inline]
    fn copy_part(
        &mut self,
        part: impl Fn(&mut Region) -> &mut Vec<u8>,
        to: &Location,
        from: &Location,
        size: u64,
    ) {
        match self.regions.get_disjoint_mut([from.region, to.region]) {
            Ok([source, destination]) => {
                part(destination)[to.bytes(size)].copy_from_slice(&part(source)[from.bytes(size)])
            }
            Err(_) => part(&mut self.regions[to.region]).copy_within(from.bytes(size), to.start),
        }
    }

    /// Whether the bytes are all alive and all written, which is by far the usual case.
    #[inline]
    fn is_written(&self, location: &Location, size: u64) -> bool {
        self.regions[location.region].shadow.get(location.bytes(size)).is_some_and(|shadow| {
            let (words, rest) = shadow.as_chunks::<8>();
            words.iter().all(|word| *word == [location.tag; 8])
                && rest.iter().all(|&byte| byte == location.tag)
        })
    }

    /// Checks that the bytes belong to something that is alive, written or not.
    #[inline]
    fn live(&self, location: &Location, size: u64) -> Result<Range<usize>, AccessError> {
        let bytes = location.bytes(size);
        let shadow = self.regions[location.region].shadow.get(bytes.clone());
        let mismatch =
            |shadow: &[u8]| shadow.iter().fold(0, |bits, byte| bits | byte ^ location.tag);
        match shadow {
            Some(shadow) if mismatch(shadow) & TAG_MASK == 0 => Ok(bytes),
            _ => Err(AccessError::Stray),
        }
    }

    /// Marks live bytes as written.
    fn claim(&mut self, location: &Location, size: u64) -> Result<(), AccessError> {
        let bytes = self.live(location, size)?;
        self.regions[location.region].shadow[bytes].fill(location.tag);
        Ok(())
    }
}

/// The room that `size` bytes take with their gap, if no more than `available`.
fn padded(size: u64, available: usize) -> Option<usize> {
    let room = size.checked_next_multiple_of(GAP.into())?.checked_add(GAP.into())?;
    usize::try_from(room).ok().filter(|&room| room <= available)
}
