//! Tells new findings from known and fixed ones, against an earlier campaign.
//!
//! A rare fault may not turn up every night, so absence proves nothing. Each earlier finding is run
//! again, and one that still fails is carried into the new folder for the night after.

use std::path::{Path, PathBuf};

use rayon::prelude::*;

use crate::archive::Archive;
use crate::error::about;
use crate::ledger::Group;
use crate::summary::Status;
use crate::verdict::{Doubt, Verdict};
use crate::worker::Worker;
use crate::{Case, Configuration, Entry, Finding, Result, Setup, Summary, finding};

/// The findings of an earlier campaign, and how each fares with this build.
pub struct Baseline {
    folder: PathBuf,
    findings: Vec<(String, Replay)>,
}

pub(crate) enum Replay {
    Agrees,
    /// With the name that its cause has now.
    Fails(String),
    Inconclusive(Doubt),
}

impl Worker<'_> {
    /// Checks a program across the matrix, and in its recorded configuration wherever that is.
    pub(crate) fn replay(&mut self, case: &Case) -> Result<Replay> {
        let mut checked = self.check(case)?;
        let names = self.setup.matrix.names();
        let is_left_out = |it: &&Configuration| it.dotnet.is_none() && !names.contains(&it.name());
        if let Some(recorded) = case.recorded.as_ref().filter(is_left_out) {
            let expected = self.interpret(case, recorded.target, self.setup.budget)?;
            let (verdict, actual) = match Verdict::of_oracle(&expected) {
                Verdict::Agreement => self.judge(case, recorded, &expected)?,
                other => (other, expected.clone()),
            };
            checked.note(verdict, recorded.clone(), &expected, actual);
        }
        Ok(match (self.diagnose(case, &checked.failures)?, checked.doubt) {
            (Some(diagnosis), _) => Replay::Fails(diagnosis.id()),
            (None, Some(doubt)) => Replay::Inconclusive(doubt),
            (None, None) => Replay::Agrees,
        })
    }

    /// A fix must cure the original program as well as the reduced one.
    pub(crate) fn replay_finding(&mut self, folder: &Path) -> Result<Replay> {
        Finding::read(folder)?;
        for program in finding::programs_in(folder).rev() {
            match self.replay(&Case::open(&program)?)? {
                Replay::Agrees => {}
                other => return Ok(other),
            }
        }
        Ok(Replay::Agrees)
    }
}

impl Baseline {
    /// Runs the findings in `folder` again, for a comparison with the campaign in `out`.
    pub fn replay(setup: &Setup, folder: &Path, out: &Path) -> Result<Baseline> {
        let archive = Archive(folder);
        let names = Vec::from_iter(archive.ledger()?.findings());
        if out.canonicalize().ok() == folder.canonicalize().ok() {
            return Err(about(folder)("the baseline must be another folder than --out"));
        }
        let replay = |worker: &mut Worker, name: String| {
            worker.replay_finding(&archive.finding(&name)).map(|replay| (name, replay))
        };
        let replay_all =
            || names.into_par_iter().map_init(|| Worker::new(setup), replay).collect::<Result<_>>();
        Ok(Baseline {
            folder: folder.to_owned(),
            findings: setup.thread_pool()?.install(replay_all)?,
        })
    }

    /// Gives each finding of `summary` its status, and adds those of the baseline that it lacks.
    pub fn mark(&self, summary: &mut Summary) -> Result<()> {
        let (from, to) = (Archive(&self.folder), Archive(&summary.folder));
        summary.findings.iter_mut().for_each(|entry| entry.status = Some(Status::New));
        let mut carried = Vec::new();
        for (name, replay) in &self.findings {
            // A fault that does not repeat is known for as long as it keeps turning up.
            let is_erratic = Finding::read(&from.finding(name))?.original.blame.is_unrepeatable;
            let names = match replay {
                Replay::Fails(current) => vec![name, current],
                Replay::Agrees if !is_erratic => Vec::new(),
                _ => vec![name],
            };
            let mut is_seen = false;
            for entry in summary.findings.iter_mut().filter(|entry| names.contains(&&entry.name)) {
                (entry.status, is_seen) = (Some(Status::Known), true);
            }
            let (folder, status, list) = match replay {
                _ if is_seen => continue,
                Replay::Agrees => (to.fixed(name), Status::Fixed, &mut summary.fixed),
                _ => (to.finding(name), Status::Known, &mut carried),
            };
            Finding::copy(&from.finding(name), &folder)?;
            list.push(Entry { status: Some(status), ..Entry::new(folder, Group::default())? });
        }
        summary.has_folder |= !self.findings.is_empty();
        if summary.has_folder {
            to.update(|ledger| {
                ledger.carried = carried.iter().map(|entry| entry.name.clone()).collect();
                Ok(())
            })?;
        }
        summary.findings.append(&mut carried);
        summary.findings.sort_by_key(|entry| entry.status);
        Ok(())
    }
}
