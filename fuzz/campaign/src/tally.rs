//! The counts of a campaign. Their size does not grow with its length.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tatsu_compiler::Transformation;
use tatsu_generator::Features;

use crate::Kind;
use crate::check::Checked;

/// No list of programs gets longer than this.
pub(crate) const MAX_LISTED: usize = 1000;

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Tally {
    pub programs: u64,
    pub agreed: u64,
    pub inconclusive: u64,
    /// Failing programs, by verdict.
    pub failed: BTreeMap<Kind, u64>,
    pub inconclusive_reasons: BTreeMap<String, u64>,
    /// What made each of the first few, by name, inconclusive.
    pub inconclusive_programs: BTreeMap<String, String>,

    pub il_bytes: u64,
    pub largest_il_bytes: u64,
    pub instructions: u64,
    pub executed_instructions: u64,
    /// From FullOpts on x64, and the IL of the programs that it came from.
    pub code_bytes: u64,
    pub compiled_il_bytes: u64,
    pub seconds: f64,
    pub cpu_seconds: f64,

    /// How many programs used each of the generator's features.
    pub features: BTreeMap<String, u64>,
    /// How often each optimisation fired.
    pub transformations: BTreeMap<String, u64>,
}

impl Tally {
    /// `fault` is the verdict of a program that failed.
    pub(crate) fn count(
        &mut self,
        name: &str,
        checked: &Checked,
        fault: Option<Kind>,
        features: Features,
    ) {
        self.programs += 1;
        match (fault, &checked.doubt) {
            (Some(kind), _) => *self.failed.entry(kind).or_default() += 1,
            (None, Some(doubt)) => {
                self.inconclusive += 1;
                add(&mut self.inconclusive_reasons, &doubt.reason, 1);
                self.list_inconclusive(name, format!("{}: {}", doubt.reason, doubt.detail));
            }
            (None, None) => self.agreed += 1,
        }
        let measures = &checked.measures;
        self.il_bytes += measures.il_bytes;
        self.largest_il_bytes = self.largest_il_bytes.max(measures.il_bytes);
        self.instructions += measures.instructions;
        self.executed_instructions += measures.executed_instructions;
        self.code_bytes += measures.code_bytes;
        self.compiled_il_bytes += if measures.code_bytes > 0 { measures.il_bytes } else { 0 };
        features.iter().for_each(|feature| add(&mut self.features, feature.name(), 1));
        for (transformation, &count) in Transformation::ALL.iter().zip(&measures.transformations) {
            add(&mut self.transformations, transformation.name(), count);
        }
    }

    pub(crate) fn absorb(&mut self, other: &Tally) {
        self.programs += other.programs;
        self.agreed += other.agreed;
        self.inconclusive += other.inconclusive;
        other
            .failed
            .iter()
            .for_each(|(&kind, count)| *self.failed.entry(kind).or_default() += count);
        for (name, why) in &other.inconclusive_programs {
            self.list_inconclusive(name, why.clone());
        }
        self.il_bytes += other.il_bytes;
        self.largest_il_bytes = self.largest_il_bytes.max(other.largest_il_bytes);
        self.instructions += other.instructions;
        self.executed_instructions += other.executed_instructions;
        self.code_bytes += other.code_bytes;
        self.compiled_il_bytes += other.compiled_il_bytes;
        self.seconds += other.seconds;
        self.cpu_seconds += other.cpu_seconds;
        for (totals, counts) in [
            (&mut self.inconclusive_reasons, &other.inconclusive_reasons),
            (&mut self.features, &other.features),
            (&mut self.transformations, &other.transformations),
        ] {
            counts.iter().for_each(|(name, &count)| add(totals, name, count));
        }
    }

    /// In kB of IL for each second of processor time.
    pub(crate) fn throughput(&self) -> u64 {
        (self.il_bytes as f64 / 1000.0 / self.cpu_seconds.max(0.001)).round() as u64
    }

    fn list_inconclusive(&mut self, name: &str, why: String) {
        self.inconclusive_programs.insert(name.to_owned(), why);
        if self.inconclusive_programs.len() > MAX_LISTED {
            self.inconclusive_programs.pop_last();
        }
    }
}

fn add(totals: &mut BTreeMap<String, u64>, name: &str, count: u64) {
    match totals.get_mut(name) {
        Some(total) => *total += count,
        None => drop(totals.insert(name.to_owned(), count)),
    }
}
