//! The character controller, and the queries that go with it.

use std::mem::MaybeUninit;

use super::boundary::{Results, check_reserved, require};
use super::held::MarblesWorld;
use super::query::{MarblesFilter, marbles_filter_default};
use super::status::{Checked, MarblesStatus, guard};
use super::three::query::MarblesHit3;
use super::three::values::MarblesVec3;
use super::triple::{narrow, widen, widen_hit};
use super::values::{MarblesBodyId, MarblesShapeId};
use crate::engine::with_world;
use crate::generic::{Ball, Character, D3, Dimension, Hit, World};
use crate::{BodyId, Filter, ShapeId};

/// A ball that walks, jumps and rides platforms, with up against the world's gravity. It is no body.
/// Start from marbles_character_default.
#[repr(C)]
pub struct MarblesCharacter {
    pub position: MarblesVec3,
    /// Its own, without that of the ground. On the ground, an upward part is a jump.
    pub velocity: MarblesVec3,
    pub radius: f32,
    /// The steepest slope that it stands on and climbs, in radians.
    pub max_slope: f32,
    /// The radii of drop that it follows the ground down.
    pub snap: f32,
    /// Where on the ground it stands. Leave it as it is.
    pub foothold: MarblesVec3,
    pub filter: MarblesFilter,
    /// What it stands on, if that is `found`.
    pub ground: MarblesHit3,
    pub reserved: [u64; 4],
}

impl MarblesCharacter {
    fn step<S: Dimension>(&mut self, world: &World<S>, dt: f32) -> Checked {
        check_reserved(&self.reserved)?;
        let MarblesHit3 {
            found,
            time,
            target,
            point,
            normal,
            ..
        } = self.ground;
        let mut character = Character::<S> {
            position: narrow(self.position),
            velocity: narrow(self.velocity),
            radius: self.radius,
            max_slope: self.max_slope,
            snap: self.snap,
            filter: self.filter.checked()?,
            ground: found.then(|| Hit {
                target: target.into(),
                time,
                point: narrow(point),
                normal: narrow(normal),
            }),
            foothold: narrow(self.foothold),
        };
        character.step(world, dt)?;
        [self.position, self.velocity, self.foothold] =
            [character.position, character.velocity, character.foothold].map(widen);
        self.ground = character.ground.map(widen_hit).unwrap_or_default();
        Ok(())
    }
}

/// At rest, and not yet on the ground.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_character_default(
    position: MarblesVec3,
    radius: f32,
) -> MarblesCharacter {
    let Character {
        max_slope, snap, ..
    } = Character::<D3>::new(position, radius);
    MarblesCharacter {
        position,
        velocity: MarblesVec3::default(),
        radius,
        max_slope,
        snap,
        foothold: MarblesVec3::default(),
        filter: marbles_filter_default(),
        ground: MarblesHit3::default(),
        reserved: [0; 4],
    }
}

/// Has a character ride the ground, and fall or walk for `dt` seconds. Call it after the world's step.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_character_step(
    world: Option<&MarblesWorld>,
    character: Option<&mut MarblesCharacter>,
    dt: f32,
) -> MarblesStatus {
    guard(|| {
        require!(world, character);
        with_world!(&world.0, world => character.step(world, dt))
    })
}

/// Lists what a body touches now. Each normal points at the body.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_body_contacts(
    world: Option<&MarblesWorld>,
    id: MarblesBodyId,
    contacts: *mut MarblesHit3,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(world);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(contacts, capacity, count) }?;
        let id = BodyId::from_bits(id);
        with_world!(&world.0, world => results.fill(world.contacts(id)?.into_iter().map(widen_hit)))
    })
}

/// What a cast passes, besides what its filter leaves out. All zeros is nothing.
#[repr(C)]
pub struct MarblesPassed {
    pub shape: MarblesShapeId,
    /// Whatever it starts in or on.
    pub start: bool,
    /// What it moves away from or along.
    pub leaving: bool,
    pub reserved: [u64; 2],
}

/// Casts a circle or a sphere, or with a radius of 0 a ray, past some things.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_cast_past(
    world: Option<&MarblesWorld>,
    center: MarblesVec3,
    radius: f32,
    motion: MarblesVec3,
    filter: Option<&MarblesFilter>,
    passed: Option<&MarblesPassed>,
    hit: Option<&mut MaybeUninit<MarblesHit3>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, filter, passed, hit);
        check_reserved(&passed.reserved)?;
        let mut filter = filter
            .checked()?
            .ignoring_shape(ShapeId::from_bits(passed.shape));
        if passed.start {
            filter = filter.ignoring_start();
        }
        if passed.leaving {
            filter = filter.ignoring_what_it_leaves();
        }
        hit.write(with_world!(&world.0, world => cast(world, center, radius, motion, filter))?);
        Ok(())
    })
}

fn cast<S: Dimension>(
    world: &World<S>,
    center: MarblesVec3,
    radius: f32,
    motion: MarblesVec3,
    filter: Filter,
) -> Checked<MarblesHit3> {
    let hit = world.cast_ball(
        Ball {
            center: narrow(center),
            radius,
        },
        narrow(motion),
        filter,
    )?;
    Ok(hit.map(widen_hit).unwrap_or_default())
}
