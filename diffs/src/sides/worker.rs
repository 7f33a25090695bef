//! One worker process, which is started on first use and again after it is lost.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom};
use std::net::Shutdown;
use std::os::fd::OwnedFd;
use std::os::unix::net::UnixStream;
use std::process::{Child, Command};
use std::time::Duration;

use serde::de::DeserializeOwned;
use tatsu_diff_worker::Source;
use tatsu_diff_worker::protocol::{self, Answer, Greeting, NAME, Request, VERSION};

use super::Side;
use crate::error::{Error, Result};

/// How much of the end of a lost worker's output is quoted.
const LAST_WORDS: u64 = 300;

pub(crate) struct Worker<'a> {
    pub side: &'a Side,
    command: Box<dyn Fn() -> Command + Send + 'a>,
    timeout: Duration,
    process: Option<Process<'a>>,
}

pub(crate) enum Trouble {
    /// The worker crashed or hung, as this says. The next request starts another.
    Lost(String),
    Fatal(Error),
}

impl Trouble {
    pub fn into_error(self, side: &Side) -> Error {
        match self {
            Trouble::Lost(cause) => side.error(cause),
            Trouble::Fatal(error) => error,
        }
    }
}

impl<'a> Worker<'a> {
    /// `timeout` is for each request.
    pub fn new(side: &'a Side, timeout: Duration) -> Worker<'a> {
        Worker::with_command(side, timeout, || side.command())
    }

    pub fn with_command(
        side: &'a Side,
        timeout: Duration,
        command: impl Fn() -> Command + Send + 'a,
    ) -> Worker<'a> {
        Worker { side, command: Box::new(command), timeout, process: None }
    }

    pub fn greeting(&mut self) -> Result<Greeting> {
        Ok(self.process()?.greeting.clone())
    }

    /// Asks about a source, which is opened first unless it was the last one.
    pub fn ask_about<T: DeserializeOwned>(
        &mut self,
        source: &'a Source,
        request: &Request,
    ) -> Result<T, Trouble> {
        let open = self.process.as_ref().and_then(|process| process.open);
        if !open.is_some_and(|open| std::ptr::eq(open, source)) {
            self.ask::<()>(&Request::Open(source.clone()))?;
            self.process().map_err(Trouble::Fatal)?.open = Some(source);
        }
        self.ask(request)
    }

    pub fn ask<T: DeserializeOwned>(&mut self, request: &Request) -> Result<T, Trouble> {
        let (side, timeout) = (self.side, self.timeout);
        let process = self.process().map_err(Trouble::Fatal)?;
        let sent = protocol::send(process.socket.get_ref(), request);
        match sent.and_then(|()| protocol::receive::<Answer<T>>(&mut process.socket)) {
            Ok(answer) => answer.map_err(|cause| Trouble::Fatal(side.error(cause))),
            Err(error) if error.kind() == io::ErrorKind::InvalidInput => {
                Err(Trouble::Fatal(side.error("a worker cannot be given a path that is not UTF-8")))
            }
            Err(error) => {
                let cause = process.child.cause_of_loss(&error, timeout);
                self.process = None;
                Err(Trouble::Lost(format!("the worker {cause}")))
            }
        }
    }

    /// Hangs up, and waits for the process to end by itself.
    pub fn finish(mut self) -> io::Result<()> {
        let Some(process) = &mut self.process else { return Ok(()) };
        process.socket.get_ref().shutdown(Shutdown::Both)?;
        process.child.child.wait().map(drop)
    }

    fn process(&mut self) -> Result<&mut Process<'a>> {
        let process = match self.process.take() {
            Some(process) => process,
            None => {
                Process::start((self.command)(), self.timeout).map_err(|e| self.side.error(e))?
            }
        };
        Ok(self.process.insert(process))
    }
}

struct Process<'a> {
    child: LoggedChild,
    socket: BufReader<UnixStream>,
    greeting: Greeting,
    open: Option<&'a Source>,
}

impl Process<'_> {
    fn start(command: Command, timeout: Duration) -> Result<Self, String> {
        let (mut child, socket) = LoggedChild::spawn(command, timeout)
            .map_err(|cause| format!("cannot run it: {cause}"))?;
        let mut socket = BufReader::new(socket);
        let mut lost = |error: io::Error| {
            let cause = child.cause_of_loss(&error, timeout);
            format!("not a tatsu that has asmdiffs; asked to be a worker, it {cause}")
        };
        let mut line = String::new();
        (&mut socket).take(100).read_line(&mut line).map_err(&mut lost)?;
        let version = line.strip_prefix(NAME).and_then(|rest| rest.trim().parse::<u32>().ok());
        let version = version.ok_or_else(|| lost(io::ErrorKind::UnexpectedEof.into()))?;
        if version != VERSION {
            return Err(format!("it speaks version {version} of the protocol, not {VERSION}"));
        }
        let greeting = protocol::receive(&mut socket).map_err(lost)?;
        Ok(Process { child, socket, greeting, open: None })
    }
}

/// A process whose output goes to a nameless file. It is ended when this is dropped.
struct LoggedChild {
    child: Child,
    log: File,
}

impl LoggedChild {
    fn spawn(mut command: Command, timeout: Duration) -> io::Result<(LoggedChild, UnixStream)> {
        let (ours, theirs) = UnixStream::pair()?;
        ours.set_read_timeout(Some(timeout))?;
        let log = tempfile::tempfile()?;
        command.stdin(OwnedFd::from(theirs)).stdout(log.try_clone()?).stderr(log.try_clone()?);
        Ok((LoggedChild { child: command.spawn()?, log }, ours))
    }

    fn cause_of_loss(&mut self, error: &io::Error, timeout: Duration) -> String {
        // A process that has closed its socket by ending keeps its own status.
        let _ = self.child.kill();
        let what = match (error.kind(), self.child.wait()) {
            (io::ErrorKind::WouldBlock, _) => format!("hung for {} s", timeout.as_secs()),
            (io::ErrorKind::InvalidData, _) => "gave an answer that cannot be read".to_owned(),
            (_, Ok(status)) if status.code().is_some() => format!("ended ({status})"),
            (_, Ok(status)) => format!("crashed ({status})"),
            (_, Err(error)) => format!("was lost ({error})"),
        };
        match self.last_words() {
            Ok(words) if !words.is_empty() => format!("{what}: {words}"),
            _ => what,
        }
    }

    fn last_words(&mut self) -> io::Result<String> {
        let mut bytes = Vec::new();
        self.log.seek(SeekFrom::Start(self.log.metadata()?.len().saturating_sub(LAST_WORDS)))?;
        self.log.read_to_end(&mut bytes)?;
        Ok(String::from_utf8_lossy(&bytes).split_whitespace().collect::<Vec<_>>().join(" "))
    }
}

impl Drop for LoggedChild {
    fn drop(&mut self) {
        // Either fails only if the process has already gone.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
