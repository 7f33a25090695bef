//! A .NET process, read with limits on its processor time and its output.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Read, Write};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::fs::FileExt;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

use crate::error::about;
use crate::worker::{Bounds, PATIENCE_FACTOR, TICK};
use crate::{Result, Setup};

/// Starts the line with which the runner ends a program's output.
const REPLY: &[u8] = b"\x01tatsu ";

/// The processor time that a runtime may take to start.
const START_UP: Duration = Duration::from_secs(1);

/// The unit of times in `/proc`, which is part of Linux's interface.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Why a process has no more output for now.
#[derive(Debug)]
pub enum Stop {
    Replied(String),
    Exited(ExitStatus),
    OutOfTime,
    TooMuchOutput,
}

#[derive(Debug)]
pub struct Transcript {
    pub stop: Stop,
    pub output: String,
    pub errors: String,
}

pub struct Process {
    host: PathBuf,
    child: Child,
    socket: UnixStream,
    /// Its standard error, and how much of that has been read.
    log: File,
    logged: u64,
    pub requests: u32,
    _parent: mpsc::Sender<()>,
}

impl Process {
    pub fn start(command: Command) -> Result<Process> {
        let host = PathBuf::from(command.get_program());
        Process::spawn(command).map_err(about(&host))
    }

    fn spawn(mut command: Command) -> io::Result<Process> {
        let (socket, theirs) = UnixStream::pair()?;
        socket.set_read_timeout(Some(TICK))?;
        let (host, log) = (command.get_program().into(), tempfile::tempfile()?);
        command.stdin(OwnedFd::from(theirs.try_clone()?)).stdout(OwnedFd::from(theirs));
        // Ctrl-C is for the campaign, which then ends its hosts.
        command.stderr(log.try_clone()?).process_group(0);
        // SAFETY: the closure makes only system calls, which are safe after a fork.
        unsafe { command.pre_exec(confine) };
        // The child dies with the thread that started it, so that thread lasts as long as it may.
        let ((started, child), (_parent, dropped)) = (mpsc::channel(), mpsc::channel());
        thread::Builder::new().spawn(move || {
            let _ = started.send(command.spawn());
            drop(command);
            let _ = dropped.recv();
        })?;
        let child = child.recv().map_err(io::Error::other)??;
        Ok(Process { host, child, socket, log, logged: 0, requests: 0, _parent })
    }

    /// Runs a process that takes no input to its end.
    pub fn run(command: Command, setup: &Setup, bounds: Bounds) -> Result<Transcript> {
        let mut process = Process::start(command)?;
        // It may have ended already.
        let _ = process.socket.shutdown(Shutdown::Write);
        process.listen(setup, bounds)
    }

    pub fn ask(&mut self, line: &[u8], setup: &Setup, bounds: Bounds) -> Result<Transcript> {
        // If it is dead, listening tells how it died.
        let _ = self.socket.write_all(&[line, b"\n"].concat());
        let transcript = self.listen(setup, bounds);
        self.requests += 1;
        transcript
    }

    fn listen(&mut self, setup: &Setup, bounds: Bounds) -> Result<Transcript> {
        let allowance = bounds.cpu_time + if self.requests == 0 { START_UP } else { TICK };
        let (mut output, mut buffer) = (Vec::new(), [0; 8192]);
        let (mut silence, mut first_reading, mut is_closed) = (Duration::ZERO, None, false);
        let stop = loop {
            match self.socket.read(&mut buffer) {
                Ok(count @ 1..) => {
                    output.extend_from_slice(&buffer[..count]);
                    if let Some(reply) = take_reply(&mut output) {
                        break Stop::Replied(reply);
                    } else if output.len() > bounds.output_bytes {
                        break Stop::TooMuchOutput;
                    }
                    continue;
                }
                Err(error) if error.kind() == ErrorKind::WouldBlock => silence += TICK,
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                _ => is_closed = true,
            }
            setup.check_interruption()?;
            if is_closed {
                if let Some(status) = self.child.try_wait().map_err(about(&self.host))? {
                    break Stop::Exited(status);
                }
                let pause = TICK / 100;
                thread::sleep(pause);
                silence += pause;
            }
            // Most runs end within a tick, and so never pay for reading the clock.
            let now = self.cpu_time().unwrap_or_default();
            if now.saturating_sub(*first_reading.get_or_insert(now)) > allowance
                || silence > allowance.saturating_mul(PATIENCE_FACTOR)
            {
                break Stop::OutOfTime;
            }
        };
        let errors = self.new_errors(bounds.output_bytes).map_err(about(&self.host))?;
        let [output, errors] = [output, errors].map(|it| String::from_utf8_lossy(&it).into_owned());
        Ok(Transcript { stop, output, errors })
    }

    fn new_errors(&mut self, most: usize) -> io::Result<Vec<u8>> {
        let end = self.log.metadata()?.len();
        let start = std::mem::replace(&mut self.logged, end).min(end);
        let mut errors = vec![0; most.min((end - start) as usize)];
        self.log.read_exact_at(&mut errors, start)?;
        Ok(errors)
    }

    fn cpu_time(&self) -> Option<Duration> {
        let status = fs::read_to_string(format!("/proc/{}/stat", self.child.id())).ok()?;
        let user_and_system = status.rsplit_once(')')?.1.split_whitespace().skip(11).take(2);
        user_and_system.map(|ticks| Some(CLOCK_TICK * ticks.parse().ok()?)).sum()
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // A host may be a script, so its whole group goes. Until it is reaped, the number is its own.
        if let Ok(None) = self.child.try_wait() {
            // SAFETY: the call has no memory operands.
            unsafe { libc::killpg(self.child.id() as libc::pid_t, libc::SIGKILL) };
            let _ = self.child.wait();
        }
    }
}

/// Keeps a host from dumping core, and from outliving a campaign that is killed.
fn confine() -> io::Result<()> {
    // SAFETY: the limit outlives its call, and the other call has no memory operands.
    unsafe {
        libc::setrlimit(libc::RLIMIT_CORE, &libc::rlimit { rlim_cur: 0, rlim_max: 0 });
        #[cfg(target_os = "linux")]
        libc::prctl(libc::PR_SET_PDEATHSIG, libc::SIGKILL);
    }
    Ok(())
}

/// Splits off the runner's reply, if that is the last line.
fn take_reply(output: &mut Vec<u8>) -> Option<String> {
    let text = output.strip_suffix(b"\n")?;
    let start = text.iter().rposition(|&byte| byte == REPLY[0] || byte == b'\n')?;
    let reply = String::from_utf8_lossy(text[start..].strip_prefix(REPLY)?).into_owned();
    output.truncate(start);
    Some(reply)
}
