//! Runs programs in another process, so that whatever goes wrong there costs one run.
//!
//! A worker answers one request at a time, so its death is pinned to that configuration.

mod protocol;
mod serve;
mod usage;

use std::fs::File;
use std::io::{self, BufRead, BufReader, ErrorKind, Read, Seek, Write};
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::Arc;
use std::time::Duration;

pub(crate) use protocol::{Bounds, Ending, Measures, Run};
pub(crate) use serve::answer;
pub use serve::serve;
pub(crate) use usage::Usage;

use crate::error::about;
use crate::verdict::{Fault, Kind, generalise};
use crate::{Case, Configuration, Error, Result, Setup};
use protocol::{Reply, Request, Upload};

/// The argument that makes `tatsu` call [`serve`].
pub const WORKER_COMMAND: &str = "campaign-worker";

/// How often a wait looks for an interruption.
pub(crate) const TICK: Duration = Duration::from_millis(100);

const START_TIME: Duration = Duration::from_secs(60);

/// A worker limits its own processor time. One that is silent for this many times as long is stuck.
pub(crate) const PATIENCE_FACTOR: u32 = 20;

/// A worker that a program has made larger than this is replaced before the next one.
const RETIREMENT_MEMORY: u64 = 512 << 20;

/// Starts its process when it is first needed, and again after each death.
pub(crate) struct Worker<'a> {
    pub setup: &'a Setup,
    /// Starts as that of the setup.
    pub timeout: Duration,
    pub dotnet: crate::dotnet::Hosts,
    process: Option<Process>,
}

impl<'a> Worker<'a> {
    pub fn new(setup: &'a Setup) -> Worker<'a> {
        Worker { setup, timeout: setup.timeout, dotnet: Default::default(), process: None }
    }

    /// Makes sure that nothing which earlier runs did can affect the next.
    pub fn restart(&mut self) {
        self.process = None;
    }

    pub fn run(
        &mut self,
        case: &Case,
        configuration: &Configuration,
        bounds: Bounds,
    ) -> Result<Run> {
        self.setup.check_interruption()?;
        let executable = &self.setup.worker;
        let is_fit = |it: &Process| it.holds(case) || it.peak_memory < RETIREMENT_MEMORY;
        let mut process = match self.process.take().filter(is_fit) {
            Some(process) => process,
            None => Process::start(executable).map_err(about(executable))?,
        };
        let mut line = Vec::new();
        let mut silence = Duration::ZERO;
        let mut state = process.send(case, configuration, bounds);
        while state.is_ok() {
            state = match process.socket.read_until(b'\n', &mut line) {
                Ok(_) => break,
                Err(error) if error.kind() == ErrorKind::WouldBlock => Ok(()),
                Err(error) => Err(error),
            };
            self.setup.check_interruption()?;
            silence += TICK;
            if silence > bounds.cpu_time.saturating_mul(PATIENCE_FACTOR) {
                return Ok(unanswered(Fault::new(Kind::Hang, "the worker stopped answering")));
            }
        }
        let Ok(reply) = serde_json::from_slice::<Reply>(&line) else {
            let fault = process.cause_of_death(!line.is_empty(), bounds);
            // Whatever stops a job signals all its processes, and that is no finding.
            self.setup.check_interruption()?;
            return Ok(unanswered(fault.map_err(about(executable))?));
        };
        let run = reply.map_err(Error::Worker)?;
        process.peak_memory = run.measures.peak_memory;
        self.process = Some(process);
        Ok(run)
    }
}

fn unanswered(fault: Fault) -> Run {
    let (output, errors, measures) = Default::default();
    Run { ending: Ending::Fault(fault), output, errors, measures }
}

struct Process {
    child: Child,
    socket: BufReader<UnixStream>,
    /// Its standard error.
    log: File,
    image: Option<Arc<[u8]>>,
    peak_memory: u64,
}

impl Process {
    fn start(executable: &Path) -> io::Result<Process> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(START_TIME))?;
        let log = tempfile::tempfile()?;
        let child = Command::new(executable)
            .arg(WORKER_COMMAND)
            .stdin(OwnedFd::from(theirs.try_clone()?))
            .stdout(OwnedFd::from(theirs))
            .stderr(log.try_clone()?)
            // Ctrl-C is for the campaign, which then ends its workers.
            .process_group(0)
            .spawn()?;
        let socket = BufReader::new(ours);
        let mut process = Process { child, socket, log, image: None, peak_memory: 0 };
        let mut greeting = [0; protocol::GREETING.len()];
        if process.socket.read_exact(&mut greeting).is_err()
            || greeting != protocol::GREETING.as_bytes()
        {
            return Err(io::Error::other("it does not answer as a worker of this release does"));
        }
        process.socket.get_ref().set_read_timeout(Some(TICK))?;
        Ok(process)
    }

    fn holds(&self, case: &Case) -> bool {
        self.image.as_ref().is_some_and(|image| Arc::ptr_eq(image, &case.image))
    }

    fn send(
        &mut self,
        case: &Case,
        configuration: &Configuration,
        bounds: Bounds,
    ) -> io::Result<()> {
        let Case { name, image, folder, .. } = case;
        let program = (!self.holds(case)).then(|| Upload {
            size: image.len(),
            name: name.clone(),
            folder: folder.clone(),
        });
        let request = Request { program, configuration: configuration.clone(), bounds };
        let mut message = serde_json::to_vec(&request)?;
        message.push(b'\n');
        if request.program.is_some() {
            message.extend_from_slice(image);
            self.image = Some(image.clone());
        }
        self.socket.get_mut().write_all(&message)
    }

    fn cause_of_death(mut self, is_garbled: bool, bounds: Bounds) -> io::Result<Fault> {
        if is_garbled {
            return Ok(Fault::new(Kind::GuestCrash, "the worker's reply is garbled"));
        }
        let status = self.child.wait()?;
        let mut log = Vec::new();
        self.log.rewind()?;
        self.log.read_to_end(&mut log)?;
        let log = String::from_utf8_lossy(&log);
        let last_words = log.lines().rfind(|line| !line.is_empty()).unwrap_or_default();
        let internal = |message: &str| Fault {
            signature: Some(generalise(message)),
            ..Fault::new(Kind::CompilerPanic, format!("the worker died: {message}"))
        };
        Ok(match status.code() {
            Some(protocol::OUT_OF_TIME) => {
                let seconds = bounds.cpu_time.as_secs_f64();
                Fault::new(Kind::Hang, format!("no result in {seconds:.1} s of processor time"))
            }
            Some(protocol::OUT_OF_MEMORY) => Fault::new(Kind::Hang, "memory use ran away"),
            Some(_) if last_words.contains("panicked") => internal(last_words),
            None if last_words.contains("stack overflow") => internal("its stack overflowed"),
            _ => Fault::new(Kind::GuestCrash, format!("the worker died ({status})\n{last_words}")),
        })
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        // It may be dead already.
        let _ = (self.child.kill(), self.child.wait());
    }
}
