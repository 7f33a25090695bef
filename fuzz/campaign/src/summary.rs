//! What a campaign found, as a table for people and as JSON for scripts.

use std::collections::BTreeSet;
use std::fmt;
use std::path::{Path, PathBuf};

use serde::Serialize;

use crate::archive::Archive;
use crate::ledger::{Group, Part, groups};
use crate::tally::Tally;
use crate::{Finding, Kind, Result};

/// The table names no more programs than this in one list. The JSON has more.
const MAX_SHOWN: usize = 10;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// Of the first program, if all the parts have the same.
    pub seed: Option<u64>,
    pub configurations: Vec<String>,
    #[serde(flatten)]
    pub tally: Tally,
    /// The commonest first.
    pub findings: Vec<Entry>,
}

/// One distinct fault.
#[derive(Debug, Serialize)]
pub struct Entry {
    pub path: PathBuf,
    pub cause: String,
    pub verdict: Kind,
    pub count: u64,
    pub programs: Vec<String>,
    pub configuration: String,
    pub description: String,
    pub blame: Option<String>,
    /// In the smallest program that shows it.
    pub instructions: u64,
    pub command: String,
}

impl Entry {
    pub(crate) fn new(path: PathBuf, group: Group) -> Result<Entry> {
        let finding = Finding::read(&path)?;
        let (evidence, program) = finding.best(&path);
        Ok(Entry {
            cause: finding.cause.clone(),
            verdict: evidence.fault.kind,
            count: group.count,
            programs: group.programs,
            configuration: evidence.configuration.name(),
            description: evidence.fault.headline().to_owned(),
            blame: evidence.blame.culprit.clone(),
            instructions: evidence.instructions,
            command: evidence.command(&program, false),
            path,
        })
    }
}

impl Summary {
    pub(crate) fn new(folder: &Path, parts: &[&Part]) -> Result<Summary> {
        let (mut tally, mut configurations) = (Tally::default(), Vec::new());
        let mut seeds = BTreeSet::new();
        for part in parts {
            tally.absorb(&part.tally);
            seeds.insert(part.seed);
            for name in &part.configurations {
                if !configurations.contains(name) {
                    configurations.push(name.clone());
                }
            }
        }
        let groups = groups(parts.iter().copied()).into_iter();
        let entries = groups.map(|(name, group)| Entry::new(Archive(folder).finding(&name), group));
        let mut findings = entries.collect::<Result<Vec<_>>>()?;
        findings.sort_by_key(|entry| std::cmp::Reverse(entry.count));
        let seed = seeds.pop_first().flatten().filter(|_| seeds.is_empty());
        Ok(Summary { seed, configurations, tally, findings })
    }

    /// The labels and values of the table.
    pub(crate) fn rows(&self) -> Vec<(String, String)> {
        let tally = &self.tally;
        let ratio = |part: u64, whole: u64| part as f64 / whole.max(1) as f64;
        let mut rows = Vec::new();
        let mut row = |label: &str, value: String| rows.push((label.to_owned(), value));
        let from = self.seed.map(|seed| format!(", from seed {seed}")).unwrap_or_default();
        row("programs", format!("{}{from}", tally.programs));
        row("configurations", self.configurations.len().to_string());
        row("agreement", tally.agreed.to_string());
        for kind in Kind::ALL {
            row(kind.name(), tally.failed.get(&kind).unwrap_or(&0).to_string());
        }
        let reasons =
            tally.inconclusive_reasons.iter().map(|(why, count)| format!(", {count} {why}"));
        let percent = 100.0 * ratio(tally.inconclusive, tally.programs);
        row(
            "inconclusive",
            format!("{} ({percent:.1}%){}", tally.inconclusive, String::from_iter(reasons)),
        );
        let (mean, largest) = (ratio(tally.il_bytes, tally.programs), tally.largest_il_bytes);
        row("IL bytes", format!("{}, mean {mean:.0}, largest {largest}", tally.il_bytes));
        let executed = 100.0 * ratio(tally.executed_instructions, tally.instructions);
        row("IL executed", format!("{executed:.1}% of instructions"));
        if tally.code_bytes > 0 {
            let density = ratio(tally.code_bytes, tally.compiled_il_bytes);
            row("x64 FullOpts code", format!("{density:.2} bytes for each IL byte"));
        }
        row("time", format!("{:.1} s, {:.1} CPU-seconds", tally.seconds, tally.cpu_seconds));
        let rate = tally.il_bytes as f64 / 1000.0 / tally.cpu_seconds.max(0.001);
        row("throughput", format!("{rate:.0} kB of IL for each CPU-second"));
        for (label, counts) in
            [("features", &tally.features), ("optimisations", &tally.transformations)]
        {
            let unused = counts.iter().filter(|(_, count)| **count == 0);
            let unused: Vec<_> = unused.map(|(name, _)| name).collect();
            let never = if unused.is_empty() {
                String::new()
            } else {
                format!("; never {}", some_of(unused.iter()))
            };
            if !counts.is_empty() {
                row(
                    label,
                    format!("{} of {} seen{never}", counts.len() - unused.len(), counts.len()),
                );
            }
        }
        rows
    }
}

fn some_of(names: impl ExactSizeIterator<Item: ToString>) -> String {
    let rest = names.len().saturating_sub(MAX_SHOWN);
    let shown = names.take(MAX_SHOWN).map(|name| name.to_string()).collect::<Vec<_>>().join(", ");
    if rest > 0 { format!("{shown} and {rest} more") } else { shown }
}

impl fmt::Display for Summary {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.rows().iter().try_for_each(|(label, value)| writeln!(f, "{label:18} {value}"))?;
        let Tally { inconclusive, inconclusive_programs, .. } = &self.tally;
        if *inconclusive > 0 {
            writeln!(f, "\nInconclusive:")?;
            for (program, why) in inconclusive_programs.iter().take(MAX_SHOWN) {
                writeln!(f, "  {program}: {why}")?;
            }
            if *inconclusive > MAX_SHOWN as u64 {
                writeln!(f, "  and {} more, which --json lists", inconclusive - MAX_SHOWN as u64)?;
            }
        }
        self.findings.iter().try_for_each(|entry| write!(f, "\n{entry}"))?;
        match self.findings.len() {
            0 => writeln!(f, "\nNo findings."),
            1 => writeln!(f, "\n1 finding."),
            count => writeln!(f, "\n{count} findings."),
        }
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { cause, count, configuration, description, instructions, command, .. } = self;
        writeln!(f, "{cause}")?;
        writeln!(f, "  {} in {configuration}: {description:.300}", self.verdict.name())?;
        writeln!(f, "  programs   {count}: {}", some_of(self.programs.iter()))?;
        writeln!(f, "  folder     {} ({instructions} IL instructions)", self.path.display())?;
        writeln!(f, "  reproduce  {command}")
    }
}
