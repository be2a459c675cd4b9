//! The default strategy: cut space into tiles that fit the data, and sweep each on its own axis.

mod bins;
mod buckets;
mod cost_model;
mod cuts;
mod escaped;
mod fat_boxes;
mod neighbours;
mod pencils;
mod permutation;
mod records;
mod search;
mod tile;

use super::{BoxesRef, BroadPhase, Error, MAX_BODIES, Pairs, Stats, Tile};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use crate::threads::{enter_pool, threads_for};
use cost_model::CostModel;
use neighbours::NeighbourList;
use search::{Cpu, Search};

/// The boxes that make another thread worth waking for a search. Four pairs are as much work as a box.
const THREAD_SHARE: usize = 16_384;

/// The same in boxes and pairs together, while there is a list of neighbours. Much of such a
/// frame goes on moving data between cores, even if their threads are awake.
const LISTED_THREAD_SHARE: usize = 2 * THREAD_SHARE;

/// Beyond so many pairs a box, finding one takes little longer than passing it between cores.
const DENSE: usize = 8;

/// Threads that are already awake repay a share of a search so many times smaller.
const AWAKE_DISCOUNT: usize = 16;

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
    threads_are_awake: bool,
    search: Search<D>,
    cost_model: CostModel<D>,
    neighbours: NeighbourList<D>,
    kept: Kept,
    /// The last frame's count of pairs, and the most that may be listed.
    pairs: usize,
    room: usize,
}

/// What the last frame left behind.
#[derive(Clone, Copy, Default)]
enum Kept {
    #[default]
    Nothing,
    /// Its boxes, from which the next frame can tell each one's speed.
    Boxes,
    /// Those, and a list of neighbours that was made `age` frames ago for `lifetime` frames.
    List { age: u32, lifetime: u32 },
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

    /// For a caller that keeps the pool's threads busy before and after each call.
    pub(crate) fn among_awake_threads(level: SimdLevel) -> Self {
        Self {
            threads_are_awake: true,
            ..Self::with_simd(level)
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
        (self.kept, self.pairs) = (Kept::Nothing, 0);
        let (mut stats, cpu) = (Stats::default(), self.cpu(len));
        enter_pool(cpu.threads, || {
            self.search.run(cpu, [first, second], pairs, &mut stats)
        })?;
        Ok(stats)
    }

    fn cpu(&self, len: usize) -> Cpu {
        let (searched, is_dense) = (len.max(self.pairs / 4), self.pairs > DENSE * len);
        let (work, share) = match self.kept {
            _ if is_dense && !self.threads_are_awake => {
                (len + self.pairs / 64, LISTED_THREAD_SHARE)
            }
            Kept::List { .. } => (len + self.pairs, LISTED_THREAD_SHARE),
            _ => (searched, THREAD_SHARE),
        };
        let discount = if self.threads_are_awake {
            AWAKE_DISCOUNT
        } else {
            1
        };
        Cpu {
            level: self.level,
            threads: threads_for(work, share / discount),
        }
    }

    /// Answers from the list of neighbours if there is a good one, and by a search if not.
    fn next_frame(
        &mut self,
        cpu: Cpu,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        if !self.cost_model.observe(boxes) {
            self.kept = Kept::Nothing;
            self.room = self.neighbours.resize(boxes.len());
        }
        stats.add_serial_phase("plan", clock.lap());
        let kept = std::mem::take(&mut self.kept);
        let list = self.update_list(cpu, boxes, kept, &mut stats);
        stats.reused = Some(matches!(list, Some(Kept::List { age: 1.., .. })));
        if let Some(list) = list {
            clock.lap();
            let records = self.search.spare();
            stats.count(self.neighbours.filter(cpu, records, pairs)?);
            stats.add_phase("filter", clock.lap());
            (self.kept, self.pairs) = (list, pairs.len());
            return Ok(stats);
        }
        let sets = [boxes, boxes.slice(0..0)];
        self.search.run(cpu, sets, pairs, &mut stats)?;
        self.pairs = pairs.len();
        if self.cost_model.lifetime(self.pairs, self.room).is_some() {
            clock.lap();
            self.neighbours.begin(cpu, boxes, self.search.spare());
            stats.add_phase("check", clock.lap());
            self.kept = Kept::Boxes;
        }
        Ok(stats)
    }

    /// Makes the list hold for `boxes`, if that pays and can be done.
    fn update_list(
        &mut self,
        cpu: Cpu,
        boxes: BoxesRef<'_, D>,
        kept: Kept,
        stats: &mut Stats,
    ) -> Option<Kept> {
        let Self {
            cost_model,
            neighbours,
            search,
            ..
        } = self;
        let (age, lifetime) = match kept {
            Kept::Nothing => return None,
            Kept::List { age, lifetime } if age < lifetime => {
                neighbours.advance(cost_model.flow);
                (age + 1, lifetime)
            }
            Kept::Boxes | Kept::List { .. } => {
                let lifetime = cost_model.lifetime(self.pairs, self.room)?;
                let rebuilt =
                    neighbours.rebuild(cpu, boxes, (lifetime, cost_model.flow), search, stats);
                rebuilt.inspect_err(|_| cost_model.record(0)).ok()?;
                (0, lifetime)
            }
        };
        let mut clock = Stopwatch::start();
        let tests = neighbours.update(cpu, boxes, search.spare());
        stats.add_phase("check", clock.lap());
        if tests.is_none() || age == lifetime {
            cost_model.record(age);
        }
        stats.count(tests?);
        Some(Kept::List { age, lifetime })
    }
}

impl<const D: usize> BroadPhase<D> for TiledSweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        if boxes.is_empty() {
            return self.find_pairs_between(boxes, boxes.slice(0..0), pairs);
        }
        let cpu = self.cpu(boxes.len());
        enter_pool(cpu.threads, || self.next_frame(cpu, boxes, pairs))
    }

    fn tiles(&self) -> Vec<Tile<D>> {
        self.search.tiles()
    }
}
