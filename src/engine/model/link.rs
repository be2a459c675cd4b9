//! A link, as a caller describes it and reads it back.

use super::choice::choice;
use super::fields::link_fields;
use super::limits::{CEILING, FINITE, NON_NEGATIVE, checked_struct};
use super::{BodyId, Error};
use crate::engine::space::Space;

choice! {
    /// How a link holds its length.
    #[derive(Default)]
    pub enum LinkKind {
        /// Pushes and pulls to keep it.
        #[default]
        Rod = "rod",
        /// Only pulls, and is slack when its ends are nearer.
        Rope = "rope",
        /// Pushes and pulls in proportion to how far off it is.
        Spring = "spring",
    }
}

/// What a link's second end is tied to. A body's handle converts into one, as does a point.
#[derive(Clone, Copy, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[cfg_attr(feature = "serde", serde(bound = ""))]
#[non_exhaustive]
pub enum Anchor<S: Space> {
    /// The centre of a body.
    Body(BodyId),
    /// A point that stays put.
    Point(S::Vector),
}

impl<S: Space> From<BodyId> for Anchor<S> {
    fn from(id: BodyId) -> Self {
        Self::Body(id)
    }
}

macro_rules! anchor_at {
    ($len:literal: $($point:ty),*) => {$(
        impl From<$point> for Anchor<crate::count::Dim<$len>> {
            fn from(point: $point) -> Self {
                Self::Point(point.into())
            }
        }
    )*};
}
anchor_at!(2: [f32; 2], crate::geometry::Vec2);
#[cfg(feature = "3d")]
anchor_at!(3: [f32; 3], crate::geometry::Vec3);

link_fields!(checked_struct {
    /// A rod, a rope or a spring, from the centre of a body to that of another or to a point.
    ///
    /// The link itself collides with nothing, and its two bodies still collide with each other.
    ///
    /// ```
    /// use marbles::{Body, Link, World};
    ///
    /// let mut world = World::default();
    /// let bob = world.add(Body::new([0.0, 3.0], 0.5).with_mass(2.0))?;
    /// let rope = world.add_link(Link::rope(bob, [0.0, 5.0], 2.0))?;
    /// while world.step(1.0 / 60.0)?.awake > 0 {}
    /// assert!((world.link_force(rope)? - 20.0).abs() < 0.1);
    /// # Ok::<(), marbles::Error>(())
    /// ```
    #[derive(Clone, Copy, Debug, PartialEq)]
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    #[cfg_attr(feature = "serde", serde(bound = "", default = "Link::plain"))]
    pub struct {
        /// The first end.
        a: BodyId = BodyId::from_bits(0);
        /// The second.
        b: Anchor<S> = Anchor::Body(BodyId::from_bits(0));
    }
});

impl<S: Space> Link<S> {
    /// Keeps its ends `length` apart.
    pub fn rod(a: BodyId, b: impl Into<Anchor<S>>, length: f32) -> Self {
        Self {
            a,
            b: b.into(),
            length,
            ..Self::plain()
        }
    }

    /// Keeps its ends at most `length` apart.
    pub fn rope(a: BodyId, b: impl Into<Anchor<S>>, length: f32) -> Self {
        Self::rod(a, b, length).with_kind(LinkKind::Rope)
    }

    /// Draws its ends toward being `length` apart.
    pub fn spring(a: BodyId, b: impl Into<Anchor<S>>, length: f32) -> Self {
        Self::rod(a, b, length).with_kind(LinkKind::Spring)
    }

    /// One or two.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = BodyId> + use<S> {
        let b = match self.b {
            Anchor::Body(id) => Some(id),
            Anchor::Point(_) => None,
        };
        [self.a].into_iter().chain(b)
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        match self.b {
            Anchor::Body(id) if id == self.a => Err(Error::LinkedToItself(id)),
            Anchor::Body(_) => self.check_fields(),
            Anchor::Point(point) => FINITE
                .check("the link's point", point)
                .and_then(|()| self.check_fields()),
        }
    }
}
