//! What the native methods remember during a run.

use std::time::{Instant, SystemTime};

use crate::Outcome;

const NANOSECONDS_PER_TICK: u128 = 100;
const TICKS_PER_MILLISECOND: u64 = 10_000;

pub struct State {
    pub(crate) clock: Clock,
    /// What a `Main` without a result exits with.
    pub(crate) exit_code: i32,
    /// The address of the static field with the `StringBuilder` that takes standard output.
    pub(crate) capture: Option<u64>,
    /// How many foreground threads have been started and have had no turn.
    pub(crate) unfinished_threads: i32,
}

impl State {
    pub fn new(clock: Clock) -> State {
        State { clock, exit_code: 0, capture: None, unfinished_threads: 0 }
    }

    /// Gives the code back, unless a thread that has had no turn might have changed the result.
    pub(crate) fn exit(&self, code: i32) -> Result<i32, Outcome> {
        match self.unfinished_threads {
            0 => Ok(code),
            _ => Err(Outcome::missing_from_library("Running a thread that nothing waits for")),
        }
    }
}

/// The time as a program sees it, in .NET's ticks of 100 ns since 1970.
pub struct Clock {
    ticks: u64,
    /// When the clock showed `ticks`, if it follows real time.
    origin: Option<Instant>,
}

impl Clock {
    pub fn real() -> Clock {
        let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default();
        Clock {
            ticks: (now.as_nanos() / NANOSECONDS_PER_TICK) as u64,
            origin: Some(Instant::now()),
        }
    }

    /// Starts at the year 2000 and gains a millisecond at each reading, so that runs that are
    /// compared see the same times and the same unseeded random numbers.
    pub fn repeatable() -> Clock {
        const YEAR_2000_MILLISECONDS: u64 = 946_684_800_000;
        Clock { ticks: YEAR_2000_MILLISECONDS * TICKS_PER_MILLISECOND, origin: None }
    }

    pub(crate) fn read(&mut self) -> u64 {
        let Some(origin) = self.origin else {
            self.skip(1);
            return self.ticks;
        };
        self.ticks + (origin.elapsed().as_nanos() / NANOSECONDS_PER_TICK) as u64
    }

    pub(crate) fn skip(&mut self, milliseconds: u32) {
        self.ticks = self.ticks.wrapping_add(u64::from(milliseconds) * TICKS_PER_MILLISECOND);
    }
}
