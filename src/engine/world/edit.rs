//! Building a world, and changing it between steps. Each edit takes constant amortised time.

use super::World;
use crate::broad::{self, MAX_BODIES};
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::FINITE;
use crate::engine::model::{Body, BodyId, Error, Kind, Settings, Shape, ShapeId};
use crate::engine::space::Boundary;
use crate::engine::store::{Column, Region};
use crate::geometry::Euclidean;

impl<S: Dimension> World<S> {
    /// An empty world.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn new(settings: Settings<S>) -> Result<Self, Error> {
        let mut world = Self::default();
        world.set_settings(settings)?;
        Ok(world)
    }

    /// Changes the settings. A change of gravity wakes every body, as does turning sleep off.
    ///
    /// # Errors
    /// If a setting is out of range.
    pub fn set_settings(&mut self, settings: Settings<S>) -> Result<(), Error> {
        settings.check_fields()?;
        if settings.gravity != self.engine.state.settings.gravity || !settings.allows_sleep() {
            self.wake_all();
        }
        self.engine.state.settings = settings;
        Ok(())
    }

    /// Adds a body, awake.
    ///
    /// # Errors
    /// If a field is out of range, or the world is full.
    pub fn add(&mut self, body: Body<S>) -> Result<BodyId, Error> {
        body.check()?;
        if self.len() == MAX_BODIES {
            return Err(broad::Error::TooManyBodies { limit: MAX_BODIES }.into());
        }
        let id = self
            .engine
            .state
            .bodies
            .insert(body, self.engine.state.next_serial);
        self.engine.state.next_serial += 1;
        self.after_change(id);
        Ok(id)
    }

    /// Removes a body and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove(&mut self, id: BodyId) -> Result<Body<S>, Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        let body = self.engine.state.bodies.columns.body(slot);
        self.before_change(slot);
        self.engine.state.bodies.remove(slot);
        Ok(body)
    }

    /// Replaces all of a body, even its kind, and wakes it.
    ///
    /// # Errors
    /// If the handle is stale, or a field is out of range.
    pub fn set_body(&mut self, id: BodyId, body: Body<S>) -> Result<(), Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        body.check()?;
        self.before_change(slot);
        self.engine.state.bodies.replace(slot, body);
        self.after_change(id);
        Ok(())
    }

    /// Puts a body somewhere else, without passing through the space between.
    ///
    /// # Errors
    /// As for [`set_body`](Self::set_body).
    pub fn set_position(
        &mut self,
        id: BodyId,
        position: impl Into<S::Vector>,
    ) -> Result<(), Error> {
        let mut body = self.body(id)?;
        body.position = position.into();
        self.set_body(id, body)
    }

    /// Resizes a body. Its mass stays.
    ///
    /// # Errors
    /// As for [`set_body`](Self::set_body).
    pub fn set_radius(&mut self, id: BodyId, radius: f32) -> Result<(), Error> {
        let mut body = self.body(id)?;
        body.radius = radius;
        self.set_body(id, body)
    }

    /// Sets the velocity of a body that is not static. A change wakes it.
    ///
    /// # Errors
    /// If the handle is stale, or the velocity is not finite.
    pub fn set_velocity(
        &mut self,
        id: BodyId,
        velocity: impl Into<S::Vector>,
    ) -> Result<(), Error> {
        let (slot, velocity) = (self.engine.state.bodies.slot(id)?, velocity.into());
        FINITE.check("velocity", velocity)?;
        let columns = &self.engine.state.bodies.columns;
        if columns.role[slot].kind != Kind::Static && columns.velocity.at(slot) != velocity {
            let slot = self.wake_slot(slot);
            self.engine
                .state
                .bodies
                .columns
                .velocity
                .set(slot, velocity);
        }
        Ok(())
    }

    /// Pushes a dynamic or one-way body at once, through its centre.
    ///
    /// # Errors
    /// If the handle is stale, or the velocity would not be finite.
    pub fn apply_impulse(
        &mut self,
        id: BodyId,
        impulse: impl Into<S::Vector>,
    ) -> Result<(), Error> {
        let (slot, impulse) = (self.engine.state.bodies.slot(id)?, impulse.into());
        FINITE.check("impulse", impulse)?;
        let columns = &self.engine.state.bodies.columns;
        if columns.role[slot].kind.is_pushed() {
            self.set_velocity(id, columns.velocity.at(slot) + impulse / columns.mass[slot])?;
        }
        Ok(())
    }

    /// Pushes a dynamic or one-way body through its centre, for the next step only. Forces add up.
    ///
    /// # Errors
    /// If the handle is stale, or the acceleration would not be finite.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<S::Vector>) -> Result<(), Error> {
        let (slot, force) = (self.engine.state.bodies.slot(id)?, force.into());
        FINITE.check("force", force)?;
        let columns = &self.engine.state.bodies.columns;
        if columns.role[slot].kind.is_pushed() && force != S::Vector::ZERO {
            let acceleration = columns.acceleration.at(slot) + force / columns.mass[slot];
            FINITE.check("force over mass", acceleration)?;
            let slot = self.wake_slot(slot);
            let columns = &mut self.engine.state.bodies.columns;
            columns.acceleration.set(slot, acceleration);
        }
        Ok(())
    }

    /// Wakes a body now, and what it touches in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_slot(self.engine.state.bodies.slot(id)?);
        Ok(())
    }

    /// Adds a shape to the level. Sleepers that it reaches wake in the next step.
    ///
    /// # Errors
    /// If a number is out of range, or the outline is unusable.
    pub fn add_shape(&mut self, shape: Shape<S>) -> Result<ShapeId, Error> {
        shape.check()?;
        let serial = self.engine.state.next_serial;
        self.engine.state.next_serial += self.disturb_along(&shape.outline);
        let level = &mut self.engine.state.level;
        let id = ShapeId(level.handles.insert(level.shapes.len()));
        level.insert(id, shape, serial);
        Ok(id)
    }

    /// Removes a shape and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape<S>, Error> {
        let shape = self.engine.state.level.remove(id)?;
        self.disturb_along(&shape.outline);
        Ok(shape)
    }

    /// Wakes every sleeper, in the order of adding.
    fn wake_all(&mut self) {
        let bodies = &self.engine.state.bodies;
        let resting = bodies.range(Region::Resting);
        let sleepers = resting.filter(|&slot| bodies.is_asleep(slot));
        let serial_and_id = |slot: usize| (bodies.columns.serial[slot], bodies.columns.id[slot]);
        let mut sleepers: Vec<(u64, BodyId)> = sleepers
            .take(bodies.sleepers())
            .map(serial_and_id)
            .collect();
        sleepers.sort_unstable();
        for (_, id) in sleepers {
            self.wake_slot(self.engine.state.bodies.slot_at(id.0.index));
        }
        let awake = self.engine.state.bodies.awake();
        self.engine.state.bodies.columns.sleep_time[..awake].fill(0.0);
        self.engine.state.disturbed.clear();
    }

    /// Wakes a body where it is, and returns its new slot.
    fn wake_slot(&mut self, mut slot: usize) -> usize {
        if self.engine.state.bodies.is_asleep(slot) {
            let id = self.engine.state.bodies.columns.id[slot];
            self.engine.state.touches.wake(id);
            slot = self.engine.state.bodies.wake(slot);
            self.after_change(id);
        }
        self.engine.state.bodies.columns.sleep_time[slot] = 0.0;
        slot
    }

    /// Called before a body is removed or replaced.
    fn before_change(&mut self, slot: usize) {
        let id = self.engine.state.bodies.columns.id[slot];
        self.engine.state.touches.wake(id);
        self.awake_index.remove(id);
        self.disturb_around(slot);
    }

    /// Called after a body is added, replaced or woken.
    fn after_change(&mut self, id: BodyId) {
        let slot = self.engine.state.bodies.slot_at(id.0.index);
        // An awake body finds the sleepers near it in the step.
        if slot >= self.engine.state.bodies.awake() {
            self.disturb_around(slot);
        } else {
            self.awake_index
                .insert(id, self.engine.state.bodies.columns.ball(slot));
        }
    }

    fn disturb_around(&mut self, slot: usize) {
        let (bodies, events) = (&self.engine.state.bodies, self.engine.state.touches.enabled);
        let role = bodies.columns.role[slot];
        let felt =
            role.kind != Kind::OneWay && (!role.sensor || (events && slot >= bodies.awake()));
        if felt && bodies.sleepers() > 0 {
            self.engine
                .state
                .disturbed
                .push(bodies.columns.ball(slot).bounds());
        }
    }

    /// Returns the number of walls.
    fn disturb_along(&mut self, outline: &S::Outline) -> u64 {
        let walls = outline.primitives();
        if self.engine.state.bodies.sleepers() > 0 {
            self.engine
                .state
                .disturbed
                .extend(walls.iter().map(|wall| wall.bounds()));
        }
        walls.len() as u64
    }
}
