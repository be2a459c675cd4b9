//! The boxes of a vector of bodies, in fractions of a cell's reduced edges.

use std::array::from_fn;

use super::bodies::Bodies;
use super::cell::Cell;
use super::vectors::{dot, narrowed};
use crate::broad::{Error, Fault};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, Records};

/// In cells. Shifts are sums of three such numbers, and must fit an `i32`.
pub(super) const FARTHEST: f64 = 1e8;
/// In cells. Up to here, `f32` finds a fraction to within 1e-5.
const NEAR: f32 = 32.0;
/// Adding this rounds to a whole number, which is left in the last bits.
const WHOLE: f32 = (3 << 22) as f32;

/// The least and the greatest fraction of each edge.
pub(super) type Bounds<const D: usize> = [[f32; 2]; D];

/// Each has an item for each edge, which is 0 if that is open.
pub(super) struct Extents<L: Lanes, const D: usize> {
    /// How many of the edge each body was moved by. Those that are far out start with a shift.
    pub shifts: [L::Ints; D],
    pub middles: [L::Floats; D],
    pub reaches: [L::Floats; D],
}

/// Gives the [`Extents`] of bodies.
pub(super) struct Fractions<'a, const D: usize> {
    pub bodies: &'a Bodies<D>,
    cell: &'a Cell<D>,
    duals: [[f32; D]; D],
    /// The cells in a unit of each axis, summed over the edges.
    sizes: [f32; D],
    /// For each edge, how many of it a sphere of radius 1 reaches across.
    norms: [f64; D],
    /// For each edge, the reach beyond which a sphere needs no more images.
    caps: [f64; D],
}

impl<'a, const D: usize> Fractions<'a, D> {
    /// If each two bodies need to pair only `once`, their nearest images are enough.
    pub(super) fn new(bodies: &'a Bodies<D>, cell: &'a Cell<D>, once: bool) -> Self {
        let duals = cell.duals().map(|dual| dual.map(|part| part as f32));
        let norms = cell.duals().map(|dual| dot(dual, dual).sqrt());
        // A capped reach and any other must still add up to the way to the nearest image.
        let cap = |edge: usize| {
            let way = cell.nearest_within(edge);
            (way - norms[edge] * bodies.widened(0.0)).max(way / 2.0)
        };
        Self {
            bodies,
            cell,
            duals,
            sizes: from_fn(|axis| duals.iter().map(|dual| dual[axis].abs()).sum()),
            norms,
            caps: if once {
                from_fn(cap)
            } else {
                [f64::INFINITY; D]
            },
        }
    }

    /// How many of an edge a body of these half-widths reaches across.
    fn reach(&self, edge: usize, half: [f64; D]) -> f64 {
        match self.bodies.are_boxes() {
            true => dot(self.cell.duals()[edge].map(f64::abs), half),
            false => (self.norms[edge] * half[0]).min(self.caps[edge]),
        }
    }

    /// The most of any edge that a body reaches across.
    pub(super) fn longest_reach(&self) -> f64 {
        let half = [self.bodies.widened(self.bodies.largest); D];
        (0..D)
            .map(|edge| self.reach(edge, half))
            .fold(0.0, f64::max)
    }

