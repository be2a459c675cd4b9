//! One input at one size: every contender at every thread count, in interleaved rounds.

use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;
use rayon::ThreadPool;

use super::feed::{Feed, Survey};
use super::lane::{Frame, Lane, Track};
use super::referee::Referee;
use super::scale::scaled;
use super::{Input, Race, yardstick};
use crate::broad::{Boxes, Pairs};
use crate::lab::Error;
use crate::lab::random::Random;
use crate::lab::report::words::count;
use crate::lab::results::Row;
use crate::lab::statistics::median;

const ROUNDS: usize = 12;
/// A round's frames are held together, so their boxes are capped.
const MOST_BOXES_A_ROUND: usize = 2_000_000;
/// Bodies times frames. A small input gets many frames, too many for a branch predictor.
const USUAL_WORK: usize = 360_000;
/// By default, a strategy that keeps this pace is never skipped.
const SECONDS_A_BOX: f64 = 1e-6;
/// Memory is counted over the cold frame and the next.
const WEIGHED_FRAMES: usize = 2;

#[derive(Clone, Copy)]
pub(super) enum Size {
    /// Of a built-in scene.
    Bodies(usize),
    /// Of any other input, against its own.
    Scale(f32),
}

pub(super) struct Heat<'a> {
    pub race: &'a Race,
    pub input: &'a Input,
    pub survey: &'a Survey,
    pub size: Size,
    pub pools: &'a [ThreadPool],
    pub progress: &'a ProgressBar,
}

impl Heat<'_> {
    /// Its rows, or `None` if the race was stopped first. By default a row may take `patience` seconds.
    pub(super) fn run<const D: usize>(&self, patience: f64) -> Result<Option<Vec<Row>>, Error> {
        let race = self.race;
        let mut supply = Supply {
            name: &self.input.name,
            feed: self.feed::<D>()?,
            referee: Referee::new(&race.contenders),
            next_number: race.start,
        };
        let mut pairs = Pairs::with_limit(race.pair_limit);
        let first = supply.next(&mut pairs)?;
        let bodies = first.boxes.len();
        if bodies == 0 {
            return Err(Error::new(format!(
                "{}: there are no bodies to race",
                self.input.name
            )));
        }
        self.progress
            .set_message(format!("{}, {} bodies", self.input.name, count(bodies)));
        let frames = self.frames(bodies);
        let usual_limit = (SECONDS_A_BOX * bodies as f64 * (frames + 1) as f64).max(patience);
        let mut track = Track {
            simd: race.simd,
            frames: frames + 1,
            time_limit: race
                .time_limit
                .map_or(usual_limit, |limit| limit.as_secs_f64()),
            boxes: Boxes::new(),
            pairs,
        };
        let mut lanes = Vec::new();
        for pool in self.pools {
            for contender in &race.contenders {
                if self.stopped() {
                    return Ok(None);
                }
                let mut lane = Lane::new(contender, pool, &self.input.name, &first, &mut track);
                pool.install(|| lane.run(&first, &mut track));
                lanes.push(lane);
            }
        }

        let mut weighed = vec![first.boxes];
        let mut yardsticks = vec![Vec::new(); self.pools.len()];
        let mut order: Vec<usize> = (0..lanes.len()).collect();
        let mut random = Random::new(race.seed);
        let rounds = frames
            .div_ceil((MOST_BOXES_A_ROUND / bodies).max(1))
            .max(ROUNDS.min(frames));
        for round in 0..rounds {
            let length = frames * (round + 1) / rounds - frames * round / rounds;
            let batch = (0..length).map(|_| supply.next(&mut track.pairs));
            let batch: Vec<Frame<D>> = batch.collect::<Result<_, _>>()?;
            random.shuffle(&mut order);
            for &index in &order {
                let lane = &mut lanes[index];
                let frames = batch.iter().take_while(|_| !self.stopped());
                lane.pool.install(|| lane.run_round(frames, &mut track));
            }
            if self.stopped() {
                return Ok(None);
            }
            for (pool, times) in self.pools.iter().zip(&mut yardsticks) {
                times.push(pool.install(yardstick::measure));
            }
            let wanted = WEIGHED_FRAMES - weighed.len();
            weighed.extend(batch.into_iter().take(wanted).map(|frame| frame.boxes));
            self.progress.tick();
        }

        let rows = lanes.into_iter().enumerate().map(|(index, mut lane)| {
            lane.pool.install(|| lane.weigh(&weighed, &mut track));
            let times = &yardsticks[index / race.contenders.len()];
            lane.finish(median(times.iter().copied()).unwrap_or(1.0))
        });
        Ok(Some(rows.collect()))
    }

    fn feed<const D: usize>(&self) -> Result<Feed<D>, Error> {
        let feed = |bodies| {
            self.input
                .feed(self.survey, bodies, self.race.seed, self.race.start)
        };
        match self.size {
            Size::Bodies(bodies) => feed(bodies),
            Size::Scale(1.0) => feed(0),
            Size::Scale(factor) => Ok(scaled(feed(0)?, factor)),
        }
    }

    /// How many frames to time after the first.
    fn frames(&self, bodies: usize) -> usize {
        let asked = self.race.frames;
        match self.survey.length_from(self.race.start) {
            Some(left) => asked.unwrap_or(left).min(left - 1),
            None => asked.unwrap_or((USUAL_WORK / bodies / ROUNDS).clamp(2, 100) * ROUNDS),
        }
    }

    fn stopped(&self) -> bool {
        self.race.stop.load(Relaxed)
    }
}

/// Makes frames and has them refereed, outside every timer.
struct Supply<'a, const D: usize> {
    name: &'a str,
    feed: Feed<D>,
    referee: Referee<D>,
    next_number: usize,
}

impl<const D: usize> Supply<'_, D> {
    fn next(&mut self, pairs: &mut Pairs) -> Result<Frame<D>, Error> {
        let number = self.next_number;
        self.next_number += 1;
        let mut boxes = Boxes::new();
        (self.feed)(&mut boxes)?;
        let ruling = (self.referee.rule(boxes.view(), pairs))
            .map_err(|error| Error::new(format!("{}, frame {number}: {error}", self.name)))?;
        Ok(Frame {
            number,
            boxes,
            ruling,
        })
    }
}
