//! One input at one size: every contender at every thread count, in interleaved rounds.

use std::sync::atomic::Ordering::Relaxed;

use indicatif::ProgressBar;
use rayon::ThreadPool;

use super::frames::{FrameSource, InputInfo};
use super::reference::References;
use super::runner::{Frame, Runner, Shared};
use super::scale::scaled;
use super::{Input, Race, calibration};
use crate::broad::{Boxes, Pairs};
use crate::lab::Error;
use crate::lab::random::Random;
use crate::lab::results::Row;
use crate::lab::statistics::median;
use crate::lab::words::count;

const ROUNDS: usize = 12;
/// A round's frames are held together, so their boxes are capped.
const MOST_BOXES_A_ROUND: usize = 2_000_000;
/// Bodies times frames. A small input gets many frames, too many for a branch predictor.
const USUAL_WORK: usize = 360_000;
/// By default, a strategy that keeps this pace is never skipped.
const SECONDS_A_BOX: f64 = 1e-6;
/// Memory is counted over the cold frame and the next.
const MEMORY_FRAMES: usize = 2;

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
}

impl Benchmark<'_> {
    /// Its rows, or `None` if the race was stopped first. The time limit is in seconds.
    pub(super) fn run<const D: usize>(
        &self,
        least_time_limit: f64,
    ) -> Result<Option<Vec<Row>>, Error> {
        let race = self.race;
        let mut solved = SolvedFrames {
            name: &self.input.name,
            source: self.frame_source::<D>()?,
            references: References::new(&race.contenders),
            next_number: race.start,
        };
        let mut pairs = Pairs::with_limit(race.pair_limit);
        let first = solved.next(&mut pairs)?;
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
        let usual_limit =
            (SECONDS_A_BOX * bodies as f64 * (frames + 1) as f64).max(least_time_limit);
        let mut shared = Shared {
            simd: race.simd,
            frames: frames + 1,
            time_limit: race
                .time_limit
                .map_or(usual_limit, |limit| limit.as_secs_f64()),
            boxes: Boxes::new(),
            pairs,
        };
        let mut runners = Vec::new();
        for pool in self.pools {
            for contender in &race.contenders {
                if self.stopped() {
                    return Ok(None);
                }
                let mut runner =
                    Runner::new(contender, pool, &self.input.name, &first, &mut shared);
                pool.install(|| runner.run(&first, &mut shared));
                runners.push(runner);
            }
        }

        let mut memory_frames = vec![first.boxes];
        let mut calibrations = vec![Vec::new(); self.pools.len()];
        let mut order: Vec<usize> = (0..runners.len()).collect();
        let mut random = Random::new(race.seed);
        let rounds = frames
            .div_ceil((MOST_BOXES_A_ROUND / bodies).max(1))
            .max(ROUNDS.min(frames));
        for round in 0..rounds {
            let length = frames * (round + 1) / rounds - frames * round / rounds;
            let batch = (0..length).map(|_| solved.next(&mut shared.pairs));
            let batch: Vec<Frame<D>> = batch.collect::<Result<_, _>>()?;
            random.shuffle(&mut order);
            for &index in &order {
                let runner = &mut runners[index];
                let frames = batch.iter().take_while(|_| !self.stopped());
                runner
                    .pool
                    .install(|| runner.run_round(frames, &mut shared));
            }
            if self.stopped() {
                return Ok(None);
            }
            for (pool, times) in self.pools.iter().zip(&mut calibrations) {
                times.push(pool.install(calibration::measure));
            }
            let wanted = MEMORY_FRAMES - memory_frames.len();
            memory_frames.extend(batch.into_iter().take(wanted).map(|frame| frame.boxes));
            self.progress.tick();
        }

        let rows = runners.into_iter().enumerate().map(|(index, mut runner)| {
            runner
                .pool
                .install(|| runner.measure_memory(&memory_frames, &mut shared));
            let times = &calibrations[index / race.contenders.len()];
            runner.finish(median(times.iter().copied()).unwrap_or(1.0))
        });
        Ok(Some(rows.collect()))
    }

    fn frame_source<const D: usize>(&self) -> Result<FrameSource<D>, Error> {
        let source = |bodies| {
            self.input
                .frame_source(self.info, bodies, self.race.seed, self.race.start)
        };
        match self.size {
            Size::Bodies(bodies) => source(bodies),
            Size::Scale(1.0) => source(0),
            Size::Scale(factor) => Ok(scaled(source(0)?, factor)),
        }
    }

    /// How many frames to time after the first.
    fn frames(&self, bodies: usize) -> usize {
        let asked = self.race.frames;
        match self.info.length_from(self.race.start) {
            Some(left) => asked.unwrap_or(left).min(left - 1),
            None => asked.unwrap_or((USUAL_WORK / bodies / ROUNDS).clamp(2, 100) * ROUNDS),
        }
    }

    fn stopped(&self) -> bool {
        self.race.stop.load(Relaxed)
    }
}

/// Makes frames and finds their right answers, outside every timer.
struct SolvedFrames<'a, const D: usize> {
    name: &'a str,
    source: FrameSource<D>,
    references: References<D>,
    next_number: usize,
}

impl<const D: usize> SolvedFrames<'_, D> {
    fn next(&mut self, pairs: &mut Pairs) -> Result<Frame<D>, Error> {
        let number = self.next_number;
        self.next_number += 1;
        let mut boxes = Boxes::new();
        (self.source)(&mut boxes)?;
        let expected = (self.references.solve(boxes.view(), pairs))
            .map_err(|error| Error::new(format!("{}, frame {number}: {error}", self.name)))?;
        Ok(Frame {
            number,
            boxes,
            expected,
        })
    }
}
