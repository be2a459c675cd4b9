//! Casts, overlaps and sliding in space.

use std::mem::MaybeUninit;

use super::values::MarblesVec3;
use crate::ffi::boundary::{Results, require};
use crate::ffi::held::MarblesWorld;
use crate::ffi::query::{MarblesFilter, ask, cast, overlap};
use crate::ffi::status::{MarblesStatus, guard};
use crate::ffi::values::{MarblesTarget, convert};
use crate::generic::D3;
use crate::three::Hit;
use crate::three::geometry::{Aabb, Ray, Sphere};

/// Where a ray or a moving sphere touches something. For a miss, it is all zero.
#[derive(Default)]
#[repr(C)]
pub struct MarblesHit3 {
    pub found: bool,
    /// The share of the motion that comes before the touch, from 0 to 1.
    pub time: f32,
    pub target: MarblesTarget,
    /// The point of the target's surface, and its outward unit normal there.
    pub point: MarblesVec3,
    pub normal: MarblesVec3,
    pub reserved: [u64; 2],
}

/// How a slide ended.
#[repr(C)]
pub struct MarblesSlide3 {
    pub position: MarblesVec3,
    /// The motion as the surfaces have turned it. Divided by dt, it is the new velocity.
    pub motion: MarblesVec3,
    pub reserved: [u64; 4],
}

impl From<Hit> for MarblesHit3 {
    fn from(hit: Hit) -> Self {
        convert!(hit => Self { time, target, point, normal; found: true, reserved: [0; 2] })
    }
}

/// Finds the first thing on the way from `origin` to `origin + delta`.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_cast_ray_3d(
    world: Option<&MarblesWorld>,
    origin: MarblesVec3,
    delta: MarblesVec3,
    filter: Option<&MarblesFilter>,
    hit: Option<&mut MaybeUninit<MarblesHit3>>,
) -> MarblesStatus {
    cast::<D3, _>(world, filter, hit, |world, filter| {
        world.cast_ray(Ray::new(origin, delta), filter)
    })
}

/// Finds the first thing that a sphere touches as it is carried along by `motion`.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_cast_sphere(
    world: Option<&MarblesWorld>,
    center: MarblesVec3,
    radius: f32,
    motion: MarblesVec3,
    filter: Option<&MarblesFilter>,
    hit: Option<&mut MaybeUninit<MarblesHit3>>,
) -> MarblesStatus {
    cast::<D3, _>(world, filter, hit, |world, filter| {
        world.cast_sphere(Sphere::new(center, radius), motion, filter)
    })
}

/// Lists all that holds or touches a point.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_point_3d(
    world: Option<&MarblesWorld>,
    point: MarblesVec3,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D3>(world, filter, results, |world, filter, targets| {
        world.overlap_point_into(point.into(), filter, targets)
    })
}

/// Lists all that overlaps or touches a sphere.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_sphere(
    world: Option<&MarblesWorld>,
    center: MarblesVec3,
    radius: f32,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D3>(world, filter, results, |world, filter, targets| {
        world.overlap_sphere_into(Sphere::new(center, radius), filter, targets)
    })
}

/// Lists all that overlaps or touches a box.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_overlap_box_3d(
    world: Option<&MarblesWorld>,
    min: MarblesVec3,
    max: MarblesVec3,
    filter: Option<&MarblesFilter>,
    targets: *mut MarblesTarget,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    // SAFETY: the header asks for room for `capacity` items.
    let results = unsafe { Results::new(targets, capacity, count) };
    overlap::<D3>(world, filter, results, |world, filter, targets| {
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

/// Sweeps a sphere by `motion`, and lists what it touched. At `bounce` 0 it slides along what it
/// hits; up to 1 it is reflected. The world is not changed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_move_and_slide_3d(
    world: Option<&MarblesWorld>,
    center: MarblesVec3,
    radius: f32,
    motion: MarblesVec3,
    bounce: f32,
    filter: Option<&MarblesFilter>,
    slide: Option<&mut MaybeUninit<MarblesSlide3>>,
    hits: *mut MarblesHit3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(slide);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(hits, capacity, count) }?;
        let sphere = Sphere::new(center, radius);
        let end = ask::<D3, _>(world, filter, |world, filter| {
            world.move_and_slide(sphere, motion, bounce, filter)
        })?;
        slide.write(convert!(end => MarblesSlide3 { position, motion; reserved: [0; 4] }));
        results.fill(end.hits.into_iter().map(MarblesHit3::from))
    })
}
