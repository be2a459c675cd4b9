//! Reading and steering every body at once.

use std::mem::MaybeUninit;
use std::ptr;

use super::boundary::{array, require};
use super::held::MarblesWorld;
use super::status::{MarblesStatus, guard};
use crate::engine::AnyWorld;

/// More of the world's own columns, in the order of marbles_world_bodies. They are valid until the world
/// is next changed or freed. Each array has a column for each axis, and in 2D its last is null.
#[repr(C)]
pub struct MarblesColumns {
    pub velocity: [*const f32; 3],
    /// The centres before the last step.
    pub previous: [*const f32; 3],
    pub user: *const u64,
    pub count: usize,
    pub reserved: [u64; 4],
}

impl MarblesColumns {
    fn new(velocity: &[&[f32]], previous: &[&[f32]], user: &[u64]) -> Self {
        let pointers = |columns: &[&[f32]]| {
            [0, 1, 2].map(|axis| {
                columns
                    .get(axis)
                    .map_or(ptr::null(), |column| column.as_ptr())
            })
        };
        Self {
            velocity: pointers(velocity),
            previous: pointers(previous),
            user: user.as_ptr(),
            count: user.len(),
            reserved: [0; 4],
        }
    }
}

/// Lends every body's velocity, previous position and `user` value, without a copy.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_columns(
    world: Option<&MarblesWorld>,
    columns: Option<&mut MaybeUninit<MarblesColumns>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, columns);
        columns.write(match &world.0 {
            AnyWorld::Two(world) => {
                let all = world.circles();
                MarblesColumns::new(&all.velocity, &all.previous, all.user)
            }
            AnyWorld::Three(world) => {
                let all = world.spheres();
                MarblesColumns::new(&all.velocity, &all.previous, all.user)
            }
        });
        Ok(())
    })
}

/// Adds a force to every body. `forces` holds x, y (and z) for each of `count` bodies, in the order of
/// marbles_world_bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_apply_forces(
    world: Option<&mut MarblesWorld>,
    forces: *const f32,
    count: usize,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for `count` vectors, which are laid out as their floats.
        Ok(unsafe {
            match &mut world.0 {
                AnyWorld::Two(world) => world.apply_forces(array("forces", forces.cast(), count)?),
                AnyWorld::Three(world) => {
                    world.apply_forces(array("forces", forces.cast(), count)?)
                }
            }
        }?)
    })
}

/// Sets every velocity. `velocities` holds x, y (and z) for each of `count` bodies, in the order of
/// marbles_world_bodies.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_world_set_velocities(
    world: Option<&mut MarblesWorld>,
    velocities: *const f32,
    count: usize,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for `count` vectors, which are laid out as their floats.
        Ok(unsafe {
            match &mut world.0 {
                AnyWorld::Two(world) => {
                    world.set_velocities(array("velocities", velocities.cast(), count)?)
                }
                AnyWorld::Three(world) => {
                    world.set_velocities(array("velocities", velocities.cast(), count)?)
                }
            }
        }?)
    })
}
