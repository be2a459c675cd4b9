//! The whole question: which spheres touch, in `f64`, in a periodic cell, within one set or between two.
//!
//! Any broad phase searches `f32` boxes around the bodies and their images. Each pair that it finds
//! is tested in `f32`, and a close call is decided from the numbers as they were given.

mod answer;
mod bodies;
mod cell;
mod homes;
mod images;
mod screen;

use std::array::from_fn;
use std::ops::Range;

use super::{Boxes, BroadPhase, Error, Pairs, Stats, Strategy};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::simd::Record;
pub use answer::{Neighbour, Neighbours};
use bodies::{Bodies, ROUNDING};
pub use cell::Cell;
use cell::length;
use images::{Image, Images};
use screen::Screen;

/// A search takes as many visitors as there are residents, or this many. Pairs among visitors are
/// wasted, and so never outnumber the others by much.
const LEAST_BATCH: usize = 1_024;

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
/// assert_eq!(found.pairs(), [Neighbour { i: 0, j: 1, shift: [-1, 0] }]);
/// assert_eq!(found.distances().next(), Some(0.75));
/// # Ok::<(), marbles::broad::Error>(())
/// ```
pub struct NeighbourFinder<const D: usize> {
    broad_phase: Box<dyn BroadPhase<D>>,
    bodies: Bodies<D>,
    images: Images<D>,
    /// The boxes count from here, so that `f32` keeps them tight far from zero.
    origin: [f64; D],
    boxes: Boxes<D>,
    /// What each of those holds, and whether that is other than the body of its own row, unmoved.
    slots: Vec<Image<D>>,
    displaced: Vec<bool>,
    screen: Screen,
    level: SimdLevel,
    candidates: Pairs,
    found: Vec<Neighbour<D>>,
}

impl<const D: usize> NeighbourFinder<D> {
    /// A finder that takes its candidates from `broad_phase`.
    pub fn new(broad_phase: Box<dyn BroadPhase<D>>) -> Self {
        Self {
            broad_phase,
            bodies: Bodies::default(),
            images: Images::default(),
            origin: [0.0; D],
            boxes: Boxes::new(),
            slots: Vec::new(),
            displaced: Vec::new(),
            screen: Screen::default(),
            level: SimdLevel::detect(),
            candidates: Pairs::new(),
            found: Vec::new(),
        }
    }

    /// Sets the most pairs of boxes that a search may find, [`Pairs::DEFAULT_LIMIT`] at first.
    #[must_use]
    pub fn with_pair_limit(mut self, limit: usize) -> Self {
        self.candidates = Pairs::with_limit(limit);
        self
    }

    /// Uses no instructions above `level` for its own test. The broad phase keeps its level.
    #[must_use]
    pub fn with_simd(mut self, level: SimdLevel) -> Self {
        self.level = level;
        self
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

    #[cfg(feature = "lab")]
    pub(crate) fn latest(&self) -> &[Neighbour<D>] {
        &self.found
    }

    fn search(&mut self, cell: &Cell<D>) -> Result<Neighbours<'_, D>, Error> {
        let (mut stats, mut clock, mut box_pairs) = (Stats::default(), Stopwatch::start(), 0);
        let mut found = 0;
        self.images.update(self.level, &self.bodies, cell)?;
        self.recenter(cell);
        let (visitors, batch) = (
            self.images.visitors.len(),
            self.images.residents.len().max(LEAST_BATCH),
        );
        for start in (0..visitors.max(1)).step_by(batch) {
            let batch = start..visitors.min(start + batch);
            self.fill_boxes(batch.clone(), cell);
            stats.add_serial_phase("images", clock.lap());
            let broad = self
                .broad_phase
                .find_pairs(self.boxes.view(), &mut self.candidates)?;
            self.candidates.check_rows(self.boxes.len())?;
            stats.absorb(&broad, clock.lap());
            let (tested, touching) = self.decide(batch.clone(), cell);
            box_pairs += tested;
            if box_pairs > self.candidates.limit() {
                return Err(Error::TooManyPairs {
                    limit: self.candidates.limit(),
                });
            }
            self.write(touching, found);
            found += touching;
            stats.add_serial_phase("exact", clock.lap());
        }
        self.found.truncate(found);
        Ok(Neighbours {
            pairs: &mut self.found,
            bodies: &self.bodies,
            cell: *cell,
            stats,
            box_pairs,
        })
    }

