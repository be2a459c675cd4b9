//! Building the level, and moving it.

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::{SHAPE_SPIN, SIGNED};
use crate::engine::model::{Error, Shape, ShapeId, Target};
use crate::engine::space::{Boundary, Turning};
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Spin};

impl<S: Dimension> World<S> {
    /// Adds a shape to the level. Sleepers that it reaches wake in the next step.
    ///
    /// # Errors
    /// If a number is out of range, or the outline is unusable.
    pub fn add_shape(&mut self, shape: Shape<S>) -> Result<ShapeId, Error> {
        shape.check()?;
        let serial = self.take_serials(&shape);
        let level = &mut self.engine.state.level;
        let id = ShapeId(level.handles.insert(level.shapes.len()));
        S::insert_shape(level, id, shape, serial);
        self.after_placing(id).map(|()| id)
    }

    /// Removes a shape and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        self.disturb_along(id)?;
        let shape = self.engine.state.level.remove(id)?;
        self.engine
            .state
            .touches
            .note_removal(Target::Shape(id), shape.user);
        Ok(shape)
    }

    /// Replaces all of a shape but its handle, without passing through the space between. If the outline is a clone
    /// of its own, with the same `radius` and `solid`, the cost does not grow with it.
    ///
    /// # Errors
    /// If the handle is stale, or as for [`add_shape`](Self::add_shape).
    pub fn set_shape(&mut self, id: ShapeId, shape: Shape<S>) -> Result<(), Error> {
        let old = self.shape(id)?;
        if !shape.is_built_like(old) {
            shape.check()?;
            self.disturb_along(id)?;
            let serial = self.take_serials(&shape);
            S::replace_shape(&mut self.engine.state.level, id, shape, serial)?;
        } else if shape.user != old.user && shape == old.clone().with_user(shape.user) {
            self.engine.state.level.set_user(id, shape.user);
            return Ok(());
        } else {
            shape.check_amended()?;
            self.disturb_along(id)?;
            self.engine.state.level.amend(id, shape);
        }
        self.after_placing(id)
    }

    /// A shape's [`offset`](Shape::offset) and [`angle`](Shape::angle) before the latest step, to draw between steps.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn previous_pose(&self, id: ShapeId) -> Result<(S::Vector, S::Angle), Error> {
        let shape = self.shape(id)?;
        Ok((self.engine.state.level.departure(id)).unwrap_or((shape.offset, shape.angle)))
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

    /// One for each wall. Returns the first.
    fn take_serials(&mut self, shape: &Shape<S>) -> u64 {
        let next = &mut self.engine.state.next_serial;
        std::mem::replace(next, *next + shape.outline.pieces() as u64)
    }

    fn after_placing(&mut self, id: ShapeId) -> Result<(), Error> {
        self.disturb_along(id)?;
        let state = &self.engine.state;
        let (stored, mut inside) = (state.level.get(id)?, Vec::new());
        if stored.shape.solid && !stored.shape.sensor && stored.shape.has_facets() {
            let columns = &state.bodies.columns;
            let mut note = |slot: usize| {
                inside.extend(
                    stored
                        .holds(columns.position.at(slot).precise())
                        .then_some(columns.id[slot]),
                )
            };
            state.sleepers_at(stored.placed_bounds(), &mut note);
            (self.awake_index).query(&state.bodies, stored.placed_bounds(), note);
        }
        inside.sort_unstable();
        self.engine.state.placed.extend(inside);
        Ok(())
    }

    fn disturb_along(&mut self, id: ShapeId) -> Result<(), Error> {
        let (state, mut sleepers) = (&mut self.engine.state, Vec::new());
        state.sleepers_on(state.level.get(id)?, |slot| {
            sleepers.push(state.bodies.columns.id[slot])
        });
        sleepers.sort_unstable();
        sleepers.dedup();
        sleepers.into_iter().for_each(|id| state.disturb(id));
        self.forces.take();
        Ok(())
    }
}
