//! Boxes in lanes: the overlap test, and the bounds of groups of boxes.

use std::ops::Index;

use crate::count::{Components, Count};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Vector};

/// The boxes under one node of a tree that is searched in lanes.
pub(crate) const FANOUT: usize = 16;

/// A box in each lane.
#[derive(Clone, Copy)]
pub(crate) struct WideBox<L: Lanes, A: Count> {
    pub(crate) min: Vector<L, A>,
    pub(crate) max: Vector<L, A>,
}

impl<L: Lanes, A: Count> WideBox<L, A> {
    #[inline(always)]
    pub(crate) fn splat<V: Components<Count = A>>(lanes: L, (min, max): (V, V)) -> Self {
        Self {
            min: Vector::splat(lanes, min),
            max: Vector::splat(lanes, max),
        }
    }

    /// The boxes from `row` on, out of a column for each side.
    #[inline(always)]
    pub(crate) fn load<C: Index<usize, Output: AsRef<[f32]>>>(
        lanes: L,
        min: &C,
        max: &C,
        row: usize,
    ) -> Self {
        Self {
            min: Vector::load(lanes, min, row),
            max: Vector::load(lanes, max, row),
        }
    }

    /// The boxes from `row` on, and beyond the last, boxes that meet nothing and fit in anything.
    #[inline(always)]
    pub(crate) fn load_or_empty<C: Index<usize, Output: AsRef<[f32]>>>(
        lanes: L,
        min: &C,
        max: &C,
        row: usize,
    ) -> Self {
        if row + L::WIDTH <= min[0].as_ref().len() {
            return Self::load(lanes, min, max, row);
        }
        Self {
            min: Vector::load_or(lanes, min, row, f32::INFINITY),
            max: Vector::load_or(lanes, max, row, f32::NEG_INFINITY),
        }
    }

    #[inline(always)]
    pub(crate) fn shifted(&self, by: Vector<L, A>) -> Self {
        Self {
            min: self.min + by,
            max: self.max + by,
        }
    }

    /// Touching counts.
    #[inline(always)]
    pub(crate) fn overlaps(&self, other: &Self) -> L::Mask {
        self.min.all_le(other.max) & other.min.all_le(self.max)
    }

    #[inline(always)]
    pub(crate) fn contains(&self, other: &Self) -> L::Mask {
        self.min.all_le(other.min) & other.max.all_le(self.max)
    }
}

/// `f32::min` without its care for NaN, which costs instructions.
#[inline(always)]
pub(crate) fn smaller(a: f32, b: f32) -> f32 {
    if a < b { a } else { b }
}

#[inline(always)]
pub(crate) fn larger(a: f32, b: f32) -> f32 {
    if a > b { a } else { b }
}

/// Gives each parent the outermost of one side of its [`FANOUT`] children. The compiler turns the
/// tournament into lanes.
#[inline(always)]
pub(crate) fn bound_groups(children: &[f32], parents: &mut [f32], outer: impl Fn(f32, f32) -> f32) {
    for (parent, group) in parents.iter_mut().zip(children.as_chunks::<FANOUT>().0) {
        let four: [f32; 4] = std::array::from_fn(|k| {
            outer(
                outer(group[k], group[k + 4]),
                outer(group[k + 8], group[k + 12]),
            )
        });
        *parent = outer(outer(four[0], four[2]), outer(four[1], four[3]));
    }
}

/// The least and the greatest of `values`, which is not empty.
#[inline(always)]
pub(crate) fn extremes<L: Lanes>(lanes: L, values: &[f32]) -> [f32; 2] {
    extremes_of::<L>(
        values.len(),
        #[inline(always)]
        |row| lanes.load_or(&values[row..], values[0]),
    )
}

/// The same for `len` values, of which `vector` gives those from a row on.
#[inline(always)]
pub(crate) fn extremes_of<L: Lanes>(len: usize, vector: impl Fn(usize) -> L::Floats) -> [f32; 2] {
    let (mut lows, mut highs) = (vector(0), vector(0));
    for base in (0..len).step_by(L::WIDTH) {
        let values = vector(base);
        (lows, highs) = (lows.min(values), highs.max(values));
    }
    let mut ends = [[0.0; MAX_WIDTH]; 2];
    lows.store(&mut ends[0]);
    highs.store(&mut ends[1]);
    let [lows, highs] = ends.each_ref().map(|end| end[..L::WIDTH].iter().copied());
    [
        lows.fold(f32::INFINITY, smaller),
        highs.fold(f32::NEG_INFINITY, larger),
    ]
}
