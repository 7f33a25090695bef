//! The guest's address space: one flat mapping, with the same map on every target.
//!
//! The mapping is reserved, not committed, so a run pays only for the pages that it touches.
//! It spans 2 GiB, which fits a 32-bit guest and keeps all of it in reach of x64's
//! displacements.

use std::io;
use std::ops::Range;
use std::rc::Rc;

use memmap2::{MmapOptions, MmapRaw};

const MIB: u64 = 1 << 20;

/// A part of the address space, as offsets from its base. Parts are multiples of 2 MiB, the
/// size of a large page.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Region {
    start: u64,
    end: u64,
}

impl Region {
    /// The engine's own code and data.
    pub const ENGINE: Region = Region { start: 0, end: 2 * MIB };
    /// Addresses that call the runtime.
    pub const STUBS: Region = Region::ENGINE.followed_by(4 * MIB);
    pub const CODE: Region = Region::STUBS.followed_by(56 * MIB);
    /// Never accessible, so that a stack overflow faults.
    pub const STACK_GUARD: Region = Region::CODE.followed_by(2 * MIB);
    pub const STACK: Region = Region::STACK_GUARD.followed_by(8 * MIB);
    /// Whatever does not move: cells, types, statics and literals.
    pub const DATA: Region = Region::STACK.followed_by(184 * MIB);
    /// The start of the heap: pages for single objects, each followed by one of [`Region::fences`].
    pub const FENCED: Region =
        Region::DATA.followed_by(2 * Region::FENCES as u64 * Region::PAGE_SIZE);
    pub const HEAP: Region = Region::FENCED.followed_by(1728 * MIB);

    pub const EXECUTABLE: Region = Region { start: Region::STUBS.start, end: Region::CODE.end };
    pub const WRITABLE: Region = Region { start: Region::STACK.start, end: Region::HEAP.end };
    pub const ALL: Region = Region { start: 0, end: Region::HEAP.end };

    pub const PAGE_SIZE: u64 = 2 * MIB;
    pub const FENCES: usize = 16;

    /// The pages within [`Region::WRITABLE`] that are never accessible.
    pub fn fences() -> impl Iterator<Item = Region> {
        let pages = (Region::FENCED.start..Region::FENCED.end).step_by(Region::PAGE_SIZE as usize);
        pages.skip(1).step_by(2).map(|start| Region { start, end: start + Region::PAGE_SIZE })
    }

    #[cold]
    fn touches_fence(offset: u64, length: u64) -> bool {
        let page = offset.saturating_sub(Region::FENCED.start) / Region::PAGE_SIZE;
        let next_fence = Region::FENCED.start + (page | 1) * Region::PAGE_SIZE;
        next_fence < Region::FENCED.end.min(offset + length)
    }

    const fn followed_by(self, size: u64) -> Region {
        Region { start: self.end, end: self.end + size }
    }

    pub const fn size(self) -> u64 {
        self.end - self.start
    }

    fn holds(self, offset: u64, length: u64) -> bool {
        self.start <= offset && offset <= self.end && length <= self.end - offset
    }
}

/// The runtime was sent to an address where the guest has no memory.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BadAddress(pub u64);

/// A handle to the guest's memory. Guest code changes the bytes at will, so they are only ever
/// copied in and out.
#[derive(Clone, Debug)]
pub struct Memory {
    mapping: Rc<MmapRaw>,
    host: *mut u8,
    base: u64,
    pointer_size: u64,
}

impl Memory {
    /// Accesses below this address are dereferences of null.
    pub const NULL_PAGES_END: u64 = 1 << 16;

    /// Memory that an emulated guest sees at `base`.
    pub fn at(base: u64, pointer_size: u32) -> io::Result<Memory> {
        let size = Region::ALL.size() as usize;
        let mapping = MmapRaw::from(MmapOptions::new().len(size).no_reserve_swap().map_anon()?);
        let host = mapping.as_mut_ptr();
        Ok(Memory { mapping: Rc::new(mapping), host, base, pointer_size: pointer_size.into() })
    }

    /// Memory whose guest addresses are the host's.
    pub fn native() -> io::Result<Memory> {
        let memory = Memory::at(0, size_of::<usize>() as u32)?;
        Ok(Memory { base: memory.host as u64, ..memory })
    }

