//! Casts, overlaps and sliding.

use std::cell::Cell;

use super::boundary::Results;
use super::declarations::c_struct;
use super::export::{Out, export};
use super::status::Checked;
use super::values::{Bits, MarblesTarget, Value, Vector};
use crate::generic::{Aabb, Ball, Dimension, Hit, Ray, World};
use crate::geometry::Euclidean;
use crate::{BodyId, Error, Filter, ShapeId, Target};

c_struct! {
    /// What a query may find. Start from marbles_filter_default.
    pub(super) struct MarblesFilter {
        /// Only what is on one of these layers.
        mask: u32,
        /// Whether sensors are found.
        sensors: bool,
        /// Whether a cast passes whatever it starts in or on, and what it moves away from or along.
        ignores_start: bool,
        ignores_leaving: bool,
        /// A body and a shape to leave out, or 0.
        ignored: Bits<BodyId>,
        ignored_shape: Bits<ShapeId>,
    }
}

impl MarblesFilter {
    pub(super) const DEFAULT: Self = Self {
        mask: u32::MAX,
        sensors: false,
        ignores_start: false,
        ignores_leaving: false,
        ignored: Bits::NONE,
        ignored_shape: Bits::NONE,
    };

    pub(super) fn read(&self) -> Filter {
        let mut filter = Filter::default()
            .with_mask(self.mask)
            .with_sensors(self.sensors)
            .ignoring(BodyId::from_bits(self.ignored.0))
            .ignoring_shape(ShapeId::from_bits(self.ignored_shape.0));
        if self.ignores_start {
            filter = filter.ignoring_start();
        }
        if self.ignores_leaving {
            filter = filter.ignoring_what_it_leaves();
        }
        filter
    }
}

c_struct! {
    /// Where a ray or a moving ball touches something. For a miss, it is all zero.
    pub(super) struct MarblesHit<S> {
        found: bool,
        /// The share of the motion that comes before the touch, from 0 to 1.
        time: f32,
        target: MarblesTarget,
        /// The point of the target's surface, and its outward unit normal there.
        point: S::Vector,
        normal: S::Vector,
    }
}

impl<S: Dimension> Value for Option<Hit<S>> {
    type C = MarblesHit<S>;

    fn to_c(self) -> MarblesHit<S> {
        let miss = Hit {
            target: Target::Body(BodyId::from_bits(0)),
            time: 0.0,
            point: Euclidean::ZERO,
            normal: Euclidean::ZERO,
        };
        let Hit {
            target,
            time,
            point,
            normal,
        } = self.unwrap_or(miss);
        MarblesHit {
            found: self.is_some(),
            time,
            target: target.to_c(),
            point,
            normal,
        }
    }

    fn from_c(hit: &MarblesHit<S>, name: &str) -> Checked<Self> {
        let (
            target,
            &MarblesHit {
                time,
                point,
                normal,
                ..
            },
        ) = (Value::from_c(&hit.target, name)?, hit);
        Ok(hit.found.then_some(Hit {
            target,
            time,
            point,
            normal,
        }))
    }
}

c_struct! {
    /// How a slide ended.
    pub(super) struct MarblesSlide<S> {
        position: S::Vector,
        /// The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
        motion: S::Vector,
    }
}

fn overlap(
    results: Results<'_, MarblesTarget>,
    query: impl FnOnce(&mut Vec<Target>) -> Result<(), Error>,
) -> Checked {
    thread_local! {
        /// Kept, so that a query allocates nothing.
        static TARGETS: Cell<Vec<Target>> = const { Cell::new(Vec::new()) };
    }
    // A thread that is ending has none any more.
    let mut targets = TARGETS.try_with(Cell::take).unwrap_or_default();
    query(&mut targets)?;
    results.fill(targets.iter().copied().map(Value::to_c))?;
    let _ = TARGETS.try_with(|kept| kept.set(targets));
    Ok(())
}

export! {
    /// Every body and shape but the sensors.
    fn marbles_filter_default() -> MarblesFilter {
        MarblesFilter::DEFAULT
    }

    /// Finds the first thing on the way from `origin` to `origin + delta`.
    fn marbles_cast_ray | marbles_cast_ray_3d(
        world: &World<S>, origin: Vector<S>, delta: Vector<S>, filter: &MarblesFilter, hit: Out<'_, MarblesHit<S>>
    ) {
        hit.set(world.cast_ray(Ray::new(origin, delta), filter.read())?.to_c())
    }

    /// Finds the first thing that a ball touches as it is carried along by `motion`.
    fn marbles_cast_circle | marbles_cast_sphere(
        world: &World<S>, center: Vector<S>, radius: f32, motion: Vector<S>, filter: &MarblesFilter,
        hit: Out<'_, MarblesHit<S>>
    ) {
        hit.set(world.cast_ball(Ball::new(center, radius), motion, filter.read())?.to_c())
    }

    /// Lists all that holds or touches a point.
    fn marbles_overlap_point | marbles_overlap_point_3d(
        world: &World<S>, point: Vector<S>, filter: &MarblesFilter; targets: [MarblesTarget]
    ) {
        overlap(targets, |found| world.overlap_point_into(point, filter.read(), found))
    }

    /// Lists all that overlaps or touches a ball.
    fn marbles_overlap_circle | marbles_overlap_sphere(
        world: &World<S>, center: Vector<S>, radius: f32, filter: &MarblesFilter; targets: [MarblesTarget]
    ) {
        overlap(targets, |found| world.overlap_ball_into(Ball::new(center, radius), filter.read(), found))
    }

    /// Lists all that overlaps or touches a box.
    fn marbles_overlap_box | marbles_overlap_box_3d(
        world: &World<S>, min: Vector<S>, max: Vector<S>, filter: &MarblesFilter; targets: [MarblesTarget]
    ) {
        overlap(targets, |found| world.overlap_box_into(Aabb { min, max }, filter.read(), found))
    }

    /// Sweeps a ball by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
    /// hits; up to 1 it is reflected. The world is not changed.
    fn marbles_move_and_slide | marbles_move_and_slide_3d(
        world: &World<S>, center: Vector<S>, radius: f32, motion: Vector<S>, bounce: f32, filter: &MarblesFilter,
        slide: Out<'_, MarblesSlide<S>>; hits: [MarblesHit<S>]
    ) {
        let end = world.move_and_slide(Ball::new(center, radius), motion, bounce, filter.read())?;
        slide.set(MarblesSlide { position: end.position, motion: end.motion })?;
        hits.fill(end.hits.into_iter().map(|hit| Some(hit).to_c()))
    }

    /// Lists what a body touches now. Each normal points at the body.
    fn marbles_body_contacts | marbles_body_contacts_3d(world: &World<S>, id: BodyId; contacts: [MarblesHit<S>]) {
        contacts.fill(world.contacts(id)?.into_iter().map(|hit| Some(hit).to_c()))
    }
}
