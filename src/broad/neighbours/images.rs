//! Which periodic images a search needs. The choice lasts while the bodies stay near their places,
//! so that the broad phase sees the same rows in every frame, and can use the last.

use std::array::from_fn;
use std::ops::Range;

use super::bodies::Bodies;
use super::cell::Cell;
use super::extents::{FARTHEST, Fractions};
use super::outer::{Outer, most_images};
use super::wrapping::Wrapping;
use crate::SimdLevel;
use crate::broad::Error;
use crate::simd::dispatch;

/// A pair: body `j`, moved by `shift` edges of the cell, touches body `i`.
///
/// Within one set, `i < j`, or `i == j` and the first part of `shift` that is not zero is positive. A full list
/// also has the reverse of each.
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
    #[inline(always)]
    fn unmoved(row: usize) -> Self {
        Self {
            row: row as u32,
            shift: [0; D],
        }
    }
}

/// What each slot holds: first the locals, then the ghosts that they are searched against.
#[derive(Clone, Copy)]
pub(super) struct Table<'a, const D: usize> {
    /// It is empty if every slot is `plain`.
    entries: &'a [Image<D>],
    /// The slots at the start that hold their own rows, unmoved. They are read without the table.
    pub plain: u32,
    /// The count of bodies.
    pub rows: usize,
}

impl<const D: usize> Table<'_, D> {
    #[inline(always)]
    pub(super) fn at(self, slot: u32) -> Image<D> {
        if slot < self.plain {
            Image::unmoved(slot as usize)
        } else {
            self.entry(slot)
        }
    }

    /// With no panic, the compiler drops the side of a pair that its reader does not use.
    #[inline(always)]
    fn entry(self, slot: u32) -> Image<D> {
        *self
            .entries
            .get(slot as usize)
            .unwrap_or(&Image::unmoved(0))
    }

    #[inline(always)]
    pub(super) fn rows_of(self, slots: [u32; 2]) -> [u32; 2] {
        let Neighbour { i, j, .. } = self.pair(slots);
        [i, j]
    }

    /// The pair in two slots, with both sets counted as one.
    #[inline(always)]
    pub(super) fn pair(self, [a, b]: [u32; 2]) -> Neighbour<D> {
        if a.max(b) < self.plain {
            return Neighbour {
                i: a,
                j: b,
                shift: [0; D],
            };
        }
        let (a, b) = (self.entry(a), self.entry(b));
        Neighbour {
            i: a.row,
            j: b.row,
            shift: from_fn(|edge| b.shift[edge] - a.shift[edge]),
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
    /// Those of the [`Table`].
    entries: Vec<Image<D>>,
    plain: usize,
    rows: usize,
    /// No body is moved further than this, nor by longer terms.
    pub longest_offset: f64,
    /// Whether a body may touch two images of another, or one of its own.
    pub may_repeat: bool,
}

impl<const D: usize> Images<D> {
    pub(super) fn slots(&self) -> usize {
        self.plain.max(self.entries.len())
    }

    #[inline(always)]
    pub(super) fn table(&self) -> Table<'_, D> {
        Table {
            entries: &self.entries,
            plain: self.plain as u32,
            rows: self.rows,
        }
    }

    /// A choice that is `kept` for later frames takes more images. One for pairs that count `once` takes fewer.
    #[inline(never)]
    pub(super) fn update(
        &mut self,
        level: SimdLevel,
        bodies: &Bodies<D>,
        cell: &Cell<D>,
        kept: bool,
        once: bool,
    ) -> Result<(), Error> {
        let (len, periodic) = (bodies.all.len(), cell.periodic());
        self.locals = match bodies.first_set {
            Some(first) if 2 * first <= len => 0..first,
            Some(first) => first..len,
            None => 0..len,
        };
        let wanted = (periodic, bodies.first_set, len);
        let may_last = self.chosen_for.take() == Some(wanted) && kept;
        (self.plain, self.rows, self.longest_offset, self.may_repeat) = (0, len, 0.0, false);
        self.entries.clear();
        if periodic == [false; D] {
            let others = (0..self.locals.start).chain(self.locals.end..len);
            match bodies.first_set {
                Some(_) => self
                    .entries
                    .extend(self.locals.clone().chain(others).map(Image::unmoved)),
                None => self.plain = len,
            }
            return Ok(());
        }
        let fractions = Fractions::new(bodies, cell, once);
        let reach = fractions.longest_reach();
        if reach * cell.growth() > FARTHEST && !self.locals.is_empty() {
            return Err(Error::TooManyImages {
                limit: most_images(len),
            });
        }
        dispatch!(level, |lanes| {
            if !(may_last && self.wrapping.follow(lanes, &fractions)?) {
                let hull =
                    self.wrapping
                        .place(lanes, &fractions, &self.locals, kept, &mut self.outer)?;
                self.outer.find_shifts(lanes, hull, len)?;
            }
            self.list_images(cell);
            Ok::<(), Error>(())
        })?;
        // A pair spans two reaches, in either direction.
        self.may_repeat = 4.0 * reach > 0.999;
        self.chosen_for = kept.then_some(wanted);
        Ok(())
    }

    #[inline(always)]
    fn list_images(&mut self, cell: &Cell<D>) {
        let (shifts, has_shifts) = (&self.wrapping.shifts, self.wrapping.has_shifts);
        let mut entries = std::mem::take(&mut self.entries);
        let image = |row: u32, shift: [i32; D]| Image {
            row,
            shift: match has_shifts {
                true => from_fn(|edge| shift[edge] + shifts[edge][row as usize] as i32),
                false => shift,
            },
        };
        entries.reserve(self.locals.len() + self.outer.most);
        entries.extend(self.locals.clone().map(|row| image(row as u32, [0; D])));
        self.outer.for_each_image(
            #[inline(always)]
            |row, shift| entries.push(image(row, shift)),
        );
        if cell.is_reduced() {
            entries
                .iter_mut()
                .for_each(|image| image.shift = cell.as_given(image.shift));
        }
        let farthest = entries.iter().fold([0; D], |most, image| {
            from_fn(|edge| image.shift[edge].unsigned_abs().max(most[edge]))
        });
        self.longest_offset = cell.longest_offset(farthest);
        // Among many ghosts, the table is quicker than a branch that may go either way.
        if !has_shifts && self.locals.len() == self.rows && 2 * entries.len() < 3 * self.rows {
            self.plain = self.rows;
        }
        self.entries = entries;
    }
}
