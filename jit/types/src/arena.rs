//! Containers that grow behind a shared reference.

use std::cell::{Cell, OnceCell, RefCell};

use elsa::FrozenVec;

const CHUNK: usize = 32;

/// A list whose items never move. They are allocated in chunks, since a box for each would
/// dominate loading.
pub struct Arena<T> {
    chunks: FrozenVec<Box<[OnceCell<T>; CHUNK]>>,
    len: Cell<usize>,
}

impl<T> Default for Arena<T> {
    fn default() -> Self {
        Arena { chunks: FrozenVec::new(), len: Cell::new(0) }
    }
}

impl<T> Arena<T> {
    /// The index of the next item.
    pub fn next_index(&self) -> u32 {
        self.len.get() as u32
    }

    /// Gives the item's index.
    #[inline]
    pub fn push(&self, item: T) -> u32 {
        let index = self.len.replace(self.len.get() + 1);
        if index.is_multiple_of(CHUNK) {
            self.grow();
        }
        self.chunks[index / CHUNK][index % CHUNK].get_or_init(|| item);
        index as u32
    }

    #[cold]
    fn grow(&self) {
        let chunk: Box<[OnceCell<T>]> = (0..CHUNK).map(|_| OnceCell::new()).collect();
        self.chunks.push(chunk.try_into().ok().expect("the chunk has its length"));
    }
}

impl<T> std::ops::Index<usize> for Arena<T> {
    type Output = T;

    #[inline]
    fn index(&self, index: usize) -> &T {
        self.chunks[index / CHUNK][index % CHUNK].get().expect("the index came from this arena")
    }
}

/// A cache for keys that are small numbers.
pub struct DenseCache<T>(RefCell<Vec<Option<T>>>);

impl<T> Default for DenseCache<T> {
    fn default() -> Self {
        DenseCache(Vec::new().into())
    }
}

impl<T: Clone> DenseCache<T> {
    /// `compute` may use the cache too. An error is not kept.
    #[inline]
    pub fn get_or_try<E>(
        &self,
        index: usize,
        compute: impl FnOnce() -> Result<T, E>,
    ) -> Result<T, E> {
        self.get(index).map_or_else(|| self.fill(index, compute), Ok)
    }

    #[inline]
    pub fn get(&self, index: usize) -> Option<T> {
        self.0.borrow().get(index)?.clone()
    }

    #[inline]
    pub fn set(&self, index: usize, value: T) {
        let mut entries = self.0.borrow_mut();
        if entries.len() <= index {
            entries.resize((index + 1).next_multiple_of(2 * CHUNK), None);
        }
        entries[index] = Some(value);
    }

    #[inline(never)]
    fn fill<E>(&self, index: usize, compute: impl FnOnce() -> Result<T, E>) -> Result<T, E> {
        let value = compute()?;
        self.set(index, value.clone());
        Ok(value)
    }
}
