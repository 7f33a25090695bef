//! What a process has cost so far.

use std::time::Duration;

pub struct Usage {
    pub cpu_time: Duration,
    pub peak_memory: u64,
}

impl Usage {
    pub fn of_self() -> Usage {
        Usage::of(libc::RUSAGE_SELF)
    }

    /// Of this process, and those of its children that have ended.
    pub fn total_cpu_time() -> Duration {
        Usage::of_self().cpu_time + Usage::of(libc::RUSAGE_CHILDREN).cpu_time
    }

    fn of(whom: libc::c_int) -> Usage {
        const MEMORY_UNIT: u64 = if cfg!(target_os = "macos") { 1 } else { 1024 };
        // SAFETY: a zeroed `rusage` is valid, and the call writes nothing else.
        let usage = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            libc::getrusage(whom, &mut usage);
            usage
        };
        let duration =
            |it: libc::timeval| Duration::new(it.tv_sec as u64, it.tv_usec as u32 * 1000);
        Usage {
            cpu_time: duration(usage.ru_utime) + duration(usage.ru_stime),
            peak_memory: usage.ru_maxrss as u64 * MEMORY_UNIT,
        }
    }
}
