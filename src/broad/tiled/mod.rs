//! The default strategy: cut space into tiles that fit the data, and sweep each on its own axis.

mod cuts;
mod forecast;
mod neighbours;
mod reach;
mod records;
mod search;
mod seating;
mod split;
mod strays;
mod tile;

use super::threads::{enter_pool, threads_for};
use super::{BoxesRef, BroadPhase, Error, MAX_BODIES, Pairs, Stats, Tile};
use crate::SimdLevel;
use crate::clock::Stopwatch;
use forecast::Forecast;
use neighbours::Neighbours;
use search::{Machine, Search};

/// The boxes that make another thread worth waking.
const THREAD_SHARE: usize = 16_384;

/// The same with a list of neighbours, which makes a frame far shorter.
const LISTED_THREAD_SHARE: usize = 3 * THREAD_SHARE;

/// Threads that are already awake repay a share so many times smaller.
const AWAKE_DISCOUNT: usize = 4;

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
    forecast: Forecast<D>,
    neighbours: Neighbours<D>,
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
    /// Its boxes, from which the next frame can tell each one's pace.
    Boxes,
    /// Those, and a list of neighbours that was made `age` frames ago for `horizon` frames.
    List { age: u32, horizon: u32 },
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
        self.kept = Kept::Nothing;
        let (mut stats, machine) = (Stats::default(), self.machine(len));
        enter_pool(machine.threads, || {
            self.search.run(machine, [first, second], pairs, &mut stats)
        })?;
        Ok(stats)
    }

    fn machine(&self, len: usize) -> Machine {
        let share = match self.kept {
            Kept::List { .. } => LISTED_THREAD_SHARE,
            _ => THREAD_SHARE,
        };
        let discount = if self.threads_are_awake {
            AWAKE_DISCOUNT
        } else {
            1
        };
        Machine {
            level: self.level,
            threads: threads_for(len, share / discount),
        }
    }

    /// Answers from the list of neighbours if there is a good one, and by a search if not.
    fn next_frame(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        pairs: &mut Pairs,
    ) -> Result<Stats, Error> {
        let (mut stats, mut clock) = (Stats::default(), Stopwatch::start());
        if !self.forecast.observe(boxes) {
            self.kept = Kept::Nothing;
            self.room = self.neighbours.resize(boxes.len());
        }
        stats.add_serial_phase("plan", clock.lap());
        let kept = std::mem::take(&mut self.kept);
        if let Some(list) = self.update_list(machine, boxes, kept, &mut stats) {
            clock.lap();
            let records = self.search.spare();
            stats.tests += self.neighbours.filter(machine, records, pairs)?;
            stats.add_phase("filter", clock.lap());
            (self.kept, self.pairs) = (list, pairs.len());
            return Ok(stats);
        }
        let sets = [boxes, boxes.slice(0..0)];
        self.search.run(machine, sets, pairs, &mut stats)?;
        self.pairs = pairs.len();
        if self.forecast.horizon(self.pairs, self.room).is_some() {
            clock.lap();
            self.neighbours.begin(machine, boxes, self.search.spare());
            stats.add_phase("check", clock.lap());
            self.kept = Kept::Boxes;
        }
        Ok(stats)
    }

    /// Makes the list hold for `boxes`, if that pays and can be done.
    fn update_list(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        kept: Kept,
        stats: &mut Stats,
    ) -> Option<Kept> {
        let Self {
            forecast,
            neighbours,
            search,
            ..
        } = self;
        let (age, horizon) = match kept {
            Kept::Nothing => return None,
            Kept::List { age, horizon } if age < horizon => (age + 1, horizon),
            Kept::Boxes | Kept::List { .. } => {
                let horizon = forecast.horizon(self.pairs, self.room)?;
                let rebuilt = neighbours.rebuild(machine, boxes, horizon, search, stats);
                rebuilt.inspect_err(|_| forecast.record(0)).ok()?;
                (0, horizon)
            }
        };
        let mut clock = Stopwatch::start();
        let tests = neighbours.update(machine, boxes, search.spare());
        stats.add_phase("check", clock.lap());
        if tests.is_none() || age == horizon {
            forecast.record(age);
        }
        stats.tests += tests?;
        Some(Kept::List { age, horizon })
    }
}

impl<const D: usize> BroadPhase<D> for TiledSweep<D> {
    fn find_pairs(&mut self, boxes: BoxesRef<'_, D>, pairs: &mut Pairs) -> Result<Stats, Error> {
        if boxes.is_empty() {
            return self.find_pairs_between(boxes, boxes.slice(0..0), pairs);
        }
        let machine = self.machine(boxes.len());
        enter_pool(machine.threads, || self.next_frame(machine, boxes, pairs))
    }

    fn tiles(&self) -> Vec<Tile<D>> {
        self.search.tiles()
    }
}
