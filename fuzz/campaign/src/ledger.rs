//! The contents of `campaign.json`.
//!
//! The ledger holds one part for each shard or separate run, under a name that depends only on
//! what the part checks. So a rerun resumes its part, and a merge counts each part once.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use crate::finding::FORMAT;
use crate::schedule::Schedule;
use crate::tally::{MAX_LISTED, Tally};

/// Of the programs with one symptom, the 1st, 4th, 16th and so on are reduced. That bounds the time
/// that a common fault takes, and still uncovers another that looks the same.
const SAMPLE_SPACING: u64 = 4;

#[derive(Debug, Serialize, Deserialize)]
pub(crate) struct Ledger {
    format: u32,
    pub parts: BTreeMap<String, Part>,
    /// Findings of a baseline that still fail, whether or not a program of a part showed them.
    pub carried: BTreeSet<String>,
}

impl Default for Ledger {
    fn default() -> Ledger {
        Ledger { format: FORMAT, parts: BTreeMap::new(), carried: BTreeSet::new() }
    }
}

impl Ledger {
    /// The names of all its findings.
    pub fn findings(&self) -> BTreeSet<String> {
        groups(self.parts.values()).into_keys().chain(self.carried.iter().cloned()).collect()
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Part {
    /// A hash of all that decides the verdicts, but for the seed.
    pub plan: String,
    pub seed: Option<u64>,
    pub configurations: Vec<String>,
    pub schedule: Schedule,
    pub tally: Tally,
    /// By the name of the cause, as far as it can be told before reduction.
    pub symptoms: BTreeMap<String, Symptom>,
}

impl Part {
    /// Grows as the part is worked on.
    pub fn progress(&self) -> (u64, usize) {
        let samples = self.symptoms.values().flat_map(|symptom| &symptom.samples);
        (self.tally.programs, samples.filter(|sample| sample.finding.is_some()).count())
    }
}

/// Programs that fail alike.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Symptom {
    #[serde(flatten)]
    pub group: Group,
    /// Those that are reduced. The rest are counted with the first.
    pub samples: Vec<Sample>,
    /// It covers many faults, so each program is a sample and stands only for itself.
    #[serde(default)]
    pub is_provisional: bool,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Sample {
    pub turn: u64,
    pub program: String,
    /// The finding that it belongs to, once it has been reduced.
    pub finding: Option<String>,
}

impl Symptom {
    /// Counts a program, and says whether it is to be a sample.
    pub fn add(&mut self, turn: u64, program: &str) -> bool {
        self.group.add(1, [program]);
        let count = self.group.count;
        let is_due = SAMPLE_SPACING.pow(count.ilog(SAMPLE_SPACING)) == count;
        let is_sample = is_due || self.is_provisional && self.samples.len() < MAX_LISTED;
        if is_sample {
            self.samples.push(Sample { turn, program: program.to_owned(), finding: None });
        }
        is_sample
    }
}

/// Some programs.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Group {
    pub count: u64,
    /// The names of the first few.
    pub programs: Vec<String>,
}

impl Group {
    pub fn add<'a>(&mut self, count: u64, programs: impl IntoIterator<Item = &'a str>) {
        self.count += count;
        let room = MAX_LISTED.saturating_sub(self.programs.len());
        self.programs.extend(programs.into_iter().take(room).map(str::to_owned));
    }
}

/// The programs that showed each finding, by the name of its folder.
pub(crate) fn groups<'a>(parts: impl IntoIterator<Item = &'a Part>) -> BTreeMap<String, Group> {
    let mut groups = BTreeMap::<String, Group>::new();
    for (name, symptom) in parts.into_iter().flat_map(|part| &part.symptoms) {
        let Symptom { group, samples, is_provisional } = symptom;
        let first = samples.first().filter(|_| !is_provisional);
        let usual = first.and_then(|first| first.finding.as_ref()).unwrap_or(name);
        let mut strays = BTreeSet::new();
        for Sample { program, finding, .. } in samples {
            if let Some(finding) = finding.as_ref().filter(|&finding| finding != usual) {
                groups.entry(finding.clone()).or_default().add(1, [program.as_str()]);
                strays.insert(program.as_str());
            }
        }
        let rest = group.programs.iter().map(String::as_str).filter(|it| !strays.contains(it));
        let count = group.count.saturating_sub(strays.len() as u64);
        groups.entry(usual.clone()).or_default().add(count, rest);
    }
    groups.retain(|_, group| group.count > 0);
    groups
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_sample_that_reduces_to_another_cause_leaves_its_group() {
        let mut symptom = Symptom::default();
        let sampled = (1..=20).filter(|&turn| symptom.add(turn, &format!("p{turn}")));
        assert_eq!(Vec::from_iter(sampled), [1, 4, 16]);
        let counts = |symptom: &Symptom| {
            let symptoms = [("coarse".to_owned(), symptom.clone())].into();
            let groups = groups([&Part { symptoms, ..Part::default() }]).into_iter();
            Vec::from_iter(
                groups.map(|(name, it)| format!("{name} {} {}", it.count, it.programs[0])),
            )
        };
        assert_eq!(counts(&symptom), ["coarse 20 p1"]);
        symptom.samples[0].finding = Some("common".into());
        symptom.samples[2].finding = Some("rare".into());
        assert_eq!(counts(&symptom), ["common 19 p1", "rare 1 p16"]);
        symptom.is_provisional = true;
        assert_eq!(counts(&symptom), ["coarse 18 p2", "common 1 p1", "rare 1 p16"]);
    }
}
