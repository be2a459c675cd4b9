//! Building the level, and moving it.

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::{SHAPE_SPIN, SIGNED};
use crate::engine::model::{Error, Shape, ShapeId, Target};
use crate::engine::space::Turning;
use crate::engine::store::Role;
use crate::geometry::{Euclidean, Spin};

impl<S: Dimension> World<S> {
    /// Adds a shape to the level. Sleepers that it reaches wake in the next step.
    ///
    /// # Errors
    /// If a number is out of range, or the outline is unusable.
    pub fn add_shape(&mut self, shape: Shape<S>) -> Result<ShapeId, Error> {
        shape.check()?;
        let serial = self.engine.state.next_serial;
        self.engine.state.next_serial += self.disturb_along(&shape);
        let level = &mut self.engine.state.level;
        let id = ShapeId(level.handles.insert(level.shapes.len()));
        S::insert_shape(level, id, shape, serial);
        Ok(id)
    }

    /// Removes a shape and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let shape = self.engine.state.level.remove(id)?;
        self.disturb_along(&shape);
        self.engine
            .state
            .touches
            .note_removal(Target::Shape(id), shape.user);
        Ok(shape)
    }

    /// Replaces all of a shape but its handle, without passing through the space between.
    ///
    /// # Errors
    /// If the handle is stale, or as for [`add_shape`](Self::add_shape).
    pub fn set_shape(&mut self, id: ShapeId, shape: Shape<S>) -> Result<(), Error> {
        let (old, user) = (self.shape(id)?, shape.user);
        let mut shape = shape.with_user(old.user);
        if user != old.user && shape == *old {
            self.engine.state.level.set_user(id, user);
            return Ok(());
        }
        shape.user = user;
        shape.check()?;
        let serial = self.engine.state.next_serial;
        self.engine.state.next_serial += self.disturb_along(&shape);
        let old = S::replace_shape(&mut self.engine.state.level, id, shape, serial)?;
        self.disturb_along(&old);
        Ok(())
    }

    /// Has a shape move, and spin about its pivot, from the next step on. It pushes, carries and wakes
    /// the bodies in its way.
    ///
    /// # Errors
    /// If the handle is stale, or a number is out of range.
    pub fn set_shape_velocity(
        &mut self,
        id: ShapeId,
        velocity: impl Into<S::Vector>,
        spin: Spin<S>,
    ) -> Result<(), Error> {
        let velocity = velocity.into();
        SIGNED.check("velocity", velocity)?;
        SHAPE_SPIN.check("spin", spin)?;
        self.engine.state.level.drive(id, velocity, spin, None)
    }

    /// Has the next step take a shape to this [`offset`](Shape::offset) and [`angle`](Shape::angle), turning
    /// the short way, and leave it at rest there.
    ///
    /// # Errors
    /// If the handle is stale, or a number is out of range.
    pub fn move_shape_to(
        &mut self,
        id: ShapeId,
        offset: impl Into<S::Vector>,
        angle: S::Angle,
    ) -> Result<(), Error> {
        let offset = offset.into();
        SIGNED.check("offset", offset)?;
        angle.check()?;
        self.engine
            .state
            .level
            .drive(id, S::Vector::ZERO, Spin::<S>::ZERO, Some((offset, angle)))
    }

    /// Returns the number of walls.
    fn disturb_along(&mut self, shape: &Shape<S>) -> u64 {
        let walls = shape.primitives();
        let count = walls.len() as u64;
        if self.engine.state.bodies.sleepers() > 0 && !Role::of_shape(shape).meets_nothing() {
            self.engine
                .state
                .disturbed
                .extend(walls.map(|wall| wall.bounds()));
        }
        count
    }
}
