//! A lattice of *pencils*: prisms along the first axis, each divided into buckets along its length.
//!
//! Pencils are at least as wide as the greatest reach of a pair. What is sorted by its bucket then meets
//! only what lies in a stretch of its own pencil, or of an adjacent one.

use std::array::from_fn;
use std::ops::Range;

use crate::simd::{Floats, Lanes};

#[derive(Clone, Copy)]
pub(super) struct Lattice<const D: usize> {
    pub(super) low: [f32; D],
    pub(super) per_unit: [f32; D],
    /// The buckets of a pencil, and then the pencils along each other axis.
    pub(super) counts: [usize; D],
    /// How many buckets apart a pair can be.
    pub(super) reach: usize,
}

/// The first buckets of a pencil, and of the adjacent ones that come after it.
pub(super) struct Adjacent {
    own: usize,
    later: [usize; 4],
    count: usize,
}

impl<const D: usize> Lattice<D> {
    /// One that covers `extents` from `low`. Its reach is still to be set.
    pub(super) fn new(low: [f32; D], extents: [f32; D], per_unit: [f32; D]) -> Self {
        let counts = from_fn(|axis| (extents[axis] * per_unit[axis]) as usize + 1);
        Self {
            low,
            per_unit,
            counts,
            reach: 0,
        }
    }

    /// The same with wider pencils, if it has more than `most`.
    pub(super) fn widened(mut self, extents: [f32; D], most: usize) -> Self {
        while self.pencils() > most {
            self.per_unit[1..]
                .iter_mut()
                .for_each(|number| *number *= 0.875);
            self = Self::new(self.low, extents, self.per_unit);
        }
        self
    }

    pub(super) fn pencils(&self) -> usize {
        self.counts[1..]
            .iter()
            .fold(1, |all, &count| all.saturating_mul(count))
    }

    pub(super) fn buckets(&self) -> usize {
        self.counts[0] * self.pencils()
    }

    /// How many buckets or pencils lie below a coordinate.
    #[inline(always)]
    pub(super) fn step(&self, axis: usize, coordinate: f32) -> usize {
        ((coordinate - self.low[axis]) * self.per_unit[axis]) as u32 as usize
    }

    /// The bucket of each of a vector of points.
    #[inline(always)]
    pub(super) fn locate<L: Lanes>(&self, lanes: L, point: impl Fn(usize) -> L::Floats) -> L::Ints {
        let mut bucket = lanes.splat_int(0);
        for axis in (0..D).rev() {
            let place =
                (point(axis) - lanes.splat(self.low[axis])) * lanes.splat(self.per_unit[axis]);
            bucket = bucket * lanes.splat_int(self.counts[axis] as u32) + place.truncate();
        }
        bucket
    }

    /// For the pencil in this `column` of the second axis and this `layer` of the third.
    #[inline(always)]
    pub(super) fn adjacent(&self, column: usize, layer: usize) -> Adjacent {
        let (length, across) = (self.counts[0], self.counts[1]);
        let (has_left, has_right) = (column > 0, column + 1 < across);
        let has_above = D == 3 && layer + 1 < self.counts[D - 1];
        let mut adjacent = Adjacent {
            own: (layer * across + column) * length,
            later: [0; 4],
            count: 0,
        };
        for (step, exists) in [
            (1, has_right),
            (across - 1, has_above && has_left),
            (across, has_above),
            (across + 1, has_above && has_right),
        ] {
            adjacent.later[adjacent.count] = adjacent.own + step * length;
            adjacent.count += usize::from(exists);
        }
        adjacent
    }

    /// The first buckets of that pencil and of all that are adjacent.
    #[inline(always)]
    pub(super) fn for_each_around(
        &self,
        column: usize,
        layer: usize,
        mut visit: impl FnMut(usize),
    ) {
        let near = |middle: usize, count: usize| middle.saturating_sub(1)..count.min(middle + 2);
        for layer in near(layer, if D == 3 { self.counts[D - 1] } else { 1 }) {
            for column in near(column, self.counts[1]) {
                visit((layer * self.counts[1] + column) * self.counts[0]);
            }
        }
    }

    /// The buckets of any pencil that are within reach of the first coordinates from `low` to `high`.
    #[inline(always)]
    pub(super) fn reached(&self, low: f32, high: f32) -> Range<usize> {
        let end = self.counts[0].min(self.step(0, high) + self.reach + 1);
        self.step(0, low).saturating_sub(self.reach)..end
    }

    /// The first of `rows` that lie in a pencil, and the stretches of later rows that they can meet.
    /// `start` gives the first row of a bucket, and `along` a row's first coordinate.
    #[inline(always)]
    pub(super) fn stretches<'a>(
        &self,
        pencil: &Adjacent,
        rows: Range<usize>,
        start: impl Fn(usize) -> usize,
        along: impl Fn(usize) -> f32,
        room: &'a mut [Range<usize>; 5],
    ) -> (Range<usize>, &'a [Range<usize>]) {
        let own = rows.start..rows.end.min(start(pencil.own + self.counts[0]));
        let Range { start: first, end } = self.reached(along(own.start), along(own.end - 1));
        room[0] = own.end..start(pencil.own + end);
        for (stretch, later) in room[1..].iter_mut().zip(&pencil.later[..pencil.count]) {
            *stretch = start(later + first)..start(later + end);
        }
        (own, &room[..=pencil.count])
    }
}
