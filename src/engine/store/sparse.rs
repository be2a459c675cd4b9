//! A column that takes no memory until some body has an unusual value in it.

use std::ops::Range;

use super::column::{Column, Dense};
use crate::arena::Arena;
use crate::count::Plain;

/// No result may depend on whether it holds its items.
pub(crate) struct Sparse<T, C = Vec<T>> {
    /// Empty, or one for each body.
    items: C,
    len: usize,
    usual: T,
}

impl<T: Plain, C: Dense<Item = T>> Sparse<T, C> {
    pub(crate) fn new(usual: T) -> Self {
        Self {
            items: C::default(),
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
    pub(crate) fn used(&self) -> Option<&C> {
        self.is_used().then_some(&self.items)
    }

    /// Stores an item for each body, however usual.
    #[inline]
    pub(crate) fn in_full(&mut self) -> &mut C {
        if !self.is_used() {
            self.items.refill(self.len, self.usual);
        }
        &mut self.items
    }

    /// Gives the `first` bodies the usual value, which the rest must have already. If they are few,
    /// it keeps its items, so that pushing one body in each step costs nothing for those that rest.
    pub(crate) fn reset(&mut self, first: usize) {
        if 2 * first >= self.len {
            self.items.refill(0, self.usual);
        } else if self.is_used() {
            (0..first).for_each(|slot| self.items.set(slot, self.usual));
        }
    }
}

impl<T: Plain> Sparse<T> {
    #[inline]
    pub(crate) fn slice(&self, slots: Range<usize>) -> Option<&[T]> {
        self.used().map(|items| &items[slots])
    }
}

impl<T: Plain, C: Dense<Item = T>> Default for Sparse<T, C> {
    fn default() -> Self {
        Self::new(T::default())
    }
}

impl<T: Plain, C: Clone> Clone for Sparse<T, C> {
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

impl<T: Plain, C: Dense<Item = T>> Column for Sparse<T, C> {
    type Item = T;

    #[inline]
    fn at(&self, slot: usize) -> T {
        self.used().map_or(self.usual, |items| items.at(slot))
    }

    #[inline]
    fn set(&mut self, slot: usize, item: T) {
        if self.is_used() || item != self.usual {
            self.in_full().set(slot, item);
        }
    }

    fn add(&mut self, item: T) {
        if self.is_used() || item != self.usual {
            self.in_full().add(item);
        }
        self.len += 1;
    }

    fn remove_last(&mut self) {
        self.len -= 1;
        self.items.remove_last();
    }

    fn gather(&mut self, source: &Self, slots: &[u32]) {
        self.items
            .gather(&source.items, if source.is_used() { slots } else { &[] });
        self.len = slots.len();
    }

    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
        if self.is_used() {
            self.items.permute(start, sources, arena);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_reset_of_few_bodies_spares_the_next_value_a_pass_over_all() {
        for (first, stays_used) in [(3, true), (60, false)] {
            let mut column = Sparse::<f32>::new(1.0);
            (0..100).for_each(|slot| column.add(if slot == 2 { 5.0 } else { 1.0 }));
            column.reset(first);
            assert!((0..100).all(|slot| column.at(slot) == 1.0));
            assert_eq!(column.is_used(), stays_used);
        }
    }
}
