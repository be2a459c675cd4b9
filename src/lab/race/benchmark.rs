//! One input at one size: every entry in interleaved rounds, and again while the lead is undecided.

use std::ops::Range;
use std::sync::atomic::Ordering::Relaxed;
use std::time::Instant;

use indicatif::ProgressBar;

use super::entry::{Allowance, Entry};
use super::frames::InputInfo;
use super::{Input, Race, yardstick};
use crate::lab::Error;
use crate::lab::meter::MeteredPool;
use crate::lab::random::Random;
use crate::lab::results::{Baseline, Finding, InputNotes, Row, Status};
use crate::lab::statistics::{Ratio, Standing};
use crate::lab::words::count;

/// The fewest rounds in a pass, given enough frames.
pub(super) const ROUNDS: usize = 12;
const MOST_PASSES: usize = 30;
/// A row is taken to be slower than its baseline only after so many passes, each on a fresh instance.
const CONFIRMING_PASSES: usize = 5;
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
    /// Whether no larger size of the input follows.
    pub is_largest: bool,
    pub pools: &'a [MeteredPool],
    pub baseline: Option<&'a Baseline<'a>>,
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

    /// Leaves an entry out if a forecast, given the seconds that a frame may take, has it over them. A row of the
    /// baseline is tried in any case, since a forecast is too rough to be held against that.
    pub(super) fn admit(
        &self,
        entry: &mut Entry<'_>,
        forecast: impl FnOnce(f64) -> Option<(f64, usize)> + Send,
    ) {
        if !self
            .baseline
            .is_some_and(|baseline| baseline.has(&entry.row))
        {
            entry.heed(forecast);
        }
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
            let time = pool.install(yardstick::measure);
            let racing = entries.iter_mut().filter(|entry| entry.racing);
            racing.for_each(|entry| entry.samples.yardsticks.push(time));
        }
        self.progress.tick();
    }

    /// Repeats `pass`, which replays the frames on fresh instances, while a lead is undecided and
    /// time allows. Then it does so for the rows that may be slower than their baseline.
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
        while let Some(baseline) = self.baseline.filter(|_| !self.stopped()) {
            let has_time = start.elapsed().as_secs_f64() < 2.0 * allowed;
            for entry in &mut *entries {
                let finding = baseline.judge(&entry.summary(self.race.whole_step));
                let wanted = match finding.filter(|_| entry.row.status == Status::Ok) {
                    Some((Finding::Undecided, _)) if has_time => MOST_PASSES,
                    Some((Finding::Undecided | Finding::Slower, _)) => CONFIRMING_PASSES,
                    _ => 0,
                };
                entry.racing = entry.samples.passes < wanted;
            }
            if !entries.iter().any(|entry| entry.racing) {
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
