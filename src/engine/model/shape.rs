//! A piece of the level, as a caller describes it.

use super::Error;
use super::limits::{FINITE, NON_NEGATIVE, SHARE, checked_struct};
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

checked_struct! {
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
    pub struct Shape {
        /// Where it is.
        outline: Outline = Outline::Floor { y: 0.0 };
        /// From 0 to 1.
        restitution: f32 = 1.0, SHARE => with_restitution;
        /// Coulomb's coefficient.
        friction: f32 = 1.0, NON_NEGATIVE => with_friction;
        /// The layers that it is on, a bit each. 1 by default.
        layers: u32 = 1;
        /// The layers that it meets. All by default.
        mask: u32 = u32::MAX;
        /// Yours. The engine only keeps it.
        user: u64 = 0 => with_user;
    }
}

impl Shape {
    fn new(outline: Outline) -> Self {
        Self {
            outline,
            ..Self::DEFAULT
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

    /// Sets the layers that it is on, and those that it meets.
    #[must_use]
    pub fn with_layers(self, layers: u32, mask: u32) -> Self {
        Self {
            layers,
            mask,
            ..self
        }
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        self.check_fields()?;
        let require = |holds: bool, cause: &'static str| {
            holds.then_some(()).ok_or(Error::InvalidShape(cause))
        };
        let finite = |points: &[Vec2]| {
            points
                .iter()
                .try_for_each(|&point| FINITE.check("a point", point))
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
