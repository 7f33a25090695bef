//! A report as a verdict and some tables, which the terminal, Markdown and HTML each lay out.
//!
//! Whatever comes from an input or from the user is in a [`Kind::Code`] cell, a command, a side or
//! an example, and each format keeps those as text. Everything else is our own wording.

mod markdown;
mod terminal;

use std::path::Path;

use serde::Serialize;
use tatsu_report::{thousands, write_atomically, write_atomically_with};

use crate::error::{Result, about};
use crate::sides::Both;

/// No format shows more rows of one table. The JSON has them all.
const MAX_ROWS: usize = 2000;

/// The macros that both pages use, under the name that they import.
pub(crate) const PAGE_MACROS: (&str, &str) = ("document.html", include_str!("document.html"));
pub(crate) const PAGE_STYLE: (&str, &str) = ("document.css", include_str!("document.css"));

/// What a finished `asmdiffs` or `tpdiff` can be written as.
pub trait DiffReport: Serialize {
    /// No method fails in the diff, no worker was lost, and no threshold is exceeded.
    fn succeeds(&self) -> bool;

    fn terminal(&self, has_colour: bool) -> String;

    /// The Markdown of an `asmdiffs` and that of a `tpdiff` fit one GitHub comment together.
    fn markdown(&self) -> String;

    fn html(&self) -> String;

    /// Writes `report.md`, `report.html` and `report.json`.
    fn write_files(&self, folder: &Path) -> Result<()> {
        let [markdown, html, json] =
            ["md", "html", "json"].map(|s| folder.join(format!("report.{s}")));
        write_atomically(&markdown, self.markdown()).map_err(about(&markdown))?;
        write_atomically(&html, self.html()).map_err(about(&html))?;
        write_atomically_with(&json, |out| Ok(serde_json::to_writer(out, self)?))
            .map_err(about(&json))
    }
}

#[derive(Serialize)]
pub(crate) struct Document {
    pub command: &'static str,
    pub verdict: String,
    pub succeeded: bool,
    /// What the reader must not miss: failures, exceeded thresholds and caveats.
    pub notices: Vec<String>,
    pub sides: Both<String>,
    pub sections: Vec<Section>,
    #[serde(skip)]
    pub examples: Vec<Listing>,
}

#[derive(Serialize)]
pub(crate) struct Section {
    pub title: String,
    pub headings: Vec<&'static str>,
    pub rows: Vec<Row>,
    /// With those beyond [`MAX_ROWS`].
    pub row_count: usize,
    /// Every row is shown, where other tables have only their first few.
    pub is_summary: bool,
}

#[derive(Serialize)]
pub(crate) struct Row {
    pub cells: Vec<Cell>,
    /// Reproduces the row's method.
    pub command: Option<String>,
}

#[derive(Serialize)]
pub(crate) struct Cell {
    pub text: String,
    pub kind: Kind,
    pub tone: Tone,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Kind {
    Text,
    Number,
    Code,
}

#[derive(Clone, Copy, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Tone {
    Plain,
    Good,
    Bad,
}

/// The diff of one method.
pub(crate) struct Listing {
    pub method: String,
    /// Its configuration and its change in size.
    pub caption: String,
    pub command: String,
    /// Each line starts with a space, `-`, `+` or `@`.
    pub unified: String,
}

impl Section {
    pub fn new(
        title: impl Into<String>,
        headings: &[&'static str],
        rows: impl ExactSizeIterator<Item = Row>,
    ) -> Section {
        let (title, headings, row_count) = (title.into(), headings.to_vec(), rows.len());
        Section {
            title,
            headings,
            rows: rows.take(MAX_ROWS).collect(),
            row_count,
            is_summary: false,
        }
    }

    pub fn into_summary(self) -> Section {
        Section { is_summary: true, ..self }
    }

    /// The rows to show if ordinary tables get `limit`, and a line that counts the rest.
    fn shown(&self, limit: usize) -> (&[Row], Option<String>) {
        let count = if self.is_summary { self.rows.len() } else { limit.min(self.rows.len()) };
        let rest = (self.row_count - count) as u64;
        (&self.rows[..count], (rest > 0).then(|| format!("... and {} more", thousands(rest))))
    }
}

impl From<Vec<Cell>> for Row {
    fn from(cells: Vec<Cell>) -> Row {
        Row { cells, command: None }
    }
}

impl Cell {
    fn new(kind: Kind, text: impl Into<String>) -> Cell {
        Cell { text: text.into(), kind, tone: Tone::Plain }
    }

    pub fn text(text: impl Into<String>) -> Cell {
        Cell::new(Kind::Text, text)
    }

    pub fn code(text: impl Into<String>) -> Cell {
        Cell::new(Kind::Code, text)
    }

    pub fn figure(text: impl Into<String>) -> Cell {
        Cell::new(Kind::Number, text)
    }

    pub fn count(count: u64) -> Cell {
        Cell::figure(thousands(count))
    }

    /// A change in something of which less is better.
    pub fn delta(delta: i64) -> Cell {
        Cell::figure(signed(delta)).toned(Tone::of(delta as f64))
    }

    pub fn percent(change: f64, decimals: usize) -> Cell {
        Cell::figure(percent(change, decimals)).toned(Tone::of(change))
    }

    pub fn toned(self, tone: Tone) -> Cell {
        Cell { tone, ..self }
    }
}

impl Tone {
    fn of(change: f64) -> Tone {
        match change {
            0.0 => Tone::Plain,
            ..0.0 => Tone::Good,
            _ => Tone::Bad,
        }
    }
}

pub(crate) fn signed(delta: i64) -> String {
    let sign = ["-", "", "+"][(delta.signum() + 1) as usize];
    format!("{sign}{}", thousands(delta.unsigned_abs()))
}

pub(crate) fn percent(change: f64, decimals: usize) -> String {
    if change == 0.0 { "0%".to_owned() } else { format!("{change:+.decimals$}%") }
}

pub(crate) fn methods(count: u64) -> String {
    format!("{} method{}", thousands(count), if count == 1 { "" } else { "s" })
}
