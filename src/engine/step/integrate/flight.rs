//! What gravity, forces and damping alone do to a body in a step.

use std::ops::Range;

use crate::count::Components;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::store::{Region, Sparse};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Vector};

/// One number of each of the first items, and 0 in the lanes past them.
#[inline(always)]
pub(super) fn each<L: Lanes, T: Copy>(
    lanes: L,
    items: &[T],
    number: impl Fn(T) -> f32,
) -> L::Floats {
    let mut numbers = [0.0; MAX_WIDTH];
    for (to, &item) in numbers[..L::WIDTH].iter_mut().zip(items) {
        *to = number(item);
    }
    lanes.load(&numbers)
}

/// The same for vectors.
#[inline(always)]
pub(super) fn each_vector<L: Lanes, V: Components>(lanes: L, items: &[V]) -> Vector<L, V::Count> {
    let mut vector = Vector::<L, V::Count>::zero(lanes);
    for axis in 0..<V::Count as crate::count::Count>::LEN {
        vector.0[axis] = each(
            lanes,
            items,
            #[inline(always)]
            |item| item.at(axis),
        );
    }
    vector
}

/// The columns by which bodies fall otherwise than the world's gravity says.
pub(super) struct FallColumns<'a, S: Space> {
    pub(super) gravity_scale: &'a Sparse<f32>,
    pub(super) steady_force: &'a Sparse<S::Vector>,
    pub(super) max_speed: &'a Sparse<f32>,
    pub(super) mass: &'a [f32],
}

impl<'a, S: Space> FallColumns<'a, S> {
    #[inline]
    pub(super) fn rows(&self, region: Region, slots: Range<usize>) -> Fall<'a, S> {
        let falls = region != Region::Kinematic;
        Fall {
            gravity_scale: self.gravity_scale.slice(slots.clone()).filter(|_| falls),
            steady_force: self.steady_force.slice(slots.clone()).filter(|_| falls),
            max_speed: self.max_speed.slice(slots.clone()).filter(|_| falls),
            mass: &self.mass[slots],
        }
    }
}

/// Those of them that are in use, for a block.
pub(super) struct Fall<'a, S: Space> {
    gravity_scale: Option<&'a [f32]>,
    steady_force: Option<&'a [S::Vector]>,
    max_speed: Option<&'a [f32]>,
    mass: &'a [f32],
}

impl<S: Space> Fall<'_, S> {
    #[inline(always)]
    pub(super) fn has_own_gravity(&self) -> bool {
        self.gravity_scale.is_some() | self.steady_force.is_some()
    }

    /// The steady acceleration of the bodies from `row` on.
    #[inline(always)]
    pub(super) fn gravity<L: Lanes>(
        &self,
        lanes: L,
        row: usize,
        mut gravity: Vector<L, S>,
    ) -> Vector<L, S> {
        if let Some(scales) = self.gravity_scale {
            gravity = gravity * lanes.load_or(&scales[row..], 1.0);
        }
        if let Some(forces) = self.steady_force {
            gravity = gravity
                + each_vector(lanes, &forces[row..]) / lanes.load_or(&self.mass[row..], 1.0);
        }
        gravity
    }

    #[inline(always)]
    pub(super) fn max_speed<L: Lanes>(&self, lanes: L, row: usize) -> Option<L::Floats> {
        Some(lanes.load_or(&self.max_speed?[row..], f32::MAX))
    }
}

/// The free flight of one vector of bodies.
pub(crate) struct Flight<L: Lanes, S: Space> {
    /// At the start, after damping.
    pub(crate) velocity: Vector<L, S>,
    /// What the mean velocity over the step has more than that.
    ///
    /// Gravity follows its exact parabola, since Euler's would drain a bouncing ball. A force acts
    /// at the start, as in symplectic Euler, since a parabola would pump up a body on a spring.
    pub(crate) lead: Vector<L, S>,
    pub(crate) acceleration: Vector<L, S>,
}

