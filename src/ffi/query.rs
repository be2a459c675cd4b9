//! Casts, overlaps and sliding.

use std::cell::Cell;
use std::mem::MaybeUninit;

use super::boundary::{Results, check_reserved, require};
use super::held::{Held, MarblesWorld};
use super::status::{Checked, MarblesStatus, guard};
use super::values::{MarblesBodyId, MarblesTarget, MarblesVec2, convert};
use crate::generic::{self, D2, World};
use crate::geometry::{Aabb, Circle, Ray};
use crate::{BodyId, Error, Filter, Hit, Target};

/// What a query may find. Start from marbles_filter_default.
#[repr(C)]
pub struct MarblesFilter {
    /// Only what is on one of these layers.
    pub mask: u32,
    /// Whether sensors are found.
    pub sensors: bool,
    /// A body to leave out, or 0.
    pub ignored: MarblesBodyId,
    pub reserved: [u64; 4],
}

impl MarblesFilter {
    pub(super) fn checked(&self) -> Checked<Filter> {
        check_reserved(&self.reserved)?;
        Ok(Filter::default()
            .with_mask(self.mask)
            .with_sensors(self.sensors)
            .ignoring(BodyId::from_bits(self.ignored)))
    }
}

/// Where a ray or a moving circle touches something. For a miss, it is all zero.
#[derive(Default)]
#[repr(C)]
pub struct MarblesHit {
    pub found: bool,
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    pub target: MarblesTarget,
    /// The point of the target's surface, and its outward unit normal there.
    pub point: MarblesVec2,
    pub normal: MarblesVec2,
    pub reserved: [u64; 2],
}

/// How a slide ended.
#[repr(C)]
pub struct MarblesSlide {
    pub position: MarblesVec2,
    /// The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
    pub motion: MarblesVec2,
    pub reserved: [u64; 4],
}

impl From<Hit> for MarblesHit {
    fn from(hit: Hit) -> Self {
        convert!(hit => Self { time, target, point, normal; found: true, reserved: [0; 2] })
    }
}

pub(super) fn ask<S: Held, T>(
    world: Option<&MarblesWorld>,
    filter: Option<&MarblesFilter>,
    query: impl FnOnce(&World<S>, Filter) -> Result<T, Error>,
) -> Checked<T> {
    require!(world, filter);
    let filter = filter.checked()?;
    Ok(query(S::held(world)?, filter)?)
}

pub(super) fn cast<S: Held, H: From<generic::Hit<S>> + Default>(
    world: Option<&MarblesWorld>,
    filter: Option<&MarblesFilter>,
    hit: Option<&mut MaybeUninit<H>>,
    query: impl FnOnce(&World<S>, Filter) -> Result<Option<generic::Hit<S>>, Error>,
) -> MarblesStatus {
    guard(|| {
        require!(hit);
        hit.write(ask(world, filter, query)?.map(H::from).unwrap_or_default());
        Ok(())
    })
}

pub(super) fn overlap<S: Held>(
    world: Option<&MarblesWorld>,
    filter: Option<&MarblesFilter>,
    results: Checked<Results<'_, MarblesTarget>>,
    query: impl FnOnce(&World<S>, Filter, &mut Vec<Target>) -> Result<(), Error>,
) -> MarblesStatus {
    thread_local! {
        /// Kept, so that a query allocates nothing.
        static TARGETS: Cell<Vec<Target>> = const { Cell::new(Vec::new()) };
    }
    guard(|| {
        // A thread that is ending has none any more.
        let (results, mut targets) = (results?, TARGETS.try_with(Cell::take).unwrap_or_default());
        ask(world, filter, |world, filter| {
            query(world, filter, &mut targets)
        })?;
        results.fill(targets.iter().copied().map(MarblesTarget::from))?;
        let _ = TARGETS.try_with(|kept| kept.set(targets));
        Ok(())
    })
}

/// Every body and shape but the sensors.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_filter_default() -> MarblesFilter {
    MarblesFilter {
        mask: u32::MAX,
        sensors: false,
        ignored: 0,
        reserved: [0; 4],
    }
}

/// Finds the first thing on the way from `origin` to `origin + delta`.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_cast_ray(
    world: Option<&MarblesWorld>,
    origin: MarblesVec2,
    delta: MarblesVec2,
    filter: Option<&MarblesFilter>,
    hit: Option<&mut MaybeUninit<MarblesHit>>,
) -> MarblesStatus {
    cast::<D2, _>(world, filter, hit, |world, filter| {
        world.cast_ray(Ray::new(origin, delta), filter)
    })
}

/// Finds the first thing that a circle touches as it is carried along by `motion`.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_cast_circle(
    world: Option<&MarblesWorld>,
    center: MarblesVec2,
    radius: f32,
    motion: MarblesVec2,
    filter: Option<&MarblesFilter>,
    hit: Option<&mut MaybeUninit<MarblesHit>>,
) -> MarblesStatus {
    cast::<D2, _>(world, filter, hit, |world, filter| {
        world.cast_circle(Circle::new(center, radius), motion, filter)
    })
}

/// Lists all that holds or touches a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_point(
    world: Option<&MarblesWorld>,
    point: MarblesVec2,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D2>(world, filter, results, |world, filter, targets| {
        world.overlap_point_into(point.into(), filter, targets)
    })
}

/// Lists all that overlaps or touches a circle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_circle(
    world: Option<&MarblesWorld>,
    center: MarblesVec2,
    radius: f32,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D2>(world, filter, results, |world, filter, targets| {
        world.overlap_circle_into(Circle::new(center, radius), filter, targets)
    })
}

/// Lists all that overlaps or touches a box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_box(
    world: Option<&MarblesWorld>,
    min: MarblesVec2,
    max: MarblesVec2,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D2>(world, filter, results, |world, filter, targets| {
        world.overlap_box_into(
            Aabb {
                min: min.into(),
                max: max.into(),
            },
            filter,
            targets,
        )
    })
}

/// Sweeps a circle by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
/// hits; up to 1 it is reflected. The world is not changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_move_and_slide(
    world: Option<&MarblesWorld>,
    center: MarblesVec2,
    radius: f32,
    motion: MarblesVec2,
    bounce: f32,
    filter: Option<&MarblesFilter>,
    slide: Option<&mut MaybeUninit<MarblesSlide>>,
    hits: *mut MarblesHit,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(slide);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(hits, capacity, count) }?;
        let circle = Circle::new(center, radius);
        let end = ask::<D2, _>(world, filter, |world, filter| {
            world.move_and_slide(circle, motion, bounce, filter)
        })?;
        slide.write(convert!(end => MarblesSlide { position, motion; reserved: [0; 4] }));
        results.fill(end.hits.into_iter().map(MarblesHit::from))
    })
}
