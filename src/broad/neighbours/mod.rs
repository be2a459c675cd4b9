//! The whole question: which spheres touch, in `f64`, in a periodic cell, within one set or between two.
//!
//! The bodies and their images are searched in `f32`, and a close call is decided from the numbers as
//! they were given.

mod answer;
mod bodies;
mod by_boxes;
mod cell;
mod counting;
mod extents;
mod images;
mod order;
mod outer;
mod pencils;
mod question;
mod reduction;
mod screen;
mod sorter;
mod vectors;
mod wrapping;

use std::array::from_fn;

use super::{BroadPhase, Error, Pairs, Stats, Strategy};
use crate::SimdLevel;
use crate::clock::Stopwatch;
pub use answer::Neighbours;
use bodies::Bodies;
use by_boxes::BoxSearch;
pub use cell::Cell;
use images::Images;
pub use images::Neighbour;
use order::{Order, orient};
use pencils::PencilSearch;
use question::Question;

/// Finds the circles or spheres that touch: `|d|² <= (rA + rB + tolerance)²`, in `f64`. For points
/// and a cutoff, give radii of 0 and the cutoff as the tolerance.
///
/// In a periodic cell every image counts, a body's own too, and bodies may lie outside the cell.
/// Keep the finder from frame to frame; the cell may change between them.
///
/// ```
/// use marbles::broad::{Cell, Neighbour, NeighbourFinder};
///
/// let points = [[0.5, 5.0], [9.75, 5.0], [5.0, 5.0]];
/// let mut finder = NeighbourFinder::default();
/// let found = finder.find(points.map(|point| (point, 0.0)), 1.0, &Cell::upright([10.0, 10.0])?)?;
/// assert!(found.pairs().eq([Neighbour { i: 0, j: 1, shift: [-1, 0] }]));
/// assert_eq!(found.distances().next(), Some(0.75));
/// # Ok::<(), marbles::broad::Error>(())
/// ```
pub struct NeighbourFinder<const D: usize> {
    bodies: Bodies<D>,
    cell: Cell<D>,
    images: Images<D>,
    origin: [f64; D],
    in_pencils: Option<PencilSearch>,
    by_boxes: BoxSearch<D>,
    /// Only a broad phase gains from images that last.
    used_boxes: bool,
    level: SimdLevel,
    once: bool,
    pairs: Pairs,
    order: Order,
}

impl<const D: usize> NeighbourFinder<D> {
    /// A finder that always takes its candidates from `broad_phase`. The [`default`](Self::default) one
    /// has a quicker search of its own, for spheres of similar sizes.
    pub fn new(broad_phase: Box<dyn BroadPhase<D>>) -> Self {
        Self {
            bodies: Bodies::default(),
            cell: Cell::OPEN,
            images: Images::default(),
            origin: [0.0; D],
            in_pencils: None,
            by_boxes: BoxSearch::new(broad_phase),
            used_boxes: true,
            level: SimdLevel::detect(),
            once: false,
            pairs: Pairs::new(),
            order: Order::default(),
        }
    }

    /// Sets the most pairs, of boxes if a broad phase is used, that a search may find: [`Pairs::DEFAULT_LIMIT`] at first.
    #[must_use]
    pub fn with_pair_limit(mut self, limit: usize) -> Self {
        self.pairs = Pairs::with_limit(limit.min(u32::MAX as usize));
        self
    }

    /// Uses no instructions above `level`. A broad phase that was given to [`new`](Self::new) keeps its own.
    #[must_use]
    pub fn with_simd(mut self, level: SimdLevel) -> Self {
        self.level = level;
        if self.in_pencils.is_some() {
            self.by_boxes = BoxSearch::new(Strategy::default().build_at(level));
        }
        self
    }

    /// Sets whether two bodies pair only once, through any one of the images that touch, and none with itself. For
    /// spheres, a reach of many cells then costs no more than one of a single cell. At first, every image counts.
    pub fn set_pair_once(&mut self, once: bool) {
        self.once = once;
    }

