//! The JSON of an `asmdiffs`. It lists every change, so it is written as it is made.

use std::collections::HashMap;

use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::Change;
use super::report::Report;
use super::totals::Totals;
use crate::DiffReport;
use crate::comparison::Failure;
use crate::sides::{Both, Side};

#[derive(Serialize)]
struct Json<'a> {
    verdict: String,
    succeeded: bool,
    exceeded: Vec<String>,
    is_complete: bool,
    #[serde(flatten)]
    totals: Totals,
    #[serde(flatten)]
    sides: &'a Both<Side>,
    configurations: Vec<NamedTotals<'a>>,
    inputs: Vec<NamedTotals<'a>>,
    edits: Vec<Edit<'a>>,
    failures: &'a [Failure],
    #[serde(serialize_with = "changes")]
    changes: &'a Report,
}

#[derive(Serialize)]
struct NamedTotals<'a> {
    name: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    configuration: Option<&'a str>,
    #[serde(flatten)]
    totals: Totals,
}

#[derive(Serialize)]
struct Edit<'a> {
    description: &'a str,
    methods: u64,
    /// The command of an example.
    command: String,
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let named = |name, configuration, totals| NamedTotals { name, configuration, totals };
        let edits = self.scan.edits.iter().map(|group| Edit {
            description: &group.description,
            methods: group.methods,
            command: self.commands.command(self.scan.changes[group.example].place),
        });
        let json = Json {
            verdict: self.verdict(),
            succeeded: self.succeeds(),
            exceeded: self.exceeded(),
            is_complete: self.scan.failures.is_complete(),
            totals: self.total(),
            sides: &self.sides,
            configurations: self.by_configuration().map(|(n, all)| named(n, None, all)).collect(),
            inputs: self.by_input().map(|(name, how, &all)| named(name, Some(how), all)).collect(),
            edits: edits.collect(),
            failures: &self.scan.failures.methods,
            changes: self,
        };
        json.serialize(to)
    }
}

fn changes<S: Serializer>(report: &Report, to: S) -> Result<S::Ok, S::Error> {
    let texts: HashMap<_, _> = report.examples.iter().map(|e| (e.change, &*e.unified)).collect();
    let entry = |(index, change)| Entry { report, change, unified: texts.get(&index).copied() };
    to.collect_seq(report.scan.changes.iter().enumerate().map(entry))
}

struct Entry<'a> {
    report: &'a Report,
    change: &'a Change,
    unified: Option<&'a str>,
}

impl Serialize for Entry<'_> {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let Change { place, name, bytes, frame_bytes, spills, cycles, .. } = self.change;
        let commands = &self.report.commands;
        let mut map = to.serialize_map(None)?;
        map.serialize_entry("method", &**name)?;
        map.serialize_entry("input", &commands.input(*place).name)?;
        map.serialize_entry("configuration", &commands.setting(*place).name)?;
        for (keys, figures) in [
            (["base_bytes", "diff_bytes"], bytes),
            (["base_frame_bytes", "diff_frame_bytes"], frame_bytes),
            (["base_spills", "diff_spills"], spills),
        ] {
            map.serialize_entry(keys[0], &figures.base)?;
            map.serialize_entry(keys[1], &figures.diff)?;
        }
        map.serialize_entry("base_cycles", &cycles.base)?;
        map.serialize_entry("diff_cycles", &cycles.diff)?;
        map.serialize_entry("command", &commands.command(*place))?;
        if let Some(unified) = self.unified {
            map.serialize_entry("unified_diff", unified)?;
        }
        map.end()
    }
}
