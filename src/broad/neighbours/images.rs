//! Which periodic images a search needs. The choice lasts while the bodies stay near their places,
//! so that the broad phase sees the same rows in every frame, and can use the last.

use std::array::from_fn;
use std::ops::Range;

use super::bodies::Bodies;
use super::cell::Cell;
use super::homes::Homes;
use crate::SimdLevel;
use crate::broad::columns::scratch;
use crate::broad::{Error, MAX_BODIES};
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, dispatch};
use crate::spatial::extremes;

/// Beyond this many images for each body, and the floor below, the input is taken to be a mistake.
const MOST_A_BODY: usize = 16;
const MOST_AT_LEAST: usize = 10_000_000;

/// A pair: body `j`, moved by `shift` edges of the cell, touches body `i`.
///
/// Within one set, `i < j`, or `i == j` and the first part of `shift` that is not zero is positive.
/// Between two, `i` counts the rows of the first and `j` those of the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Neighbour<const D: usize> {
    /// A row, counted from 0.
    pub i: u32,
    /// The other.
    pub j: u32,
    /// Zero along every edge that is not periodic.
    pub shift: [i32; D],
}

/// A body, moved by so many of each edge.
#[derive(Clone, Copy)]
pub(super) struct Image<const D: usize> {
    pub row: u32,
    pub shift: [i32; D],
}

impl<const D: usize> Image<D> {
    pub(super) fn unmoved(row: usize) -> Self {
        Self {
            row: row as u32,
            shift: [0; D],
        }
    }
}

#[derive(Default)]
pub(super) struct Images<const D: usize> {
    homes: Homes<D>,
    /// What the choice was made for: the periodic edges, the first set and the count of bodies.
    /// It is `None` in open space.
    chosen_for: Option<([bool; D], Option<usize>, usize)>,
    /// Whether each body lies outside the home cell. It is empty if none does.
    shifted: Vec<bool>,
    /// The rows that may have images.
    outer: Vec<u32>,
    /// The rows that every search holds: all of one set, or the smaller of two.
    pub residents: Range<usize>,
    /// What those are searched against. Each is shifted from its place in the home cell.
    pub visitors: Vec<Image<D>>,
}

impl<const D: usize> Images<D> {
    pub(super) fn slots(&self) -> usize {
        self.residents.len() + self.visitors.len()
    }

    /// What a slot holds, with its body's shift to the home cell added.
    #[inline(always)]
    pub(super) fn at(&self, slot: usize) -> Image<D> {
        let mut image = match slot.checked_sub(self.residents.len()) {
            Some(visitor) => self.visitors[visitor],
            None => Image::unmoved(self.residents.start + slot),
        };
        if self.is_shifted(image.row) {
            for (shift, homes) in image.shift.iter_mut().zip(&self.homes.shifts) {
                *shift += homes[image.row as usize];
            }
        }
        image
    }

    #[inline(always)]
    fn is_shifted(&self, row: u32) -> bool {
        self.shifted.get(row as usize) == Some(&true)
    }

    /// The pair in two slots, the lower first, with both sets counted as one.
    #[inline(always)]
    pub(super) fn pair(&self, [a, b]: [u32; 2]) -> Neighbour<D> {
        let are_rows = (self.residents.start == 0) & ((b as usize) < self.residents.end);
        if are_rows && (self.shifted.is_empty() || !(self.is_shifted(a) | self.is_shifted(b))) {
            return Neighbour {
                i: a,
                j: b,
                shift: [0; D],
            };
        }
        self.pair_of_images([a, b])
    }

    /// Apart from the usual case, which is then short enough to be inlined in a caller's loop.
    #[inline(never)]
    fn pair_of_images(&self, [a, b]: [u32; 2]) -> Neighbour<D> {
        let (a, b) = (self.at(a as usize), self.at(b as usize));
        let sign = 1 - 2 * i32::from(a.row > b.row);
        Neighbour {
            i: a.row.min(b.row),
            j: a.row.max(b.row),
            shift: from_fn(|edge| sign * (b.shift[edge] - a.shift[edge])),
        }
    }

