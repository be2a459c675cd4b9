//! The bodies of a search, in `f64`, and the exact test.

use std::array::from_fn;

use super::cell::Cell;
use super::vectors::dot;
use crate::broad::{Error, Fault, MAX_BODIES};

/// Covers the rounding of `f64` in moving a body to another cell and in the test, as a share of their size.
pub(super) const ROUNDING: f64 = 1e-14;

#[derive(Clone, Copy)]
pub(super) struct Body<const D: usize> {
    pub center: [f64; D],
    /// Zero for a box.
    pub radius: f64,
}

#[derive(Default)]
pub(super) struct Bodies<const D: usize> {
    pub all: Vec<Body<D>>,
    /// Each box's corners, as they were given. It is empty for spheres.
    corners: Vec<[[f64; D]; 2]>,
    /// The rows of the first set, if there are two. The second's follow them.
    pub first_set: Option<usize>,
    tolerance: f64,
    /// The greatest radius, or half-width of a box.
    pub largest: f64,
}

impl<const D: usize> Bodies<D> {
    pub(super) fn reset(&mut self, tolerance: f64) -> Result<(), Error> {
        self.all.clear();
        self.corners.clear();
        (self.first_set, self.tolerance, self.largest) = (None, tolerance, 0.0);
        let valid = (0.0..f64::from(f32::MAX)).contains(&tolerance);
        valid.then_some(()).ok_or(Error::InvalidTolerance)
    }

    pub(super) fn add_spheres(
        &mut self,
        mut spheres: impl Iterator<Item = ([f64; D], f64)>,
    ) -> Result<(), Error> {
        self.all.reserve(spheres.size_hint().0.min(MAX_BODIES));
        spheres.try_for_each(|(center, radius)| {
            self.add(Body { center, radius }, [radius; D], Fault::NegativeRadius)
        })
    }

    pub(super) fn add_boxes(
        &mut self,
        boxes: impl Iterator<Item = ([f64; D], [f64; D])>,
    ) -> Result<(), Error> {
        let expected = boxes.size_hint().0.min(MAX_BODIES);
        self.all.reserve(expected);
        self.corners.reserve(expected);
        for (min, max) in boxes {
            let center = from_fn(|axis| (min[axis] + max[axis]) / 2.0);
            let half = from_fn(|axis| (max[axis] - min[axis]) / 2.0);
            self.add(
                Body {
                    center,
                    radius: 0.0,
                },
                half,
                Fault::Inverted,
            )?;
            self.corners.push([min, max]);
        }
        Ok(())
    }

    #[inline(always)]
    fn add(&mut self, body: Body<D>, half: [f64; D], negative: Fault) -> Result<(), Error> {
        let (row, numbers) = (self.all.len(), || body.center.iter().chain(&half));
        if row == MAX_BODIES {
            return Err(Error::TooManyBodies { limit: MAX_BODIES });
        }
        let fault = if numbers().all(|number| number.abs() <= f32::MAX.into()) {
            half.iter().any(|&half| half < 0.0).then_some(negative)
        } else if numbers().all(|number| number.is_finite()) {
            Some(Fault::TooFar)
        } else {
            Some(Fault::NotFinite)
        };
        self.all.push(body);
        for half in half {
            if half > self.largest {
                self.largest = half;
            }
        }
        fault.map_or(Ok(()), |fault| Err(Error::InvalidRow { row, fault }))
    }

    pub(super) fn are_boxes(&self) -> bool {
        !self.corners.is_empty()
    }

    /// The half-widths of a box that holds a body and its share of the tolerance.
    #[inline]
    pub(super) fn half_widths(&self, row: usize) -> [f64; D] {
        match self.corners.get(row) {
            Some([min, max]) => from_fn(|axis| self.widened((max[axis] - min[axis]) / 2.0)),
            None => [self.widened(self.all[row].radius); D],
        }
    }

    #[inline]
    pub(super) fn widened(&self, half: f64) -> f64 {
        half + self.tolerance / 2.0
    }

    /// From body `i` to the image of body `j`.
    #[inline]
    pub(super) fn vector(&self, [i, j]: [u32; 2], shift: [i32; D], cell: &Cell<D>) -> [f64; D] {
        let (from, to) = (self.all[i as usize].center, self.all[j as usize].center);
        cell.moved(from_fn(|axis| to[axis] - from[axis]), shift)
    }

    #[inline]
    pub(super) fn touch(&self, pair: [u32; 2], shift: [i32; D], cell: &Cell<D>) -> bool {
        let [i, j] = pair.map(|row| row as usize);
        if !self.are_boxes() {
            let vector = self.vector(pair, shift, cell);
            let reach = self.all[i].radius + self.all[j].radius + self.tolerance;
            return dot(vector, vector) <= reach * reach;
        }
        let ([a, b], offset) = (
            [i, j].map(|row| self.corners[row]),
            cell.moved([0.0; D], shift),
        );
        (0..D).all(|axis| {
            b[0][axis] - a[1][axis] + offset[axis] <= self.tolerance
                && a[0][axis] - b[1][axis] - offset[axis] <= self.tolerance
        })
    }
}
