//! Adding bodies, and changing them and the settings between steps. Each edit takes constant amortised time.

use super::World;
use crate::broad::{self, MAX_BODIES};
use crate::engine::dimension::Dimension;

use crate::engine::model::{Body, BodyId, Error, Kind, Settings, Target};
use crate::engine::store::Region;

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
        let state = &mut self.engine.state;
        let id = S::insert_body(&mut state.bodies, body, state.next_serial);
        state.next_serial += 1;
        self.after_placing_body(id, body.kind);
        Ok(id)
    }

    /// Removes a body with its links, and returns it. What rested on it wakes in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn remove(&mut self, id: BodyId) -> Result<Body<S>, Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        let body = self.engine.state.bodies.columns.body(slot);
        self.before_change(slot);
        let state = &mut self.engine.state;
        // By their handles, so that the order of the others does not depend on the history of edits.
        let mut links: Vec<_> = state
            .links
            .of(id)
            .map(|slot| state.links.links[slot].0)
            .collect();
        links.sort_unstable();
        for link in links {
            state.links.remove(state.links.slot(link)?);
        }
        state.touches.note_removal(Target::Body(id), body.user);
        S::remove_body(&mut state.bodies, slot);
        Ok(body)
    }

    /// Replaces all of a body, even its kind, and wakes it. A new `user` value alone wakes nothing.
    ///
    /// # Errors
    /// If the handle is stale, or a field is out of range.
    pub fn set_body(&mut self, id: BodyId, body: Body<S>) -> Result<(), Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        body.check()?;
        let columns = &mut self.engine.state.bodies.columns;
        if body.user != columns.user[slot] && body == columns.body(slot).with_user(body.user) {
            columns.user[slot] = body.user;
            return Ok(());
        }
        self.before_change(slot);
        S::replace_body(&mut self.engine.state.bodies, slot, body);
        self.after_placing_body(id, body.kind);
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

    /// Wakes a body now, and what it touches in the next step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn wake(&mut self, id: BodyId) -> Result<(), Error> {
        self.wake_slot(self.engine.state.bodies.slot(id)?);
        Ok(())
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
    pub(super) fn wake_slot(&mut self, mut slot: usize) -> usize {
        if self.engine.state.bodies.is_asleep(slot) {
            let id = self.engine.state.bodies.columns.id[slot];
            self.engine.state.touches.wake(id);
            slot = S::wake_body(&mut self.engine.state.bodies, slot);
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
        self.forces.take();
        self.disturb_around(slot);
        let mut partners: Vec<BodyId> = self.engine.state.links.partners(id).collect();
        partners.sort_unstable();
        partners
            .into_iter()
            .for_each(|partner| self.engine.state.disturb(partner));
    }

    fn after_placing_body(&mut self, id: BodyId, kind: Kind) {
        let state = &mut self.engine.state;
        if state.level.solids > state.level.solid_sensors
            && kind.is_pushed()
            && state.placed.last() != Some(&id)
        {
            state.placed.push(id);
        }
        self.after_change(id);
    }

    /// Called after a body is added, replaced or woken.
    fn after_change(&mut self, id: BodyId) {
        self.forces.take();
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
        if felt && !role.meets_nothing() && bodies.sleepers() > 0 {
            self.engine
                .state
                .disturbed
                .push(bodies.columns.ball(slot).bounds());
        }
    }
}