    /// Of the rows from `start` on. The last body fills the last vector.
    #[inline(always)]
    pub(super) fn extents<L: Records>(
        &self,
        lanes: L,
        start: usize,
    ) -> Result<Extents<L, D>, Error> {
        let (bodies, zero) = (self.bodies, lanes.splat(0.0));
        let mut extents = Extents {
            shifts: [lanes.splat_int(0); D],
            middles: [zero; D],
            reaches: [zero; D],
        };
        let rest = &bodies.all[start..];
        assert!(!rest.is_empty());
        let last = rest.len() - 1;
        let centers = lanes.join(
            #[inline(always)]
            |lane| narrowed(rest[lane.min(last)].center, rest[lane.min(last)].radius),
        );
        let halves = match bodies.are_boxes() {
            true => lanes.join(
                #[inline(always)]
                |lane| narrowed(bodies.half_widths(start + lane.min(last)), 0.0),
            ),
            false => [centers[3] + lanes.splat(bodies.widened(0.0) as f32); 4],
        };
        let mut size = zero;
        for axis in 0..D {
            size = size + lanes.splat(self.sizes[axis]) * (centers[axis].abs() + halves[axis]);
            for edge in 0..D {
                let dual = lanes.splat(self.duals[edge][axis]);
                extents.middles[edge] = extents.middles[edge] + dual * centers[axis];
                extents.reaches[edge] = extents.reaches[edge] + dual.abs() * halves[axis];
            }
        }
        if !bodies.are_boxes() {
            for edge in 0..D {
                let reach = lanes.splat(self.norms[edge] as f32) * halves[0];
                extents.reaches[edge] = reach.min(lanes.splat(self.caps[edge] as f32));
            }
        }
        if !(!size.lt(lanes.splat(NEAR))).any() {
            return Ok(extents);
        }
        let mut far = Far {
            shifts: [[0; MAX_WIDTH]; D],
            middles: [[0.0; MAX_WIDTH]; D],
            reaches: [[0.0; MAX_WIDTH]; D],
        };
        self.in_f64(start, L::WIDTH, &mut far)?;
        for edge in 0..D {
            extents.shifts[edge] = lanes.load_ints(&far.shifts[edge]);
            extents.middles[edge] = lanes.load(&far.middles[edge]);
            extents.reaches[edge] = lanes.load(&far.reaches[edge]);
        }
        Ok(extents)
    }

    #[inline(never)]
    fn in_f64(&self, start: usize, width: usize, far: &mut Far<D>) -> Result<(), Error> {
        let farthest = FARTHEST / self.cell.growth();
        for lane in 0..width {
            let row = (start + lane).min(self.bodies.all.len() - 1);
            let (center, half) = (self.bodies.all[row].center, self.bodies.half_widths(row));
            for (edge, &dual) in self.cell.duals().iter().enumerate() {
                let middle = dot(dual, center);
                let shift = match middle.abs() {
                    size if size < NEAR.into() => 0,
                    size if size < farthest => -middle as i32,
                    _ => {
                        return Err(Error::InvalidRow {
                            row,
                            fault: Fault::TooFar,
                        });
                    }
                };
                far.shifts[edge][lane] = shift as u32;
                far.middles[edge][lane] = (middle + f64::from(shift)) as f32;
                // A reach of many cells loses more to rounding than a fixed margin covers.
                far.reaches[edge][lane] = (self.reach(edge, half) * (1.0 + 1e-6)) as f32;
            }
        }
        Ok(())
    }
}

/// The same in memory, for bodies that `f32` cannot place.
struct Far<const D: usize> {
    shifts: [[u32; MAX_WIDTH]; D],
    middles: [[f32; MAX_WIDTH]; D],
    reaches: [[f32; MAX_WIDTH]; D],
}

impl<L: Lanes, const D: usize> Extents<L, D> {
    /// Moves each body as near as it comes to a `fraction` of an edge.
    #[inline(always)]
    pub(super) fn shift_to(&mut self, lanes: L, edge: usize, fraction: L::Floats) {
        let whole = lanes.splat(WHOLE);
        let rounded = fraction - self.middles[edge] + whole;
        self.middles[edge] = self.middles[edge] + (rounded - whole);
        self.shifts[edge] = self.shifts[edge] + rounded.to_bits() - whole.to_bits();
    }

    /// The least and the greatest fraction of an edge that each box covers.
    #[inline(always)]
    pub(super) fn ends(&self, edge: usize) -> [L::Floats; 2] {
        let (middle, reach) = (self.middles[edge], self.reaches[edge]);
        [middle - reach, middle + reach]
    }
}
