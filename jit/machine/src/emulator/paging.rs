//! Builds the guest's page tables: an identity map in large pages.
//!
//! Unicorn checks every store to an executable page for self-modifying code, which makes it
//! fourteen times slower, and only page tables can tell it that data is not executable.

use tatsu_compiler::target::Isa;
use tatsu_runtime::machine::{Memory, Region};

/// The physical address of the tables. They do not map themselves, so the guest cannot reach them.
pub const TABLES: u64 = 0x1000_0000;

const TABLE_SIZE: usize = 4096;

/// The tables for `memory`, with the root first.
pub fn tables(isa: Isa, memory: &Memory) -> Vec<u8> {
    match isa {
        Isa::X64 => {
            let (present, writable, accessed_dirty, large) = (1, 1 << 1, 3 << 5, 1 << 7);
            let (page, no_execute) = (present | accessed_dirty | large, 1 << 63);
            let table = present | writable | accessed_dirty;
            radix_tables(memory, &[39, 30], table, page, page | writable | no_execute)
        }
        Isa::Arm64 => {
            let (block, table, read_only, accessed, no_execute) = (1, 3, 1 << 7, 1 << 10, 3 << 53);
            let page = block | accessed;
            radix_tables(memory, &[30], table, page | read_only, page | no_execute)
        }
        Isa::Arm32 => {
            let (section, no_execute, accessible, read_only) = (2, 1 << 4, 3 << 10, 1 << 15);
            let page = section | accessible;
            let mut entries = [0u32; 4096];
            for (address, flags) in pages(memory, 20, page | read_only, page | no_execute) {
                entries[(address >> 20) as usize] = (address | flags) as u32;
            }
            entries.iter().flat_map(|entry| entry.to_le_bytes()).collect()
        }
    }
}

/// Each page of `1 << bits` bytes that the guest may use, with `code` or `data` as its flags.
fn pages(memory: &Memory, bits: u32, code: u64, data: u64) -> impl Iterator<Item = (u64, u64)> {
    let fences: Vec<_> = Region::fences().map(|fence| memory.range(fence)).collect();
    [(Region::EXECUTABLE, code), (Region::WRITABLE, data)]
        .into_iter()
        .flat_map(move |(region, flags)| {
            memory.range(region).step_by(1 << bits).map(move |at| (at, flags))
        })
        .filter(move |(at, _)| !fences.iter().any(|fence| fence.contains(at)))
}

/// Tables of 512 entries, with a level for each of `shifts` above the 2 MiB pages.
fn radix_tables(memory: &Memory, shifts: &[u32], table: u64, code: u64, data: u64) -> Vec<u8> {
    const ENTRIES: usize = TABLE_SIZE / size_of::<u64>();
    let mut entries = vec![0u64; ENTRIES];
    for (address, flags) in pages(memory, 21, code, data) {
        let index = |shift: u32| (address >> shift) as usize % ENTRIES;
        let mut current = 0;
        for &shift in shifts {
            let entry = current + index(shift);
            if entries[entry] == 0 {
                entries[entry] = (TABLES + size_of_val(&entries[..]) as u64) | table;
                entries.extend([0; ENTRIES]);
            }
            current = (entries[entry] - TABLES) as usize / TABLE_SIZE * ENTRIES;
        }
        entries[current + index(21)] = address | flags;
    }
    entries.iter().flat_map(|entry| entry.to_le_bytes()).collect()
}
