//! The shift that brings each body to the primary cell, and the span within which it may then move.

use std::array::from_fn;
use std::ops::Range;

use super::extents::{Bounds, Fractions};
use super::outer::Outer;
use crate::broad::Error;
use crate::broad::columns::scratch;
use crate::simd::{Floats, Ints, Lanes, MAX_WIDTH, Mask, Records};
use crate::spatial::{larger, smaller};

/// In cells. Bodies that overhang one by less than this are quicker left where they are.
const OVERHANG: f32 = 0.03;
/// How far a body may move, in edges, summed over the axes. It adds twice that share of images.
const SKIN: f32 = 0.018;
/// In cells. If the hull grows by more from one frame to the next, the bodies are read twice.
const GROWTH: f32 = 0.01;

/// Each column has whole vectors, and there is one for each edge.
pub(super) struct Wrapping<const D: usize> {
    /// A span that starts above this on every edge has no image, unless the hull has grown.
    outer_below: [f32; D],
    /// Their bits. They mean nothing unless it `has_shifts`.
    pub shifts: [Vec<u32>; D],
    pub has_shifts: bool,
    /// The least and greatest fractions of the edge that each body may cover.
    lows: [Vec<f32>; D],
    highs: [Vec<f32>; D],
}

impl<const D: usize> Default for Wrapping<D> {
    fn default() -> Self {
        Self {
            outer_below: [0.0; D],
            shifts: from_fn(|_| Vec::new()),
            has_shifts: false,
            lows: from_fn(|_| Vec::new()),
            highs: from_fn(|_| Vec::new()),
        }
    }
}

impl<const D: usize> Wrapping<D> {
    /// Brings each body back beside its last place, even if its coordinates were wrapped since.
    /// Gives whether all are still within their spans.
    #[inline(always)]
    pub(super) fn follow<L: Records>(
        &mut self,
        lanes: L,
        fractions: &Fractions<'_, D>,
    ) -> Result<bool, Error> {
        let mut any_shift = lanes.splat_int(0);
        for start in (0..fractions.bodies.all.len()).step_by(L::WIDTH) {
            let (mut extents, mut within) =
                (fractions.extents(lanes, start)?, lanes.first(L::WIDTH));
            for edge in 0..D {
                let least = lanes.load(&self.lows[edge][start..]);
                let most = lanes.load(&self.highs[edge][start..]);
                extents.shift_to(lanes, edge, (least + most) * lanes.splat(0.5));
                let [low, high] = extents.ends(edge);
                within = within & least.le(low) & high.le(most);
                any_shift = any_shift | extents.shifts[edge];
                extents.shifts[edge].store(&mut self.shifts[edge][start..]);
            }
            if (!within).any() {
                return Ok(false);
            }
        }
        self.has_shifts = lanes.splat_int(0).lt(any_shift).any();
        Ok(true)
    }

    /// Chooses the primary cell and each body's span in it, and lists the bodies that may have images.
    /// Gives the *hull*: the ends of the `locals`' spans along each edge.
    #[inline(always)]
    pub(super) fn place<L: Records>(
        &mut self,
        lanes: L,
        fractions: &Fractions<'_, D>,
        locals: &Range<usize>,
        kept: bool,
        outer: &mut Outer<D>,
    ) -> Result<Bounds<D>, Error> {
        let len = fractions.bodies.all.len();
        for edge in 0..D {
            scratch(&mut self.shifts[edge], len + MAX_WIDTH);
            if kept {
                self.lows[edge].resize(len + MAX_WIDTH, 0.0);
                self.highs[edge].resize(len + MAX_WIDTH, 0.0);
            }
        }
        let mut middle = None;
        loop {
            let (hull, ends) = self.try_to_place(lanes, fractions, locals, kept, middle, outer)?;
            // Bodies that were wrapped into a cell, wherever it starts, need no shift.
            let fits = ends.iter().all(|[low, high]| high - low < 1.0 + OVERHANG);
            if middle.is_none() && (self.has_shifts || !fits) {
                middle = Some(ends.map(|[low, high]| {
                    if high - low < 2.0 {
                        (low + high) / 2.0
                    } else {
                        0.5
                    }
                }));
                continue;
            }
            let was_listed = (0..D).all(|edge| hull[edge][1] - 0.999 <= self.outer_below[edge]);
            self.outer_below = hull.map(|[_, high]| high - 0.999 + GROWTH);
            if was_listed {
                return Ok(hull);
            }
        }
    }

