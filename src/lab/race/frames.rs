//! The frames of an input, one after another.

use std::array;

use super::input::{Input, Source};
use super::question::Bodies;
use super::recording::Recording;

use crate::broad::Boxes;
use crate::count::Components;
use crate::engine::with_world;
use crate::generic::{Body, Dimension, World};
use crate::lab::Error;
use crate::lab::random::Random;
use crate::lab::scenes::Options;

/// A recording with fewer frames than this is too short to time, and is set in motion.
const SHORT_RECORDING: usize = 13;

/// Fills the next frame. Only a recording can run out, which is an error.
pub(crate) type FrameSource<const D: usize> =
    Box<dyn FnMut(&mut Bodies<D>) -> Result<(), Error> + Send>;

/// What is known of an input before it is raced.
pub(crate) struct InputInfo {
    /// The one number of dimensions that it has; a built-in scene has any.
    pub dimensions: Option<usize>,
    /// The length of a recording.
    pub frames: Option<usize>,
    /// A recording's empty frames before its first body, and the bodies of its fullest frame.
    empty_lead: usize,
    pub most_bodies: usize,
    pub round: bool,
    pub(super) recording: Recording,
}

impl InputInfo {
    /// The frame to start from, which passes over the empty ones that open a recording.
    pub(crate) fn start(&self, asked: usize) -> usize {
        match self.most_bodies {
            0 => asked,
            _ => asked.max(self.empty_lead),
        }
    }

    /// What the frames from `start` on are, in words.
    pub(super) fn describe(&self, start: usize) -> String {
        match self.frames.map(|frames| frames - self.start(start)) {
            None => "a world, stepped between frames".to_owned(),
            Some(SHORT_RECORDING..) => "a recording".to_owned(),
            Some(1) => "one frame, after which the lab makes each body sway".to_owned(),
            Some(few) => format!("{few} frames, which the lab then replays with each body swaying"),
        }
    }

    fn count_frame(&mut self, bodies: usize) {
        *self.frames.get_or_insert(0) += 1;
        self.most_bodies = self.most_bodies.max(bodies);
        self.empty_lead += usize::from(self.most_bodies == 0);
    }

    /// How many frames a source from `start` has, unless it never ends.
    pub(crate) fn length_from(&self, start: usize) -> Option<usize> {
        self.frames
            .map(|frames| frames - start)
            .filter(|&left| left >= SHORT_RECORDING)
    }
}

impl Input {
    /// Reads a recording through, so that a fault in it is found before anything is timed. With
    /// `spheres`, those will be paired and not their boxes.
    pub(crate) fn inspect(&self, spheres: bool) -> Result<InputInfo, Error> {
        let mut info = InputInfo {
            dimensions: None,
            frames: None,
            empty_lead: 0,
            most_bodies: 0,
            round: true,
            recording: Recording::default(),
        };
        match &self.source {
            Source::Scene(_, options) => options.check()?,
            Source::World { dimensions, .. } => info.dimensions = Some(*dimensions),
            Source::Frames { frames, dimensions } => {
                let flat = frames.downcast_ref::<Vec<Boxes<2>>>().into_iter().flatten();
                let solid = frames.downcast_ref::<Vec<Boxes<3>>>().into_iter().flatten();
                info.frames = Some(0);
                for bodies in flat.map(Boxes::len).chain(solid.map(Boxes::len)) {
                    info.count_frame(bodies);
                }
                (info.dimensions, info.round) = (Some(*dimensions), false);
            }
            Source::File(path, options) => {
                let found =
                    Recording::inspect(path, options, spheres, |bodies| info.count_frame(bodies))?;
                (info.dimensions, info.round, info.recording) =
                    (Some(found.dimensions), found.round, found);
            }
        }
        Ok(info)
    }

    /// Its frames from `start` on, counted from 0. Only a scene heeds `bodies`.
    pub(crate) fn frame_source<const D: usize>(
        &self,
        info: &InputInfo,
        bodies: usize,
        seed: u64,
        start: usize,
    ) -> Result<FrameSource<D>, Error> {
        if let Some(frames) = info.frames.filter(|&frames| start >= frames) {
            return Err(Error::new(format!(
                "{}: cannot start at frame {start}, counted from 0, of its {frames} frames",
                self.name
            )));
        }
        let in_order_from = info.recording.in_order_from;
        if start < in_order_from {
            return Err(Error::new(format!(
                "{}: the steps go backwards at frame {in_order_from}, so the frames are out of order or of two runs. \
                 If files were joined, give their folder; `compare --start {in_order_from}` races the rest",
                self.name
            )));
        }
        let mut source = self.open(info, bodies, seed)?;
        let mut next = || {
            let mut frame = Bodies::default();
            source(&mut frame).map(|()| frame)
        };
        (0..start).try_for_each(|_| next().map(drop))?;
        match info.frames.map(|frames| frames - start) {
            Some(left) if left < SHORT_RECORDING => Ok(set_in_motion(
                (0..left).map(|_| next()).collect::<Result<_, _>>()?,
                seed,
            )),
            _ => Ok(source),
        }
    }