    /// Moves the origin among the bodies if they are far from it for their spread. It otherwise
    /// stays, since moving it looks like motion to the broad phase.
    fn recenter(&mut self, cell: &Cell<D>) {
        const SAMPLES: usize = 9;
        let len = self.bodies.all.len();
        if len == 0 {
            return;
        }
        let places: [[f64; D]; SAMPLES] = from_fn(|sample| {
            let row = sample * (len - 1) / (SAMPLES - 1);
            let home = self.images.housed(Image::unmoved(row));
            cell.moved(self.bodies.all[row].center, home.shift)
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

    /// The residents' boxes, then those of some visitors. Rounding keeps order, so boxes that meet
    /// in `f64` still meet.
    #[inline(never)]
    fn fill_boxes(&mut self, batch: Range<usize>, cell: &Cell<D>) {
        let Self {
            bodies,
            images,
            origin,
            screen,
            boxes,
            slots,
            displaced,
            ..
        } = self;
        let (len, is_boxes) = (images.residents.len() + batch.len(), bodies.are_boxes());
        slots.resize(len, Image::unmoved(0));
        displaced.resize(len, false);
        screen.centers.resize(len, Record::default());
        screen
            .halves
            .resize(if is_boxes { len } else { 0 }, Record::default());
        // A body far from the origin is rounded as coarsely in `f32`, unless it was moved here.
        let mut farthest = length(*origin);
        let corners = |slot: usize| {
            let image = images.at(slot, batch.start);
            let row = image.row as usize;
            let center = cell.moved(bodies.all[row].center, image.shift);
            slots[slot] = image;
            displaced[slot] =
                (image.shift.iter()).fold(row != slot, |any, &part| any | (part != 0));
            let (half, near) = (
                bodies.half_widths(row),
                from_fn(|axis| center[axis] - origin[axis]),
            );
            let moved = length::<D>(from_fn(|axis| center[axis] - bodies.all[row].center[axis]));
            farthest = if moved > farthest { moved } else { farthest };
            let record = |vector: [f64; D], last: f64| {
                Record(from_fn(|field| *vector.get(field).unwrap_or(&last) as f32))
            };
            screen.centers[slot] = record(near, half[0]);
            if is_boxes {
                screen.halves[slot] = record(half, 0.0);
            }
            let rounding = ROUNDING * (length(center) + moved + length(half));
            let corner = |sign: f64| {
                from_fn(|axis| {
                    ((near[axis] + sign * (half[axis] + rounding)) as f32).clamp(f32::MIN, f32::MAX)
                })
            };
            (corner(-1.0), corner(1.0))
        };
        boxes.fill(len, (0..len).map(corners));
        screen.error = (4.0 * ROUNDING * farthest) as f32;
    }

    /// Moves the candidates that touch to the front. Counts those that were tested, and those.
    fn decide(&mut self, batch: Range<usize>, cell: &Cell<D>) -> (usize, usize) {
        let Self {
            bodies,
            images,
            candidates,
            slots,
            ..
        } = self;
        let residents = images.residents.len() as u32;
        let wants_residents = batch.start == 0 && bodies.first_set.is_none();
        let bounds = [residents, if wants_residents { 0 } else { residents }];
        let decide = |[a, b]: [u32; 2]| {
            let Neighbour { i, j, shift } = slots[a as usize].pair(slots[b as usize]);
            bodies.touch([i, j], shift, cell)
        };
        self.screen
            .retain::<D>(self.level, candidates.as_mut_slice(), bounds, &decide)
    }

    /// Writes the first `count` candidates to the answer, from `start` on.
    #[inline(never)]
    fn write(&mut self, count: usize, start: usize) {
        const CHUNK: usize = 256;
        let unmoved = |[i, j]: [u32; 2]| Neighbour {
            i,
            j,
            shift: [0; D],
        };
        if self.found.len() < start + count {
            self.found.resize(start + count, unmoved([0; 2]));
        }
        let second_set = self.bodies.first_set.map(|first| first as u32);
        let (slots, displaced) = (&self.slots[..], &self.displaced[..]);
        let candidates = self.candidates.as_slice()[..count].chunks(CHUNK);
        // Most pairs stand as they are. The rest are listed without a branch, and put right afterwards.
        let mut listed = [0; CHUNK];
        for (found, candidates) in self.found[start..].chunks_mut(CHUNK).zip(candidates) {
            let mut len = 0;
            for (index, (to, &[a, b])) in found.iter_mut().zip(candidates).enumerate() {
                (*to, listed[len % CHUNK]) = (unmoved([a, b]), index);
                let differs = displaced[a as usize] | displaced[b as usize];
                len += usize::from(differs | second_set.is_some());
            }
            for &index in &listed[..len] {
                let [a, b] = candidates[index];
                found[index] = slots[a as usize].pair(slots[b as usize]);
                found[index].j -= second_set.unwrap_or(0);
            }
        }
    }
}

impl<const D: usize> Default for NeighbourFinder<D> {
    fn default() -> Self {
        Self::new(Strategy::default().build())
    }
}

fn precise<T: Into<f64>, const D: usize>((center, radius): ([T; D], T)) -> ([f64; D], f64) {
    (center.map(T::into), radius.into())
}

fn precise_box<T: Into<f64>, const D: usize>((min, max): ([T; D], [T; D])) -> ([f64; D], [f64; D]) {
    (min.map(T::into), max.map(T::into))
}
