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
const MAX_ENTRIES: usize = 50;

#[derive(Debug, Serialize)]
pub struct Summary {
    /// Of the first program, if all the parts have the same.
    pub seed: Option<u64>,
    pub configurations: Vec<String>,
    #[serde(flatten)]
    pub tally: Tally,
    /// New ones before known ones, and otherwise the commonest first.
    pub findings: Vec<Entry>,
    /// Findings of the baseline that no longer fail.
    pub fixed: Vec<Entry>,
    #[serde(skip)]
    pub(crate) folder: PathBuf,
    /// A campaign that finds nothing need not leave one.
    #[serde(skip)]
    pub(crate) has_folder: bool,
}

/// How a finding stands to the baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    New,
    Known,
    Fixed,
}

impl Status {
    pub fn name(self) -> &'static str {
        match self {
            Status::New => "new",
            Status::Known => "known",
            Status::Fixed => "fixed",
        }
    }
}

/// One distinct fault.
#[derive(Debug, Serialize)]
pub struct Entry {
    pub name: String,
    pub path: PathBuf,
    /// `None` without a baseline.
    pub status: Option<Status>,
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
            name: path.file_name().unwrap_or_default().display().to_string(),
            status: None,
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
        let (fixed, folder) = (Vec::new(), folder.to_owned());
        Ok(Summary { seed, configurations, tally, findings, fixed, folder, has_folder: true })
    }

    /// Whether there is a finding that is not known.
    pub fn is_failure(&self) -> bool {
        self.findings.iter().any(|entry| entry.status != Some(Status::Known))
    }

    /// Such as `1 new finding, 2 known`.
    pub(crate) fn headline(&self) -> String {
        let known = self.findings.iter().filter(|it| it.status == Some(Status::Known)).count();
        let has_baseline = self.findings.iter().chain(&self.fixed).any(|it| it.status.is_some());
        let new = if has_baseline { "new " } else { "" };
        let mut text = match self.findings.len() - known {
            0 => format!("No {new}findings"),
            1 => format!("1 {new}finding"),
            count => format!("{count} {new}findings"),
        };
        for (count, status) in [(known, Status::Known), (self.fixed.len(), Status::Fixed)] {
            text.extend((count > 0).then(|| format!(", {count} {}", status.name())));
        }
        text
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
        row("throughput", format!("{} kB of IL for each CPU-second", tally.throughput()));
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

pub(crate) fn some_of(names: impl ExactSizeIterator<Item: ToString>) -> String {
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
        let entries = self.findings.iter().chain(&self.fixed);
        entries.take(MAX_ENTRIES).try_for_each(|entry| write!(f, "\n{entry}"))?;
        write!(f, "\n{}.", self.headline())?;
        if self.has_folder {
            write!(f, " The full report is {}", self.folder.join("report.html").display())?;
        }
        writeln!(f)
    }
}

impl fmt::Display for Entry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Entry { cause, count, configuration, description, instructions, command, .. } = self;
        let status = self.status.map(|status| format!("[{}] ", status.name())).unwrap_or_default();
        let description = tatsu_report::one_line(description);
        writeln!(f, "{status}{cause}")?;
        writeln!(f, "  {} in {configuration}: {description:.300}", self.verdict.name())?;
        if *count > 0 {
            writeln!(f, "  programs   {count}: {}", some_of(self.programs.iter()))?;
        }
        writeln!(f, "  folder     {} ({instructions} IL instructions)", self.path.display())?;
        writeln!(f, "  reproduce  {command}")
    }
}
