//! The work of a world, compiled here once for each dimension.
//!
//! Generic code is otherwise compiled in the crate that calls it: again in each, and with that
//! crate's settings, which in a debug build would make a step a hundred times slower.

use super::advance::Engine;
use super::model::{Body, BodyId, Error, Recorder, Shape, ShapeId, Target};
use super::query::{
    AwakeIndex, ContactForce, Hit, Search, Slide, contact_forces, contacts, force_on,
    move_and_slide,
};
use super::snapshot;
use super::space::Space;
use super::store::{Bodies, Level, State, StoredShape};
use crate::count::Dim;
use crate::geometry::Precise;
use crate::geometry::generic::{Aabb, Ball, Ray};

/// The plane or space: [`D2`](crate::generic::D2) or `D3`. It is sealed.
///
/// `Self::Vector` is its vector.
pub trait Dimension: Compiled {}

/// Declares `Compiled` with these functions, and implements it for each dimension.
macro_rules! compiled {
    ($(fn $name:ident $parameters:tt $(-> $result:ty)? $body:block)*) => {
        pub(crate) trait Compiled: Space {
            $(fn $name $parameters $(-> $result)?;)*
        }

        impl Dimension for Dim<2> {}
        impl Compiled for Dim<2> {
            $(#[inline(never)] fn $name $parameters $(-> $result)? $body)*
        }

        #[cfg(feature = "3d")]
        impl Dimension for Dim<3> {}
        #[cfg(feature = "3d")]
        impl Compiled for Dim<3> {
            $(#[inline(never)] fn $name $parameters $(-> $result)? $body)*
        }
    };
}

compiled! {
    fn advance(engine: &mut Engine<Self>, dt: f32, recorder: &mut Recorder) -> Result<(), Error> {
        engine.advance(dt, recorder)
    }

    fn insert_body(bodies: &mut Bodies<Self>, body: Body<Self>, serial: u64) -> BodyId {
        bodies.insert(body, serial)
    }

    fn replace_body(bodies: &mut Bodies<Self>, slot: usize, body: Body<Self>) {
        bodies.replace(slot, body);
    }

    fn remove_body(bodies: &mut Bodies<Self>, slot: usize) {
        bodies.remove(slot);
    }

    fn wake_body(bodies: &mut Bodies<Self>, slot: usize) -> usize {
        bodies.wake(slot)
    }

    fn insert_shape(level: &mut Level<Self>, id: ShapeId, shape: Shape<Self>, serial: u64) {
        level.insert(id, shape, serial);
    }

    fn replace_shape(level: &mut Level<Self>, id: ShapeId, shape: Shape<Self>, serial: u64) -> Result<(), Error> {
        level.replace(id, shape, serial)
    }

    fn prepare_queries(index: &AwakeIndex<Self>, bodies: &Bodies<Self>) {
        index.runs(bodies);
    }

    fn cast(search: Search<'_, Self>, ray: Ray<Self>, radius: f32) -> Option<Hit<Self>> {
        search.cast(ray, radius)
    }

    fn overlap_ball(search: Search<'_, Self>, ball: Ball<Self>, targets: &mut Vec<Target>) {
        search.overlapping((ball.bounds(), ball.center), |solid| solid.overlaps_ball(ball), targets);
    }

    fn overlap_box(search: Search<'_, Self>, region: Aabb<Self>, targets: &mut Vec<Target>) {
        search.overlapping((region, region.min), |solid| solid.overlaps_box(region), targets);
    }

    fn slide(search: Search<'_, Self>, ball: Ball<Self>, motion: Self::Vector, bounce: f32) -> Slide<Self> {
        move_and_slide(search, ball, motion, bounce)
    }

    fn contacts(search: Search<'_, Self>, slot: usize) -> Vec<Hit<Self>> {
        contacts(search, slot)
    }

    fn contact_forces(state: &State<Self>) -> Vec<ContactForce<Self>> {
        contact_forces(state)
    }

    fn force_on(search: Search<'_, Self>, stored: &StoredShape<Self>) -> Option<Precise<Self>> {
        force_on(search, stored)
    }

    fn copy(from: &State<Self>, to: &mut State<Self>) {
        to.clone_from(from);
    }

    fn hash(state: &State<Self>) -> u64 {
        snapshot::hash(state)
    }

    fn encode(state: &State<Self>) -> Vec<u8> {
        snapshot::encode(state)
    }

    fn decode(bytes: &[u8]) -> Result<State<Self>, Error> {
        snapshot::decode(bytes)
    }
}
