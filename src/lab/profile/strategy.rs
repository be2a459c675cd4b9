//! The profile of one strategy on one input.

use super::{ENOUGH, Profile, Profiler};
use crate::SimdLevel;
use crate::broad::{Pairs, Strategy};
use crate::formats::Which;
use crate::lab::meter::Meter;
use crate::lab::race::{Bodies, InputInfo, Searcher};
use crate::lab::scenes::Options;
use crate::lab::{Error, Input};

/// Frames are made before sampling starts and then played back and forth. These cap them.
const MOST_FRAMES: usize = 1_200;
const MOST_BOXES: usize = 6_000_000;

pub(crate) struct StrategyRun {
    pub strategy: Strategy,
    pub simd: SimdLevel,
    /// The size and seed of a scene.
    pub options: Options,
    pub dimensions: Option<usize>,
    pub pair_limit: Option<usize>,
    /// How many frames to search, which is then repeated until there are enough samples.
    pub frames: Option<usize>,
    /// The frame to start from.
    pub start: Which,
}

pub(crate) struct Profiled {
    pub profile: Profile,
    /// The bodies in a frame, and the frames that were searched.
    pub bodies: usize,
    pub frames: usize,
}

impl StrategyRun {
    pub(crate) fn profile(&self, input: &Input) -> Result<Profiled, Error> {
        let info = input.inspect(false)?;
        match info.dimensions.or(self.dimensions) {
            Some(3) => self.profile_in::<3>(input, &info),
            _ => self.profile_in::<2>(input, &info),
        }
    }

    fn profile_in<const D: usize>(
        &self,
        input: &Input,
        info: &InputInfo,
    ) -> Result<Profiled, Error> {
        let start = info.start(match self.start {
            Which::Frame(index) => index,
            Which::Last => info.frames.map_or(0, |frames| frames - 1),
        });
        let mut source =
            input.frame_source::<D>(info, self.options.bodies, self.options.seed, start)?;
        let most = info.length_from(start).unwrap_or(MOST_FRAMES).min(
            self.frames
                .map_or(MOST_FRAMES, |frames| frames.min(MOST_FRAMES)),
        );
        let mut frames: Vec<Bodies<D>> = Vec::new();
        while frames.len() < 2 || frames.len() < most.min(MOST_BOXES / frames[0].boxes.len().max(1))
        {
            let mut frame = Bodies::default();
            source(&mut frame)?;
            frames.push(frame);
        }
        let mut pairs = self.pair_limit.map_or_else(Pairs::new, Pairs::with_limit);
        let mut finder = Searcher::new(
            self.strategy.build_at(self.simd),
            self.simd,
            &frames[0],
            false,
            pairs.limit(),
        );
        let mut playlist = frames
            .iter()
            .chain(frames[1..frames.len() - 1].iter().rev())
            .cycle();

        let (meter, a_pass) = (Meter::of_current_threads(), self.frames.unwrap_or(1));
        let (profiler, start, mut searched) = (Profiler::start()?, meter.now(), 0);
        while a_pass > 0 && meter.now() - start < ENOUGH {
            for frame in playlist.by_ref().take(a_pass) {
                finder.search(frame, &mut pairs).map_err(Error::new)?;
            }
            searched += a_pass;
        }
        Ok(Profiled {
            profile: profiler.finish()?,
            bodies: frames[0].boxes.len(),
            frames: searched,
        })
    }
}
