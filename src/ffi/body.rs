//! Adding, reading and changing bodies.

use std::mem::MaybeUninit;

use super::boundary::{check_reserved, require};
use super::status::{Checked, MarblesStatus, Refusal, guard};
use super::values::{MarblesBodyId, MarblesVec2, convert};
use super::world::MarblesWorld;
use crate::{Body, BodyId, Error, Kind, World};

/// Pushes and is pushed.
pub const MARBLES_KIND_DYNAMIC: u32 = 0;
/// Never moves.
pub const MARBLES_KIND_STATIC: u32 = 1;
/// Moves by its own velocity; pushes and is never pushed.
pub const MARBLES_KIND_KINEMATIC: u32 = 2;
/// Is pushed and never pushes back.
pub const MARBLES_KIND_ONE_WAY: u32 = 3;

/// A solid disc. Start from marbles_body_default.
#[repr(C)]
pub struct MarblesBody {
    pub position: MarblesVec2,
    pub velocity: MarblesVec2,
    /// Anticlockwise, in radians and radians a second.
    pub angle: f32,
    pub spin: f32,
    pub radius: f32,
    pub mass: f32,
    /// A contact takes the smaller restitution of its two sides, and the smaller friction.
    pub restitution: f32,
    pub friction: f32,
    /// One of MARBLES_KIND_*.
    pub kind: u32,
    /// Two things meet when each is on a layer in the other's mask.
    pub layers: u32,
    pub mask: u32,
    /// A sensor reports overlaps as events, and neither pushes nor is pushed.
    pub sensor: bool,
    /// Yours.
    pub user: u64,
    pub reserved: [u64; 4],
}

/// Builds either struct from the other, given the fields that differ between them.
macro_rules! convert_body {
    ($from:ident => $to:ident { $($rest:tt)* }) => {
        convert!($from => $to {
            position, velocity, angle, spin, radius, mass, restitution, friction,
            layers, mask, sensor, user; $($rest)*
        })
    };
}

impl From<Body> for MarblesBody {
    fn from(body: Body) -> Self {
        let kind = match body.kind {
            Kind::Dynamic => MARBLES_KIND_DYNAMIC,
            Kind::Static => MARBLES_KIND_STATIC,
            Kind::Kinematic => MARBLES_KIND_KINEMATIC,
            Kind::OneWay => MARBLES_KIND_ONE_WAY,
        };
        convert_body!(body => Self { kind, reserved: [0; 4] })
    }
}

impl MarblesBody {
    fn checked(&self) -> Checked<Body> {
        check_reserved(&self.reserved)?;
        let kind = match self.kind {
            MARBLES_KIND_DYNAMIC => Kind::Dynamic,
            MARBLES_KIND_STATIC => Kind::Static,
            MARBLES_KIND_KINEMATIC => Kind::Kinematic,
            MARBLES_KIND_ONE_WAY => Kind::OneWay,
            other => {
                return Err(Refusal::invalid(format!(
                    "kind is {other}, which is no MARBLES_KIND_*"
                )));
            }
        };
        Ok(convert_body!(self => Body { kind }))
    }
}

fn edit<T>(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    change: impl FnOnce(&mut World, BodyId) -> Result<T, Error>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        change(&mut world.0, BodyId::from_bits(id))?;
        Ok(())
    })
}

/// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_default(position: MarblesVec2, radius: f32) -> MarblesBody {
    Body::new(position, radius).into()
}

/// Adds a body, and gives its handle.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_add(
    world: Option<&mut MarblesWorld>,
    body: Option<&MarblesBody>,
    id: Option<&mut MaybeUninit<MarblesBodyId>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body, id);
        id.write(world.0.add(body.checked()?)?.to_bits());
        Ok(())
    })
}

/// Reads a body.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_get(
    world: Option<&MarblesWorld>,
    id: MarblesBodyId,
    body: Option<&mut MaybeUninit<MarblesBody>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body);
        body.write(world.0.body(BodyId::from_bits(id))?.into());
        Ok(())
    })
}

/// Replaces everything about a body but its handle.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    body: Option<&MarblesBody>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body);
        Ok(world.0.set_body(BodyId::from_bits(id), body.checked()?)?)
    })
}

/// Tells whether a body has left the step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_is_asleep(
    world: Option<&MarblesWorld>,
    id: MarblesBodyId,
    asleep: Option<&mut MaybeUninit<bool>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, asleep);
        asleep.write(world.0.is_asleep(BodyId::from_bits(id))?);
        Ok(())
    })
}

/// Removes a body. Its handle is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_remove(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
) -> MarblesStatus {
    edit(world, id, World::remove)
}

/// Wakes a body and its island.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_wake(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
) -> MarblesStatus {
    edit(world, id, World::wake)
}

/// Moves a body at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_position(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    position: MarblesVec2,
) -> MarblesStatus {
    edit(world, id, |world, id| world.set_position(id, position))
}

/// Sets a body's velocity.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_velocity(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    velocity: MarblesVec2,
) -> MarblesStatus {
    edit(world, id, |world, id| world.set_velocity(id, velocity))
}

/// Resizes a body. Its mass stays.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_radius(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    radius: f32,
) -> MarblesStatus {
    edit(world, id, |world, id| world.set_radius(id, radius))
}

/// Adds a force that acts during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_force(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    force: MarblesVec2,
) -> MarblesStatus {
    edit(world, id, |world, id| world.apply_force(id, force))
}

/// Changes a body's momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_impulse(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    impulse: MarblesVec2,
) -> MarblesStatus {
    edit(world, id, |world, id| world.apply_impulse(id, impulse))
}
