//! Checks many programs, on a thread and a worker for each job, and records what they show.
//!
//! Failing programs are filed in their own order, whichever thread gets there first. So the
//! findings, like the verdicts, do not depend on the number of jobs.

use std::panic::{self, AssertUnwindSafe};
use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use tatsu_generator::{Features, Settings};

use crate::blame::Diagnosis;
use crate::books::Books;
use crate::check::Checked;
use crate::reduce::shrink;
use crate::verdict::Doubt;
use crate::worker::Worker;
use crate::{Case, Error, Inputs, Result, Setup, Shard, Summary};

/// How often a thread that waits for its turn looks for an interruption.
const TICK: Duration = Duration::from_millis(100);

pub enum Source {
    /// The programs of consecutive seeds.
    Generator {
        /// `None` for that of the campaign being resumed, or else a random one.
        seed: Option<u64>,
        programs: Option<u64>,
        settings: Settings,
    },
    Files(Inputs),
}

pub struct Campaign {
    pub setup: Setup,
    pub source: Source,
    pub shard: Shard,
    /// No program is started after this.
    pub duration: Option<Duration>,
    /// How long one program may be reduced for, if at all.
    pub reduction_time: Option<Duration>,
    pub folder: PathBuf,
    /// Keep a record even if nothing is found, and go on from an earlier one of the same campaign.
    pub is_resumable: bool,
}

/// What a campaign tells its user as it goes.
#[derive(Debug)]
pub enum Event<'a> {
    Started { seed: Option<u64>, resumed_programs: u64 },
    Checked { programs: u64, inconclusive: u64, failed: u64 },
    Found { cause: &'a str, program: &'a str },
    Reduced { cause: &'a str, program: &'a str, instructions: u64, time: Duration },
}

impl Campaign {
    /// How many programs this shard checks, if there is a limit.
    pub fn programs(&self) -> Option<u64> {
        let programs = match &self.source {
            Source::Generator { programs, .. } => *programs,
            Source::Files(inputs) => Some(inputs.programs.len() as u64),
        };
        programs.map(|programs| self.shard.share_of(programs))
    }

    /// An interruption ends the campaign as a limit does.
    pub fn run(&self, listen: &(dyn Fn(Event) + Sync)) -> Result<Summary> {
        let mut books = Books::open(self)?;
        let seed = books.part.seed;
        listen(Event::Started { seed, resumed_programs: books.part.tally.programs });
        books.save()?;
        let shift = Shift {
            campaign: self,
            seed: seed.unwrap_or_default(),
            start: Instant::now(),
            backlog: Mutex::new(books.unreduced()),
            books: Mutex::new(books),
            turn_finished: Condvar::new(),
            listen,
        };
        let results = self.setup.thread_pool()?.broadcast(|_| {
            let result = panic::catch_unwind(AssertUnwindSafe(|| shift.work()));
            if !matches!(result, Ok(Ok(()))) {
                self.setup.interrupted.store(true, Ordering::Relaxed);
            }
            result.unwrap_or_else(|payload| panic::resume_unwind(payload))
        });
        let mut books = shift.books();
        let saved = books.save();
        let mut errors = results.into_iter().chain([saved]).filter_map(Result::err);
        match errors.find(|error| !matches!(error, Error::Interrupted)) {
            Some(error) => Err(error),
            None => {
                let summary = Summary::new(&self.folder, &[&books.part])?;
                Ok(Summary { has_folder: books.is_kept(), ..summary })
            }
        }
    }
}

/// What the threads of a running campaign share.
struct Shift<'a> {
    campaign: &'a Campaign,
    seed: u64,
    start: Instant,
    /// The turns that an earlier run left to be reduced.
    backlog: Mutex<Vec<u64>>,
    books: Mutex<Books<'a>>,
    turn_finished: Condvar,
    listen: &'a (dyn Fn(Event) + Sync),
}

/// A program, and what became of it.
struct Examined {
    case: Case,
    features: Features,
    checked: Checked,
    diagnosis: Option<Diagnosis>,
}

