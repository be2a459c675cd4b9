//! Changing a world between steps. Each edit takes constant amortised time.

use super::bodies::Region;
use super::level::forms;
use super::limits::FINITE;
use super::{Body, BodyId, Error, Kind, Outline, Shape, ShapeId, World};
use crate::Vec2;
use crate::broad::{self, MAX_BODIES};

impl World {
    /// Adds a body, awake.
    ///
    /// # Errors
    /// If a field is out of range, or the world is full.
    pub fn add(&mut self, body: Body) -> Result<BodyId, Error> {
        body.check()?;
        if self.len() == MAX_BODIES {
            return Err(broad::Error::TooManyBodies { limit: MAX_BODIES }.into());
        }
        let id = self.state.bodies.insert(&body, self.state.next_serial);
        self.state.next_serial += 1;
        self.arrived(id);
        Ok(id)
    }

    /// Removes a body and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove(&mut self, id: BodyId) -> Result<Body, Error> {
        let slot = self.state.bodies.slot(id)?;
        let body = self.state.bodies.columns.body(slot);
        self.departing(slot);
        self.state.bodies.remove(slot);
        Ok(body)
    }

    /// Replaces all of a body, even its kind, and wakes it.
    ///
    /// # Errors
    /// If the handle is stale, or a field is out of range.
    pub fn set_body(&mut self, id: BodyId, body: Body) -> Result<(), Error> {
        let slot = self.state.bodies.slot(id)?;
        body.check()?;
        self.departing(slot);
        self.state.bodies.replace(slot, &body);
        self.arrived(id);
        Ok(())
    }

    /// Puts a body somewhere else, without passing through the space between.
    ///
    /// # Errors
    /// As for [`set_body`](Self::set_body).
    pub fn set_position(&mut self, id: BodyId, position: impl Into<Vec2>) -> Result<(), Error> {
        self.set_body(
            id,
            Body {
                position: position.into(),
                ..self.body(id)?
            },
        )
    }

    /// Resizes a body. Its mass stays.
    ///
    /// # Errors
    /// As for [`set_body`](Self::set_body).
    pub fn set_radius(&mut self, id: BodyId, radius: f32) -> Result<(), Error> {
        self.set_body(
            id,
            Body {
                radius,
                ..self.body(id)?
            },
        )
    }

    /// Sets the velocity of a body that is not static. A change wakes it.
    ///
    /// # Errors
    /// If the handle is stale, or the velocity is not finite.
    pub fn set_velocity(&mut self, id: BodyId, velocity: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, velocity) = (self.state.bodies.slot(id)?, velocity.into());
        FINITE.check_vector("velocity", velocity)?;
        let columns = &self.state.bodies.columns;
        if columns.role[slot].kind != Kind::Static && columns.velocity(slot) != velocity {
            let slot = self.stir(slot);
            let columns = &mut self.state.bodies.columns;
            (columns.vx[slot], columns.vy[slot]) = (velocity.x, velocity.y);
        }
        Ok(())
    }

    /// Pushes a dynamic or one-way body at once, through its centre.
    ///
    /// # Errors
    /// If the handle is stale, or the velocity would not be finite.
    pub fn apply_impulse(&mut self, id: BodyId, impulse: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, impulse) = (self.state.bodies.slot(id)?, impulse.into());
        FINITE.check_vector("impulse", impulse)?;
        let columns = &self.state.bodies.columns;
        if columns.role[slot].kind.is_pushed() {
            self.set_velocity(id, columns.velocity(slot) + impulse / columns.mass[slot])?;
        }
        Ok(())
    }

    /// Pushes a dynamic or one-way body through its centre, for the next step only. Forces add up.
    ///
    /// # Errors
    /// If the handle is stale, or the acceleration would not be finite.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<Vec2>) -> Result<(), Error> {
        let (slot, force) = (self.state.bodies.slot(id)?, force.into());
        FINITE.check_vector("force", force)?;
        let columns = &self.state.bodies.columns;
        if columns.role[slot].kind.is_pushed() && force != Vec2::ZERO {
            let acceleration =
                Vec2::new(columns.ax[slot], columns.ay[slot]) + force / columns.mass[slot];
            FINITE.check_vector("force over mass", acceleration)?;
            let slot = self.stir(slot);
            let columns = &mut self.state.bodies.columns;
            (columns.ax[slot], columns.ay[slot]) = (acceleration.x, acceleration.y);
        }
        Ok(())
    }

    /// Wakes a body now, and what it touches in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.stir(self.state.bodies.slot(id)?);
        Ok(())
    }

    /// Adds a shape to the level. Sleepers that it reaches wake in the next step.
    ///
    /// # Errors
    /// If a number is out of range, or the outline is unusable.
    pub fn add_shape(&mut self, shape: Shape) -> Result<ShapeId, Error> {
        shape.check()?;
        let serial = self.state.next_serial;
        self.state.next_serial += self.disturb_along(&shape.outline);
        let level = &mut self.state.level;
        let id = ShapeId(level.handles.insert(level.shapes.len()));
        level.place(id, shape, serial);
        Ok(id)
    }

    /// Removes a shape and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove_shape(&mut self, id: ShapeId) -> Result<Shape, Error> {
        let shape = self.state.level.remove(id)?;
        self.disturb_along(&shape.outline);
        Ok(shape)
    }

    pub(super) fn wake_all(&mut self) {
        let bodies = &self.state.bodies;
        if bodies.sleepers() > 0 {
            let sleepers = bodies
                .range(Region::Resting)
                .filter(|&slot| bodies.is_asleep(slot));
            let mut sleepers: Vec<(u64, u32)> = sleepers
                .map(|slot| (bodies.columns.serial[slot], bodies.columns.id[slot].0.index))
                .collect();
            sleepers.sort_unstable();
            for (_, index) in sleepers {
                self.stir(self.state.bodies.slot_at(index));
            }
        }
        let bodies = &mut self.state.bodies;
        let awake = bodies.awake();
        bodies.columns.still[..awake].fill(0.0);
        self.state.disturbed.clear();
    }

    /// Wakes a body where it is, and returns its new slot.
    fn stir(&mut self, mut slot: usize) -> usize {
        if self.state.bodies.is_asleep(slot) {
            let id = self.state.bodies.columns.id[slot];
            self.state.touches.rouse(id);
            slot = self.state.bodies.wake(slot);
            self.arrived(id);
        }
        self.state.bodies.columns.still[slot] = 0.0;
        slot
    }

    /// Called before a body is removed or replaced.
    fn departing(&mut self, slot: usize) {
        let id = self.state.bodies.columns.id[slot];
        self.state.touches.rouse(id);
        self.awake_index.remove(id);
        self.disturb_around(slot);
    }

    /// Called after a body is added, replaced or woken.
    fn arrived(&mut self, id: BodyId) {
        let slot = self.state.bodies.slot_at(id.0.index);
        // An awake body finds the sleepers near it in the step.
        if slot >= self.state.bodies.awake() {
            self.disturb_around(slot);
        } else {
            self.awake_index
                .insert(id, self.state.bodies.columns.circle(slot));
        }
    }

    fn disturb_around(&mut self, slot: usize) {
        let (bodies, watched) = (&self.state.bodies, self.state.touches.enabled);
        let role = bodies.columns.role[slot];
        let felt =
            role.kind != Kind::OneWay && (!role.sensor || (watched && slot >= bodies.awake()));
        if felt && bodies.sleepers() > 0 {
            self.state
                .disturbed
                .push(bodies.columns.circle(slot).bounds());
        }
    }

    /// Returns the number of walls.
    fn disturb_along(&mut self, outline: &Outline) -> u64 {
        let walls = forms(outline);
        if self.state.bodies.sleepers() > 0 {
            self.state
                .disturbed
                .extend(walls.iter().map(|wall| wall.bounds()));
        }
        walls.len() as u64
    }
}
