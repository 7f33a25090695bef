//! Turns bytes into decisions.
//!
//! A decision takes one or two bytes, so a fuzzer's mutation changes few of them. When the
//! bytes run out, every decision takes its first alternative and every chance fails.

use std::ops::RangeInclusive;

use arbitrary::Unstructured;

pub(crate) struct Choices<'a>(Unstructured<'a>);

impl<'a> Choices<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Choices(Unstructured::new(bytes))
    }

    pub fn are_exhausted(&self) -> bool {
        self.0.is_empty()
    }

    /// A number in `0..bound`.
    pub fn below(&mut self, bound: usize) -> usize {
        // Scaling keeps small bytes on early alternatives, and a wide draw keeps the bias low.
        if bound <= 32 {
            (usize::from(self.0.arbitrary::<u8>().unwrap_or(0)) * bound) >> 8
        } else {
            (usize::from(self.0.arbitrary::<u16>().unwrap_or(0)) * bound) >> 16
        }
    }

    pub fn within(&mut self, range: RangeInclusive<u32>) -> u32 {
        range.start() + self.below((range.end() - range.start()) as usize + 1) as u32
    }

    pub fn one_in(&mut self, odds: usize) -> bool {
        self.below(odds) == odds - 1
    }

    pub fn bits(&mut self) -> i64 {
        self.0.arbitrary().unwrap_or(0)
    }

    pub fn pick<T: Clone>(&mut self, items: &[T]) -> Option<T> {
        items.get(self.below(items.len())).cloned()
    }

    pub fn among<T: Copy, const N: usize>(&mut self, items: [T; N]) -> T {
        items[self.below(N)]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
