//! Reading a world.

use super::World;
use crate::count::Dim;
use crate::engine::dimension::Dimension;
use crate::engine::model::{Body, BodyId, Error, Shape, ShapeId};
use crate::geometry::Euclidean;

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
    /// The angles, from -π to π once a step has turned them.
    pub angle: &'a [f32],
    /// The velocities, as a column for each axis.
    pub velocity: [&'a [f32]; 2],
    /// The centres before the latest step, likewise, to draw between steps.
    pub previous: [&'a [f32]; 2],
    /// The angles then.
    pub previous_angle: &'a [f32],
    /// The `user` values.
    pub user: &'a [u64],
    /// Whose each row is.
    pub ids: &'a [BodyId],
    /// This many rows come first and are awake. The rest are asleep or static.
    pub awake: usize,
}

/// Every body's sphere and orientation, straight from storage, for drawing.
///
/// The rows are in storage order, which steps and edits change.
#[cfg(feature = "3d")]
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Spheres<'a> {
    /// The centres' first coordinates.
    pub x: &'a [f32],
    /// The centres' second coordinates.
    pub y: &'a [f32],
    /// The centres' third coordinates.
    pub z: &'a [f32],
    /// The radii.
    pub radius: &'a [f32],
    /// The orientations, as a column for each of a unit quaternion's x, y, z and w.
    pub angle: [&'a [f32]; 4],
    /// The velocities, as a column for each axis.
    pub velocity: [&'a [f32]; 3],
    /// The centres before the latest step, likewise, to draw between steps.
    pub previous: [&'a [f32]; 3],
    /// The orientations then.
    pub previous_angle: [&'a [f32]; 4],
    /// The `user` values.
    pub user: &'a [u64],
    /// Whose each row is.
    pub ids: &'a [BodyId],
    /// This many rows come first and are awake. The rest are asleep or static.
    pub awake: usize,
}

impl World<Dim<2>> {
    /// Every body's circle, without a copy.
    pub fn circles(&self) -> Circles<'_> {
        let (([x, y], radius), awake) = (self.balls(), self.awake_count());
        self.rows_read.note(self.engine.state.bodies.layout);
        let columns = &self.engine.state.bodies.columns;
        let ids = &columns.id;
        Circles {
            angle: columns.angle.slices(0..ids.len())[0],
            previous_angle: columns.previous_angle.slices(0..ids.len())[0],
            velocity: columns.velocity.slices(0..ids.len()),
            previous: columns.previous.slices(0..ids.len()),
            user: &columns.user,
            x,
            y,
            radius,
            ids,
            awake,
        }
    }
}

#[cfg(feature = "3d")]
impl World<Dim<3>> {
    /// Every body's sphere, without a copy.
    pub fn spheres(&self) -> Spheres<'_> {
        let (([x, y, z], radius), awake) = (self.balls(), self.awake_count());
        self.rows_read.note(self.engine.state.bodies.layout);
        let columns = &self.engine.state.bodies.columns;
        let (angle, ids) = (columns.angle.slices(0..columns.len()), &columns.id);
        Spheres {
            previous_angle: columns.previous_angle.slices(0..ids.len()),
            velocity: columns.velocity.slices(0..ids.len()),
            previous: columns.previous.slices(0..ids.len()),
            user: &columns.user,
            x,
            y,
            z,
            radius,
            angle,
            ids,
            awake,
        }
    }
}

impl<S: Dimension> World<S> {
    /// The number of bodies.
    pub fn len(&self) -> usize {
        self.engine.state.bodies.columns.len()
    }

    /// Whether there are no bodies.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// The number of movable bodies that are not asleep.
    pub fn awake_count(&self) -> usize {
        self.engine.state.bodies.awake()
    }

    /// A copy of a body.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn body(&self, id: BodyId) -> Result<Body<S>, Error> {
        Ok(self
            .engine
            .state
            .bodies
            .columns
            .body(self.engine.state.bodies.slot(id)?))
    }

    /// Whether a body is asleep. A static body never is.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn is_asleep(&self, id: BodyId) -> Result<bool, Error> {
        Ok(self
            .engine
            .state
            .bodies
            .is_asleep(self.engine.state.bodies.slot(id)?))
    }

    /// Every body, in the order of their handles.
    pub fn bodies(&self) -> impl Iterator<Item = (BodyId, Body<S>)> {
        let bodies = &self.engine.state.bodies;
        bodies
            .handles
            .slots()
            .map(|slot| (bodies.columns.id[slot], bodies.columns.body(slot)))
    }

    /// The handles, in the order in which their bodies were added. A snapshot keeps that order.
    pub fn ids_as_added(&self) -> Vec<BodyId> {
        let columns = &self.engine.state.bodies.columns;
        let mut slots: Vec<usize> = (0..columns.len()).collect();
        slots.sort_unstable_by_key(|&slot| columns.serial[slot]);
        slots.into_iter().map(|slot| columns.id[slot]).collect()
    }

    /// The centres by axis, and the radii, in storage order.
    pub(crate) fn balls(&self) -> (S::Of<&[f32]>, &[f32]) {
        let columns = &self.engine.state.bodies.columns;
        (columns.position.slices(0..columns.len()), &columns.radius)
    }

    /// A shape of the level.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape(&self, id: ShapeId) -> Result<&Shape<S>, Error> {
        Ok(&self.engine.state.level.get(id)?.shape)
    }

    /// Every shape, in the order of their handles.
    pub fn shapes(&self) -> impl Iterator<Item = (ShapeId, &Shape<S>)> {
        (self.engine.state.level.by_handle()).map(|stored| (stored.id, &stored.shape))
    }

    /// The energy of motion and spin of the dynamic and one-way bodies.
    pub fn kinetic_energy(&self) -> f64 {
        let energy = |(_, body): (BodyId, Body<S>)| {
            let (velocity, rim) = (
                body.velocity.precise(),
                body.spin.precise() * f64::from(body.radius),
            );
            let of_spin = 0.5 / f64::from(S::RIM_GAIN) * rim.dot(rim);
            f64::from(body.mass) * (0.5 * velocity.dot(velocity) + of_spin)
        };
        self.bodies()
            .filter(|(_, body)| body.kind.is_pushed())
            .map(energy)
            .fold(0.0, |sum, energy| sum + energy)
    }

    /// A digest of every bit of every [`Body`], shape and link, and of which bodies are asleep.
    pub fn hash(&self) -> u64 {
        S::hash(&self.engine.state)
    }
}
