//! A campaign's report, as Markdown for a job summary or an issue, and as one page of HTML.

mod excerpt;
mod markdown;

use std::collections::BTreeMap;

use serde::Serialize;
use tatsu_report::shortened;

use crate::archive::Archive;
use crate::error::about;
use crate::summary::{Status, some_of};
use crate::{Entry, Finding, Result, Summary};
use excerpt::{Row, head, side_by_side};

const MAX_SOURCE_LINES: usize = 150;
const MAX_DESCRIPTION_LINES: usize = 40;
const MAX_CAUSE_LENGTH: usize = 300;

#[derive(Serialize)]
struct Report<'a> {
    headline: String,
    is_failure: bool,
    programs: u64,
    configurations: &'a [String],
    inconclusive: u64,
    throughput: u64,
    rows: Vec<(String, String)>,
    findings: Vec<Card>,
    /// How many programs used each feature, and how often each optimisation fired. The rarest first.
    features: Vec<(&'a str, u64)>,
    transformations: Vec<(&'a str, u64)>,
    doubts: &'a BTreeMap<String, String>,
}

/// All that is shown of one finding. Paths start at the campaign's folder, wherever that ends up.
#[derive(Serialize)]
struct Card {
    status: Option<Status>,
    cause: String,
    verdict: &'static str,
    count: u64,
    instructions: u64,
    folder: String,
    description: String,
    facts: Vec<(&'static str, String)>,
    command: String,
    outputs: Vec<Row>,
    source: String,
}

impl Card {
    fn new(entry: &Entry, summary: &Summary) -> Result<Card> {
        let finding = Finding::read(&entry.path)?;
        let folder = entry.path.strip_prefix(&summary.folder).unwrap_or(&entry.path);
        let (evidence, program) = finding.best(&entry.path);
        let source = program.with_extension("il");
        let source = std::fs::read_to_string(&source).map_err(about(&source))?;
        // What comes before is the same in every program.
        let definitions = source.split_once("\n\n").map_or(&*source, |(_, rest)| rest);
        let facts = [
            ("Fails in", evidence.failing.join(", ")),
            ("Blame", evidence.blame.culprit.clone().unwrap_or_default()),
            ("Needs passes", evidence.blame.passes.join(", ")),
            ("Needs stress", evidence.blame.stress_modes.join(", ")),
            ("Programs", some_of(entry.programs.iter())),
        ];
        let program = folder.join(program.file_name().unwrap_or_default());
        Ok(Card {
            status: entry.status,
            cause: shortened(&entry.cause, MAX_CAUSE_LENGTH).into(),
            verdict: entry.verdict.name(),
            count: entry.count,
            instructions: entry.instructions,
            folder: folder.display().to_string(),
            description: head(&evidence.fault.description, MAX_DESCRIPTION_LINES),
            facts: facts.into_iter().filter(|(_, value)| !value.is_empty()).collect(),
            command: evidence.command_of("tatsu".as_ref(), &program, false),
            outputs: side_by_side(&evidence.expected, &evidence.actual),
            source: head(definitions, MAX_SOURCE_LINES),
        })
    }
}

fn rarest_first(counts: &BTreeMap<String, u64>) -> Vec<(&str, u64)> {
    let mut counts = Vec::from_iter(counts.iter().map(|(name, &count)| (name.as_str(), count)));
    counts.sort_by_key(|&(_, count)| count);
    counts
}

impl Summary {
    /// Writes `report.md`, `report.html` and `report.json`, if the campaign has left a folder.
    pub fn write_reports(&self) -> Result<()> {
        let archive = Archive(&self.folder);
        if !self.has_folder {
            return Ok(());
        }
        let cards = self.findings.iter().chain(&self.fixed).map(|entry| Card::new(entry, self));
        let report = Report {
            headline: self.headline(),
            is_failure: self.is_failure(),
            programs: self.tally.programs,
            configurations: &self.configurations,
            inconclusive: self.tally.inconclusive,
            throughput: self.tally.throughput(),
            rows: self.rows(),
            findings: cards.collect::<Result<_>>()?,
            features: rarest_first(&self.tally.features),
            transformations: rarest_first(&self.tally.transformations),
            doubts: &self.tally.inconclusive_programs,
        };
        let json = serde_json::to_string_pretty(self).map_err(about(&self.folder))?;
        archive.write("report.json", &json)?;
        archive.write("report.md", &markdown::render(&report))?;
        let page = tatsu_report::html::render(include_str!("campaign.html"), &[], &report);
        archive.write("report.html", &page)
    }
}
