//! One run's part of a campaign's folder: what it has checked, and what it has found.

use std::fs::File;
use std::hash::Hasher;
use std::io::{BufRead, BufReader};
use std::path::Path;
use std::time::{Duration, Instant};

use crate::archive::Archive;
use crate::blame::Diagnosis;
use crate::case::stable_hash;
use crate::error::about;
use crate::ledger::Part;
use crate::reduce::Reduced;
use crate::worker::Usage;
use crate::{Campaign, Case, Finding, Result, Setup, Source};

const SAVE_INTERVAL: Duration = Duration::from_secs(2);

pub(crate) struct Books<'a> {
    campaign: &'a Campaign,
    archive: Archive<'a>,
    name: String,
    pub part: Part,
    build: String,
    /// The folder's own findings are being checked, so they must stay as they are.
    reads_archive: bool,
    saved_at: Instant,
    saved_cpu_time: Duration,
}

impl<'a> Books<'a> {
    pub fn open(campaign: &'a Campaign) -> Result<Books<'a>> {
        let archive = Archive(&campaign.folder);
        let mut parts = archive.ledger_or_new()?.parts;
        let build = fingerprint(&campaign.setup.worker)?;
        let plan = plan_of(campaign, &build);
        let configurations = campaign.setup.matrix.names();
        let mut part = Part { plan: plan.clone(), configurations, ..Part::default() };
        let (mut resumes, mut reads_archive) = (false, false);
        match &campaign.source {
            Source::Generator { seed, settings, .. } => {
                resumes = campaign.is_resumable;
                let earlier = parts.values().find(|part| resumes && part.plan == plan);
                let seed = seed.or(earlier.and_then(|part| part.seed));
                part.seed = Some(seed.unwrap_or_else(|| fastrand::u64(..1 << 40)));
                part.tally.features =
                    settings.features.iter().map(|it| (it.name().into(), 0)).collect();
            }
            Source::Files(inputs) => {
                if let Ok(findings) = archive.findings().canonicalize() {
                    let mut programs = inputs.programs.iter().flat_map(|it| it.canonicalize());
                    reads_archive = programs.any(|program| program.starts_with(&findings));
                }
            }
        }
        let name = format!("{plan}-{}", part.seed.unwrap_or_default());
        let part = parts.remove(&name).filter(|_| resumes).unwrap_or(part);
        let (saved_at, saved_cpu_time) = (Instant::now(), Usage::total_cpu_time());
        Ok(Books { campaign, archive, name, part, build, reads_archive, saved_at, saved_cpu_time })
    }

    /// Whether the run leaves a folder.
    pub fn is_kept(&self) -> bool {
        self.campaign.is_resumable || !self.part.symptoms.is_empty()
    }

    pub fn save_if_due(&mut self) -> Result<()> {
        if self.saved_at.elapsed() >= SAVE_INTERVAL { self.save() } else { Ok(()) }
    }

    pub fn save(&mut self) -> Result<()> {
        let (now, cpu_time) = (Instant::now(), Usage::total_cpu_time());
        let elapsed = now - std::mem::replace(&mut self.saved_at, now);
        let used = cpu_time.saturating_sub(self.saved_cpu_time);
        self.saved_cpu_time += used;
        self.part.tally.seconds += elapsed.as_secs_f64();
        self.part.tally.cpu_seconds += used.as_secs_f64();
        if self.is_kept() {
            self.archive.update(|ledger| {
                ledger.parts.insert(self.name.clone(), self.part.clone());
                Ok(())
            })?;
        }
        Ok(())
    }

    pub fn knows(&self, diagnosis: &Diagnosis) -> bool {
        self.part.symptoms.contains_key(&diagnosis.id())
    }

    /// Counts a failing program, and says whether it is to be reduced. The first with a symptom
    /// becomes a finding at once, so that no reduction can lose it.
    pub fn file(&mut self, turn: u64, case: &Case, diagnosis: &Diagnosis) -> Result<bool> {
        if !self.knows(diagnosis) || diagnosis.is_provisional {
            self.offer(case, diagnosis, None)?;
        }
        let symptom = self.part.symptoms.entry(diagnosis.id()).or_default();
        symptom.is_provisional |= diagnosis.is_provisional;
        Ok(symptom.add(turn, &case.name))
    }

    /// The turns of the samples that a stop kept from being reduced.
    pub fn unreduced(&self) -> Vec<u64> {
        let samples = self.part.symptoms.values().flat_map(|symptom| &symptom.samples);
        samples.filter(|sample| sample.finding.is_none()).map(|sample| sample.turn).collect()
    }

    /// Records what became of a sample. A small case shows its cause more clearly, so it may turn
    /// out to be a finding that is known under another symptom.
    pub fn refile(
        &mut self,
        turn: u64,
        case: &Case,
        diagnosis: &Diagnosis,
        reduced: Option<&Reduced>,
    ) -> Result<()> {
        let name = self.offer(case, diagnosis, reduced)?;
        let samples = self.part.symptoms.values_mut().flat_map(|symptom| &mut symptom.samples);
        for sample in samples.filter(|sample| sample.turn == turn) {
            sample.finding = Some(name.clone());
        }
        self.save()?;
        if self.reads_archive { Ok(()) } else { self.archive.discard(&diagnosis.id()) }
    }

    /// Writes a finding, unless this build has written a smaller one of its cause, and names it.
    fn offer(
        &self,
        case: &Case,
        diagnosis: &Diagnosis,
        reduced: Option<&Reduced>,
    ) -> Result<String> {
        let name = reduced.map_or(diagnosis, |reduced| &reduced.diagnosis).id();
        let finding =
            Finding { build: self.build.clone(), ..Finding::new(case, diagnosis, reduced) };
        let _lock = self.archive.lock()?;
        // What another build found may have been fixed since.
        let stays = |held: Finding| match held.build == self.build {
            true => held.rank() <= finding.rank(),
            false => self.reads_archive,
        };
        if !self.archive.held(&name)?.is_some_and(stays) {
            finding.write(&self.archive.finding(&name), case, reduced.map(|it| &it.case))?;
        }
        Ok(name)
    }
}

/// Identifies all that decides the verdicts but the seed.
fn plan_of(campaign: &Campaign, build: &str) -> String {
    let Setup { matrix, budget, .. } = &campaign.setup;
    let source = match &campaign.source {
        Source::Generator { settings, .. } => format!("{settings:?}"),
        Source::Files(inputs) => format!("{:?}", inputs.programs),
    };
    let plan = format!("{:?}", (matrix, budget, campaign.shard, build, source));
    format!("{:016x}", stable_hash(plan.as_bytes()))
}

/// Tells builds apart by their contents, since a cluster's copies of one differ in all else.
fn fingerprint(executable: &Path) -> Result<String> {
    let file = File::open(executable).map_err(about(executable))?;
    let mut reader = BufReader::with_capacity(1 << 16, file);
    let mut hasher = rustc_hash::FxHasher::default();
    loop {
        let chunk = reader.fill_buf().map_err(about(executable))?;
        if chunk.is_empty() {
            return Ok(format!("{:016x}", hasher.finish()));
        }
        hasher.write(chunk);
        let length = chunk.len();
        reader.consume(length);
    }
}
