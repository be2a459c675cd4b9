//! A link, as a caller describes it and reads it back.

use std::fmt;
use std::str::FromStr;

use super::limits::{CEILING, FINITE, NON_NEGATIVE, checked_struct};
use super::{BodyId, Error};
use crate::engine::space::Space;

/// How a link holds its length.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum LinkKind {
    /// Pushes and pulls to keep it.
    #[default]
    Rod,
    /// Only pulls, and is slack when its ends are nearer.
    Rope,
    /// Pushes and pulls in proportion to how far off it is.
    Spring,
}

impl LinkKind {
    pub(crate) const ALL: [Self; 3] = [Self::Rod, Self::Rope, Self::Spring];

    /// The name used in scene files.
    pub fn name(self) -> &'static str {
        ["rod", "rope", "spring"][self as usize]
    }
}

impl fmt::Display for LinkKind {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for LinkKind {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|kind| kind.name() == name);
        found.ok_or_else(|| Error::UnknownName {
            name: name.into(),
            expected: "rod, rope or spring",
        })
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

checked_struct! {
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
    pub struct Link<S: Space> {
        /// The first end.
        a: BodyId = BodyId::from_bits(0);
        /// The second.
        b: Anchor<S> = Anchor::Body(BodyId::from_bits(0));
        /// How it holds its length.
        kind: LinkKind = LinkKind::Rod => with_kind;
        /// The distance that it holds its ends at.
        length: f32 = 0.0, NON_NEGATIVE => with_length;
        /// How many times a second a spring would swing its two ends alone. 2 by default.
        frequency: f32 = 2.0, NON_NEGATIVE => with_frequency;
        /// How soon that swing dies: never at 0, and without overshoot from 1. 0.5 by default.
        damping_ratio: f32 = 0.5, NON_NEGATIVE => with_damping_ratio;
        /// It breaks if its mean force over a step is more. `f32::MAX` by default.
        breaking_force: f32 = f32::MAX, CEILING => with_breaking_force;
        /// Yours. The engine only keeps it.
        user: u64 = 0 => with_user;
    }
}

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
