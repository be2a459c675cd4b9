//! Which periodic images a search needs. The choice lasts while the bodies stay near their places,
//! so that the broad phase sees the same rows in every frame, and can use the last.

use std::array::from_fn;
use std::ops::Range;

use super::bodies::Bodies;
use super::cell::Cell;
use super::extents::Fractions;
use super::outer::Outer;
use super::wrapping::Wrapping;
use crate::SimdLevel;
use crate::broad::Error;
use crate::simd::dispatch;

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
    wrapping: Wrapping<D>,
    /// What the choice was made for: the periodic edges, the first set and the count of bodies.
    /// It is `None` if none is kept.
    chosen_for: Option<([bool; D], Option<usize>, usize)>,
    outer: Outer<D>,
    /// The rows that every search holds: all of one set, or the smaller of two.
    pub locals: Range<usize>,
    /// What those are searched against. Each is shifted from its place in the primary cell.
    pub ghosts: Vec<Image<D>>,
    /// Whether each body lies outside the primary cell. It is empty if none does.
    shifted: Vec<bool>,
}

impl<const D: usize> Images<D> {
    pub(super) fn slots(&self) -> usize {
        self.locals.len() + self.ghosts.len()
    }

    /// What a slot holds, with its body's shift to the primary cell added.
    #[inline(always)]
    pub(super) fn at(&self, slot: usize) -> Image<D> {
        let mut image = match slot.checked_sub(self.locals.len()) {
            Some(ghost) => self.ghosts[ghost],
            None => Image::unmoved(self.locals.start + slot),
        };
        if self.is_shifted(image.row) {
            for (shift, shifts) in image.shift.iter_mut().zip(&self.wrapping.shifts) {
                *shift += shifts[image.row as usize] as i32;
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
        // Between two sets, `b` is a ghost.
        let are_rows = (b as usize) < self.locals.len();
        if are_rows && (self.shifted.is_empty() || !(self.is_shifted(a) | self.is_shifted(b))) {
            return Neighbour {
                i: a,
                j: b,
                shift: [0; D],
            };
        }
        let (a, b) = (self.at(a as usize), self.at(b as usize));
        let sign = 1 - 2 * i32::from(a.row > b.row);
        Neighbour {
            i: a.row.min(b.row),
            j: a.row.max(b.row),
            shift: from_fn(|edge| sign * (b.shift[edge] - a.shift[edge])),
        }
    }

    /// A choice that is `kept` for later frames takes more images.
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        level: SimdLevel,
        bodies: &Bodies<D>,
        cell: &Cell<D>,
        kept: bool,
    ) -> Result<(), Error> {
        let (len, periodic) = (bodies.all.len(), cell.periodic());
        self.locals = match bodies.first_set {
            Some(first) if 2 * first <= len => 0..first,
            Some(first) => first..len,
            None => 0..len,
        };
        let wanted = (periodic, bodies.first_set, len);
        let may_last = self.chosen_for.take() == Some(wanted) && kept;
        self.shifted.clear();
        if periodic == [false; D] {
            let others = (0..self.locals.start).chain(self.locals.end..len);
            self.ghosts.clear();
            self.ghosts.extend(others.map(Image::unmoved));
        } else {
            let fractions = Fractions::new(bodies, cell);
            dispatch!(level, |lanes| {
                if !(may_last && self.wrapping.follow(lanes, &fractions)?) {
                    let hull = self.wrapping.place(
                        lanes,
                        &fractions,
                        &self.locals,
                        kept,
                        &mut self.outer,
                    )?;
                    self.outer.find_shifts(lanes, hull, len)?;
                    self.ghosts.clear();
                    self.outer
                        .for_each_image(|row, shift| self.ghosts.push(Image { row, shift }));
                }
                if self.wrapping.has_shifts {
                    self.shifted.resize(len, false);
                    for shifts in &self.wrapping.shifts {
                        for (shifted, &shift) in self.shifted.iter_mut().zip(shifts) {
                            *shifted |= shift != 0;
                        }
                    }
                }
                Ok::<(), Error>(())
            })?;
            self.chosen_for = kept.then_some(wanted);
        }
        Ok(())
    }
}