    /// Moves the bodies to a cell's `middle`, if it is given. Gives the hull, and the ends of the centres.
    #[inline(always)]
    fn try_to_place<L: Records>(
        &mut self,
        lanes: L,
        fractions: &Fractions<'_, D>,
        locals: &Range<usize>,
        kept: bool,
        middle: Option<[f32; D]>,
        outer: &mut Outer<D>,
    ) -> Result<(Bounds<D>, Bounds<D>), Error> {
        let (len, is_one_set) = (
            fractions.bodies.all.len(),
            fractions.bodies.first_set.is_none(),
        );
        let skin = lanes.splat(if kept { SKIN / D as f32 } else { 0.0 });
        let (mut hull, mut centers) = ([Ends::new(lanes); D], [Ends::new(lanes); D]);
        let mut any_shift = lanes.splat_int(0);
        outer.reset(len, is_one_set);
        for start in (0..len).step_by(L::WIDTH) {
            let (mut extents, mut spans) = (fractions.extents(lanes, start)?, [[skin; 2]; D]);
            let (is_local, mut is_outer) = (among(lanes, locals, start), lanes.first(0));
            for (edge, span) in spans.iter_mut().enumerate() {
                if let Some(middle) = middle {
                    extents.shift_to(lanes, edge, lanes.splat(middle[edge]));
                    extents.shifts[edge].store(&mut self.shifts[edge][start..]);
                }
                let [low, high] = extents.ends(edge);
                *span = [low - skin, high + skin];
                if kept {
                    span[0].store(&mut self.lows[edge][start..]);
                    span[1].store(&mut self.highs[edge][start..]);
                }
                hull[edge].include(is_local, *span);
                centers[edge].include(lanes.first(L::WIDTH), [extents.middles[edge]; 2]);
                any_shift = any_shift | extents.shifts[edge];
                is_outer = is_outer | span[0].le(lanes.splat(self.outer_below[edge]));
            }
            let listed = if is_one_set { is_outer } else { !is_local };
            outer.push(lanes, start, listed & lanes.first(len - start), spans);
        }
        self.has_shifts = lanes.splat_int(0).lt(any_shift).any();
        Ok((Ends::of_all(hull), Ends::of_all(centers)))
    }
}

/// Which of the rows from `start` on are among `rows`.
#[inline(always)]
fn among<L: Lanes>(lanes: L, rows: &Range<usize>, start: usize) -> L::Mask {
    !lanes.first(rows.start.saturating_sub(start)) & lanes.first(rows.end.saturating_sub(start))
}

/// The least and the greatest so far, in each lane.
#[derive(Clone, Copy)]
struct Ends<L: Lanes>([L::Floats; 2]);

impl<L: Lanes> Ends<L> {
    #[inline(always)]
    fn new(lanes: L) -> Self {
        Self([lanes.splat(f32::MAX), lanes.splat(f32::MIN)])
    }

    #[inline(always)]
    fn include(&mut self, chosen: L::Mask, [low, high]: [L::Floats; 2]) {
        let [least, most] = self.0;
        self.0 = [
            chosen.select(low.min(least), least),
            chosen.select(high.max(most), most),
        ];
    }

    #[inline(always)]
    fn of_all<const D: usize>(edges: [Self; D]) -> Bounds<D> {
        let (mut all, mut by_lane) = ([[0.0; 2]; D], [0.0; MAX_WIDTH]);
        for (all, ends) in all.iter_mut().zip(edges) {
            for (side, end) in ends.0.into_iter().enumerate() {
                end.store(&mut by_lane);
                let values = by_lane[..L::WIDTH].iter().copied();
                all[side] = match side {
                    0 => values.fold(f32::MAX, smaller),
                    _ => values.fold(f32::MIN, larger),
                };
            }
        }
        all
    }
}
