//! Adding, reading and changing bodies.

use super::export::{Out, export};
use super::held::MarblesWorld;
use super::values::{Bits, Value, Vector, mirror};
use crate::engine::fields::body_fields;
use crate::engine::with_world;
use crate::generic::{Body, World};
use crate::geometry::Spin;
use crate::{BodyId, Combine, Kind};

body_fields!(mirror {
    /// A solid disc or sphere. Start from marbles_body_default.
    struct MarblesBody {}
});

export! {
    /// A dynamic body at rest: density 1, restitution 0, friction 0.5, on layer 1, meeting all.
    fn marbles_body_default | marbles_body_default_3d(position: Vector<S>, radius: f32) -> MarblesBody<S> {
        Body::new(position, radius).to_c()
    }

    /// Adds a body, and gives its handle.
    fn marbles_body_add | marbles_body_add_3d(world: &mut World<S>, body: &MarblesBody<S>, id: Out<'_, Bits<BodyId>>) {
        id.set(world.add(body.read()?)?.to_c())
    }

    /// Reads a body.
    fn marbles_body_get | marbles_body_get_3d(world: &World<S>, id: BodyId, body: Out<'_, MarblesBody<S>>) {
        body.set(world.body(id)?.to_c())
    }

    /// Replaces everything about a body but its handle.
    fn marbles_body_set | marbles_body_set_3d(world: &mut World<S>, id: BodyId, body: &MarblesBody<S>) {
        Ok(world.set_body(id, body.read()?)?)
    }

    /// Tells whether a body has left the step.
    fn marbles_body_is_asleep(world: &MarblesWorld, id: BodyId, asleep: Out<'_, bool>) {
        asleep.set(with_world!(&world.0, world => world.is_asleep(id))?)
    }

    /// Removes a body. Its handle is stale from then on.
    fn marbles_body_remove(world: &mut MarblesWorld, id: BodyId) {
        Ok(with_world!(&mut world.0, world => world.remove(id).map(drop))?)
    }

    /// Wakes a body and its island.
    fn marbles_body_wake(world: &mut MarblesWorld, id: BodyId) {
        Ok(with_world!(&mut world.0, world => world.wake(id))?)
    }

    /// Resizes a body. Its mass stays.
    fn marbles_body_set_radius(world: &mut MarblesWorld, id: BodyId, radius: f32) {
        Ok(with_world!(&mut world.0, world => world.set_radius(id, radius))?)
    }

    /// Moves a body at once.
    fn marbles_body_set_position | marbles_body_set_position_3d(world: &mut World<S>, id: BodyId, position: Vector<S>) {
        Ok(world.set_position(id, position)?)
    }

    /// Sets a body's velocity.
    fn marbles_body_set_velocity | marbles_body_set_velocity_3d(world: &mut World<S>, id: BodyId, velocity: Vector<S>) {
        Ok(world.set_velocity(id, velocity)?)
    }

    /// Sets a body's spin.
    fn marbles_body_set_spin | marbles_body_set_spin_3d(world: &mut World<S>, id: BodyId, spin: Spin<S>) {
        Ok(world.set_spin(id, spin)?)
    }

    /// Adds a force that acts during the next step.
    fn marbles_body_apply_force | marbles_body_apply_force_3d(world: &mut World<S>, id: BodyId, force: Vector<S>) {
        Ok(world.apply_force(id, force)?)
    }

    /// Adds a torque that acts during the next step.
    fn marbles_body_apply_torque | marbles_body_apply_torque_3d(world: &mut World<S>, id: BodyId, torque: Spin<S>) {
        Ok(world.apply_torque(id, torque)?)
    }

    /// Changes a body's momentum at once.
    fn marbles_body_apply_impulse | marbles_body_apply_impulse_3d(world: &mut World<S>, id: BodyId, impulse: Vector<S>) {
        Ok(world.apply_impulse(id, impulse)?)
    }
}
