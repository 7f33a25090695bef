//! Checks many programs, on a thread and a worker for each job, and records what they show.

use std::path::PathBuf;
use std::sync::atomic::Ordering;
use std::sync::{Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tatsu_generator::{Features, Settings};

use crate::blame::Diagnosis;
use crate::case::stable_hash;
use crate::error::about;
use crate::ledger::{Group, Ledger, Part, finding_folder};
use crate::reduce::{Reduced, shrink};
use crate::worker::{Usage, Worker};
use crate::{Case, Error, Finding, Inputs, Result, Setup, Shard, Summary};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);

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
    /// How long each new finding may be reduced for, if at all.
    pub reduction_time: Option<Duration>,
    pub folder: PathBuf,
    /// Keep a record even if nothing is found, and go on from an earlier one of the same campaign.
    pub is_resumable: bool,
}

/// What a campaign tells its user as it goes.
#[derive(Debug)]
pub enum Event<'a> {
    Started { seed: Option<u64>, resumed_programs: u64 },
    Checked { programs: u64, inconclusive: u64, findings: usize },
    Found { cause: &'a str, program: &'a str },
    Reduced { cause: &'a str, program: &'a str, instructions: u64 },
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
        let part = books.part();
        let seed = part.seed;
        listen(Event::Started { seed, resumed_programs: part.tally.programs });
        books.save(self)?;
        let (seed, start) = (seed.unwrap_or_default(), Instant::now());
        let shift = Shift { campaign: self, seed, start, books: Mutex::new(books), listen };
        let results = self.setup.thread_pool()?.broadcast(|_| {
            shift.work().inspect_err(|_| self.setup.interrupted.store(true, Ordering::Relaxed))
        });
        let mut books = shift.books();
        let saved = books.save(self);
        let mut errors = results.into_iter().chain([saved]).filter_map(Result::err);
        match errors.find(|error| !matches!(error, Error::Interrupted)) {
            Some(error) => Err(error),
            None => Summary::new(&self.folder, [&*books.part()]),
        }
    }

    /// Identifies all that decides the verdicts but the seed, this build of Tatsu included.
    fn plan(&self) -> u64 {
        let Setup { matrix, budget, worker, .. } = &self.setup;
        let build = worker.metadata().map(|it| (it.len(), it.modified().ok())).ok();
        let source = match &self.source {
            Source::Generator { settings, .. } => format!("{settings:?}"),
            Source::Files(inputs) => format!("{:?}", inputs.programs),
        };
        stable_hash(format!("{:?}", (matrix, budget, self.shard, build, source)).as_bytes())
    }
}

/// The ledger, with this campaign's part of it.
struct Books {
    ledger: Ledger,
    name: String,
    saved_at: Instant,
    saved_cpu_time: Duration,
}

impl Books {
    fn open(campaign: &Campaign) -> Result<Books> {
        let mut ledger = Ledger::read_or_start(&campaign.folder)?;
        let plan = campaign.plan();
        let mut fresh =
            Part { plan, configurations: campaign.setup.matrix.names(), ..Part::default() };
        let mut resumes = false;
        if let Source::Generator { seed, settings, .. } = campaign.source {
            resumes = campaign.is_resumable;
            let earlier = ledger.parts.values().find(|part| resumes && part.plan == plan);
            let seed = seed.or(earlier.and_then(|part| part.seed));
            fresh.seed = Some(seed.unwrap_or_else(|| fastrand::u64(..1 << 40)));
            fresh.tally.features =
                settings.features.iter().map(|it| (it.name().into(), 0)).collect();
        }
        let name = format!("{plan:016x}-{}", fresh.seed.unwrap_or_default());
        if !resumes || !ledger.parts.contains_key(&name) {
            ledger.parts.insert(name.clone(), fresh);
        }
        Ok(Books {
            ledger,
            name,
            saved_at: Instant::now(),
            saved_cpu_time: Usage::total_cpu_time(),
        })
    }

    fn part(&mut self) -> &mut Part {
        self.ledger.parts.get_mut(&self.name).expect("`open` adds the part")
    }

    fn save(&mut self, campaign: &Campaign) -> Result<()> {
        let (now, cpu_time) = (Instant::now(), Usage::total_cpu_time());
        let elapsed = now - std::mem::replace(&mut self.saved_at, now);
        let used = cpu_time - std::mem::replace(&mut self.saved_cpu_time, cpu_time);
        let part = self.part();
        part.tally.seconds += elapsed.as_secs_f64();
        part.tally.cpu_seconds += used.as_secs_f64();
        let is_wanted = campaign.is_resumable || !part.groups.is_empty();
        if is_wanted { self.ledger.write(&campaign.folder) } else { Ok(()) }
    }
}

