//! The default strategy: cut space into tiles that fit the data, and sweep each on its own axis.

mod cuts;
mod forecast;
mod neighbours;
mod records;
mod search;
mod seating;
mod split;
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
    forecast: Forecast<D>,
    neighbours: Neighbours<D>,
    kept: Kept,
}

/// What the last frame left behind.
#[derive(Clone, Copy, Default)]
enum Kept {
    #[default]
    Nothing,
    /// Its boxes as records, from which the next frame can tell each one's pace, and its count of pairs.
    Boxes { pairs: usize },
    /// Those, and a list of neighbours that was made `age` frames ago for `horizon` frames.
    List {
        pairs: usize,
        age: u32,
        horizon: u32,
    },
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
        let (mut stats, machine) = (Stats::default(), self.machine(len));
        self.kept = Kept::Nothing;
        enter_pool(machine.threads, || {
            self.search.run(machine, [first, second], pairs, &mut stats)
        })?;
        Ok(stats)
    }

    fn machine(&self, len: usize) -> Machine {
        Machine {
            level: self.level,
            threads: threads_for(len, THREAD_SHARE),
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
        let kept = std::mem::take(&mut self.kept);
        let kept = if self.forecast.observe(boxes) {
            kept
        } else {
            Kept::Nothing
        };
        self.neighbours.resize(boxes.len());
        stats.add_serial_phase("plan", clock.lap());

        if let Some((age, horizon)) = self.update_list(machine, boxes, kept, &mut stats) {
            clock.lap();
            stats.tests += self
                .neighbours
                .filter(machine, self.search.spare(), pairs)?;
            stats.add_phase("filter", clock.lap());
            self.kept = Kept::List {
                pairs: pairs.len(),
                age,
                horizon,
            };
            return Ok(stats);
        }
        self.search
            .run(machine, [boxes, boxes.slice(0..0)], pairs, &mut stats)?;
        if self
            .forecast
            .horizon(pairs.len(), self.neighbours.room())
            .is_some()
        {
            clock.lap();
            self.neighbours.list.clear();
            self.neighbours.seat(machine);
            self.neighbours.take(machine, boxes, self.search.spare());
            stats.add_phase("check", clock.lap());
            self.kept = Kept::Boxes { pairs: pairs.len() };
        }
        Ok(stats)
    }

    /// Makes the list hold for `boxes`, if that pays, and gives its age and horizon.
    fn update_list(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        kept: Kept,
        stats: &mut Stats,
    ) -> Option<(u32, u32)> {
        let (age, horizon) = match kept {
            Kept::Nothing => return None,
            Kept::List { age, horizon, .. } if age < horizon => (age + 1, horizon),
            Kept::Boxes { pairs } | Kept::List { pairs, .. } => {
                (0, self.make_list(machine, boxes, pairs, stats)?)
            }
        };
        let mut clock = Stopwatch::start();
        self.neighbours.take(machine, boxes, self.search.spare());
        let repaired = self.neighbours.repair(machine, boxes);
        stats.add_phase("check", clock.lap());
        if repaired.is_none() || age == horizon {
            self.forecast.record(age);
        }
        stats.tests += repaired?;
        Some((age, horizon))
    }

    /// Lists the neighbours anew, and gives the frames for which they are meant.
    fn make_list(
        &mut self,
        machine: Machine,
        boxes: BoxesRef<'_, D>,
        pairs: usize,
        stats: &mut Stats,
    ) -> Option<u32> {
        let mut clock = Stopwatch::start();
        let horizon = self.forecast.horizon(pairs, self.neighbours.room())?;
        self.neighbours
            .widen(machine, boxes, self.search.spare(), horizon);
        stats.add_phase("widen", clock.lap());
        let (reach, list) = self.neighbours.reach_and_list();
        let overflowed = self
            .search
            .run(machine, [reach, reach.slice(0..0)], list, stats)
            .is_err();
        if overflowed {
            self.forecast.record(0);
            return None;
        }
        clock.lap();
        self.neighbours.seat(machine);
        stats.add_phase("seat", clock.lap());
        Some(horizon)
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
