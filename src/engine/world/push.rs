//! Setting bodies in motion, one by one and all at once.

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::limits::FINITE;
use crate::engine::model::{BodyId, Error, Kind};
use crate::engine::store::Column;
use crate::geometry::{Euclidean, Spin};

impl<S: Dimension> World<S> {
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

    /// Sets the spin of a body that is not static and whose rotation is not fixed. A change wakes it.
    ///
    /// # Errors
    /// If the handle is stale, or the spin is not finite.
    pub fn set_spin(&mut self, id: BodyId, spin: Spin<S>) -> Result<(), Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        FINITE.check("spin", spin)?;
        let columns = &self.engine.state.bodies.columns;
        if columns.role[slot].kind != Kind::Static
            && !columns.fixed_rotation.at(slot)
            && columns.spin.at(slot) != spin
        {
            let slot = self.wake_slot(slot);
            self.engine.state.bodies.columns.spin.set(slot, spin);
        }
        Ok(())
    }

    /// Turns a dynamic or one-way body whose rotation is not fixed, for the next step only. Torques add up.
    ///
    /// # Errors
    /// If the handle is stale, or the angular acceleration would not be finite.
    pub fn apply_torque(&mut self, id: BodyId, torque: Spin<S>) -> Result<(), Error> {
        let slot = self.engine.state.bodies.slot(id)?;
        FINITE.check("torque", torque)?;
        let columns = &self.engine.state.bodies.columns;
        if columns.role[slot].kind.is_pushed()
            && !columns.fixed_rotation.at(slot)
            && torque != Spin::<S>::ZERO
        {
            let (mass, radius) = (
                f64::from(columns.mass[slot]),
                f64::from(columns.radius[slot]),
            );
            let gain = torque.precise() * (f64::from(S::RIM_GAIN) / (mass * radius * radius));
            let acceleration = columns.angular_acceleration.at(slot) + gain.rounded();
            FINITE.check("torque over inertia", acceleration)?;
            let slot = self.wake_slot(slot);
            self.engine
                .state
                .bodies
                .columns
                .angular_acceleration
                .set(slot, acceleration);
        }
        Ok(())
    }

    /// [`apply_force`](Self::apply_force) for every body, with a force for each row of `circles()` or
    /// `spheres()`. A zero leaves a sleeper asleep.
    ///
    /// ```
    /// use marbles::{Body, Vec2, World};
    ///
    /// let mut world = World::default();
    /// world.add(Body::new([3.0, 4.0], 0.5))?;
    /// let all = world.circles();
    /// let homeward: Vec<Vec2> = all.x.iter().zip(all.y).map(|(&x, &y)| -Vec2::new(x, y)).collect();
    /// world.apply_forces(&homeward)?;
    /// # Ok::<(), marbles::Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is not one force for each body, an edit has moved the rows since they were read, or an acceleration would not be finite.
    pub fn apply_forces(&mut self, forces: &[S::Vector]) -> Result<(), Error> {
        let columns = &self.engine.state.bodies.columns;
        self.check_rows("force", forces, |slot, force| {
            columns.acceleration.at(slot) + force / columns.mass[slot]
        })?;
        let (awake, columns) = (self.awake_count(), &mut self.engine.state.bodies.columns);
        for (slot, &force) in forces[..awake].iter().enumerate() {
            if columns.role[slot].kind.is_pushed() && force != S::Vector::ZERO {
                columns.acceleration.set(
                    slot,
                    columns.acceleration.at(slot) + force / columns.mass[slot],
                );
                columns.sleep_time[slot] = 0.0;
            }
        }
        self.stir_sleepers(forces, Self::apply_force)
    }

    /// [`set_velocity`](Self::set_velocity) for every body, with a velocity for each row of `circles()` or
    /// `spheres()`.
    ///
    /// # Errors
    /// If there is not one velocity for each body, an edit has moved the rows since they were read, or one is not finite.
    pub fn set_velocities(&mut self, velocities: &[S::Vector]) -> Result<(), Error> {
        self.check_rows("velocity", velocities, |_, velocity| velocity)?;
        let (awake, columns) = (self.awake_count(), &mut self.engine.state.bodies.columns);
        for (slot, &velocity) in velocities[..awake].iter().enumerate() {
            if columns.velocity.at(slot) != velocity {
                columns.velocity.set(slot, velocity);
                columns.sleep_time[slot] = 0.0;
            }
        }
        self.stir_sleepers(velocities, Self::set_velocity)
    }

    /// Requires a vector for each body, whose `effect` on it is finite.
    fn check_rows(
        &self,
        name: &'static str,
        rows: &[S::Vector],
        effect: impl Fn(usize, S::Vector) -> S::Vector,
    ) -> Result<(), Error> {
        if rows.len() != self.len() {
            return Err(Error::WrongLength {
                items: rows.len(),
                bodies: self.len(),
            });
        }
        self.rows_read.check(self.engine.state.bodies.layout)?;
        match (0..rows.len()).find(|&slot| !effect(slot, rows[slot]).is_finite()) {
            Some(row) => Err(Error::InvalidRow { name, row }),
            None => Ok(()),
        }
    }

    /// Calls `stir` for each sleeper whose row is not zero, in the order of adding.
    fn stir_sleepers(
        &mut self,
        rows: &[S::Vector],
        stir: fn(&mut Self, BodyId, S::Vector) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let bodies = &self.engine.state.bodies;
        let slots = (bodies.awake()..rows.len())
            .filter(|&slot| rows[slot] != S::Vector::ZERO && bodies.is_asleep(slot));
        let mut sleepers: Vec<_> = slots
            .map(|slot| {
                (
                    bodies.columns.serial[slot],
                    bodies.columns.id[slot],
                    rows[slot],
                )
            })
            .collect();
        sleepers.sort_unstable_by_key(|&(serial, ..)| serial);
        sleepers
            .into_iter()
            .try_for_each(|(_, id, row)| stir(self, id, row))
    }
}
