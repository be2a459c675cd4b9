//! Contact constraints, laid out for lanes.
//!
//! An impulse is kept as the change in relative velocity that it causes, of which each body takes
//! its share. So no mass, however extreme, enters the arithmetic.

use crate::engine::step::scheduler::{Rows, rows};
use crate::engine::step::solver_set::{Motion, Other, SolverRows};
use crate::engine::store::{CachedContacts, Collider};
use crate::simd::MAX_WIDTH;

/// One field of each contact of a batch.
pub(crate) type PerLane<T> = [T; MAX_WIDTH];

/// Contacts that share no body, so that any width of lanes solves them alike.
///
/// Spare lanes repeat the last contact, and so write what it writes.
#[derive(Clone, Default)]
#[repr(C, align(64))]
pub(crate) struct Batch<S> {
    /// The row of the body that caches the contact's load.
    pub(crate) a: PerLane<u32>,
    /// From `a` toward the other side, by axis. It is fixed for the step.
    pub(crate) normal: [PerLane<f32>; 2],
    /// The gap along the normal at the start of the step. It is negative for an overlap.
    pub(crate) base_separation: PerLane<f32>,
    /// The same after the latest sub-step.
    pub(crate) separation: PerLane<f32>,
    pub(crate) friction: PerLane<f32>,
    pub(crate) max_push_speed: PerLane<f32>,
    /// Accumulated in the current sub-step.
    pub(crate) normal_impulse: PerLane<f32>,
    pub(crate) tangent_impulse: PerLane<f32>,
    pub(crate) side: S,
}

impl<S> Batch<S> {
    /// Stored, it would cost each batch another line of cache.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        let last = self.a[MAX_WIDTH - 1];
        1 + self.a.iter().filter(|&&row| row != last).count()
    }
}

/// The other side of contacts within a set.
#[derive(Clone, Default)]
pub(crate) struct BodySide {
    pub(crate) b: PerLane<u32>,
}

/// The other side of contacts with obstacles.
#[derive(Clone, Default)]
pub(crate) struct ObstacleSide {
    /// Positions in the node's `obstacles`.
    pub(crate) obstacle: PerLane<u32>,
    /// Of the obstacle's surface.
    pub(crate) normal_velocity: PerLane<f32>,
    pub(crate) tangent_velocity: PerLane<f32>,
}

pub(crate) enum Opposite<'a> {
    Bodies(&'a BodySide),
    Obstacles(&'a ObstacleSide),
}

/// One of the two kinds of side, known when a kernel is compiled.
pub(crate) trait Side {
    fn opposite(&self) -> Opposite<'_>;
}

impl Side for BodySide {
    #[inline(always)]
    fn opposite(&self) -> Opposite<'_> {
        Opposite::Bodies(self)
    }
}

impl Side for ObstacleSide {
    #[inline(always)]
    fn opposite(&self) -> Opposite<'_> {
        Opposite::Obstacles(self)
    }
}

/// The pairs of one node of the scheduler, sorted by what becomes of them.
#[derive(Default)]
pub(crate) struct NodeContacts {
    pub(crate) with_bodies: Vec<Batch<BodySide>>,
    /// Of the pairs in `with_bodies`.
    pub(super) digest: u64,
    pub(crate) with_obstacles: Vec<Batch<ObstacleSide>>,
    pub(super) obstacles: Vec<Collider>,
    /// The contacts in those batches.
    pub(crate) count: usize,
    /// With events on: each batch's normal impulses over the step, `with_bodies` first.
    pub(crate) total_impulses: Vec<PerLane<f32>>,
    /// The two rows of each pair that gets no soft contact, and is left to the impacts. They are
    /// padded with zeros to whole vectors.
    pub(crate) unconstrained: [Vec<u32>; 2],
    /// How many of those close their gap within the step.
    pub(crate) meeting: usize,
    /// How many of those close fast enough to throw a body out of its box, and not just because
    /// both are fast.
    pub(crate) scattering: usize,
    /// The pairs in which one is a sensor, if events are on.
    pub(crate) sensed: Vec<(u32, Other)>,
    /// For a block: whether any of its bodies has a soft contact, here or in a branch above.
    pub(crate) is_active: bool,
}

impl NodeContacts {
    /// The other side of one of its contacts.
    #[inline(always)]
    pub(crate) fn other<S: Side>(&self, batch: &Batch<S>, lane: usize) -> Other {
        match batch.side.opposite() {
            Opposite::Bodies(side) => Other::Row(side.b[lane]),
            Opposite::Obstacles(side) => {
                Other::Obstacle(self.obstacles[side.obstacle[lane] as usize])
            }
        }
    }
}

rows! {
    /// Whole blocks of a set, with what their contacts keep for each body.
    pub(crate) struct ContactRows<'a> {
        pub(crate) bodies: SolverRows<'a>,
        pub(super) cached: &'a mut [CachedContacts],
        pub(super) cached_lens: &'a mut [u8],
        /// While colouring: the colours taken, a bit each. Otherwise zero.
        pub(super) colours: &'a mut [u32],
        /// The motion a sub-step ago.
        pub(super) previous: &'a mut [Motion],
    }
}
