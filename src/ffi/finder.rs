//! The pair finder, without a world.

use std::ffi::c_char;
use std::mem::MaybeUninit;
use std::ptr;

use super::boundary::{array, check_reserved, require, strategy_named};
use super::status::{Checked, MarblesStatus, Refusal, guard};
use crate::broad::{self, Boxes, BroadPhase, CircleFinder, MAX_BODIES, Pairs, Stats, Strategy};

/// Start from marbles_finder_settings_default.
#[repr(C)]
pub struct MarblesFinderSettings {
    /// A name such as "sweep", or null for the default strategy.
    pub strategy: *const c_char,
    /// A search with more pairs of boxes is refused.
    pub pair_limit: usize,
    /// 2 or 3.
    pub dimensions: u32,
    /// Whether to sort the pairs. Otherwise they come in any order.
    pub sorted: bool,
    pub reserved: [u64; 4],
}

impl MarblesFinderSettings {
    /// Gives the strategy, if all is valid.
    ///
    /// # Safety
    /// `strategy` must be a C string, or null.
    pub(super) unsafe fn check(&self) -> Checked<Strategy> {
        check_reserved(&self.reserved)?;
        if !matches!(self.dimensions, 2 | 3) {
            return Err(Refusal::invalid(format!(
                "dimensions is {}, but must be 2 or 3",
                self.dimensions
            )));
        }
        match self.strategy {
            name if name.is_null() => Ok(Strategy::default()),
            // SAFETY: the caller vouches for it.
            name => unsafe { strategy_named(name) },
        }
    }
}

/// Two rows of the input, counted from 0, with i < j.
#[repr(C)]
pub struct MarblesPair {
    pub i: u32,
    pub j: u32,
}

/// The answer of a search. It is valid until the finder is next used or freed.
#[repr(C)]
pub struct MarblesPairs {
    pub items: *const MarblesPair,
    pub count: usize,
    /// The candidates that were examined.
    pub tests: u64,
    pub reserved: [u64; 4],
}

/// Finds touching pairs. Keep it from frame to frame: it reuses its memory and what it has learned.
pub struct MarblesFinder {
    search: Box<dyn Search>,
    pairs: Pairs,
    dimensions: usize,
    sorted: bool,
}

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
            reserved: [0; 4],
        }
    }
}

/// Two dimensions, the default strategy, 100 million pairs at most, in any order.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_finder_settings_default() -> MarblesFinderSettings {
    MarblesFinderSettings {
        strategy: ptr::null(),
        pair_limit: Pairs::DEFAULT_LIMIT,
        dimensions: 2,
        sorted: false,
        reserved: [0; 4],
    }
}

/// Makes a finder. Free it with marbles_finder_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_finder_new(
    settings: Option<&MarblesFinderSettings>,
    finder: Option<&mut MaybeUninit<Box<MarblesFinder>>>,
) -> MarblesStatus {
    guard(|| {
        require!(settings, finder);
        // SAFETY: the header asks for a C string, or null.
        let strategy = unsafe { settings.check() }?;
        let search = match settings.dimensions {
            2 => Searcher::<2>::boxed(strategy),
            _ => Searcher::<3>::boxed(strategy),
        };
        finder.write(Box::new(MarblesFinder {
            search,
            pairs: Pairs::with_limit(settings.pair_limit),
            dimensions: settings.dimensions as usize,
            sorted: settings.sorted,
        }));
        Ok(())
    })
}

/// Frees a finder. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_finder_free(finder: Option<Box<MarblesFinder>>) {
    drop(finder);
}

/// Finds the circles or spheres that are no more than `tolerance` apart. `centers` holds x, y
/// (and z) of each in turn, and `radii` one number for each.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_finder_circles(
    finder: Option<&mut MarblesFinder>,
    centers: *const f32,
    radii: *const f32,
    count: usize,
    tolerance: f32,
    pairs: Option<&mut MaybeUninit<MarblesPairs>>,
) -> MarblesStatus {
    guard(|| {
        require!(finder, pairs);
        let length = finder.coordinates(count)?;
        // SAFETY: the header asks for `count` centres and radii.
        let (centers, radii) = unsafe {
            (
                array("centers", centers, length)?,
                array("radii", radii, count)?,
            )
        };
        let stats = finder
            .search
            .circles(centers, radii, tolerance, &mut finder.pairs)?;
        pairs.write(finder.answer(stats));
        Ok(())
    })
}

/// Finds the boxes that are no more than `tolerance` apart on any axis. `min` and `max` hold x, y
/// (and z) of each corner in turn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_finder_boxes(
    finder: Option<&mut MarblesFinder>,
    min: *const f32,
    max: *const f32,
    count: usize,
    tolerance: f32,
    pairs: Option<&mut MaybeUninit<MarblesPairs>>,
) -> MarblesStatus {
    guard(|| {
        require!(finder, pairs);
        let length = finder.coordinates(count)?;
        // SAFETY: the header asks for `count` corners in each.
        let (min, max) = unsafe { (array("min", min, length)?, array("max", max, length)?) };
        let stats = finder
            .search
            .boxes(min, max, tolerance, &mut finder.pairs)?;
        pairs.write(finder.answer(stats));
        Ok(())
    })
}
