//! One field of every body.

use std::mem::MaybeUninit;
use std::ops::Range;

use crate::arena::Arena;
use crate::buffer;
use crate::count::{Components, Count};
use crate::threads::{share, stateless, threads_for};

/// What storage does to every column alike.
pub(crate) trait Column {
    type Item: Copy;

    fn at(&self, slot: usize) -> Self::Item;
    fn set(&mut self, slot: usize, item: Self::Item);
    fn add(&mut self, item: Self::Item);
    fn remove_last(&mut self);
    /// Becomes a copy of the items of `source` in these slots.
    fn gather(&mut self, source: &Self, slots: &[u32]);
    /// Moves the item at `start + sources[k]` to `start + k`.
    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena);

    fn exchange(&mut self, a: usize, b: usize) {
        let (at_a, at_b) = (self.at(a), self.at(b));
        self.set(a, at_b);
        self.set(b, at_a);
    }
}

/// A column that stores each of its items.
pub(crate) trait Dense: Column + Default {
    fn is_empty(&self) -> bool;
    /// Replaces its content by `len` copies of `item`.
    fn refill(&mut self, len: usize, item: Self::Item);
}

/// The most bytes an item that a permutation copies. A copy of a wider column would raise the
/// world's peak memory.
const COPIED: usize = 16;

/// The items to permute that repay another thread.
const THREAD_SHARE: usize = 4096;

impl<T: Copy + Send + Sync> Column for Vec<T> {
    type Item = T;

    #[inline]
    fn at(&self, slot: usize) -> T {
        self[slot]
    }

    #[inline]
    fn set(&mut self, slot: usize, item: T) {
        self[slot] = item;
    }

    fn add(&mut self, item: T) {
        buffer::push(self, item);
    }

    fn remove_last(&mut self) {
        self.pop();
    }

    fn gather(&mut self, source: &Self, slots: &[u32]) {
        self.clear();
        self.extend(slots.iter().map(|&slot| source[slot as usize]));
    }

    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
        let items = &mut self[start..][..sources.len()];
        let arena = arena.with_room(items.len() * COPIED);
        if size_of::<T>() > COPIED {
            return follow_cycles(items, arena.alloc_slice_copy(sources));
        }
        // Few items move far, so a thread mostly reads the piece that it has copied itself.
        let workers = &mut stateless(threads_for(items.len(), THREAD_SHARE));
        let size = items.len().div_ceil(workers.len()).max(1);
        let spare = arena.alloc_slice_fill_with(items.len(), |_| MaybeUninit::uninit());
        let old: &mut [&[T]] = arena.alloc_slice_fill_default(workers.len());
        let pieces = (old.iter_mut().zip(spare.chunks_mut(size))).zip(items.chunks(size));
        share(workers, pieces, |(), ((old, spare), items)| {
            *old = spare.write_copy_of_slice(items);
        });
        let pieces = items.chunks_mut(size).zip(sources.chunks(size));
        share(
            workers,
            pieces.enumerate(),
            |(), (piece, (items, sources))| {
                let (own, first) = (old[piece], piece * size);
                for (item, &source) in items.iter_mut().zip(sources) {
                    let source = source as usize;
                    *item = match own.get(source.wrapping_sub(first)) {
                        Some(&near) => near,
                        None => old[source / size][source % size],
                    };
                }
            },
        );
    }
}

impl<T: Copy + Send + Sync> Dense for Vec<T> {
    #[inline]
    fn is_empty(&self) -> bool {
        self.as_slice().is_empty()
    }

    #[inline(never)]
    fn refill(&mut self, len: usize, item: T) {
        self.clear();
        self.resize(len, item);
    }
}

/// Permutes in place, and uses up `sources`.
fn follow_cycles<T: Copy>(items: &mut [T], sources: &mut [u32]) {
    for start in 0..items.len() {
        let (first, mut slot) = (items[start], start);
        loop {
            let source = std::mem::replace(&mut sources[slot], slot as u32) as usize;
            if source == start {
                items[slot] = first;
                break;
            }
            items[slot] = items[source];
            slot = source;
        }
    }
}

/// Values of a few components, as a column for each.
pub(crate) struct VectorColumn<V: Components> {
    axes: <V::Count as Count>::Each<Vec<f32>>,
}

impl<V: Components> VectorColumn<V> {
    #[inline(always)]
    pub(crate) fn slices(&self, slots: Range<usize>) -> <V::Count as Count>::Of<&[f32]> {
        V::Count::slices(self.axes.as_ref(), slots)
    }

    #[inline(always)]
    pub(crate) fn slices_mut(
        &mut self,
        slots: Range<usize>,
    ) -> <V::Count as Count>::Each<&mut [f32]> {
        V::Count::slices_mut(self.axes.as_mut(), slots)
    }
}

impl<V: Components> Default for VectorColumn<V> {
    fn default() -> Self {
        let axes = V::Count::each(|_| Vec::new());
        Self { axes }
    }
}

impl<V: Components> Clone for VectorColumn<V> {
    fn clone(&self) -> Self {
        let axes = V::Count::each(|axis| self.axes[axis].clone());
        Self { axes }
    }

    fn clone_from(&mut self, source: &Self) {
        self.axes.as_mut().clone_from_slice(source.axes.as_ref());
    }
}

impl<V: Components> Column for VectorColumn<V> {
    type Item = V;

    #[inline]
    fn at(&self, slot: usize) -> V {
        V::from_fn(|axis| self.axes[axis][slot])
    }

    #[inline]
    fn set(&mut self, slot: usize, item: V) {
        for (axis, value) in self.axes.as_mut().iter_mut().zip(item.components()) {
            axis[slot] = value;
        }
    }

    fn add(&mut self, item: V) {
        for (axis, value) in self.axes.as_mut().iter_mut().zip(item.components()) {
            axis.add(value);
        }
    }

    fn remove_last(&mut self) {
        self.axes.as_mut().iter_mut().for_each(Column::remove_last);
    }

    fn gather(&mut self, source: &Self, slots: &[u32]) {
        for (axis, source) in self.axes.as_mut().iter_mut().zip(source.axes.as_ref()) {
            axis.gather(source, slots);
        }
    }

    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
        for axis in self.axes.as_mut() {
            axis.permute(start, sources, arena);
        }
    }
}

impl<V: Components> Dense for VectorColumn<V> {
    #[inline]
    fn is_empty(&self) -> bool {
        self.axes[0].is_empty()
    }

    fn refill(&mut self, len: usize, item: V) {
        for (axis, value) in self.axes.as_mut().iter_mut().zip(item.components()) {
            axis.refill(len, value);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_permutation_crosses_the_pieces_of_any_number_of_threads() {
        let len = 3 * THREAD_SHARE as u32 + 1;
        let sources: Vec<u32> = (0..len).map(|row| row * 7919 % len).collect();
        for threads in [1, 2, 3] {
            let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
            let mut column: Vec<u32> = (0..len + 7).collect();
            (pool.build().unwrap()).install(|| column.permute(5, &sources, &Arena::default()));
            let moved = sources.iter().map(|source| 5 + source);
            assert!(
                column
                    .into_iter()
                    .eq((0..5).chain(moved).chain(len + 5..len + 7))
            );
        }
    }
}
