//! Reading the forces between things.

use super::World;
use crate::engine::dimension::Dimension;
use crate::engine::model::{Error, ShapeId, Target};
use crate::engine::query::{ContactForce, Filter};
use crate::geometry::{Euclidean, Precise};

impl<S: Dimension> World<S> {
    /// Each contact that bears a load at the end of the latest step, sleeping ones too, sorted by `body`, then
    /// `other`. A shape has one for each of its walls that is pressed.
    ///
    /// A bounce lasts no time, so it is an [event](Self::events) and not one of these. In the single-pass
    /// solver, every contact is a bounce.
    ///
    /// ```
    /// use marbles::{Body, Shape, World};
    ///
    /// let mut world = World::default();
    /// let floor = world.add_shape(Shape::floor(0.0))?;
    /// world.add(Body::new([0.0, 0.5], 0.5).with_mass(3.0))?;
    /// for _ in 0..60 {
    ///     world.step(1.0 / 60.0)?;
    /// }
    /// assert!((world.contact_forces()[0].force.y - 30.0).abs() < 0.01);
    /// assert!((world.shape_force(floor)?.y + 30.0).abs() < 0.01);
    /// # Ok::<(), marbles::Error>(())
    /// ```
    pub fn contact_forces(&self) -> &[ContactForce<S>] {
        self.forces
            .get_or_init(|| S::contact_forces(&self.engine.state))
    }

    /// The total force of the bodies on a shape: that of its [contacts](Self::contact_forces), and the impulse of
    /// the latest step's bounces over the length of that step.
    ///
    /// # Errors
    /// If the handle is stale.
    pub fn shape_force(&self, id: ShapeId) -> Result<S::Vector, Error> {
        let state = &self.engine.state;
        let lasting = S::force_on(self.search(Filter::default())?, state.level.get(id)?)
            .unwrap_or_else(|| {
                let own = self
                    .contact_forces()
                    .iter()
                    .filter(|contact| contact.other == Target::Shape(id));
                own.fold(Precise::zero(), |sum, contact| {
                    sum - contact.force.precise()
                })
            });
        let per_dt = state.last_dt.map_or(0.0, |dt| 1.0 / f64::from(dt));
        let own = self
            .engine
            .wall_impulses
            .iter()
            .filter(|blow| blow.shape == id);
        Ok(own
            .fold(lasting, |sum, blow| sum + blow.impulse * per_dt)
            .saturated())
    }
}
