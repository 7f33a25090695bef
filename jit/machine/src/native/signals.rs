//! Turns the guest's faults, and the expiry of its time, into stops.
//!
//! A handler notes what happened and returns to the code that leaves the guest. Signals that
//! the guest did not cause go to the handler that was there before.

use std::cell::Cell;
use std::ffi::c_void;
use std::sync::OnceLock;
use std::time::Duration;
use std::{io, mem, ptr};

use libc::{c_int, siginfo_t, ucontext_t};
use tatsu_runtime::machine::{Registers, Stop};

use super::check;
use super::switch::Switch;

const TIMER_SIGNAL: c_int = libc::SIGVTALRM;
const SIGNALS: [c_int; 6] =
    [libc::SIGSEGV, libc::SIGBUS, libc::SIGILL, libc::SIGFPE, libc::SIGTRAP, TIMER_SIGNAL];

/// The timer repeats, because it stops the guest only when it catches it running.
const TIMER_INTERVAL: Duration = Duration::from_millis(5);

/// Room for the largest processor state that a kernel saves.
const SIGNAL_STACK_SIZE: usize = 128 << 10;

static PREVIOUS_ACTIONS: OnceLock<[libc::sigaction; SIGNALS.len()]> = OnceLock::new();

/// Where and why a signal stopped the guest.
#[derive(Clone, Copy)]
struct Interruption {
    stop: Stop,
    pc: u64,
    flags: u64,
}

thread_local! {
    static RUNNING: Cell<Option<Switch>> = const { Cell::new(None) };
    static INTERRUPTION: Cell<Option<Interruption>> = const { Cell::new(None) };
    static EXPIRED: Cell<bool> = const { Cell::new(false) };
}

/// One thread's signal stack and timer.
pub struct Signals {
    stack: Vec<u8>,
    previous_stack: libc::stack_t,
    timer: libc::timer_t,
    armed: bool,
    /// The flags at the last stop, if that was in the middle of the guest's code.
    flags: Option<u64>,
}

impl Signals {
    pub fn new() -> io::Result<Signals> {
        PREVIOUS_ACTIONS.get_or_init(|| SIGNALS.map(install_handler));
        let mut stack = Vec::<u8>::with_capacity(SIGNAL_STACK_SIZE);
        let ours = libc::stack_t {
            ss_sp: stack.as_mut_ptr().cast(),
            ss_flags: 0,
            ss_size: SIGNAL_STACK_SIZE,
        };
        let (mut previous_stack, mut timer) = (ours, ptr::null_mut());
        // SAFETY: a zeroed `sigevent` is valid, and `drop` withdraws the stack before freeing it.
        unsafe {
            let mut event: libc::sigevent = mem::zeroed();
            event.sigev_notify = libc::SIGEV_THREAD_ID;
            event.sigev_signo = TIMER_SIGNAL;
            event.sigev_notify_thread_id = libc::gettid();
            check(libc::timer_create(libc::CLOCK_THREAD_CPUTIME_ID, &mut event, &mut timer))?;
            check(libc::sigaltstack(&ours, &mut previous_stack))?;
        }
        Ok(Signals { stack, previous_stack, timer, armed: false, flags: None })
    }

    /// Stops the guest once this thread has used `limit` of processor time.
    pub fn set_timer(&mut self, limit: Option<Duration>) {
        let timespec = |time: Duration| libc::timespec {
            tv_sec: time.as_secs() as _,
            tv_nsec: time.subsec_nanos().into(),
        };
        if mem::replace(&mut self.armed, limit.is_some()) || self.armed {
            let setting = libc::itimerspec {
                it_value: timespec(limit.unwrap_or_default()),
                it_interval: timespec(TIMER_INTERVAL),
            };
            // SAFETY: the timer is live.
            unsafe { libc::timer_settime(self.timer, 0, &setting, ptr::null_mut()) };
        }
        EXPIRED.set(false);
    }

    /// Runs the guest with its signals caught.
    #[inline]
    pub fn watch(&mut self, switch: &Switch, registers: &mut Registers) -> Stop {
        if EXPIRED.get() {
            return Stop::TimedOut;
        }
        RUNNING.set(Some(*switch));
        switch.run(registers, self.flags.take());
        RUNNING.set(None);
        let Some(Interruption { stop, pc, flags }) = INTERRUPTION.take() else {
            return Stop::Stub;
        };
        registers.pc = pc;
        self.flags = (stop == Stop::Breakpoint).then_some(flags);
        stop
    }
}

impl Drop for Signals {
    fn drop(&mut self) {
        let mut current = self.previous_stack;
        // SAFETY: the timer is live. The previous stack is restored only if ours is still
        // installed: a thread that is ending has already withdrawn and freed it.
        unsafe {
            libc::timer_delete(self.timer);
            libc::sigaltstack(ptr::null(), &mut current);
            if current.ss_sp == self.stack.as_mut_ptr().cast() {
                libc::sigaltstack(&self.previous_stack, ptr::null_mut());
            }
        }
    }
}

/// Returns the action that `signal` had.
fn install_handler(signal: c_int) -> libc::sigaction {
    // SAFETY: a zeroed `sigaction` is valid, and `handle` has the type that `SA_SIGINFO` needs.
    unsafe {
        let (mut action, mut previous): (libc::sigaction, _) = mem::zeroed();
        action.sa_sigaction = handle as *const () as usize;
        action.sa_flags = libc::SA_SIGINFO | libc::SA_ONSTACK | libc::SA_RESTART;
        libc::sigfillset(&mut action.sa_mask);
        libc::sigaction(signal, &action, &mut previous);
        previous
    }
}

extern "C" fn handle(signal: c_int, info: *mut siginfo_t, context: *mut c_void) {
    // SAFETY: the kernel passes a valid `siginfo_t` and `ucontext_t`.
    let (info, state) = unsafe { (&*info, &mut (*context.cast::<ucontext_t>()).uc_mcontext.gregs) };
    let mut pc = state[libc::REG_RIP as usize] as u64;
    let running = RUNNING.get();
    if signal == TIMER_SIGNAL {
        EXPIRED.set(true);
        if !running.is_some_and(|switch| switch.guest_code().contains(&pc)) {
            return;
        }
    }
    let Some(switch) = running else { return give_back(signal) };
    let stop = match signal {
        TIMER_SIGNAL => Stop::TimedOut,
        libc::SIGTRAP => {
            pc -= 1;
            Stop::Breakpoint
        }
        libc::SIGSEGV | libc::SIGBUS => Stop::MemoryFault {
            // SAFETY: these two signals carry an address.
            address: (info.si_code != libc::SI_KERNEL).then(|| unsafe { info.si_addr() } as u64),
        },
        _ => Stop::BadInstruction,
    };
    INTERRUPTION.set(Some(Interruption { stop, pc, flags: state[libc::REG_EFL as usize] as u64 }));
    state[libc::REG_RIP as usize] = switch.leave() as i64;
}

/// Restores the previous handler, which gets the fault when the instruction runs again.
fn give_back(signal: c_int) {
    let index = SIGNALS.iter().position(|&known| known == signal);
    if let (Some(index), Some(actions)) = (index, PREVIOUS_ACTIONS.get()) {
        // SAFETY: the action is one that `sigaction` returned.
        unsafe { libc::sigaction(signal, &actions[index], ptr::null_mut()) };
    }
}
