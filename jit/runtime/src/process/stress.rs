//! Decides when a stressed run collects.
//!
//! It collects after every allocation, and at a seeded sample of instructions, where a
//! breakpoint waits for their first execution. Moving a large heap that often would take
//! quadratic time, so collections draw on a credit that each opportunity adds to. A small
//! program never runs out of it, and a large one collects as often as linear time allows.

use std::ops::Range;

use rustc_hash::FxHashSet;

/// Credit is in units of about the time that one root takes.
const INITIAL_CREDIT: i64 = 20_000_000;
const CREDIT_PER_OPPORTUNITY: i64 = 200;
const COST_OF_FRAME: u64 = 4;
const BYTES_PER_UNIT: u64 = 16;

/// A breakpoint makes an emulator translate its block twice, so few instructions get one.
const INSTRUCTIONS_PER_BREAKPOINT: usize = 48;

/// One method in this many keeps the tables that describe only its calls.
const PARTLY_INTERRUPTIBLE_ODDS: Range<u8> = 0..4;

/// Looking at every instruction slows an emulator, so only one seed in four asks for it.
pub fn checks_alignment(seed: u64) -> bool {
    seed.is_multiple_of(4)
}

pub struct GcStress {
    random: fastrand::Rng,
    credit: i64,
    /// The addresses of those that have not been reached.
    breakpoints: FxHashSet<u64>,
}

impl GcStress {
    pub fn new(seed: u64) -> GcStress {
        let random = fastrand::Rng::with_seed(seed);
        GcStress { random, credit: INITIAL_CREDIT, breakpoints: FxHashSet::default() }
    }

    /// Whether to collect at this opportunity.
    pub fn takes_opportunity(&mut self) -> bool {
        self.credit += CREDIT_PER_OPPORTUNITY;
        self.credit > 0
    }

    pub fn charge(&mut self, frames: u64, roots: u64, live_bytes: u64) {
        self.credit -= (frames * COST_OF_FRAME + roots + live_bytes / BYTES_PER_UNIT) as i64;
    }

    /// Whether to compile the next method so that it can stop at any instruction.
    pub fn interrupts_next_method(&mut self) -> bool {
        self.random.u8(PARTLY_INTERRUPTIBLE_ODDS) != 0
    }

    /// Picks among the `stops` of the method at `address`, and returns where to put breakpoints.
    pub fn plant_breakpoints(&mut self, address: u64, stops: &[u32]) -> impl Iterator<Item = u64> {
        stops.chunks(INSTRUCTIONS_PER_BREAKPOINT).map(move |run| {
            let stop = address + u64::from(run[self.random.usize(..run.len())]);
            self.breakpoints.insert(stop);
            stop
        })
    }

    /// Whether a breakpoint was waiting at `address`.
    pub fn take_breakpoint(&mut self, address: u64) -> bool {
        self.breakpoints.remove(&address)
    }
}