    fn open<const D: usize>(
        &self,
        info: &InputInfo,
        bodies: usize,
        seed: u64,
    ) -> Result<FrameSource<D>, Error> {
        let name = self.name.clone();
        let ended = move || Error::new(format!("{name}: it changed while it was being read"));
        Ok(match &self.source {
            &Source::Scene(scene, options) if !scene.is_world() => {
                let seed = self.seed.unwrap_or(seed);
                let options = Options {
                    bodies,
                    seed,
                    ..options
                };
                let mut swarm = scene.swarm::<D>(&options)?;
                Box::new(move |Bodies { boxes, .. }| {
                    swarm.fill(boxes);
                    swarm.advance();
                    Ok(())
                })
            }
            Source::Scene(..) | Source::World { .. } => {
                let (world, dt) = self.to_world(D, bodies, seed)?;
                with_world!(world, world => stepped(world, dt))
            }
            Source::File(path, options) => {
                let mut fill = info.recording.play::<D>(path, options)?;
                Box::new(move |bodies| fill(bodies)?.then_some(()).ok_or_else(&ended))
            }
            Source::Frames { frames, .. } => {
                let (frames, mut indices) = (frames.clone(), 0..);
                Box::new(move |Bodies { boxes, .. }| {
                    let frames = frames.downcast_ref::<Vec<Boxes<D>>>();
                    let frame = frames
                        .zip(indices.next())
                        .and_then(|(all, index)| all.get(index));
                    boxes.clone_from(frame.ok_or_else(&ended)?);
                    Ok(())
                })
            }
        })
    }
}

/// A world's bodies in the order of their ids, which storage order would not keep steady.
fn stepped<S: Dimension, const D: usize>(mut world: Box<World<S>>, dt: f32) -> FrameSource<D> {
    Box::new(move |Bodies { boxes, .. }| {
        let ball =
            |(_, body): (_, Body<S>)| (array::from_fn(|axis| body.position.at(axis)), body.radius);
        let balls: Vec<([f32; D], f32)> = world.bodies().map(ball).collect();
        boxes
            .set_circles(balls.iter().copied(), 0.0)
            .map_err(Error::new)?;
        world.step(dt).map(drop).map_err(Error::new)
    })
}

/// Plays the frames once as they are, then back and forth for ever while each box sways about
/// its place, an eighth of its half-width a frame. No frame repeats, so none can be learnt.
fn set_in_motion<const D: usize>(frames: Vec<Bodies<D>>, seed: u64) -> FrameSource<D> {
    let mut played = 0;
    let mut swayed = Vec::new();
    Box::new(
        move |Bodies {
                  boxes,
                  rows,
                  round,
                  cell,
              }| {
            let last = frames.len() - 1;
            let frame = &frames[last - last.abs_diff(played % (2 * last).max(1))];
            let time = played.saturating_sub(last) as f64;
            played += 1;
            let mut random = Random::new(seed);
            swayed.clear();
            (*round, *cell) = (frame.round, frame.cell);
            rows.clear();
            rows.extend(frame.rows.iter().filter(|_| time == 0.0));
            swayed.extend(frame.boxes.view().iter().map(|(min, max)| {
                let heading = random.direction::<D>();
                let shift: [f64; D] = array::from_fn(|axis| {
                    let half_width = (f64::from(max[axis]) - f64::from(min[axis])) / 2.0;
                    half_width * triangle_wave(time * heading[axis] / 8.0)
                });
                shifted((min, max), shift)
            }));
            boxes
                .set_boxes(swayed.iter().copied(), 0.0)
                .map_err(Error::new)
        },
    )
}

/// A box moved, but no further than the finite numbers go.
pub(super) fn shifted<const D: usize>(
    (min, max): ([f32; D], [f32; D]),
    shift: [f64; D],
) -> ([f32; D], [f32; D]) {
    let moved = |corner: [f32; D]| {
        array::from_fn(|axis| {
            ((f64::from(corner[axis]) + shift[axis]) as f32).clamp(f32::MIN, f32::MAX)
        })
    };
    (moved(min), moved(max))
}

/// Starts at 0 with slope 1, and turns at 1 and -1.
fn triangle_wave(time: f64) -> f64 {
    ((time - 1.0).rem_euclid(4.0) - 2.0).abs() - 1.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_short_recording_plays_as_it_is_and_then_never_repeats() {
        let frame = |x: f32| {
            let mut boxes = Boxes::<2>::new();
            boxes
                .set_circles([([x, 0.0], 0.5), ([x, 9.0], 0.5)], 0.0)
                .unwrap();
            boxes
        };
        let recording = vec![frame(0.0), frame(10.0), frame(20.0)];
        let open = |boxes: &Boxes<2>| Bodies {
            boxes: boxes.clone(),
            ..Bodies::default()
        };
        let mut source = set_in_motion(recording.iter().map(open).collect(), 1);
        let mut seen: Vec<Boxes<2>> = Vec::new();
        for place in [0.0, 10.0, 20.0, 10.0].into_iter().cycle().take(500) {
            let mut frame = Bodies::default();
            source(&mut frame).unwrap();
            assert!((frame.boxes.min(0)[0] + 0.5 - place).abs() <= 0.501);
            assert!(!seen.contains(&frame.boxes));
            seen.push(frame.boxes);
        }
        assert_eq!(seen[..3], recording);
    }
}
