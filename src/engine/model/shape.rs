//! A piece of the level, as a caller describes it.

use super::fields::shape_fields;
use super::limits::{NON_NEGATIVE, SHAPE_SPIN, SHARE, SIGNED, checked_struct};
use super::{Combine, Error};
use crate::count::Dim;
use crate::engine::space::Space;
use crate::engine::space::{Boundary, Turning, require, two};
use crate::geometry::{Euclidean, Pose, Primitive, Spin, Vec2};
#[cfg(feature = "3d")]
use crate::{engine::space::three, geometry::Vec3};

shape_fields!(checked_struct {
    /// A part of the level. Nothing pushes it, but it can be moved.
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
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(bound = "", default = "Shape::plain"))]
    pub struct {
        /// Where it is before its `angle` and `offset` apply.
        outline: S::Outline = S::Outline::floor(0.0);
    }
});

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
        self.check_amended()?;
        self.outline.check()?;
        self.check_substance()
    }

    /// The same for one whose outline and `solid` are those of a valid shape. Its cost does not grow with them.
    pub(crate) fn check_amended(&self) -> Result<(), Error> {
        self.check_fields()?;
        self.angle.check()?;
        require(
            !(self.solid && self.one_sided),
            "a solid shape cannot be one-sided",
        )
    }

    fn check_substance(&self) -> Result<(), Error> {
        require(
            self.radius == 0.0 || self.has_facets(),
            "a floor, a container or a plane is endless, and takes no radius",
        )?;
        require(
            !self.solid || !self.has_facets() || self.outline.is_closed(),
            "only a closed outline can be solid: a polygon, or a mesh with no open edge",
        )
    }

    pub(crate) fn has_facets(&self) -> bool {
        matches!(self.outline.piece(0), Primitive::Facet(_))
    }

    /// Whether it has the same walls where its outline has them.
    pub(crate) fn is_built_like(&self, other: &Self) -> bool {
        (self.radius, self.solid) == (other.radius, other.solid) && self.outline == other.outline
    }

    /// Sets [`pivot`](Self::pivot).
    #[must_use]
    pub fn with_pivot(self, pivot: impl Into<S::Vector>) -> Self {
        Self {
            pivot: pivot.into(),
            ..self
        }
    }

    /// Sets [`velocity`](Self::velocity).
    #[must_use]
    pub fn with_velocity(self, velocity: impl Into<S::Vector>) -> Self {
        Self {
            velocity: velocity.into(),
            ..self
        }
    }

    /// Where a point of the outline is now.
    pub fn place(&self, point: impl Into<S::Vector>) -> S::Vector {
        self.pose().place(point.into())
    }

    pub(crate) fn pose(&self) -> Pose<S> {
        Pose {
            pivot: self.pivot.precise(),
            rotation: self.angle.rotation(),
            offset: self.offset.precise(),
        }
    }

    /// Whether it is anywhere but at its outline.
    pub(crate) fn is_displaced(&self) -> bool {
        self.offset != S::Vector::ZERO || self.angle != S::Angle::default()
    }

    /// Its pose, unless it stands at its outline.
    pub(crate) fn displacement(&self) -> Option<Pose<S>> {
        self.is_displaced().then(|| self.pose())
    }

    pub(crate) fn is_moving(&self) -> bool {
        self.velocity != S::Vector::ZERO || self.spin != Spin::<S>::ZERO
    }

    /// Its convex pieces where they are now.
    pub(crate) fn primitives(&self) -> impl ExactSizeIterator<Item = Primitive<S>> {
        let pose = self.displacement();
        let pieces = (0..self.outline.pieces()).map(|index| self.outline.piece(index));
        pieces.map(move |piece| pose.map_or(piece, |pose| pose.place_primitive(piece)))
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
    /// The outline where it is now, to be drawn.
    #[cfg(feature = "cli")]
    pub(crate) fn placed_outline(&self) -> three::Outline {
        let pose = self.pose();
        match self.is_displaced() {
            true => self.outline.map(|point| pose.place(point)),
            false => self.outline.clone(),
        }
    }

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
