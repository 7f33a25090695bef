//! Sums over methods.

use serde::ser::{Serialize, SerializeMap, Serializer};
use tatsu_diff_worker::protocol::Figures;

use super::Change;
use crate::sides::Both;

#[derive(Clone, Copy, Default)]
pub(super) struct Totals {
    /// With those that failed.
    pub methods: u64,
    pub failed: u64,
    /// These are not among the methods.
    pub unmatched: u64,
    pub improved: u64,
    pub regressed: u64,
    pub same_size: u64,
    /// These three cover the methods that compiled on both sides.
    pub bytes: Both<u64>,
    pub frame_bytes: Both<u64>,
    pub spills: Both<u64>,
    /// Of the changed methods only, since no other is decoded.
    cycles: Both<f64>,
    log_cycles_ratio: f64,
}

impl Totals {
    pub fn add_compiled(&mut self, figures: Both<Figures>) {
        self.methods += 1;
        self.bytes.add(figures.map(|each| each.bytes.into()));
        self.frame_bytes.add(figures.map(|each| each.frame_bytes.into()));
        self.spills.add(figures.map(|each| each.spills.into()));
    }

    pub fn add_change(&mut self, change: &Change) {
        *match change.size().delta() {
            ..0 => &mut self.improved,
            0 => &mut self.same_size,
            1.. => &mut self.regressed,
        } += 1;
        let cycles = change.cycles.map(f64::from);
        self.cycles.base += cycles.base;
        self.cycles.diff += cycles.diff;
        self.log_cycles_ratio += (cycles.diff / cycles.base).ln();
    }

    pub fn add(&mut self, other: &Totals) {
        self.methods += other.methods;
        self.failed += other.failed;
        self.unmatched += other.unmatched;
        self.improved += other.improved;
        self.regressed += other.regressed;
        self.same_size += other.same_size;
        self.bytes.add(other.bytes);
        self.frame_bytes.add(other.frame_bytes);
        self.spills.add(other.spills);
        self.cycles.base += other.cycles.base;
        self.cycles.diff += other.cycles.diff;
        self.log_cycles_ratio += other.log_cycles_ratio;
    }

    pub fn sum<'a>(parts: impl IntoIterator<Item = &'a Totals>) -> Totals {
        let mut sum = Totals::default();
        parts.into_iter().for_each(|part| sum.add(part));
        sum
    }

    pub fn different(&self) -> u64 {
        self.improved + self.regressed + self.same_size
    }

    /// The geometric mean over the changed methods, as a percentage. A sum would show little but
    /// the most deeply nested loops.
    pub fn cycles_change(&self) -> f64 {
        100.0 * (self.log_cycles_ratio / self.different().max(1) as f64).exp_m1()
    }
}

impl Serialize for Totals {
    fn serialize<S: Serializer>(&self, to: S) -> Result<S::Ok, S::Error> {
        let counts = [
            ("methods", self.methods),
            ("different", self.different()),
            ("failed", self.failed),
            ("unmatched", self.unmatched),
            ("improved", self.improved),
            ("regressed", self.regressed),
            ("same_size", self.same_size),
            ("base_bytes", self.bytes.base),
            ("diff_bytes", self.bytes.diff),
            ("base_frame_bytes", self.frame_bytes.base),
            ("diff_frame_bytes", self.frame_bytes.diff),
            ("base_spills", self.spills.base),
            ("diff_spills", self.spills.diff),
        ];
        let cycles = [
            ("base_cycles", self.cycles.base),
            ("diff_cycles", self.cycles.diff),
            ("cycles_percent", self.cycles_change()),
        ];
        let mut map = to.serialize_map(None)?;
        counts.iter().try_for_each(|(key, count)| map.serialize_entry(key, count))?;
        cycles.iter().try_for_each(|(key, figure)| map.serialize_entry(key, figure))?;
        map.end()
    }
}
