//! One of something for each side.

use serde::Serialize;

use crate::error::Result;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Both<T> {
    pub base: T,
    pub diff: T,
}

impl<T> Both<T> {
    pub(crate) fn map<U>(self, mut convert: impl FnMut(T) -> U) -> Both<U> {
        Both { base: convert(self.base), diff: convert(self.diff) }
    }

    pub(crate) fn try_map<U>(self, mut convert: impl FnMut(T) -> Result<U>) -> Result<Both<U>> {
        Ok(Both { base: convert(self.base)?, diff: convert(self.diff)? })
    }

    pub(crate) fn as_ref(&self) -> Both<&T> {
        Both { base: &self.base, diff: &self.diff }
    }

    pub(crate) fn as_mut(&mut self) -> Both<&mut T> {
        Both { base: &mut self.base, diff: &mut self.diff }
    }
}

impl Both<u64> {
    pub(crate) fn delta(self) -> i64 {
        self.diff as i64 - self.base as i64
    }

    /// The change as a percentage of the base.
    pub(crate) fn percent(self) -> f64 {
        100.0 * self.delta() as f64 / self.base.max(1) as f64
    }

    pub(crate) fn add(&mut self, other: Both<u64>) {
        self.base += other.base;
        self.diff += other.diff;
    }
}