    #[inline(never)]
    pub(super) fn update(
        &mut self,
        level: SimdLevel,
        bodies: &Bodies<D>,
        cell: &Cell<D>,
    ) -> Result<(), Error> {
        let (len, periodic) = (bodies.all.len(), cell.periodic());
        self.residents = match bodies.first_set {
            Some(first) if 2 * first <= len => 0..first,
            Some(first) => first..len,
            None => 0..len,
        };
        let wanted = Some((periodic, bodies.first_set, len));
        let kept = self.chosen_for.take() == wanted;
        self.shifted.clear();
        if periodic == [false; D] {
            let others = (0..self.residents.start).chain(self.residents.end..len);
            self.visitors.clear();
            self.visitors.extend(others.map(Image::unmoved));
            return Ok(());
        }
        dispatch!(level, |lanes| {
            if !(kept && self.homes.follow(bodies, cell)) {
                self.homes.place(bodies, cell)?;
                self.choose(lanes, bodies, periodic)?;
            }
            for shifts in &self.homes.shifts {
                if shifts.iter().fold(0, |any, shift| any | shift) != 0 {
                    self.shifted.resize(len, false);
                    self.shifted
                        .iter_mut()
                        .zip(shifts)
                        .for_each(|(shifted, &shift)| *shifted |= shift != 0);
                }
            }
            Ok::<(), Error>(())
        })?;
        self.chosen_for = wanted;
        Ok(())
    }

    /// Lists the images that reach a resident's span. Within one set, a shift and its opposite
    /// give the same pairs, so only the positive one is taken.
    #[inline(always)]
    fn choose<L: Lanes>(
        &mut self,
        lanes: L,
        bodies: &Bodies<D>,
        periodic: [bool; D],
    ) -> Result<(), Error> {
        self.visitors.clear();
        if self.residents.is_empty() {
            return Ok(());
        }
        let (hull, two_sets) = (self.hull(lanes), bodies.first_set.is_some());
        let outer = self.list_outer(lanes, bodies, hull);
        let (Homes { lows, highs, .. }, outer) = (&self.homes, &self.outer[..outer]);
        let mut ranges = [[0.0; 2]; D];
        let limit =
            (MOST_A_BODY.saturating_mul(bodies.all.len())).clamp(MOST_AT_LEAST, 8 * MAX_BODIES);
        // They are counted first, so that a refusal takes no memory.
        for listing in [false, true] {
            let mut total = 0.0;
            for &row in outer {
                let mut count = 1.0;
                for edge in (0..D).filter(|&edge| periodic[edge]) {
                    let [low, high] = hull[edge].map(f64::from);
                    // The margin covers the error of the fractions in a very oblique cell.
                    let least = (low - f64::from(highs[edge][row as usize]) - 1e-4).ceil();
                    let most = (high - f64::from(lows[edge][row as usize]) + 1e-4).floor();
                    ranges[edge] = [least, most];
                    count *= (most - least + 1.0).max(0.0);
                }
                total += count;
                if listing && count > 0.0 {
                    for_each_shift(ranges.map(|ends| ends.map(|end| end as i32)), |shift| {
                        if two_sets || shift > [0; D] {
                            self.visitors.push(Image { row, shift });
                        }
                    });
                }
            }
            if total > limit as f64 {
                return Err(Error::TooManyImages { limit });
            }
        }
        Ok(())
    }

    /// The ends of the residents' spans along each edge.
    #[inline(always)]
    fn hull<L: Lanes>(&self, lanes: L) -> [[f32; 2]; D] {
        let mut hull = [[0.0; 2]; D];
        for (edge, ends) in hull.iter_mut().enumerate() {
            for (side, spans) in [&self.homes.lows, &self.homes.highs].iter().enumerate() {
                ends[side] = extremes(lanes, &spans[edge][self.residents.clone()])[side];
            }
        }
        hull
    }

    /// Lists and counts the rows of the other set, or those that a positive shift leaves within the `hull`.
    #[inline(always)]
    fn list_outer<L: Lanes>(&mut self, lanes: L, bodies: &Bodies<D>, hull: [[f32; 2]; D]) -> usize {
        let (len, mut count) = (bodies.all.len(), 0);
        let outer = scratch(&mut self.outer, len + MAX_WIDTH);
        for base in (0..len).step_by(L::WIDTH) {
            let Range { start, end } = self.residents;
            let mut listed =
                lanes.first(start.saturating_sub(base)) | !lanes.first(end.saturating_sub(base));
            if bodies.first_set.is_none() {
                for (lows, [_, high]) in self.homes.lows.iter().zip(hull) {
                    listed = listed | lanes.load(&lows[base..]).le(lanes.splat(high - 0.99));
                }
            }
            let listed = listed & lanes.first(len - base);
            let rows = lanes.iota() + lanes.splat_int(base as u32);
            rows.compress(listed).store(&mut outer[count..]);
            count += listed.count();
        }
        count
    }
}

/// Visits each shift within these ends, none of which are inverted.
#[inline(always)]
fn for_each_shift<const D: usize>(ends: [[i32; 2]; D], mut visit: impl FnMut([i32; D])) {
    let mut shift = ends.map(|[least, _]| least);
    loop {
        visit(shift);
        let Some(edge) = (0..D).find(|&edge| shift[edge] < ends[edge][1]) else {
            return;
        };
        shift[edge] += 1;
        (0..edge).for_each(|earlier| shift[earlier] = ends[earlier][0]);
    }
}
