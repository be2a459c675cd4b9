//! Making a 3D world, and reading all of it.

use std::mem::MaybeUninit;

use super::values::MarblesVec3;
use crate::engine::AnyWorld;
use crate::ffi::boundary::{Results, require};
use crate::ffi::events::phase_code;
use crate::ffi::held::{Held, MarblesWorld};
use crate::ffi::settings::MarblesSettings;
use crate::ffi::status::{MarblesStatus, guard};
use crate::ffi::values::{MarblesBodyId, MarblesTarget, convert};
use crate::generic::D3;
use crate::three::{ContactEvent, Settings, World};

/// The world's own columns, for drawing. They are valid until the world is next changed or freed.
/// Their order is the world's, and changes; the first `awake` rows are those that move.
#[repr(C)]
pub struct MarblesSpheres3 {
    pub x: *const f32,
    pub y: *const f32,
    pub z: *const f32,
    pub radius: *const f32,
    /// The orientations: a column for each of a quaternion's x, y, z and w.
    pub angle: [*const f32; 4],
    pub count: usize,
    pub awake: usize,
    pub reserved: [u64; 4],
}

/// Two things began or ceased to touch.
#[repr(C)]
pub struct MarblesEvent3 {
    pub body: MarblesBodyId,
    pub other: MarblesTarget,
    pub point: MarblesVec3,
    /// The unit vector from `body` toward `other`.
    pub normal: MarblesVec3,
    /// Along the normal, during the step.
    pub impulse: f32,
    /// One of MARBLES_PHASE_*.
    pub phase: u32,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
    pub reserved: [u64; 2],
}

impl From<&ContactEvent> for MarblesEvent3 {
    fn from(event: &ContactEvent) -> Self {
        let (body, phase) = (event.body.to_bits(), phase_code(event.phase));
        convert!(event => Self { other, point, normal, impulse, sensor; body, phase, reserved: [0; 2] })
    }
}

/// Makes an empty 3D world, with no gravity along z. Free it with marbles_world_free.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_new_3d(
    settings: Option<&MarblesSettings>,
    world: Option<&mut MaybeUninit<Box<MarblesWorld>>>,
) -> MarblesStatus {
    guard(|| {
        require!(settings, world);
        let empty = World::new(settings.checked(&Settings::default())?)?;
        world.write(Box::new(MarblesWorld(AnyWorld::Three(empty.into()))));
        Ok(())
    })
}

/// Reads the gravity.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_gravity_3d(
    world: Option<&MarblesWorld>,
    gravity: Option<&mut MaybeUninit<MarblesVec3>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, gravity);
        gravity.write(D3::held(world)?.settings().gravity.into());
        Ok(())
    })
}

/// Sets the gravity. A change wakes every body.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_set_gravity_3d(
    world: Option<&mut MarblesWorld>,
    gravity: MarblesVec3,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        let (world, gravity) = (D3::held_mut(world)?, gravity.into());
        Ok(world.set_settings(Settings {
            gravity,
            ..*world.settings()
        })?)
    })
}

/// Lends every body's centre, radius and orientation, without a copy.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_spheres(
    world: Option<&MarblesWorld>,
    spheres: Option<&mut MaybeUninit<MarblesSpheres3>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, spheres);
        let columns = D3::held(world)?.spheres();
        let [x, y, z, radius] =
            [columns.x, columns.y, columns.z, columns.radius].map(<[f32]>::as_ptr);
        spheres.write(MarblesSpheres3 {
            x,
            y,
            z,
            radius,
            angle: columns.angle.map(<[f32]>::as_ptr),
            count: columns.ids.len(),
            awake: columns.awake,
            reserved: [0; 4],
        });
        Ok(())
    })
}

/// Lists the events of the last step, in an order that is the same on every run.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_events_3d(
    world: Option<&MarblesWorld>,
    events: *mut MarblesEvent3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(events, capacity, count) }?;
        results.fill(D3::held(world)?.events().iter().map(MarblesEvent3::from))
    })
}
