//! The work of a world, compiled here once for each dimension.
//!
//! Generic code is otherwise compiled in the crate that calls it: again in each, and with that
//! crate's settings, which in a debug build would make a step a hundred times slower.

use super::advance::Engine;
use super::model::{Error, Recorder, Target};
use super::query::{Hit, Search, Slide, contacts, move_and_slide};
use super::snapshot;
use super::space::Space;
use super::store::State;
use crate::count::Dim;
use crate::geometry::generic::{Aabb, Ball, Ray};

/// The plane or space: [`D2`](crate::generic::D2) or `D3`. It is sealed.
///
/// `Self::Vector` is its vector.
pub trait Dimension: Compiled {}

pub(crate) trait Compiled: Space {
    fn advance(engine: &mut Engine<Self>, dt: f32, recorder: &mut Recorder) -> Result<(), Error>;
    fn cast(search: Search<'_, Self>, ray: Ray<Self>, radius: f32) -> Option<Hit<Self>>;
    fn overlap_ball(search: Search<'_, Self>, ball: Ball<Self>, targets: &mut Vec<Target>);
    fn overlap_box(search: Search<'_, Self>, region: Aabb<Self>, targets: &mut Vec<Target>);
    fn slide(
        search: Search<'_, Self>,
        ball: Ball<Self>,
        motion: Self::Vector,
        bounce: f32,
    ) -> Slide<Self>;
    fn contacts(search: Search<'_, Self>, slot: usize) -> Vec<Hit<Self>>;
    fn encode(state: &State<Self>) -> Vec<u8>;
    fn decode(bytes: &[u8]) -> Result<State<Self>, Error>;
}

macro_rules! compile {
    ($space:ty) => {
        impl Dimension for $space {}

        impl Compiled for $space {
            #[inline(never)]
            fn advance(
                engine: &mut Engine<Self>,
                dt: f32,
                recorder: &mut Recorder,
            ) -> Result<(), Error> {
                engine.advance(dt, recorder)
            }

            #[inline(never)]
            fn cast(search: Search<'_, Self>, ray: Ray<Self>, radius: f32) -> Option<Hit<Self>> {
                search.cast(ray, radius)
            }

            #[inline(never)]
            fn overlap_ball(search: Search<'_, Self>, ball: Ball<Self>, targets: &mut Vec<Target>) {
                search.overlapping(ball.bounds(), |solid| solid.overlaps_ball(ball), targets);
            }

            #[inline(never)]
            fn overlap_box(
                search: Search<'_, Self>,
                region: Aabb<Self>,
                targets: &mut Vec<Target>,
            ) {
                search.overlapping(region, |solid| solid.overlaps_box(region), targets);
            }

            #[inline(never)]
            fn slide(
                search: Search<'_, Self>,
                ball: Ball<Self>,
                motion: Self::Vector,
                bounce: f32,
            ) -> Slide<Self> {
                move_and_slide(search, ball, motion, bounce)
            }

            #[inline(never)]
            fn contacts(search: Search<'_, Self>, slot: usize) -> Vec<Hit<Self>> {
                contacts(search, slot)
            }

            #[inline(never)]
            fn encode(state: &State<Self>) -> Vec<u8> {
                snapshot::encode(state)
            }

            #[inline(never)]
            fn decode(bytes: &[u8]) -> Result<State<Self>, Error> {
                snapshot::decode(bytes)
            }
        }
    };
}

compile!(Dim<2>);
#[cfg(feature = "3d")]
compile!(Dim<3>);
