//! A piece of the level, as a caller describes it.

use super::Error;
use super::limits::{NON_NEGATIVE, SHARE, checked_struct};
use crate::count::Dim;
use crate::engine::space::Space;
use crate::engine::space::{Boundary, two};
use crate::geometry::Vec2;
#[cfg(feature = "3d")]
use crate::{engine::space::three, geometry::Vec3};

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
    pub struct Shape<S: Space> {
        /// Where it is.
        outline: S::Outline = S::Outline::floor(0.0);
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

impl<S: Space> Shape<S> {
    fn new(outline: S::Outline) -> Self {
        Self {
            outline,
            ..Self::plain()
        }
    }

    /// An endless floor at height `y`.
    pub fn floor(y: f32) -> Self {
        Self::new(S::Outline::floor(y))
    }

    /// Walls that keep bodies between two corners.
    pub fn container(min: impl Into<S::Vector>, max: impl Into<S::Vector>) -> Self {
        Self::new(S::Outline::container(min.into(), max.into()))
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
        self.check_fields().and_then(|()| self.outline.check())
    }
}

impl Shape<Dim<2>> {
    /// A chain of one segment.
    pub fn segment(from: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        Self::chain([from.into(), to.into()])
    }

    /// Segments through two or more points.
    pub fn chain(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(two::Outline::Chain(
            points.into_iter().map(Into::into).collect(),
        ))
    }

    /// The closed outline through three or more points.
    pub fn polygon(points: impl IntoIterator<Item: Into<Vec2>>) -> Self {
        Self::new(two::Outline::Polygon(
            points.into_iter().map(Into::into).collect(),
        ))
    }
}

#[cfg(feature = "3d")]
impl Shape<Dim<3>> {
    /// An endless plane through `point`, which is open on the side that `normal` points to.
    pub fn plane(point: impl Into<Vec3>, normal: impl Into<Vec3>) -> Self {
        let (point, normal) = (point.into(), normal.into());
        Self::new(three::Outline::Plane { point, normal })
    }

    /// Two-sided triangles, each of which names three of the `vertices` by their positions.
    pub fn mesh(
        vertices: impl IntoIterator<Item: Into<Vec3>>,
        triangles: impl IntoIterator<Item = [u32; 3]>,
    ) -> Self {
        Self::new(three::Outline::Mesh {
            vertices: vertices.into_iter().map(Into::into).collect(),
            triangles: triangles.into_iter().collect(),
        })
    }
}
