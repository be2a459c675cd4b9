//! Contact constraints, laid out for lanes.
//!
//! An impulse is kept as the change in relative velocity that it causes, of which each body takes
//! its share. So no mass, however extreme, enters the arithmetic.

use crate::count::Count;
use crate::engine::space::Space;
use crate::engine::step::colour::PerLane;
use crate::engine::step::links::NodeLinks;
use crate::engine::step::scheduler::{Rows, rows};
use crate::engine::step::solver_set::{Motion, Other, SolverRows};
use crate::engine::store::{CachedContacts, Collider, ContactLoad};
use crate::geometry::Geometry;
use crate::simd::MAX_WIDTH;
use crate::simd::Packed;

type SpinPerLane<S> = <<S as Geometry>::SpinAxes as Count>::Of<PerLane<f32>>;

/// Contacts that share no body, so that any width of lanes solves them alike.
///
/// Spare lanes repeat the last contact, and so write what it writes.
#[derive(Clone)]
#[repr(C, align(64))]
pub(crate) struct Batch<S: Space, O> {
    /// The row of the body that caches the contact's load.
    pub(crate) a: PerLane<u32>,
    /// From `a` toward the other side, by axis. It is fixed for the step.
    pub(crate) normal: S::Of<PerLane<f32>>,
    /// The gap along the normal at the start of the step. It is negative for an overlap.
    pub(crate) base_separation: PerLane<f32>,
    /// The same after the latest sub-step.
    pub(crate) separation: PerLane<f32>,
    pub(crate) friction: PerLane<f32>,
    /// The smaller of the two.
    pub(crate) radius: PerLane<f32>,
    /// Accumulated in the current sub-step.
    pub(crate) normal_impulse: PerLane<f32>,
    /// As the normal's cross product with it, which needs no tangents to be chosen.
    pub(crate) tangent_impulse: SpinPerLane<S>,
    pub(crate) side: O,
}

impl<S: Space, O: Default> Default for Batch<S, O> {
    fn default() -> Self {
        let zero = [0.0; MAX_WIDTH];
        Self {
            a: [0; MAX_WIDTH],
            normal: S::repeat(zero),
            base_separation: zero,
            separation: zero,
            friction: zero,
            radius: zero,
            normal_impulse: zero,
            tangent_impulse: S::SpinAxes::repeat(zero),
            side: O::default(),
        }
    }
}

impl<S: Space, O> Batch<S, O> {
    /// The contacts that are not padding. Stored, the count would cost each batch another line of cache.
    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        let last = self.a[MAX_WIDTH - 1];
        1 + self.a.iter().filter(|&&row| row != last).count()
    }

    /// A bit for the lane of each of those.
    #[inline(always)]
    pub(crate) fn filled(&self) -> u32 {
        u32::MAX >> (32 - self.len())
    }
}

/// The other side of contacts within a set.
#[derive(Clone, Default)]
pub(crate) struct BodySide {
    pub(crate) b: PerLane<u32>,
}

/// The other side of contacts with obstacles.
#[derive(Clone)]
pub(crate) struct ObstacleSide<S: Space> {
    /// Positions in the node's `obstacles`.
    pub(crate) obstacle: PerLane<u32>,
    /// Of the obstacle's surface.
    pub(crate) normal_velocity: PerLane<f32>,
    pub(crate) tangent_velocity: SpinPerLane<S>,
    /// The body's share of an impulse. It is below 1 against a sleeper, whose contact bears what it did awake.
    pub(crate) share: PerLane<f32>,
    /// A bit for each contact that began the step with a gap and no load.
    pub(crate) open: u32,
}

impl<S: Space> Default for ObstacleSide<S> {
    fn default() -> Self {
        Self {
            obstacle: [0; MAX_WIDTH],
            normal_velocity: [0.0; MAX_WIDTH],
            share: [1.0; MAX_WIDTH],
            open: 0,
            tangent_velocity: S::SpinAxes::repeat([0.0; MAX_WIDTH]),
        }
    }
}

/// The rolling resistance of a batch. An impulse is a torque's, over the reduced mass and the reduced radius.
#[derive(Clone)]
pub(crate) struct RollingBatch<S: Space> {
    /// Its position among the node's batches of its kind.
    pub(super) batch: usize,
    pub(super) resistance: PerLane<f32>,
    /// For each side: the reduced radius over its own, and what an impulse of 1 adds to the speed of its rim.
    pub(super) arms: [PerLane<f32>; 2],
    pub(super) gains: [PerLane<f32>; 2],
    /// The impulse that changes the speed of rolling by 1.
    pub(super) inertia: PerLane<f32>,
    /// An obstacle's spin times the reduced radius.
    pub(super) its_speed: SpinPerLane<S>,
    /// On `a`, accumulated in the current sub-step.
    pub(super) impulse: SpinPerLane<S>,
}

impl<S: Space> RollingBatch<S> {
    pub(super) fn beside(batch: usize) -> Self {
        let zero = [0.0; MAX_WIDTH];
        Self {
            batch,
            resistance: zero,
            arms: [zero; 2],
            gains: [zero; 2],
            inertia: zero,
            its_speed: S::SpinAxes::repeat(zero),
            impulse: S::SpinAxes::repeat(zero),
        }
    }

