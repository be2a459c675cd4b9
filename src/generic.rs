//! The types of a world, written once over the [`Dimension`].
//!
//! [`marbles::World`](crate::World) is `World<D2>` and `marbles::three::World` is `World<D3>`, and so
//! on for the rest. Name those, unless your own code serves both.
//!
//! ```
//! use marbles::generic::{Body, Dimension, Shape, World};
//!
//! fn steps_to_settle<D: Dimension>(start: D::Vector) -> Result<u64, marbles::Error> {
//!     let mut world = World::<D>::default();
//!     world.add_shape(Shape::floor(0.0))?;
//!     world.add(Body::new(start, 0.5))?;
//!     while world.step(1.0 / 60.0)?.awake > 0 {}
//!     Ok(world.steps())
//! }
//! assert!(steps_to_settle::<marbles::generic::D2>([0.0, 2.0].into())? < 100);
//! # Ok::<(), marbles::Error>(())
//! ```

use crate::count::Dim;
pub use crate::engine::{
    Anchor, Body, Character, ContactEvent, ContactForce, Dimension, Hit, Link, Settings, Shape,
    Slide, Snapshot, World,
};
pub use crate::geometry::generic::{Aabb, Ball, Impact, Ray};

/// The plane.
pub type D2 = Dim<2>;
/// Space.
#[cfg(feature = "3d")]
pub type D3 = Dim<3>;

/// Names the types of one dimension.
macro_rules! aliases {
    ($space:ty, $ball:literal) => {
        #[doc = concat!("A solid ", $ball, ".")]
        pub type Body = $crate::generic::Body<$space>;
        /// Two things began or ceased to touch.
        pub type ContactEvent = $crate::generic::ContactEvent<$space>;
        /// The force with which two things press on each other.
        pub type ContactForce = $crate::generic::ContactForce<$space>;
        #[doc = concat!("Where a ray or a moving ", $ball, " touches something.")]
        pub type Hit = $crate::generic::Hit<$space>;
        /// What a link's second end is tied to.
        pub type Anchor = $crate::generic::Anchor<$space>;
        /// A rod, a rope or a spring.
        pub type Link = $crate::generic::Link<$space>;
        #[doc = concat!("A ", $ball, " that walks, jumps and rides platforms.")]
        pub type Character = $crate::generic::Character<$space>;
        /// The physics of a world.
        pub type Settings = $crate::generic::Settings<$space>;
        /// A part of the level.
        pub type Shape = $crate::generic::Shape<$space>;
        /// The outcome of [`World::move_and_slide`].
        pub type Slide = $crate::generic::Slide<$space>;
        /// All that decides a world's future.
        pub type Snapshot = $crate::generic::Snapshot<$space>;
        #[doc = concat!("A world of ", $ball, "s, the level that they move in, and the means to step them.")]
        pub type World = $crate::generic::World<$space>;
    };
}
pub(crate) use aliases;