    pub fn pointer_size(&self) -> u64 {
        self.pointer_size
    }

    /// The guest addresses of `region`.
    pub fn range(&self, region: Region) -> Range<u64> {
        self.base + region.start..self.base + region.end
    }

    /// Where the host sees the start of `region`.
    pub fn host_pointer(&self, region: Region) -> *mut u8 {
        self.host.wrapping_add(region.start as usize)
    }

    #[inline]
    fn locate(&self, address: u64, length: u64) -> Result<*mut u8, BadAddress> {
        let offset = address.wrapping_sub(self.base);
        let valid = Region::HEAP.holds(offset, length)
            || Region::WRITABLE.holds(offset, length)
                && (offset + length <= Region::FENCED.start
                    || !Region::touches_fence(offset, length))
            || Region::EXECUTABLE.holds(offset, length)
            || length == 0;
        if valid { Ok(self.host.wrapping_add(offset as usize)) } else { Err(BadAddress(address)) }
    }

    #[inline]
    pub fn read(&self, address: u64, bytes: &mut [u8]) -> Result<(), BadAddress> {
        let source = self.locate(address, bytes.len() as u64)?;
        // SAFETY: `locate` checked the range, and no slice borrows from the mapping.
        unsafe { source.copy_to_nonoverlapping(bytes.as_mut_ptr(), bytes.len()) };
        Ok(())
    }

    #[inline]
    pub fn write(&self, address: u64, bytes: &[u8]) -> Result<(), BadAddress> {
        let destination = self.locate(address, bytes.len() as u64)?;
        // SAFETY: as in `read`.
        unsafe { destination.copy_from_nonoverlapping(bytes.as_ptr(), bytes.len()) };
        Ok(())
    }

    /// Copies between ranges that may overlap.
    #[inline]
    pub fn copy(&self, to: u64, from: u64, length: u64) -> Result<(), BadAddress> {
        let (source, destination) = (self.locate(from, length)?, self.locate(to, length)?);
        // SAFETY: `locate` checked both ranges.
        unsafe { destination.copy_from(source, length as usize) };
        Ok(())
    }

    #[inline]
    pub fn fill(&self, address: u64, length: u64, byte: u8) -> Result<(), BadAddress> {
        let destination = self.locate(address, length)?;
        // SAFETY: `locate` checked the range.
        unsafe { destination.write_bytes(byte, length as usize) };
        Ok(())
    }

    #[inline]
    pub fn read_array<const N: usize>(&self, address: u64) -> Result<[u8; N], BadAddress> {
        let mut bytes = [0; N];
        self.read(address, &mut bytes)?;
        Ok(bytes)
    }

    #[inline]
    pub fn read_u32(&self, address: u64) -> Result<u32, BadAddress> {
        self.read_array(address).map(u32::from_le_bytes)
    }

    #[inline]
    pub fn write_u32(&self, address: u64, value: u32) -> Result<(), BadAddress> {
        self.write(address, &value.to_le_bytes())
    }

    #[inline]
    pub fn read_pointer(&self, address: u64) -> Result<u64, BadAddress> {
        match self.pointer_size {
            8 => self.read_array(address).map(u64::from_le_bytes),
            _ => self.read_u32(address).map(u64::from),
        }
    }

    #[inline]
    pub fn write_pointer(&self, address: u64, value: u64) -> Result<(), BadAddress> {
        match self.pointer_size {
            8 => self.write(address, &value.to_le_bytes()),
            _ => self.write_u32(address, value as u32),
        }
    }

    /// Gives the pages of `addresses` back to the host, after which their contents are unknown.
    pub fn release(&self, addresses: Range<u64>) {
        #[cfg(unix)]
        if !addresses.is_empty() {
            let (offset, length) = (addresses.start - self.base, addresses.end - addresses.start);
            let advice = memmap2::UncheckedAdvice::DontNeed;
            // SAFETY: no slice borrows from the mapping, so nothing sees its bytes change.
            // Advice that the host declines only costs memory.
            let _ = unsafe {
                self.mapping.unchecked_advise_range(advice, offset as usize, length as usize)
            };
        }
    }
}
