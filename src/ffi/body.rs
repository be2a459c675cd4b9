//! Adding, reading and changing bodies.

use std::mem::MaybeUninit;

use super::boundary::{check_reserved, require};
use super::held::{Held, MarblesWorld};
use super::status::{Checked, MarblesStatus, Refusal, guard};
use super::values::{MarblesBodyId, MarblesVec2, convert};
use crate::engine::with_world;
use crate::generic::{D2, World};
use crate::{Body, BodyId, Error, Kind};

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
    /// By default, a contact takes the smaller restitution of its two sides, and the smaller friction.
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

pub(super) fn kind_code(kind: Kind) -> u32 {
    match kind {
        Kind::Dynamic => MARBLES_KIND_DYNAMIC,
        Kind::Static => MARBLES_KIND_STATIC,
        Kind::Kinematic => MARBLES_KIND_KINEMATIC,
        Kind::OneWay => MARBLES_KIND_ONE_WAY,
    }
}

pub(super) fn kind_of(code: u32) -> Checked<Kind> {
    let kinds = [Kind::Dynamic, Kind::Static, Kind::Kinematic, Kind::OneWay];
    let kind = kinds.into_iter().find(|&kind| kind_code(kind) == code);
    kind.ok_or_else(|| Refusal::invalid(format!("kind is {code}, which is no MARBLES_KIND_*")))
}

/// Converts between a body and its C struct, both ways.
macro_rules! convert_body {
    ($body:ident, $struct:ident) => {
        convert_body!($body, $struct:
            position, velocity, angle, spin, radius, mass, restitution, friction, layers, mask, sensor, user);
    };
    ($body:ident, $struct:ident: $($field:ident),+) => {
        impl From<$body> for $struct {
            fn from(body: $body) -> Self {
                convert!(body => Self { $($field),+; kind: kind_code(body.kind), reserved: [0; 4] })
            }
        }

        impl $struct {
            /// Its options are those of `before`.
            fn checked(&self, before: $body) -> Checked<$body> {
                check_reserved(&self.reserved)?;
                Ok(convert!(self => $body { $($field),+; kind: kind_of(self.kind)?, ..before }))
            }
        }
    };
}
pub(super) use convert_body;

convert_body!(Body, MarblesBody);

pub(super) fn edit<S: Held>(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    change: impl FnOnce(&mut World<S>, BodyId) -> Result<(), Error>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(change(S::held_mut(world)?, BodyId::from_bits(id))?)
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
        id.write(
            D2::held_mut(world)?
                .add(body.checked(Body::plain())?)?
                .to_bits(),
        );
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
        body.write(D2::held(world)?.body(BodyId::from_bits(id))?.into());
        Ok(())
    })
}

/// Replaces everything about a body but its handle and its options.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    body: Option<&MarblesBody>,
) -> MarblesStatus {
    guard(|| {
        require!(world, body);
        let (world, id) = (D2::held_mut(world)?, BodyId::from_bits(id));
        Ok(world.set_body(id, body.checked(world.body(id).unwrap_or(Body::plain()))?)?)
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
        asleep.write(with_world!(&world.0, world => world.is_asleep(BodyId::from_bits(id)))?);
        Ok(())
    })
}

/// Removes a body. Its handle is stale from then on.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_remove(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(with_world!(&mut world.0, world => world.remove(BodyId::from_bits(id)).map(drop))?)
    })
}

/// Wakes a body and its island.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_wake(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(with_world!(&mut world.0, world => world.wake(BodyId::from_bits(id)))?)
    })
}

/// Moves a body at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_position(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    position: MarblesVec2,
) -> MarblesStatus {
    edit::<D2>(world, id, |world, id| world.set_position(id, position))
}

/// Sets a body's velocity.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_velocity(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    velocity: MarblesVec2,
) -> MarblesStatus {
    edit::<D2>(world, id, |world, id| world.set_velocity(id, velocity))
}

/// Resizes a body. Its mass stays.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_set_radius(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    radius: f32,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        Ok(with_world!(&mut world.0, world => world.set_radius(BodyId::from_bits(id), radius))?)
    })
}

/// Adds a force that acts during the next step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_force(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    force: MarblesVec2,
) -> MarblesStatus {
    edit::<D2>(world, id, |world, id| world.apply_force(id, force))
}

/// Changes a body's momentum at once.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_body_apply_impulse(
    world: Option<&mut MarblesWorld>,
    id: MarblesBodyId,
    impulse: MarblesVec2,
) -> MarblesStatus {
    edit::<D2>(world, id, |world, id| world.apply_impulse(id, impulse))
}
