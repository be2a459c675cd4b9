//! The profile of one strategy on one input.

use std::time::{Duration, Instant};

use super::{Profile, Profiler};
use crate::SimdLevel;
use crate::broad::{Boxes, Pairs, Strategy};
use crate::lab::race::InputInfo;
use crate::lab::scenes::Options;
use crate::lab::{Error, Input};

const USUAL_TIME: Duration = Duration::from_secs(3);
/// Frames are made before sampling starts and then played back and forth. These cap them.
const MOST_FRAMES: usize = 1_200;
const MOST_BOXES: usize = 6_000_000;

pub(crate) struct StrategyRun {
    pub strategy: Strategy,
    pub simd: SimdLevel,
    /// The size and seed of a scene.
    pub options: Options,
    pub pair_limit: Option<usize>,
    /// How many frames to search, in place of the usual time.
    pub frames: Option<usize>,
}

pub(crate) struct Profiled {
    pub profile: Profile,
    /// The bodies in a frame, and the frames that were searched.
    pub bodies: usize,
    pub frames: usize,
}

impl StrategyRun {
    pub(crate) fn profile(&self, input: &Input) -> Result<Profiled, Error> {
        let info = input.inspect()?;
        match info.dimensions {
            Some(3) => self.profile_in::<3>(input, &info),
            _ => self.profile_in::<2>(input, &info),
        }
    }

    fn profile_in<const D: usize>(
        &self,
        input: &Input,
        info: &InputInfo,
    ) -> Result<Profiled, Error> {
        let mut source =
            input.frame_source::<D>(info, self.options.bodies, self.options.seed, info.start(0))?;
        let most = info
            .length_from(info.start(0))
            .unwrap_or(MOST_FRAMES)
            .min(MOST_FRAMES);
        let mut frames: Vec<Boxes<D>> = Vec::new();
        while frames.len() < 2 || frames.len() < most.min(MOST_BOXES / frames[0].len().max(1)) {
            let mut frame = Boxes::new();
            source(&mut frame)?;
            frames.push(frame);
        }
        let mut finder = self.strategy.build_at::<D>(self.simd);
        let mut pairs = self.pair_limit.map_or_else(Pairs::new, Pairs::with_limit);
        let mut playlist = frames
            .iter()
            .chain(frames[1..frames.len() - 1].iter().rev())
            .cycle();

        let profiler = Profiler::start()?;
        let (start, mut searched) = (Instant::now(), 0);
        while self
            .frames
            .map_or_else(|| start.elapsed() < USUAL_TIME, |frames| searched < frames)
            && let Some(frame) = playlist.next()
        {
            finder
                .find_pairs(frame.view(), &mut pairs)
                .map_err(Error::new)?;
            searched += 1;
        }
        Ok(Profiled {
            profile: profiler.finish()?,
            bodies: frames[0].len(),
            frames: searched,
        })
    }
}
