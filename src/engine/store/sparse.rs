//! A column that takes no memory until some body has an unusual value in it.

use std::ops::Range;

use super::Column;
use crate::arena::Arena;
use crate::count::Plain;

/// No result may depend on whether it holds its items.
pub(crate) struct Sparse<T> {
    /// Empty, or one for each body.
    items: Vec<T>,
    len: usize,
    usual: T,
}

impl<T: Plain> Sparse<T> {
    pub(crate) fn new(usual: T) -> Self {
        Self {
            items: Vec::new(),
            len: 0,
            usual,
        }
    }

    /// If not, every body has the usual value.
    #[inline]
    pub(crate) fn is_used(&self) -> bool {
        !self.items.is_empty()
    }

    #[inline]
    pub(crate) fn slice(&self, slots: Range<usize>) -> Option<&[T]> {
        self.is_used().then(|| &self.items[slots])
    }

    /// Gives every body the usual value.
    pub(crate) fn reset(&mut self) {
        self.items.clear();
    }
}

impl<T: Plain> Default for Sparse<T> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Plain> Clone for Sparse<T> {
    fn clone(&self) -> Self {
        Self {
            items: self.items.clone(),
            ..*self
        }
    }

    fn clone_from(&mut self, source: &Self) {
        self.items.clone_from(&source.items);
        self.len = source.len;
    }
}

impl<T: Plain> Column for Sparse<T> {
    type Item = T;

    #[inline]
    fn at(&self, slot: usize) -> T {
        *self.items.get(slot).unwrap_or(&self.usual)
    }

    #[inline]
    fn set(&mut self, slot: usize, item: T) {
        if self.is_used() || item != self.usual {
            self.items.resize(self.len, self.usual);
            self.items[slot] = item;
        }
    }

    fn add(&mut self, item: T) {
        self.len += 1;
        self.set(self.len - 1, item);
    }

    fn remove_last(&mut self) {
        self.len -= 1;
        self.items.pop();
    }

    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
        if self.is_used() {
            self.items.permute(start, sources, arena);
        }
    }
}
