//! Working copies of boxes, in an order of a strategy's choosing.

use std::array;
use std::ops::Range;

use super::BoxesRef;
use crate::buffer::with_headroom;
use crate::invariant::invariant;
use crate::simd::MAX_WIDTH;

/// The bits of a tag that hold the caller's row. The others are flags, and two boxes that share a
/// flag are no pair.
pub(super) const ROW: u32 = super::MAX_BODIES as u32 - 1;

/// Empty boxes after the last, so that lanes can run off the end.
pub(super) const PADDING: usize = 3 * MAX_WIDTH;

/// Borrowed boxes with their tags.
#[derive(Clone, Copy)]
pub(super) struct TaggedBoxes<'a, const D: usize> {
    pub(super) boxes: BoxesRef<'a, D>,
    pub(super) tags: &'a [u32],
}

impl<const D: usize> TaggedBoxes<'_, D> {
    #[inline(always)]
    pub(super) fn len(&self) -> usize {
        self.tags.len()
    }

    #[inline(always)]
    pub(super) fn slice(&self, range: Range<usize>) -> Self {
        Self {
            boxes: self.boxes.slice(range.clone()),
            tags: &self.tags[range],
        }
    }

    /// The same boxes with `axis` and the first axis exchanged.
    pub(super) fn led_by(mut self, axis: usize) -> Self {
        self.boxes = self.boxes.led_by(axis);
        self
    }
}

/// Owned boxes with their tags, followed by [`PADDING`].
#[derive(Default)]
pub(super) struct BoxBuffer<const D: usize> {
    /// Minima, then maxima, `stride` apart.
    floats: Vec<f32>,
    tags: Vec<u32>,
    stride: usize,
    len: usize,
}

/// The columns of a [`BoxBuffer`], to be filled.
pub(super) struct BoxBufferMut<'a, const D: usize> {
    pub(super) min: [&'a mut [f32]; D],
    pub(super) max: [&'a mut [f32]; D],
    pub(super) tags: &'a mut [u32],
}

impl<const D: usize> BoxBuffer<D> {
    pub(super) fn len(&self) -> usize {
        self.len
    }

    /// Makes room for `len` boxes. Growing forgets the content.
    pub(super) fn reserve(&mut self, len: usize) {
        if len + PADDING > self.stride {
            // Columns a whole number of pages apart would fight over the same cache sets.
            self.stride = with_headroom(len + PADDING).next_multiple_of(1024) + 11 * MAX_WIDTH;
            (self.floats, self.tags, self.len) = Default::default();
            self.floats = vec![0.0; 2 * D * self.stride + MAX_WIDTH];
            self.tags = vec![0; self.stride];
        }
    }

    /// Sets the length, and gives the columns to fill. They include the padding.
    #[inline(always)]
    pub(super) fn reset(&mut self, len: usize) -> BoxBufferMut<'_, D> {
        self.reserve(len);
        self.len = len;
        self.pad()
    }

    /// Restores the padding.
    #[inline(always)]
    pub(super) fn pad(&mut self) -> BoxBufferMut<'_, D> {
        let (start, len, stride) = (self.aligned_start(), self.len, self.stride);
        let mut rest = &mut self.floats[start..];
        let mut columns = BoxBufferMut {
            min: array::from_fn(|_| Default::default()),
            max: array::from_fn(|_| Default::default()),
            tags: &mut self.tags[..len + PADDING],
        };
        for (side, padding) in [
            (&mut columns.min, f32::INFINITY),
            (&mut columns.max, f32::NEG_INFINITY),
        ] {
            for column in side {
                let (first, others) = rest.split_at_mut(stride);
                (*column, rest) = (&mut first[..len + PADDING], others);
                column[len..].fill(padding);
            }
        }
        columns
    }

    fn aligned_start(&self) -> usize {
        (self.floats.as_ptr().addr() / size_of::<f32>()).wrapping_neg() % MAX_WIDTH
    }

    /// The boxes and the padding.
    #[inline(always)]
    pub(super) fn padded(&self) -> TaggedBoxes<'_, D> {
        invariant!(self.stride > 0, "the buffer was never reset");
        let (start, len) = (self.aligned_start(), self.len + PADDING);
        let column = |index: usize| &self.floats[start + index * self.stride..][..len];
        TaggedBoxes {
            boxes: BoxesRef::trusted(
                array::from_fn(column),
                array::from_fn(|axis| column(D + axis)),
            ),
            tags: &self.tags[..len],
        }
    }

    #[inline(always)]
    pub(super) fn rows(&self) -> TaggedBoxes<'_, D> {
        self.padded().slice(0..self.len)
    }

    /// Copies the rows that `order` names.
    #[inline(never)]
    pub(super) fn gather(&mut self, from: TaggedBoxes<'_, D>, order: &[u32]) {
        let from = from.slice(0..from.len());
        self.reset(order.len())
            .gather(from.boxes, order, |entry| from.tags[entry as usize]);
    }

    /// Copies the caller's rows that `order` names.
    #[inline(never)]
    pub(super) fn gather_input(&mut self, from: BoxesRef<'_, D>, order: &[u32]) {
        self.reset(order.len()).gather(from, order, |entry| entry);
    }
}

impl<const D: usize> BoxBufferMut<'_, D> {
    #[inline(always)]
    fn gather(self, from: BoxesRef<'_, D>, order: &[u32], tag: impl Fn(u32) -> u32) {
        // With equal lengths in plain sight, one bounds check serves all the columns.
        let (from, len) = (from.slice(0..from.len()), order.len());
        let (min, max) = (
            self.min.map(|column| &mut column[..len]),
            self.max.map(|column| &mut column[..len]),
        );
        let tags = &mut self.tags[..len];
        for place in 0..len {
            let entry = order[place];
            let (low, high) = from.get(entry as usize);
            for axis in 0..D {
                min[axis][place] = low[axis];
                max[axis][place] = high[axis];
            }
            tags[place] = tag(entry);
        }
    }
}

/// The first `len` items of a scratch buffer, with any content.
#[inline]
pub(super) fn scratch<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) -> &mut [T] {
    if buffer.len() < len {
        *buffer = Vec::new();
        *buffer = vec![T::default(); with_headroom(len)];
    }
    &mut buffer[..len]
}

/// `len` tags that count up from `first`.
pub(super) fn numbered(buffer: &mut Vec<u32>, first: u32, len: usize) -> &mut [u32] {
    let tags = scratch(buffer, len);
    tags.iter_mut()
        .enumerate()
        .for_each(|(row, tag)| *tag = first + row as u32);
    tags
}