impl<'a> Shift<'a> {
    fn books(&self) -> MutexGuard<'_, Books<'a>> {
        self.books.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn work(&self) -> Result<()> {
        let mut worker = Worker::new(&self.campaign.setup);
        while let Some(turn) = self.claim_unreduced() {
            let examined = self.examine(&mut worker, turn)?;
            self.reduce(&mut worker, turn, &examined)?;
        }
        while let Some(turn) = self.claim() {
            let examined = self.examine(&mut worker, turn)?;
            if self.record(turn, &examined)? {
                self.reduce(&mut worker, turn, &examined)?;
            }
        }
        Ok(())
    }

    fn has_time(&self) -> bool {
        self.campaign.duration.is_none_or(|duration| self.start.elapsed() < duration)
    }

    fn claim_unreduced(&self) -> Option<u64> {
        self.campaign.reduction_time.filter(|_| self.has_time())?;
        self.backlog.lock().unwrap_or_else(PoisonError::into_inner).pop()
    }

    fn claim(&self) -> Option<u64> {
        let limit = self.has_time().then(|| self.campaign.programs().unwrap_or(u64::MAX))?;
        self.books().part.schedule.claim(limit)
    }

    fn examine(&self, worker: &mut Worker, turn: u64) -> Result<Examined> {
        let number = self.campaign.shard.program(turn);
        let (case, features) = match &self.campaign.source {
            Source::Files(inputs) => (inputs.open(number as usize)?, Features::NONE),
            Source::Generator { settings, .. } => {
                let seed = self.seed.wrapping_add(number);
                match panic::catch_unwind(|| Case::generate(seed, settings)) {
                    Ok(Ok(generated)) => generated,
                    Ok(Err(error)) => return Ok(Examined::unmade(seed, error.to_string())),
                    Err(_) => return Ok(Examined::unmade(seed, "it panicked".into())),
                }
            }
        };
        let checked = worker.check(&case)?;
        let diagnosis = worker.diagnose(&case, &checked.failures)?;
        Ok(Examined { case, features, checked, diagnosis })
    }

    /// Says whether the program is to be reduced.
    fn record(&self, turn: u64, examined: &Examined) -> Result<bool> {
        let Examined { case, features, checked, diagnosis } = examined;
        let (mut books, mut is_sample) = (self.books(), false);
        if let Some(diagnosis) = diagnosis {
            while !books.part.schedule.is_oldest(turn)
                && self.campaign.setup.check_interruption().is_ok()
            {
                let woken = self.turn_finished.wait_timeout(books, TICK);
                books = woken.unwrap_or_else(PoisonError::into_inner).0;
            }
            // This comes first, so that the program's name outlives a full disk.
            if !books.knows(diagnosis) {
                (self.listen)(Event::Found { cause: &diagnosis.cause, program: &case.name });
            }
            is_sample = books.file(turn, case, diagnosis)?;
        }
        let fault = diagnosis.as_ref().map(|diagnosis| diagnosis.failure.fault.kind);
        books.part.tally.count(&case.name, checked, fault, *features);
        books.part.schedule.finish(turn);
        self.turn_finished.notify_all();
        let tally = &books.part.tally;
        let (programs, inconclusive) = (tally.programs, tally.inconclusive);
        (self.listen)(Event::Checked {
            programs,
            inconclusive,
            failed: tally.failed.values().sum(),
        });
        if is_sample { books.save() } else { books.save_if_due() }.and(Ok(is_sample))
    }

    fn reduce(&self, worker: &mut Worker, turn: u64, examined: &Examined) -> Result<()> {
        let Examined { case, diagnosis: Some(diagnosis), .. } = examined else { return Ok(()) };
        let Some(limit) = self.campaign.reduction_time else { return Ok(()) };
        let start = Instant::now();
        let reduce =
            AssertUnwindSafe(|| shrink(std::slice::from_mut(worker), case, diagnosis, limit));
        // A panic has been printed, and costs no more than this reduction.
        let reduced = panic::catch_unwind(reduce).unwrap_or(Ok(None))?;
        self.books().refile(turn, case, diagnosis, reduced.as_ref())?;
        if let Some(Diagnosis { cause, failure, .. }) = reduced.as_ref().map(|it| &it.diagnosis) {
            let (instructions, time) = (failure.expected.measures.instructions, start.elapsed());
            (self.listen)(Event::Reduced { cause, program: &case.name, instructions, time });
        }
        Ok(())
    }
}

impl Examined {
    /// A seed that the generator fails on says nothing of the JIT, and the campaign goes on.
    fn unmade(seed: u64, detail: String) -> Examined {
        let case = Case { name: tatsu_generator::name_of_seed(seed), ..Case::default() };
        let doubt = Some(Doubt::new("generator fault", detail));
        let checked = Checked { doubt, ..Checked::default() };
        Examined { case, features: Features::NONE, checked, diagnosis: None }
    }
}
