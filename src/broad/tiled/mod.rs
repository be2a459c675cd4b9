//! The default strategy: cut space into tiles that fit the data, and sweep each on its own axis.

mod cuts;
mod search;
mod split;
mod tile;

use super::threads::{enter_pool, threads_for};
use super::{BoxesRef, BroadPhase, Error, MAX_BODIES, Pairs, Stats, Tile};
use crate::SimdLevel;
use search::Search;

/// The boxes that make another thread worth waking.
const THREAD_SHARE: usize = 16_384;

/// The default strategy, which also finds the pairs between two sets.
///
/// ```
/// use marbles::broad::{BoxesRef, Pairs, TiledSweep};
///
/// let moving = BoxesRef::new([&[0.0], &[0.0]], [&[1.0], &[1.0]])?;
/// let fixed = BoxesRef::new([&[1.0, 1.5], &[0.0, 0.0]], [&[2.0, 2.5], &[1.0, 1.0]])?;
/// let mut pairs = Pairs::new();
/// TiledSweep::new().find_pairs_between(moving, fixed, &mut pairs)?;
/// assert_eq!(pairs.as_slice(), [[0, 1]]);
/// # Ok::<(), marbles::broad::Error>(())
/// ```
#[derive(Default)]
pub struct TiledSweep<const D: usize> {
    level: SimdLevel,
    search: Search<D>,
}

impl<const D: usize> TiledSweep<D> {
    /// A finder that uses the best instructions this CPU has.
    pub fn new() -> Self {
        Self::default()
    }

    /// A finder that uses no instructions above `level`.
    pub fn with_simd(level: SimdLevel) -> Self {
        Self {
            level,
            ..Self::default()
        }
    }

    /// Replaces the content of `pairs` by those within `first` and those across the two sets. Pairs
    /// within `second` cost nothing. Its rows are numbered from `first.len()`.
    ///
    /// # Errors
    /// Too many pairs, or too many bodies in the two sets together.
    pub fn find_pairs_between(
        &mut self,
        first: BoxesRef<'_, D>,
        second: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Stats, Error> {
        let len = first.len() + second.len();
        if len > MAX_BODIES {
            return Err(Error::TooManyBodies { limit: MAX_BODIES });
        }
        let (mut stats, threads) = (Stats::default(), threads_for(len, THREAD_SHARE));
        enter_pool(threads, || {
            self.search
                .run(self.level, threads, [first, second], pairs, &mut stats)
        })?;
        Ok(stats)
    }
}

impl<const D: usize> BroadPhase<D> for TiledSweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        self.find_pairs_between(boxes, boxes.slice(0..0), pairs)
    }

    fn tiles(&self) -> Vec<Tile<D>> {
        self.search.tiles()
    }
}
