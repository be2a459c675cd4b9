//! The moving frames of a box scene.

use std::array;

use super::layout::Layout;
use super::{Options, Scene};
use crate::broad::Boxes;
use crate::lab::Error;
use crate::lab::random::Random;

/// The share of its radius that a body drifts in a frame.
const DRIFT: f64 = 0.125;
/// One body in this many moves in `mostly-static`.
const MOVER_RARITY: usize = 20;

/// The circles (`D` = 2) or spheres (`D` = 3) of a box scene, at one frame.
///
/// Each drifts in a straight line and turns back at the edge of its part of the scene, so the
/// scene keeps its character for any number of frames. They pass through each other.
#[derive(Clone, Debug)]
pub struct Swarm<const D: usize> {
    axes: [Axis; D],
    radii: Vec<f32>,
    /// Set when bodies jump and do not drift.
    jumps: Option<Random>,
}

#[derive(Clone, Debug, Default)]
struct Axis {
    centers: Vec<f32>,
    drifts: Vec<f32>,
    ranges: Vec<[f32; 2]>,
}

impl Scene {
    /// The first frame of a box scene in `D` dimensions, 2 or 3.
    ///
    /// # Errors
    /// If this is a world scene, or an option is out of range.
    pub fn swarm<const D: usize>(self, options: &Options) -> Result<Swarm<D>, Error> {
        const { assert!(D == 2 || D == 3, "scenes have 2 or 3 dimensions") };
        options.check()?;
        if self.is_world() {
            return Err(Error::new(format!(
                "`{self}` is a world, which moves by being stepped and has no swarm"
            )));
        }
        let mut layout = Layout::<D>::new(self, *options);
        let mut random = Random::new(!options.seed);
        let mut axes: [Axis; D] = array::from_fn(|_| Axis::default());
        let mut radii = Vec::with_capacity(options.bodies);
        for id in 0..options.bodies {
            let placement = layout.place(id);
            let moves = self != Self::MostlyStatic || random.below(MOVER_RARITY) == 0;
            let pace = if moves {
                DRIFT * placement.radius * f64::from(options.speed)
            } else {
                0.0
            };
            let heading = random.direction::<D>();
            for (index, axis) in axes.iter_mut().enumerate() {
                axis.centers.push(placement.center[index] as f32);
                axis.drifts.push((heading[index] * pace) as f32);
                axis.ranges
                    .push([placement.low[index] as f32, placement.high[index] as f32]);
            }
            radii.push(placement.radius as f32);
        }
        let jumps = (self == Self::Teleport).then_some(random);
        Ok(Swarm { axes, radii, jumps })
    }
}

impl<const D: usize> Swarm<D> {
    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.radii.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.radii.is_empty()
    }

    /// The centres, a column for each axis.
    pub fn centers(&self) -> [&[f32]; D] {
        array::from_fn(|axis| self.axes[axis].centers.as_slice())
    }

    /// The radii.
    pub fn radii(&self) -> &[f32] {
        &self.radii
    }

    pub(super) fn drifts(&self) -> [&[f32]; D] {
        array::from_fn(|axis| self.axes[axis].drifts.as_slice())
    }

    /// Each body's centre and radius.
    pub fn circles(&self) -> impl ExactSizeIterator<Item = ([f32; D], f32)> + Clone {
        let centers = self.centers();
        let circle = move |(id, &radius): (usize, &f32)| (centers.map(|axis| axis[id]), radius);
        self.radii.iter().enumerate().map(circle)
    }

    /// Replaces `boxes` by the bodies' boxes.
    pub fn fill(&self, boxes: &mut Boxes<D>) {
        let filled = boxes.set_circles(self.circles(), 0.0);
        filled.expect("checked options give finite circles, and few enough");
    }

    /// Moves on to the next frame.
    pub fn advance(&mut self) {
        for axis in &mut self.axes {
            match &mut self.jumps {
                Some(random) => axis.jump(random),
                None => axis.drift(),
            }
        }
    }
}

impl Axis {
    fn drift(&mut self) {
        let bodies = self.centers.iter_mut().zip(&mut self.drifts);
        for ((center, drift), &[low, high]) in bodies.zip(&self.ranges) {
            let ahead = *center + *drift;
            let turns = (ahead < low && *drift < 0.0) || (ahead > high && *drift > 0.0);
            *drift = if turns { -*drift } else { *drift };
            *center += *drift;
        }
    }

    fn jump(&mut self, random: &mut Random) {
        for (center, &[low, high]) in self.centers.iter_mut().zip(&self.ranges) {
            *center = random.between(low.into(), high.into()) as f32;
        }
    }
}