    /// Repeats the last of `len` contacts in the spare lanes.
    pub(super) fn pad(&mut self, len: usize) {
        let Self {
            resistance,
            arms,
            gains,
            inertia,
            its_speed,
            impulse,
            ..
        } = self;
        let spins = its_speed.as_mut().iter_mut().chain(impulse.as_mut());
        for field in [resistance, inertia]
            .into_iter()
            .chain(arms)
            .chain(gains)
            .chain(spins)
            .filter(|_| len < MAX_WIDTH)
        {
            let last = field[len - 1];
            field[len..].fill(last);
        }
    }
}

pub(crate) enum Opposite<'a, S: Space> {
    Bodies(&'a BodySide),
    Obstacles(&'a ObstacleSide<S>),
}

/// One of the two kinds of side, known when a kernel is compiled.
pub(crate) trait Side<S: Space> {
    fn opposite(&self) -> Opposite<'_, S>;
}

impl<S: Space> Side<S> for BodySide {
    #[inline(always)]
    fn opposite(&self) -> Opposite<'_, S> {
        Opposite::Bodies(self)
    }
}

impl<S: Space> Side<S> for ObstacleSide<S> {
    #[inline(always)]
    fn opposite(&self) -> Opposite<'_, S> {
        Opposite::Obstacles(self)
    }
}

/// The pairs of one node of the scheduler, sorted by what becomes of them.
#[derive(Default)]
pub(crate) struct NodeContacts<S: Space> {
    pub(crate) with_bodies: Vec<Batch<S, BodySide>>,
    /// Of the pairs in `with_bodies`.
    pub(super) digest: u64,
    pub(crate) with_obstacles: Vec<Batch<S, ObstacleSide<S>>>,
    pub(super) obstacles: Vec<Collider>,
    /// Beside those of each kind that resist rolling.
    pub(super) rolling: [Vec<RollingBatch<S>>; 2],
    /// The contacts in those batches.
    pub(crate) count: usize,
    /// If any body has a fixed rotation: for each batch, `with_bodies` first, a bit for each such body
    /// of `a` and of the other side.
    pub(super) fixed: Vec<[u32; 2]>,
    pub(crate) links: NodeLinks<S>,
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
    /// Whether any pair overlaps by more than the smaller radius.
    pub(super) has_deep_overlap: bool,
    /// The pairs in which one is a sensor, if events are on.
    pub(crate) sensed: Vec<(u32, Other)>,
    /// For a block: whether any of its bodies has a soft contact or a link, here or in a branch above.
    pub(crate) is_active: bool,
    /// If so, their motion a sub-step ago.
    pub(super) previous: Vec<Packed<Motion<S>>>,
}

impl<S: Space> AsMut<NodeLinks<S>> for NodeContacts<S> {
    fn as_mut(&mut self) -> &mut NodeLinks<S> {
        &mut self.links
    }
}

impl<S: Space> NodeContacts<S> {
    pub(super) fn mark_fixed(&mut self, fixed: Option<&[bool]>) {
        self.fixed.clear();
        let Some(fixed) = fixed else { return };
        let bits = |rows: &PerLane<u32>| {
            rows.iter()
                .rfold(0, |bits, &row| bits << 1 | u32::from(fixed[row as usize]))
        };
        self.fixed.extend(
            self.with_bodies
                .iter()
                .map(|batch| [bits(&batch.a), bits(&batch.side.b)]),
        );
        self.fixed
            .extend(self.with_obstacles.iter().map(|batch| [bits(&batch.a), 0]));
    }

    /// The other side of one of its contacts.
    #[inline(always)]
    pub(crate) fn other<O: Side<S>>(&self, batch: &Batch<S, O>, lane: usize) -> Other {
        match batch.side.opposite() {
            Opposite::Bodies(side) => Other::Row(side.b[lane]),
            Opposite::Obstacles(side) => {
                Other::Obstacle(self.obstacles[side.obstacle[lane] as usize])
            }
        }
    }
}

/// The cached loads of the slots from `start` on, which every task may read.
#[derive(Clone, Copy)]
pub(crate) struct RestingLoads<'a, S: Space> {
    pub(super) start: usize,
    pub(super) cached: &'a [CachedContacts<S>],
    pub(super) lens: &'a [u8],
}

impl<S: Space> RestingLoads<'_, S> {
    pub(super) fn find(&self, slot: usize, serial: u64) -> ContactLoad<S> {
        self.cached[slot - self.start].find(self.lens[slot - self.start], serial as u32)
    }
}

impl<'a, S: Space> Rows<'a> for RestingLoads<'a, S> {
    type Part<'b> = RestingLoads<'b, S>;

    fn whole(self) -> Self {
        self
    }

    fn split<'b>(loads: &'b mut Self::Part<'_>, _: usize) -> (Self::Part<'b>, Self::Part<'b>) {
        (*loads, *loads)
    }
}

rows! {
    /// Whole blocks of a set, with what their contacts keep for each body.
    pub(crate) struct ContactRows<'a, S: Space> {
        pub(crate) bodies: SolverRows<'a, S>,
        pub(super) cached: &'a mut [CachedContacts<S>],
        pub(super) cached_lens: &'a mut [u8],
        pub(super) resting: RestingLoads<'a, S>,
        /// While colouring: the colours taken, a bit each. Otherwise zero.
        pub(super) colours: &'a mut [u32],
    }
}

impl<S: Space> ContactRows<'_, S> {
    /// Of those that a body has cached, as an acceleration.
    #[inline]
    pub(crate) fn greatest_load(&self, row: usize) -> f32 {
        let loads = &self.cached[row].loads.as_ref()[..self.cached_lens[row].into()];
        loads.iter().fold(0.0, |most, load| load.normal.max(most))
    }
}
