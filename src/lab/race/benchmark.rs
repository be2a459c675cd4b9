//! One input at one size: every entry in interleaved rounds, and again while the lead is undecided.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use indicatif::ProgressBar;
use rayon::ThreadPool;

use super::entry::{Allowance, Entry};
use super::frames::InputInfo;
use super::{Input, Race, calibration};
use crate::lab::Error;
use crate::lab::random::Random;
use crate::lab::results::{InputNotes, Row};
use crate::lab::statistics::{Ratio, Standing};
use crate::lab::words::count;

/// The fewest rounds in a pass, given enough frames.
pub(super) const ROUNDS: usize = 12;
const MOST_PASSES: usize = 30;
/// Rows within this factor of the fastest repeat with it, so that their means stay comparable.
const NEAR: f64 = 2.0;

#[derive(Clone, Copy)]
pub(super) enum Size {
    /// Of a built-in scene.
    Bodies(usize),
    /// Of any other input, against its own.
    Scale(f32),
}

pub(super) struct Benchmark<'a> {
    pub race: &'a Race,
    pub input: &'a Input,
    pub info: &'a InputInfo,
    pub size: Size,
    pub pools: &'a [ThreadPool],
    pub progress: &'a ProgressBar,
    /// The seconds that a row may take by default, however small it is.
    pub least_time_limit: f64,
}

/// A benchmark's rows and the notes on its input, or `None` if the race was stopped first.
pub(super) type Outcome = Result<Option<(Vec<Row>, InputNotes)>, Error>;

impl Benchmark<'_> {
    pub(super) fn stopped(&self) -> bool {
        self.race.stop.load(Relaxed)
    }

    /// Announces the benchmark. By default, a row that keeps to `seconds_a_body` is never skipped.
    pub(super) fn begin(
        &self,
        bodies: usize,
        frames: usize,
        seconds_a_body: f64,
    ) -> Result<Allowance, Error> {
        let name = &self.input.name;
        if bodies == 0 {
            return Err(Error::new(format!("{name}: there are no bodies to race")));
        }
        self.progress
            .set_message(format!("{name}, {} bodies", count(bodies)));
        let usual = (seconds_a_body * bodies as f64 * frames as f64).max(self.least_time_limit);
        let seconds = self
            .race
            .time_limit
            .map_or(usual, |limit| limit.as_secs_f64());
        Ok(Allowance { frames, seconds })
    }

    /// One round: each entry that is still racing takes a turn, in shuffled order.
    pub(super) fn take_turns(
        &self,
        entries: &mut [Entry<'_>],
        random: &mut Random,
        mut turn: impl FnMut(usize, &mut Entry<'_>) + Send,
    ) {
        let mut order: Vec<usize> = (0..entries.len())
            .filter(|&index| entries[index].racing)
            .collect();
        random.shuffle(&mut order);
        for index in order {
            entries[index].take_turn(|entry| turn(index, entry));
        }
        for (pool, entries) in self.pools.iter().zip(self.by_pool(entries)) {
            let time = pool.install(calibration::measure);
            let racing = entries.iter_mut().filter(|entry| entry.racing);
            racing.for_each(|entry| entry.samples.calibrations.push(time));
        }
        self.progress.tick();
    }

    /// Repeats `pass`, which replays the frames on fresh instances, while a lead is undecided and
    /// time allows.
    pub(super) fn settle(
        &self,
        entries: &mut [Entry<'_>],
        mut pass: impl FnMut(&mut [Entry<'_>]) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let limit = self
            .race
            .time_limit
            .map_or(f64::INFINITY, |limit| limit.as_secs_f64());
        let (start, allowed) = (Instant::now(), limit.min(self.least_time_limit / 2.0));
        for _ in 1..MOST_PASSES {
            self.by_pool(entries).for_each(keep_undecided);
            let racing = entries.iter().filter(|entry| entry.racing);
            let seconds = racing.map(Entry::pass_seconds).reduce(|a, b| a + b);
            let affordable = |seconds| start.elapsed().as_secs_f64() + seconds <= allowed;
            if self.stopped() || !seconds.is_some_and(affordable) {
                break;
            }
            pass(entries)?;
        }
        Ok(())
    }

    /// Entries are in the order of their pools, with as many on each.
    fn by_pool<'e, 'a>(
        &self,
        entries: &'e mut [Entry<'a>],
    ) -> std::slice::ChunksMut<'e, Entry<'a>> {
        entries.chunks_mut(entries.len() / self.pools.len())
    }
}

/// Leaves racing those that another pass could tell from the fastest, and those near them.
fn keep_undecided(group: &mut [Entry<'_>]) {
    let racing = group
        .iter()
        .filter(|entry| entry.racing)
        .map(|entry| &entry.samples);
    let Some(fastest) = racing.min_by(|a, b| a.mean_seconds().total_cmp(&b.mean_seconds())) else {
        return;
    };
    let fastest = fastest.round_totals.clone();
    let ratio = |entry: &Entry<'_>| Ratio::of(&entry.samples.round_totals, &fastest);
    let undecided =
        |entry: &Entry<'_>| entry.racing && ratio(entry).standing() == Standing::Undecided;
    let again = group.iter().any(undecided);
    for entry in group {
        entry.racing &= again && (undecided(entry) || ratio(entry).estimate < NEAR);
    }
}

/// The frames `1..=frames` in [`ROUNDS`] rounds or more, none longer than `longest`.
pub(super) fn rounds(frames: usize, longest: usize) -> impl Iterator<Item = Range<usize>> {
    let rounds = frames.div_ceil(longest.max(1)).max(ROUNDS.min(frames));
    (0..rounds).map(move |round| 1 + frames * round / rounds..1 + frames * (round + 1) / rounds)
}
