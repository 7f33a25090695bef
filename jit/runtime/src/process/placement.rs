//! Chooses where in a cache line a method starts.
//!
//! A short loop that straddles two lines can run at half the speed. Moving the whole method costs
//! no padding within it, and the compiler need not know.

use tatsu_compiler::output::{CODE_ALIGNMENT, CompiledMethod};

const LINE_SIZE: u64 = 64;

/// How many bytes to skip from `address`, so that lines end where the method runs least.
pub fn padding(method: &CompiledMethod, address: u64) -> u64 {
    let blocks = &method.statistics.blocks;
    if blocks.iter().all(|block| block.weight <= 1.0) {
        return 0;
    }
    let weight_at = |offset: u64| {
        let after = blocks.partition_point(|block| u64::from(block.offset) <= offset);
        after.checked_sub(1).map_or(0, |index| blocks[index].weight as u64)
    };
    let cost = |padding: &u64| -> u64 {
        let first_end = LINE_SIZE - (address + padding) % LINE_SIZE;
        let ends = (first_end..method.code_size.into()).step_by(LINE_SIZE as usize);
        ends.map(|end| weight_at(end - 1).min(weight_at(end))).sum()
    };
    (0..LINE_SIZE).step_by(CODE_ALIGNMENT as usize).min_by_key(cost).unwrap_or(0)
}
