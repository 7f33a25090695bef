//! The processor time of a compilation.

use std::cell::Cell;

thread_local! {
    /// The time that this thread has already put down to some compilation.
    static ACCOUNTED: Cell<u64> = const { Cell::new(0) };
}

fn unaccounted_nanoseconds() -> u64 {
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the pointer is to a live `timespec`.
    unsafe { libc::clock_gettime(libc::CLOCK_THREAD_CPUTIME_ID, &mut time) };
    time.tv_sec as u64 * 1_000_000_000 + time.tv_nsec as u64 - ACCOUNTED.get()
}

/// Also gives the nanoseconds that `work` took, less those of any timed work within it.
pub fn timed<T>(work: impl FnOnce() -> T) -> (T, u64) {
    let start = unaccounted_nanoseconds();
    let result = work();
    let time = unaccounted_nanoseconds() - start;
    ACCOUNTED.set(ACCOUNTED.get() + time);
    (result, time)
}
