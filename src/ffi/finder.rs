//! The pair finder, without a world.

use std::ptr;

use super::boundary::{array, strategy_named};
use super::declarations::{Text, c_struct, opaque};
use super::export::{Out, export};
use super::status::{Checked, Refusal};
use crate::broad::{self, Boxes, BroadPhase, CircleFinder, MAX_BODIES, Pairs, Stats, Strategy};

c_struct! {
    /// Start from marbles_finder_settings_default.
    pub(super) struct MarblesFinderSettings {
        /// A name such as "sweep", or null for the default strategy.
        strategy: Text,
        /// A search with more pairs of boxes is refused.
        pair_limit: usize,
        /// 2 or 3.
        dimensions: u32,
        /// Whether to sort the pairs. Otherwise they come in any order.
        sorted: bool,
    }
}

impl MarblesFinderSettings {
    /// Gives the strategy that it names, if all is valid.
    ///
    /// # Safety
    /// `strategy` must be a C string, or null.
    pub(super) unsafe fn check(&self) -> Checked<Option<Strategy>> {
        if !matches!(self.dimensions, 2 | 3) {
            return Err(Refusal::invalid(format!(
                "dimensions is {}, but must be 2 or 3",
                self.dimensions
            )));
        }
        // SAFETY: the caller vouches for it.
        (!self.strategy.0.is_null())
            .then(|| unsafe { strategy_named(&self.strategy) })
            .transpose()
    }
}

c_struct! {
    /// Two rows of the input, counted from 0, with i < j.
    pub(super) struct MarblesPair {
        i: u32,
        j: u32,
    }
}

c_struct! {
    /// The answer of a search. It is valid until the finder is next used or freed.
    pub(super) struct MarblesPairs {
        items: *const MarblesPair,
        count: usize,
        /// The candidates that were examined.
        tests: u64,
    }
}

struct MarblesFinder {
    search: Box<dyn Search>,
    pairs: Pairs,
    dimensions: usize,
    sorted: bool,
}
opaque!(
    MarblesFinder,
    "Finds touching pairs. Keep it from frame to frame: it reuses its memory and what it has learned."
);

/// Both questions on interleaved coordinates, in either number of dimensions.
trait Search: Send + Sync {
    fn circles(
        &mut self,
        centers: &[f32],
        radii: &[f32],
        tolerance: f32,
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error>;
    fn boxes(
        &mut self,
        min: &[f32],
        max: &[f32],
        tolerance: f32,
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error>;
}

struct Searcher<const D: usize> {
    circle_finder: CircleFinder<D>,
    broad_phase: Box<dyn BroadPhase<D>>,
    boxes: Boxes<D>,
}

impl<const D: usize> Searcher<D> {
    fn boxed(strategy: Strategy) -> Box<dyn Search> {
        Box::new(Self {
            circle_finder: CircleFinder::new(strategy.build()),
            broad_phase: strategy.build(),
            boxes: Boxes::new(),
        })
    }
}

fn points<const D: usize>(coordinates: &[f32]) -> impl Iterator<Item = [f32; D]> + Clone {
    coordinates.as_chunks().0.iter().copied()
}

impl<const D: usize> Search for Searcher<D> {
    fn circles(
        &mut self,
        centers: &[f32],
        radii: &[f32],
        tolerance: f32,
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error> {
        let circles = points(centers).zip(radii.iter().copied());
        Ok(self
            .circle_finder
            .find_pairs(circles, tolerance, pairs)?
            .broad)
    }

    fn boxes(
        &mut self,
        min: &[f32],
        max: &[f32],
        tolerance: f32,
        pairs: &mut Pairs,
    ) -> Result<Stats, broad::Error> {
        self.boxes
            .set_boxes(points(min).zip(points(max)), tolerance)?;
        self.broad_phase.find_pairs(self.boxes.view(), pairs)
    }
}

impl MarblesFinder {
    /// How many numbers `count` points have.
    fn coordinates(&self, count: usize) -> Checked<usize> {
        if count > MAX_BODIES {
            return Err(broad::Error::TooManyBodies { limit: MAX_BODIES }.into());
        }
        Ok(count * self.dimensions)
    }

    fn answer(&mut self, stats: Stats) -> MarblesPairs {
        if self.sorted {
            self.pairs.sort();
        }
        let items = self.pairs.as_slice().as_ptr().cast();
        MarblesPairs {
            items,
            count: self.pairs.len(),
            tests: stats.tests,
        }
    }
}

export! {
    /// Two dimensions, the default strategy, 100 million pairs at most, in any order.
    fn marbles_finder_settings_default() -> MarblesFinderSettings {
        MarblesFinderSettings { strategy: Text(ptr::null()), pair_limit: Pairs::DEFAULT_LIMIT, dimensions: 2, sorted: false }
    }

    /// Makes a finder. Free it with marbles_finder_free.
    fn marbles_finder_new(settings: &MarblesFinderSettings, finder: Out<'_, Option<Box<MarblesFinder>>>) {
        // SAFETY: the header asks for a C string, or null.
        let strategy = unsafe { settings.check() }?.unwrap_or_default();
        let search = match settings.dimensions {
            2 => Searcher::<2>::boxed(strategy),
            _ => Searcher::<3>::boxed(strategy),
        };
        let (pairs, dimensions) = (Pairs::with_limit(settings.pair_limit), settings.dimensions as usize);
        finder.set(Some(Box::new(MarblesFinder { search, pairs, dimensions, sorted: settings.sorted })))
    }

    /// Frees a finder. Null is allowed.
    fn marbles_finder_free(finder: Option<Box<MarblesFinder>>) -> () {
        drop(finder);
    }

    /// Finds the circles or spheres that are no more than `tolerance` apart. `centers` holds x, y
    /// (and z) of each in turn, and `radii` one number for each.
    fn marbles_finder_circles(
        finder: &mut MarblesFinder, centers: *const f32, radii: *const f32, count: usize, tolerance: f32,
        pairs: Out<'_, MarblesPairs>
    ) {
        let length = finder.coordinates(count)?;
        // SAFETY: the header asks for `count` centres and radii.
        let (centers, radii) = unsafe { (array("centers", centers, length)?, array("radii", radii, count)?) };
        let stats = finder.search.circles(centers, radii, tolerance, &mut finder.pairs)?;
        pairs.set(finder.answer(stats))
    }

    /// Finds the boxes that are no more than `tolerance` apart on any axis. `min` and `max` hold x, y
    /// (and z) of each corner in turn.
    fn marbles_finder_boxes(
        finder: &mut MarblesFinder, min: *const f32, max: *const f32, count: usize, tolerance: f32,
        pairs: Out<'_, MarblesPairs>
    ) {
        let length = finder.coordinates(count)?;
        // SAFETY: the header asks for `count` corners in each.
        let (min, max) = unsafe { (array("min", min, length)?, array("max", max, length)?) };
        let stats = finder.search.boxes(min, max, tolerance, &mut finder.pairs)?;
        pairs.set(finder.answer(stats))
    }
}