/// Gives the flights of a block's bodies.
pub(crate) struct FreeFlight<'a, L: Lanes, S: Space> {
    lanes: L,
    velocity: S::Of<&'a [f32]>,
    acceleration: Option<S::Of<&'a [f32]>>,
    gravity: Vector<L, S>,
    fall: Fall<'a, S>,
    damping: Damping<'a, L>,
    dt: f32,
}

impl<'a, L: Lanes, S: Space> FreeFlight<'a, L, S> {
    #[inline(always)]
    pub(crate) fn new(lanes: L, slots: Range<usize>, context: &Context<'a, S>) -> Self {
        let (settings, columns) = (&context.parameters.settings, context.columns);
        let fall = FallColumns {
            gravity_scale: &columns.gravity_scale,
            steady_force: &columns.steady_force,
            max_speed: &columns.max_speed,
            mass: &columns.mass,
        };
        Self {
            lanes,
            dt: context.parameters.dt,
            velocity: columns.velocity.slices(slots.clone()),
            acceleration: (columns.acceleration.used()).map(|column| column.slices(slots.clone())),
            gravity: Vector::splat(lanes, context.region.gravity(settings.gravity)),
            damping: Damping::new(
                lanes,
                settings.linear_damping,
                columns.linear_damping.slice(slots.clone()),
                context,
            ),
            fall: fall.rows(context.region, slots),
        }
    }

    #[inline(always)]
    pub(crate) fn at(&self, row: usize) -> Flight<L, S> {
        let (lanes, dt) = (self.lanes, self.lanes.splat(self.dt));
        let gravity = self.fall.gravity(lanes, row, self.gravity);
        let forced = match &self.acceleration {
            Some(acceleration) => Vector::load_or(lanes, acceleration, row, 0.0),
            None => Vector::zero(lanes),
        };
        let mut flight = Flight {
            velocity: Vector::load_or(lanes, &self.velocity, row, 0.0)
                * self.damping.share_left(lanes, row),
            lead: (gravity * lanes.splat(0.5) + forced) * dt,
            acceleration: gravity + forced,
        };
        if let Some(most) = self.fall.max_speed(lanes, row) {
            let velocity = flight.velocity.limited(lanes, most);
            let (mean, end) = (velocity + flight.lead, velocity + flight.acceleration * dt);
            let exceeds = end.length_squared().gt(most * most);
            flight = Flight {
                velocity,
                lead: Vector::select(exceeds, mean.limited(lanes, most) - velocity, flight.lead),
                acceleration: Vector::select(
                    exceeds,
                    (end.limited(lanes, most) - velocity) / dt,
                    flight.acceleration,
                ),
            };
        }
        flight
    }
}

/// The world's rate of decay and the bodies' own, for a block.
pub(super) struct Damping<'a, L: Lanes> {
    rate: f32,
    own: Option<&'a [f32]>,
    dt: f32,
    /// The share left where bodies have none of their own.
    usual: L::Floats,
}

impl<'a, L: Lanes> Damping<'a, L> {
    #[inline(always)]
    pub(super) fn new<S: Space>(
        lanes: L,
        rate: f32,
        own: Option<&'a [f32]>,
        context: &Context<'_, S>,
    ) -> Self {
        let (rate, own) = if context.region == Region::Kinematic {
            (0.0, None)
        } else {
            (rate, own)
        };
        let dt = context.parameters.dt;
        Self {
            rate,
            own,
            dt,
            usual: lanes.splat(1.0 / (1.0 + rate * dt)),
        }
    }

    /// Of a speed, after the step.
    #[inline(always)]
    pub(super) fn share_left(&self, lanes: L, row: usize) -> L::Floats {
        let Some(own) = self.own else {
            return self.usual;
        };
        let (one, rate) = (
            lanes.splat(1.0),
            lanes.splat(self.rate) + lanes.load_or(&own[row..], 0.0),
        );
        one / (one + rate * lanes.splat(self.dt))
    }
}