    /// The pairs among `spheres`, each `(center, radius)` in `f32` or `f64`.
    ///
    /// # Errors
    /// A bad tolerance, the first bad row, too many bodies, images or pairs, or a fault of the broad phase.
    pub fn find<T: Into<f64>>(
        &mut self,
        spheres: impl IntoIterator<Item = ([T; D], T)>,
        tolerance: f64,
        cell: &Cell<D>,
    ) -> Result<Neighbours<'_, D>, Error> {
        self.bodies.reset(tolerance)?;
        self.bodies.add_spheres(spheres.into_iter().map(precise))?;
        self.search(cell)
    }

    /// The pairs of one sphere from each set.
    ///
    /// # Errors
    /// As [`find`](Self::find). An error counts the rows of `second` on from those of `first`.
    pub fn find_between<T: Into<f64>>(
        &mut self,
        first: impl IntoIterator<Item = ([T; D], T)>,
        second: impl IntoIterator<Item = ([T; D], T)>,
        tolerance: f64,
        cell: &Cell<D>,
    ) -> Result<Neighbours<'_, D>, Error> {
        self.bodies.reset(tolerance)?;
        self.bodies.add_spheres(first.into_iter().map(precise))?;
        self.bodies.first_set = Some(self.bodies.all.len());
        self.bodies.add_spheres(second.into_iter().map(precise))?;
        self.search(cell)
    }

    /// The pairs among `boxes`, each `(min, max)`, that are at most `tolerance` apart on every axis.
    ///
    /// # Errors
    /// As [`find`](Self::find).
    pub fn find_boxes<T: Into<f64>>(
        &mut self,
        boxes: impl IntoIterator<Item = ([T; D], [T; D])>,
        tolerance: f64,
        cell: &Cell<D>,
    ) -> Result<Neighbours<'_, D>, Error> {
        self.bodies.reset(tolerance)?;
        self.bodies.add_boxes(boxes.into_iter().map(precise_box))?;
        self.search(cell)
    }

    /// The pairs of one box from each set.
    ///
    /// # Errors
    /// As [`find_between`](Self::find_between).
    pub fn find_boxes_between<T: Into<f64>>(
        &mut self,
        first: impl IntoIterator<Item = ([T; D], [T; D])>,
        second: impl IntoIterator<Item = ([T; D], [T; D])>,
        tolerance: f64,
        cell: &Cell<D>,
    ) -> Result<Neighbours<'_, D>, Error> {
        self.bodies.reset(tolerance)?;
        self.bodies.add_boxes(first.into_iter().map(precise_box))?;
        self.bodies.first_set = Some(self.bodies.all.len());
        self.bodies.add_boxes(second.into_iter().map(precise_box))?;
        self.search(cell)
    }

    fn search(&mut self, cell: &Cell<D>) -> Result<Neighbours<'_, D>, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        self.cell = *cell;
        self.images
            .update(self.level, &self.bodies, cell, self.used_boxes, self.once)?;
        self.recenter(cell);
        stats.add_serial_phase("images", clock.lap());
        let question = Question {
            bodies: &self.bodies,
            images: &self.images,
            cell: &self.cell,
            origin: self.origin,
        };
        let (level, slots) = (self.level, &mut self.pairs);
        let box_pairs = if let Some(search) = &mut self.in_pencils
            && search.run(level, &question, slots, &mut stats)?
        {
            None
        } else {
            Some(self.by_boxes.run(level, &question, slots, &mut stats)?)
        };
        self.used_boxes = box_pairs.is_some();
        let (table, may_repeat) = (self.images.table(), self.images.may_repeat);
        if self.images.slots() > self.images.locals.len() {
            orient(
                slots.as_mut_slice(),
                table,
                self.images.locals.len(),
                cell.is_reduced(),
            );
        }
        if self.once && may_repeat {
            self.order.drop_repeats(slots, table);
        }
        Ok(Neighbours {
            slots,
            order: &mut self.order,
            may_repeat: may_repeat && !self.once,
            is_full: self.bodies.first_set.is_some(),
            question,
            stats,
            box_pairs,
        })
    }

    /// Moves the origin among the bodies if they are far from it for their spread. It otherwise
    /// stays, since moving it looks like motion to the broad phase.
    fn recenter(&mut self, cell: &Cell<D>) {
        const SAMPLES: usize = 9;
        let len = self.images.slots();
        if len == 0 {
            return;
        }
        let places: [[f64; D]; SAMPLES] = from_fn(|sample| {
            let image = self
                .images
                .table()
                .at((sample * (len - 1) / (SAMPLES - 1)) as u32);
            cell.moved(self.bodies.all[image.row as usize].center, image.shift)
        });
        let sorted = from_fn::<_, D, _>(|axis| {
            let mut values = places.map(|place| place[axis]);
            values.sort_by(f64::total_cmp);
            values
        });
        let spread = sorted
            .iter()
            .map(|values| values[SAMPLES - 2] - values[1])
            .fold(0.0, f64::max);
        let middle = sorted.map(|values| values[SAMPLES / 2]);
        if (0..D).any(|axis| (middle[axis] - self.origin[axis]).abs() > 4.0 * spread) {
            self.origin = middle;
        }
    }
}

impl<const D: usize> Default for NeighbourFinder<D> {
    fn default() -> Self {
        Self {
            in_pencils: Some(PencilSearch::default()),
            used_boxes: false,
            ..Self::new(Strategy::default().build())
        }
    }
}

fn precise<T: Into<f64>, const D: usize>((center, radius): ([T; D], T)) -> ([f64; D], f64) {
    (center.map(T::into), radius.into())
}

fn precise_box<T: Into<f64>, const D: usize>((min, max): ([T; D], [T; D])) -> ([f64; D], [f64; D]) {
    (min.map(T::into), max.map(T::into))
}
