//! A piece of the level, as a caller describes it.

use super::Error;
use super::limits::{FINITE, NON_NEGATIVE, SHARE};
use crate::Vec2;

/// Where a shape is.
#[derive(Clone, Debug, PartialEq)]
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
    /// Two-sided segments of no thickness, from each point to the next.
    Chain(Vec<Vec2>),
    /// A chain that returns to its first point. It is hollow, and need not be convex.
    Polygon(Vec<Vec2>),
}

/// A fixed part of the level.
///
/// Its restitution and friction start at 1. A contact takes the smaller of its two, so the body's
/// own values rule unless you lower these.
///
/// ```
/// use marbles::{Shape, World};
///
/// let mut world = World::default();
/// world.add_shape(Shape::floor(0.0))?;
/// let ice = world.add_shape(Shape::chain([[0.0, 5.0], [4.0, 3.0], [8.0, 2.0]]).with_friction(0.0))?;
/// world.remove_shape(ice)?;
/// # Ok::<(), marbles::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Shape {
    /// Where it is.
    pub outline: Outline,
    /// From 0 to 1.
    pub restitution: f32,
    /// Coulomb's coefficient.
    pub friction: f32,
    /// The layers that it is on, a bit each. 1 by default.
    pub layers: u32,
    /// The layers that it meets. All by default.
    pub mask: u32,
    /// Yours. The engine only keeps it.
    pub user: u64,
}

impl Shape {
    pub(crate) fn new(outline: Outline) -> Self {
        Self {
            outline,
            restitution: 1.0,
            friction: 1.0,
            layers: 1,
            mask: u32::MAX,
            user: 0,
        }
    }

    /// An endless floor at height `y`.
    pub fn floor(y: f32) -> Self {
        Self::new(Outline::Floor { y })
    }

    /// Four walls that keep bodies between two corners.
    pub fn container(min: impl Into<Vec2>, max: impl Into<Vec2>) -> Self {
        Self::new(Outline::Container {
            min: min.into(),
            max: max.into(),
        })
    }

    /// A chain of one segment.
    pub fn segment(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::chain([from.into(), to.into()])
    }

    /// Segments through two or more points.
    pub fn chain(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Outline::Chain(points.into_iter().map(Into::into).collect()))
    }

    /// The closed outline through three or more points.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(Outline::Polygon(
            points.into_iter().map(Into::into).collect(),
        ))
    }

    /// Sets the restitution.
    #[must_use]
    pub fn with_restitution(self, restitution: f32) -> Self {
        Self {
            restitution,
            ..self
        }
    }

    /// Sets the friction.
    #[must_use]
    pub fn with_friction(self, friction: f32) -> Self {
        Self { friction, ..self }
    }

    /// Sets the layers that it is on, and those that it meets.
    #[must_use]
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            layers,
            mask,
            ..self
        }
    }

    /// Sets the user value.
    #[must_use]
    pub fn with_user(self, user: u64) -> Self {
        Self { user, ..self }
    }

    pub(super) fn check(&self) -> Result<(), Error> {
        SHARE.check("restitution", self.restitution)?;
        NON_NEGATIVE.check("friction", self.friction)?;
        let require = |holds: bool, cause: &'static str| {
            holds.then_some(()).ok_or(Error::InvalidShape(cause))
        };
        let finite = |points: &[Vec2]| {
            points
                .iter()
                .try_for_each(|&point| FINITE.check_vector("a point", point))
        };
        match &self.outline {
            Outline::Floor { y } => FINITE.check("y", *y),
            Outline::Container { min, max } => {
                finite(&[*min, *max])?;
                require(
                    min.x < max.x && min.y < max.y,
                    "a container's min must be below its max on both axes",
                )
            }
            Outline::Chain(points) => finite(points).and(require(
                points.len() >= 2,
                "a chain needs at least 2 points",
            )),
            Outline::Polygon(points) => finite(points).and(require(
                points.len() >= 3,
                "a polygon needs at least 3 points",
            )),
        }
    }
}
