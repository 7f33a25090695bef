//! Tells the verifier which passes changed nothing, without trusting them to say so.

use std::cell::Cell;
use std::ops::{Deref, DerefMut};

/// A `T` that notes every mutable borrow.
#[derive(Debug, Default)]
pub struct Watched<T> {
    value: T,
    was_borrowed: Cell<bool>,
}

impl<T> Watched<T> {
    /// Whether it may have changed since this was last asked.
    pub(super) fn take_change(&self) -> bool {
        self.was_borrowed.take()
    }
}

impl<T> Deref for Watched<T> {
    type Target = T;

    #[inline(always)]
    fn deref(&self) -> &T {
        &self.value
    }
}

impl<T> DerefMut for Watched<T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut T {
        *self.was_borrowed.get_mut() = true;
        &mut self.value
    }
}

impl<'a, T> IntoIterator for &'a Watched<T>
where
    &'a T: IntoIterator,
{
    type Item = <&'a T as IntoIterator>::Item;
    type IntoIter = <&'a T as IntoIterator>::IntoIter;

    fn into_iter(self) -> Self::IntoIter {
        self.value.into_iter()
    }
}
