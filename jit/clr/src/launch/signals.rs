//! Waits for an application, and lets it have the signals that would end this process.

use std::ffi::c_int;
use std::io;
use std::os::unix::process::CommandExt;
use std::process::{Command, Output};
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering};

static CHILD: AtomicI32 = AtomicI32::new(0);
static INTERRUPTED: AtomicBool = AtomicBool::new(false);

extern "C" fn pass_on(signal: c_int) {
    INTERRUPTED.store(true, Ordering::Relaxed);
    // A terminal sends Ctrl-C to both processes.
    if signal != libc::SIGINT {
        // SAFETY: a handler may call it, and the child has not been reaped.
        unsafe { libc::kill(CHILD.load(Ordering::Relaxed), signal) };
    }
}

/// Whether someone has asked this process to stop while it was waiting.
pub fn was_interrupted() -> bool {
    INTERRUPTED.load(Ordering::Relaxed)
}

pub(super) fn run_in_foreground(
    mut command: Command,
    time_limit: Option<u32>,
) -> io::Result<Output> {
    if let Some(seconds) = time_limit {
        let set_alarm = move || {
            // SAFETY: the call has no memory operands.
            unsafe { libc::alarm(seconds) };
            Ok(())
        };
        // SAFETY: the closure makes one system call, which is safe after a fork.
        unsafe { command.pre_exec(set_alarm) };
    }
    let child = command.spawn()?;
    CHILD.store(child.id() as i32, Ordering::Relaxed);
    // SAFETY: the handler only uses atomics and `kill`, and the previous ones are put back.
    let set = |signal, handler| unsafe { (signal, libc::signal(signal, handler)) };
    let previous = [libc::SIGINT, libc::SIGTERM, libc::SIGHUP]
        .map(|signal| set(signal, pass_on as *const () as usize));
    let output = child.wait_with_output();
    for (signal, handler) in previous {
        set(signal, handler);
    }
    output
}
