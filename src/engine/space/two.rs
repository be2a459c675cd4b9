//! Discs in the plane, among segments.

use std::f32::consts::{PI, TAU};

use super::planes::{self, check_container, check_points, require};
use super::{Boundary, Space, Turning};
use crate::broad::BroadPhase;
use crate::count::Dim;
use crate::engine::model::Error;
use crate::engine::model::limits::FINITE;
use crate::geometry::{Precise, Primitive, Rotation, Segment, Vec2, rotation};
use crate::shared::Shared;
use crate::simd::{Floats, Lanes, Mask, Vector};

impl Space for Dim<2> {
    type Angle = f32;
    type Outline = Outline;
    type BroadPhase = dyn BroadPhase<2>;
    type Records = Dim<1>;
    type Alignment = wide::f32x4;
    type Touching = Dim<6>;

    const UNIT_BALL: f32 = PI;
    const RIM_GAIN: f32 = 2.0;
    const BALL_NAMES: [&str; 2] = ["the circle's center", "the circle's radius"];
}

impl Turning<Dim<2>> for f32 {
    fn check(self) -> Result<(), Error> {
        FINITE.check("angle", self)
    }

    fn rotation(self) -> Rotation<Dim<2>> {
        Rotation::by(Precise([self.into()]))
    }

    fn turn_to(self, goal: Self) -> Precise<Dim<1>> {
        Precise([rotation::wrapped(f64::from(goal) - f64::from(self))])
    }

    #[inline(always)]
    fn turned<L: Lanes>(
        lanes: L,
        angle: Vector<L, Dim<1>>,
        turn: Vector<L, Dim<1>>,
    ) -> Vector<L, Dim<1>> {
        let (angle, whole) = ((angle + turn).0[0], lanes.splat(TAU));
        let wrapped = angle - (angle * lanes.splat(1.0 / TAU) + lanes.splat(0.5)).floor() * whole;
        Vector([wrapped.abs().le(whole).select(wrapped, lanes.splat(0.0))])
    }
}

/// Where a shape is.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Outline {
    /// An endless floor, solid below.
    Floor {
        /// Its height.
        y: f32,
    },
    /// Four walls, solid outside.
    Container {
        /// The lower left corner.
        min: Vec2,
        /// The upper right corner.
        max: Vec2,
    },
    /// Two-sided segments, from each point to the next.
    Chain(Shared<Vec<Vec2>>),
    /// A chain that returns to its first point. It need not be convex.
    Polygon(Shared<Vec<Vec2>>),
}

impl Boundary<Dim<2>> for Outline {
    fn floor(y: f32) -> Self {
        Self::Floor { y }
    }

    fn container(min: Vec2, max: Vec2) -> Self {
        Self::Container { min, max }
    }

    fn is_floor(&self) -> bool {
        matches!(self, Self::Floor { .. })
    }

    fn check(&self) -> Result<(), Error> {
        match self {
            Self::Floor { y } => FINITE.check("y", *y),
            Self::Container { min, max } => check_container(*min, *max),
            Self::Chain(points) => check_points(points).and(require(
                points.len() >= 2,
                "a chain needs at least 2 points",
            )),
            Self::Polygon(points) => check_points(points).and(require(
                points.len() >= 3,
                "a polygon needs at least 3 points",
            )),
        }
    }

    fn is_closed(&self) -> bool {
        match self {
            Self::Chain(points) => points.first() == points.last(),
            outline => matches!(outline, Self::Polygon(_)),
        }
    }

    fn pieces(&self) -> usize {
        match self {
            Self::Floor { .. } => 1,
            Self::Container { .. } => 4,
            Self::Chain(points) => points.len() - 1,
            Self::Polygon(points) => points.len(),
        }
    }

    #[inline]
    fn piece(&self, index: usize) -> Primitive<Dim<2>> {
        match self {
            Self::Floor { y } => planes::floor(*y),
            Self::Container { min, max } => planes::container(*min, *max, index),
            Self::Chain(points) | Self::Polygon(points) => {
                let next = points.get(index + 1).unwrap_or(&points[0]);
                Primitive::Facet(Segment::new(points[index], *next))
            }
        }
    }
}
