//! Adding, reading and changing spheres.

use std::mem::MaybeUninit;

use super::values::{MarblesQuat, MarblesVec3};
use crate::BodyId;
use crate::ffi::body::{convert_body, edit, kind_code, kind_of};
use crate::ffi::boundary::{check_reserved, require};
use crate::ffi::held::{Held, MarblesWorld};
use crate::ffi::status::{Checked, MarblesStatus, guard};
use crate::ffi::values::{MarblesBodyId, convert};
use crate::generic::D3;
use crate::three::Body;

/// A solid sphere, whose fields mean what those of MarblesBody do.
/// Start from marbles_body_default_3d.
#[repr(C)]
pub struct MarblesBody3 {
    pub position: MarblesVec3,
    pub velocity: MarblesVec3,
    pub angle: MarblesQuat,
    /// Along the axis, by the right hand, in radians a second.
    pub spin: MarblesVec3,
    pub radius: f32,
    pub mass: f32,
    pub restitution: f32,
    pub friction: f32,
    pub kind: u32,
    pub layers: u32,
    pub mask: u32,
    pub sensor: bool,
    pub user: u64,
    pub reserved: [u64; 4],
}

convert_body!(Body, MarblesBody3);

/// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_default_3d(position: MarblesVec3, radius: f32) -> MarblesBody3 {
    Body::new(position, radius).into()
}

/// Adds a body, and gives its handle.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_add_3d(
    world: Option<&mut MarblesWorld>,
    body: Option<&MarblesBody3>,
    id: Option<&mut MaybeUninit<MarblesBodyId>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body, id);
        id.write(
            D3::held_mut(world)?
                .add(body.checked(Body::plain())?)?
                .to_bits(),
        );
        Ok(())
    })
}

/// Reads a body.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_get_3d(
    world: Option<&MarblesWorld>,
    id: MarblesBodyId,
    body: Option<&mut MaybeUninit<MarblesBody3>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body);
        body.write(D3::held(world)?.body(BodyId::from_bits(id))?.into());
        Ok(())
    })
}

/// Replaces everything about a body but its handle and its options.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    body: Option<&MarblesBody3>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body);
        let (world, id) = (D3::held_mut(world)?, BodyId::from_bits(id));
        Ok(world.set_body(id, body.checked(world.body(id).unwrap_or(Body::plain()))?)?)
    })
}

/// Moves a body at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_position_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    position: MarblesVec3,
) -> MarblesStatus {
    edit::<D3>(world, id, |world, id| world.set_position(id, position))
}

/// Sets a body's velocity.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_velocity_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    velocity: MarblesVec3,
) -> MarblesStatus {
    edit::<D3>(world, id, |world, id| world.set_velocity(id, velocity))
}

/// Adds a force that acts during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_force_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    force: MarblesVec3,
) -> MarblesStatus {
    edit::<D3>(world, id, |world, id| world.apply_force(id, force))
}

/// Changes a body's momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_impulse_3d(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    impulse: MarblesVec3,
) -> MarblesStatus {
    edit::<D3>(world, id, |world, id| world.apply_impulse(id, impulse))
}