/// What the threads of a running campaign share.
struct Shift<'a> {
    campaign: &'a Campaign,
    seed: u64,
    start: Instant,
    books: Mutex<Books>,
    listen: &'a (dyn Fn(Event) + Sync),
}

impl Shift<'_> {
    fn books(&self) -> MutexGuard<'_, Books> {
        self.books.lock().expect("no thread panics with the books")
    }

    fn work(&self) -> Result<()> {
        let mut worker = Worker::new(&self.campaign.setup);
        while let Some(turn) = self.claim() {
            let (case, features) = self.case(turn)?;
            let checked = worker.check(&case)?;
            let diagnosis = worker.diagnose(&case, &checked.failures)?;

            let mut books = self.books();
            let part = books.part();
            let is_new = match &diagnosis {
                Some(diagnosis) => self.file(part, &case, diagnosis)?,
                None => false,
            };
            let fault = diagnosis.as_ref().map(|diagnosis| diagnosis.failure.fault.kind);
            part.tally.count(&case.name, &checked, fault, features);
            part.schedule.finish(turn);
            let (programs, inconclusive) = (part.tally.programs, part.tally.inconclusive);
            (self.listen)(Event::Checked { programs, inconclusive, findings: part.groups.len() });
            if is_new || books.saved_at.elapsed() >= SAVE_INTERVAL {
                books.save(self.campaign)?;
            }
            drop(books);
            if let Some(diagnosis) = diagnosis.filter(|_| is_new)
                && let Some(time) = self.campaign.reduction_time
                && let Some(reduced) =
                    shrink(std::slice::from_mut(&mut worker), &case, &diagnosis, time)?
            {
                self.refile(&case, &diagnosis, &reduced)?;
            }
        }
        Ok(())
    }

    fn claim(&self) -> Option<u64> {
        if self.campaign.duration.is_some_and(|duration| self.start.elapsed() >= duration) {
            return None;
        }
        self.books().part().schedule.claim(self.campaign.programs().unwrap_or(u64::MAX))
    }

    fn case(&self, turn: u64) -> Result<(Case, Features)> {
        let number = self.campaign.shard.program(turn);
        match &self.campaign.source {
            Source::Generator { settings, .. } => {
                Case::generate(self.seed.wrapping_add(number), settings)
            }
            Source::Files(inputs) => {
                Ok((Case::open(&inputs.programs[number as usize])?, Features::NONE))
            }
        }
    }

    /// Counts a program with its fault, and says whether that fault is a new one.
    fn file(&self, part: &mut Part, case: &Case, diagnosis: &Diagnosis) -> Result<bool> {
        let id = diagnosis.id();
        let known =
            part.groups.iter_mut().find(|(name, it)| **name == id || it.aliases.contains(&id));
        if let Some((_, group)) = known {
            group.absorb(&Group::of(&case.name));
            return Ok(false);
        }
        Finding::new(case, diagnosis, None).write(
            &finding_folder(&self.campaign.folder, &id),
            case,
            None,
        )?;
        part.groups.insert(id, Group::of(&case.name));
        (self.listen)(Event::Found { cause: &diagnosis.cause, program: &case.name });
        Ok(true)
    }

    /// Adds the reduced case to a finding. It shows the cause more clearly, so the finding may get
    /// another name, or turn out to be one that is already known.
    fn refile(&self, case: &Case, diagnosis: &Diagnosis, reduced: &Reduced) -> Result<()> {
        let (old, new) = (diagnosis.id(), reduced.diagnosis.id());
        let folder = |id: &str| finding_folder(&self.campaign.folder, id);
        let finding = Finding::new(case, diagnosis, Some(reduced));
        let instructions = reduced.diagnosis.failure.expected.measures.instructions;
        let mut books = self.books();
        let groups = &mut books.part().groups;
        if !groups.contains_key(&new) || instructions < Finding::read(&folder(&new))?.instructions()
        {
            finding.write(&folder(&new), case, Some(&reduced.case))?;
        }
        if old != new
            && let Some(mut group) = groups.remove(&old)
        {
            group.aliases.insert(old.clone());
            groups.entry(new).or_default().absorb(&group);
        }
        books.save(self.campaign)?;
        if !books.ledger.parts.values().any(|part| part.groups.contains_key(&old)) {
            std::fs::remove_dir_all(folder(&old)).map_err(about(&folder(&old)))?;
        }
        (self.listen)(Event::Reduced { cause: &finding.cause, program: &case.name, instructions });
        Ok(())
    }
}
