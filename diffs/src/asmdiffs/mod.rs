//! Finds the methods for which two JITs emit different code.
//!
//! Workers give a digest and some figures for every method. Only a method whose digests differ is
//! sent and decoded, and only its figures are kept. A few examples are fetched again at the end,
//! so memory grows with the number of changed methods and not with their size.

mod edits;
mod examples;
mod json;
mod line_diff;
mod page;
mod report;
mod scan;
mod totals;

use std::sync::Arc;

use tatsu_diff_worker::protocol::MethodKey;

use self::report::Report;
use crate::comparison::{Place, Prepared};
use crate::error::Result;
use crate::sides::Both;
use crate::{Comparison, DiffReport, Observer};

#[derive(Clone, Copy, Debug, Default)]
pub struct AsmDiffs {
    /// The most that any configuration's code may grow, as a percentage.
    pub max_size_increase: Option<f64>,
    pub fail_on_diff: bool,
    /// Neither read nor store the base's results.
    pub ignores_cache: bool,
}

impl AsmDiffs {
    pub fn run(
        self,
        comparison: Comparison,
        observer: &dyn Observer,
    ) -> Result<impl DiffReport + use<>> {
        let shows_examples = comparison.pattern.is_some();
        let prepared = comparison.prepare(false, observer)?;
        let mut workers = prepared.workers();
        let scan = scan::scan(&prepared, &mut workers, !self.ignores_cache, observer)?;
        let examples = examples::fetch(&prepared, &mut workers, &scan, shows_examples)?;
        drop(workers);
        let Prepared { sides, commands, .. } = prepared;
        Ok(Report { limits: self, sides, commands, scan, examples, shows_examples })
    }
}

/// A method whose code differs.
struct Change {
    place: Place,
    instance: u64,
    name: Arc<str>,
    bytes: Both<u32>,
    frame_bytes: Both<u32>,
    spills: Both<u32>,
    cycles: Both<f32>,
    edits: Box<[edits::EditId]>,
}

impl Change {
    fn key(&self) -> MethodKey {
        MethodKey { token: self.place.token, instance: self.instance }
    }

    fn size(&self) -> Both<u64> {
        self.bytes.map(u64::from)
    }

    /// As a percentage.
    fn cycles_change(&self) -> f64 {
        100.0 * (f64::from(self.cycles.diff) / f64::from(self.cycles.base) - 1.0)
    }
}
