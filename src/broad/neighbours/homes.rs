//! The shift that brings each body to the home cell, and the span within which it may then move.
//!
//! The loops run over short arrays without a branch, so that the compiler gives them `f64` lanes.

use std::array::from_fn;

use super::bodies::Bodies;
use super::cell::{Cell, dot};
use crate::broad::{Error, Fault};
use crate::simd::MAX_WIDTH;

/// In cells. Shifts are sums of three such numbers, and must fit an `i32`.
const FARTHEST: f64 = 1e8;
/// In cells. The home cell lies no further out, so that `f32` holds its fractions well.
const NEAR: f64 = 16.0;
/// How far a body may stray, in edges, summed over the axes. It adds twice that share of images.
const SKIN: f64 = 0.025;

/// A number for each of a group of consecutive bodies. The last body fills the last group.
type Group<T> = [T; MAX_WIDTH];

/// Each column has whole groups, and there is one for each edge.
pub(super) struct Homes<const D: usize> {
    pub shifts: [Vec<i32>; D],
    /// The least and greatest fractions of the edge that each body may cover.
    pub lows: [Vec<f32>; D],
    pub highs: [Vec<f32>; D],
}

impl<const D: usize> Default for Homes<D> {
    fn default() -> Self {
        Self {
            shifts: from_fn(|_| Vec::new()),
            lows: from_fn(|_| Vec::new()),
            highs: from_fn(|_| Vec::new()),
        }
    }
}

impl<const D: usize> Homes<D> {
    /// Brings each body back beside its last place, even if its coordinates were wrapped since.
    /// Gives whether all are still within their spans.
    #[inline(always)]
    pub(super) fn follow(&mut self, bodies: &Bodies<D>, cell: &Cell<D>) -> bool {
        for start in (0..bodies.all.len()).step_by(MAX_WIDTH) {
            let (extents, mut within) = (Extents::of(bodies, start, cell), true);
            for edge in 0..D {
                let shifts = group(&mut self.shifts[edge], start);
                let lows = group(&mut self.lows[edge], start);
                let highs = group(&mut self.highs[edge], start);
                for lane in 0..MAX_WIDTH {
                    let (low, high) = (f64::from(lows[lane]), f64::from(highs[lane]));
                    let (shift, ends) = extents.near(edge, lane, (low + high) / 2.0);
                    shifts[lane] = shift;
                    within &= (ends[0] >= low) & (ends[1] <= high);
                }
            }
            if !(within && extents.are_near()) {
                return false;
            }
        }
        true
    }

    /// Chooses the home cell, and each body's span in it.
    #[inline(always)]
    pub(super) fn place(&mut self, bodies: &Bodies<D>, cell: &Cell<D>) -> Result<(), Error> {
        let (middle, skin) = (middle(bodies, cell)?, SKIN / D as f64);
        let len = bodies.all.len().next_multiple_of(MAX_WIDTH);
        for edge in 0..D {
            self.shifts[edge].resize(len, 0);
            self.lows[edge].resize(len, 0.0);
            self.highs[edge].resize(len, 0.0);
        }
        for start in (0..len).step_by(MAX_WIDTH) {
            let extents = Extents::of(bodies, start, cell);
            for (edge, &middle) in middle.iter().enumerate() {
                let shifts = group(&mut self.shifts[edge], start);
                let lows = group(&mut self.lows[edge], start);
                let highs = group(&mut self.highs[edge], start);
                for lane in 0..MAX_WIDTH {
                    let (shift, [low, high]) = extents.near(edge, lane, middle);
                    shifts[lane] = shift;
                    (lows[lane], highs[lane]) = ((low - skin) as f32, (high + skin) as f32);
                }
            }
        }
        Ok(())
    }
}

/// The middle of the home cell. Bodies that were wrapped into a cell, wherever it starts, then need no shift.
#[inline(always)]
fn middle<const D: usize>(bodies: &Bodies<D>, cell: &Cell<D>) -> Result<[f64; D], Error> {
    let (mut lows, mut highs) = ([[f64::MAX; MAX_WIDTH]; D], [[f64::MIN; MAX_WIDTH]; D]);
    for start in (0..bodies.all.len()).step_by(MAX_WIDTH) {
        let extents = Extents::of(bodies, start, cell);
        if !extents.are_near() {
            let near = (0..MAX_WIDTH).take_while(|&lane| extents.is_near(lane));
            let (row, fault) = (start + near.count(), Fault::TooFar);
            return Err(Error::InvalidRow { row, fault });
        }
        let ends = (lows.as_flattened_mut().iter_mut()).zip(highs.as_flattened_mut());
        for ((low, high), &at) in ends.zip(extents.middles.as_flattened()) {
            *low = if at < *low { at } else { *low };
            *high = if at > *high { at } else { *high };
        }
    }
    Ok(from_fn(|edge| {
        let low = lows[edge].into_iter().fold(f64::MAX, f64::min);
        let high = highs[edge].into_iter().fold(f64::MIN, f64::max);
        if high - low < 2.0 && high.abs() < NEAR {
            (low + high) / 2.0
        } else {
            0.5
        }
    }))
}

#[inline(always)]
fn group<T>(column: &mut [T], start: usize) -> &mut Group<T> {
    column[start..].first_chunk_mut().expect("a whole group")
}

/// The boxes of a group of bodies, in fractions of each edge. Both are 0 along an open one.
struct Extents<const D: usize> {
    middles: [Group<f64>; D],
    reaches: [Group<f64>; D],
}

impl<const D: usize> Extents<D> {
    #[inline(always)]
    fn of(bodies: &Bodies<D>, start: usize, cell: &Cell<D>) -> Self {
        let zero = [[0.0; MAX_WIDTH]; D];
        let (mut middles, mut reaches, duals) = (zero, zero, *cell.duals());
        let sizes = duals.map(|dual| dual.map(f64::abs));
        let mut take = |lane: usize, center: [f64; D], half: [f64; D]| {
            for edge in 0..D {
                middles[edge][lane] = dot(duals[edge], center);
                reaches[edge][lane] = dot(sizes[edge], half);
            }
        };
        match bodies.all[start..].first_chunk::<MAX_WIDTH>() {
            Some(spheres) if !bodies.are_boxes() => {
                for (lane, sphere) in spheres.iter().enumerate() {
                    take(lane, sphere.center, [bodies.widened(sphere.radius); D]);
                }
            }
            _ => {
                for lane in 0..MAX_WIDTH {
                    let row = (start + lane).min(bodies.all.len() - 1);
                    take(lane, bodies.all[row].center, bodies.half_widths(row));
                }
            }
        }
        Self { middles, reaches }
    }

    fn is_near(&self, lane: usize) -> bool {
        (self.middles.iter()).all(|middles| middles[lane].abs() < FARTHEST)
    }

    #[inline(always)]
    fn are_near(&self) -> bool {
        let all = self.middles.as_flattened().iter();
        all.fold(true, |near, middle| near & (middle.abs() < FARTHEST))
    }

    /// The shift that brings a body nearest to a fraction of an edge, and the ends of its box there.
    #[inline(always)]
    fn near(&self, edge: usize, lane: usize, fraction: f64) -> (i32, [f64; 2]) {
        // Adding this rounds to a whole number, which is left in the last bits.
        const WHOLE: f64 = (3_u64 << 51) as f64;
        let (middle, reach) = (self.middles[edge][lane], self.reaches[edge][lane]);
        let rounded = fraction - middle + WHOLE;
        let middle = middle + (rounded - WHOLE);
        (rounded.to_bits() as i32, [middle - reach, middle + reach])
    }
}
