//! Reading a world.

use super::World;
use crate::engine::model::{Body, BodyId, Error, Shape, ShapeId};
use crate::engine::snapshot::Digest;

/// Every body's circle, straight from storage, for drawing.
///
/// The rows are in storage order, which steps and edits change.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Circles<'a> {
    /// The centres' first coordinates.
    pub x: &'a [f32],
    /// The centres' second coordinates.
    pub y: &'a [f32],
    /// The radii.
    pub radius: &'a [f32],
    /// Whose each row is.
    pub ids: &'a [BodyId],
    /// This many rows come first and are awake. The rest are asleep or static.
    pub awake: usize,
}

impl World {
    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.state.bodies.columns.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of movable bodies that are not asleep.
    pub fn awake_count(&self) -> usize {
        self.state.bodies.awake()
    }

    /// A copy of a body.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, id: BodyId) -> Result<Body, Error> {
        Ok(self.state.bodies.columns.body(self.state.bodies.slot(id)?))
    }

    /// Whether a body is asleep. A static body never is.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn is_asleep(&self, id: BodyId) -> Result<bool, Error> {
        Ok(self.state.bodies.is_asleep(self.state.bodies.slot(id)?))
    }

    /// Every body, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Body)> {
        let bodies = &self.state.bodies;
        bodies
            .handles
            .slots()
            .map(|slot| (bodies.columns.id[slot], bodies.columns.body(slot)))
    }

    /// Every body's circle, without a copy.
    pub fn circles(&self) -> Circles<'_> {
        let columns = &self.state.bodies.columns;
        let [x, y] = columns.position.slices(0..columns.len());
        Circles {
            x,
            y,
            radius: &columns.radius,
            ids: &columns.id,
            awake: self.awake_count(),
        }
    }

    /// A shape of the level.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape(&self, id: ShapeId) -> Result<&Shape, Error> {
        Ok(&self.state.level.get(id)?.shape)
    }

    /// Every shape, in the order of their handles.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, &Shape)> {
        let level = &self.state.level;
        level
            .handles
            .slots()
            .map(|slot| (level.shapes[slot].id, &level.shapes[slot].shape))
    }

    /// The energy of motion and spin of the dynamic and one-way bodies.
    pub fn kinetic_energy(&self) -> f64 {
        let energy = |(_, body): (BodyId, Body)| {
            let (velocity, rim) = (
                body.velocity.precise(),
                f64::from(body.spin) * f64::from(body.radius),
            );
            f64::from(body.mass) * (0.5 * velocity.dot(velocity) + 0.25 * rim * rim)
        };
        self.bodies()
            .filter(|(_, body)| body.kind.is_pushed())
            .map(energy)
            .fold(0.0, |sum, energy| sum + energy)
    }

    /// A digest of every bit of every [`Body`], and of which are asleep.
    pub fn hash(&self) -> u64 {
        let (bodies, mut digest) = (&self.state.bodies, Digest::default());
        for slot in bodies.handles.slots() {
            let body = bodies.columns.body(slot);
            let motion = [
                body.position.into(),
                body.velocity.into(),
                [body.angle, body.spin],
            ];
            let material = [body.radius, body.mass, body.restitution, body.friction];
            let floats = motion.as_flattened().iter().chain(&material);
            floats.for_each(|float| digest.add(float.to_bits().into()));
            let role = [body.kind as u32, body.layers, body.mask, body.sensor.into()];
            role.into_iter().for_each(|word| digest.add(word.into()));
            digest.add(bodies.is_asleep(slot).into());
            digest.add(body.user);
        }
        digest.finish()
    }
}
