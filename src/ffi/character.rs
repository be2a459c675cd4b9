//! The character controller.

use super::declarations::c_struct;
use super::export::export;
use super::query::{MarblesFilter, MarblesHit};
use super::values::{Value, Vector};
use crate::generic::{Character, World};

c_struct! {
    /// A ball that walks, jumps and rides platforms, with up against the world's gravity. It is no body.
    /// Start from marbles_character_default.
    pub(super) struct MarblesCharacter<S> {
        position: S::Vector,
        /// Its own, without that of the ground. On the ground, an upward part is a jump.
        velocity: S::Vector,
        radius: f32,
        /// The steepest slope that it stands on and climbs, in radians.
        max_slope: f32,
        /// The radii of drop that it follows the ground down.
        snap: f32,
        /// The highest ledge that it walks up onto.
        step_height: f32,
        /// Where on the ground it stands. Leave it as it is.
        foothold: S::Vector,
        /// The world's count of steps when it last moved. Leave that too.
        steps: u64,
        filter: MarblesFilter,
        /// What it stands on, if that is `found`.
        ground: MarblesHit<S>,
    }
}

export! {
    /// At rest, and not yet on the ground.
    fn marbles_character_default | marbles_character_default_3d(position: Vector<S>, radius: f32) -> MarblesCharacter<S> {
        let Character { velocity, max_slope, snap, step_height, foothold, steps, ground, .. } = Character::<S>::new(position, radius);
        let (filter, ground) = (MarblesFilter::DEFAULT, ground.to_c());
        MarblesCharacter { position, velocity, radius, max_slope, snap, step_height, foothold, steps, filter, ground }
    }

    /// Has a character ride the ground, and fall or walk for `dt` seconds. Call it after the world's step.
    fn marbles_character_step | marbles_character_step_3d(world: &World<S>, character: &mut MarblesCharacter<S>, dt: f32) {
        let MarblesCharacter { position, velocity, radius, max_slope, snap, step_height, foothold, steps, .. } = *character;
        let (filter, ground) = (character.filter.read(), Value::from_c(&character.ground, "ground")?);
        let mut moved = Character { position, velocity, radius, max_slope, snap, step_height, filter, ground, foothold, steps };
        moved.step(world, dt)?;
        (character.position, character.velocity) = (moved.position, moved.velocity);
        character.steps = moved.steps;
        (character.foothold, character.ground) = (moved.foothold, moved.ground.to_c());
        Ok(())
    }
}
