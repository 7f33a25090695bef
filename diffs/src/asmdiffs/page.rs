//! The page of an `asmdiffs`. Its script draws only the rows that are in view, from plain arrays.

use std::collections::HashMap;

use serde::Serialize;
use tatsu_report::html;

use super::report::Report;
use crate::comparison::Named;
use crate::document::{Cell, Document, PAGE_MACROS, PAGE_STYLE};

/// The page lists this many of the largest changes, and the examples.
const MAX_ROWS: usize = 200_000;

#[derive(Serialize)]
struct Page {
    document: Document,
    tiles: Vec<(&'static str, Cell, String)>,
    changed: usize,
    listed: usize,
    /// [`Data`] as JSON.
    data: String,
}

#[derive(Serialize)]
struct Data<'a> {
    inputs: &'a [Named],
    settings: &'a [Named],
    /// The description, the number of methods and the row of an example.
    edits: Vec<(&'a str, u64, usize)>,
    /// The name, the input and the token.
    methods: Vec<(&'a str, u32, u32)>,
    /// The method; the setting; the bytes before and after; the changes in cycles (hundredths of a
    /// percent), in frame bytes and in spills; and a bit for each of the edits.
    rows: Vec<[i64; 8]>,
    /// The row and the unified diff.
    examples: Vec<(usize, &'a str)>,
}

pub(super) fn render(report: &Report) -> String {
    let total = report.total();
    let of = |base: u64, unit: &str| format!("of {} {unit}", tatsu_report::thousands(base));
    let sizes = [total.improved, total.regressed].map(tatsu_report::thousands);
    let tiles = vec![
        (
            "Changed",
            Cell::count(total.different()),
            format!("{} smaller, {} larger", sizes[0], sizes[1]),
        ),
        ("Code size", Cell::delta(total.bytes.delta()), of(total.bytes.base, "bytes")),
        ("Estimated cycles", Cell::percent(total.cycles_change(), 2), "in changed methods".into()),
        ("Frame size", Cell::delta(total.frame_bytes.delta()), of(total.frame_bytes.base, "bytes")),
        ("Spills", Cell::delta(total.spills.delta()), of(total.spills.base, "stores")),
    ];
    let failures = report.scan.failures.section();
    let sections = vec![failures, report.configuration_section(), report.input_section()];
    let (data, changed) = (data(report), report.scan.changes.len());
    let (document, listed) = (report.document(sections), data.rows.len());
    let page = Page { document, tiles, changed, listed, data: html::script_json(&data) };
    let own =
        [("asmdiffs.css", include_str!("page.css")), ("asmdiffs.js", include_str!("page.js"))];
    html::render(include_str!("page.html"), &[PAGE_MACROS, PAGE_STYLE, own[0], own[1]], &page)
}

fn data(report: &Report) -> Data<'_> {
    let (changes, groups) = (&report.scan.changes, &report.scan.edits);
    let mut listed: Vec<_> = (0..changes.len().min(MAX_ROWS)).collect();
    listed.extend(report.examples.iter().map(|each| each.change).filter(|&at| at >= MAX_ROWS));
    listed.sort_unstable();
    let row_of = |change: usize| listed.partition_point(|&other| other < change);

    let (mut methods, mut numbers) = (Vec::new(), HashMap::new());
    let rows = listed.iter().map(|&index| {
        let change = &changes[index];
        let method = *numbers.entry((change.place.input, change.key())).or_insert_with(|| {
            methods.push((&*change.name, change.place.input, change.place.token));
            methods.len() as i64 - 1
        });
        let has = |bit: &usize| change.edits.binary_search(&groups[*bit].id).is_ok();
        [
            method,
            change.place.setting.into(),
            change.bytes.base.into(),
            change.bytes.diff.into(),
            (100.0 * change.cycles_change()).round() as i64,
            change.frame_bytes.map(u64::from).delta(),
            change.spills.map(u64::from).delta(),
            (0..groups.len()).filter(has).map(|bit| 1 << bit).sum(),
        ]
    });
    Data {
        rows: rows.collect(),
        methods,
        inputs: &report.commands.inputs,
        settings: &report.commands.settings,
        edits: groups.iter().map(|g| (&*g.description, g.methods, row_of(g.example))).collect(),
        examples: report.examples.iter().map(|e| (row_of(e.change), &*e.unified)).collect(),
    }
}
