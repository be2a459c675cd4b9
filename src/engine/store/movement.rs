//! Moves the level's shapes through a step.

use super::level::Level;
use super::shape::{Movement, StoredShape};
use crate::engine::model::limits::HUGE;
use crate::engine::model::{Error, ShapeId};
use crate::engine::space::{Space, Turning, WideAngle};
use crate::geometry::{Euclidean, Pose, Spin, Sweep};
use crate::simd::{Scalar, Vector};

impl<S: Space> Level<S> {
    /// Sets what moves a shape from now on: a velocity and a spin, or a goal for the next step.
    pub(crate) fn drive(
        &mut self,
        id: ShapeId,
        velocity: S::Vector,
        spin: Spin<S>,
        goal: Option<(S::Vector, S::Angle)>,
    ) -> Result<(), Error> {
        let StoredShape {
            shape,
            goal: old_goal,
            ..
        } = self.get(id)?;
        let goal = goal.filter(|&goal| goal != (shape.offset, shape.angle));
        if (shape.velocity, shape.spin, *old_goal) != (velocity, spin, goal) {
            self.make_movable(id);
            let stored = self.get_mut(id);
            (stored.shape.velocity, stored.shape.spin, stored.goal) = (velocity, spin, goal);
            self.renew_digest(id);
            self.restless.push(id);
        }
        Ok(())
    }

    /// Plans the movements of a step, and grows the bounds of their shapes to hold them.
    pub(crate) fn begin_step(&mut self, dt: f32) {
        let mut restless = std::mem::take(&mut self.restless);
        restless.sort_unstable();
        restless.dedup();
        restless.retain(|id| {
            let stored = self.at(id.0.index);
            stored.goal.is_some() || stored.shape.is_moving()
        });
        for &id in &restless {
            let stored = self.get_mut(id);
            stored.movement = Some(Movement::of(stored, dt));
            self.update_bounds(id);
        }
        self.restless = restless;
        // An index that needs nothing stays shared.
        if self.apart.is_stale() {
            self.apart.refresh();
        }
        if self.still.index.is_stale() {
            self.still.refresh();
        }
    }

    /// During a step of `dt`, has the shapes move through a part of it only. Their bounds still hold.
    pub(crate) fn focus(&mut self, dt: f32, [from, to]: [f32; 2]) {
        for position in 0..self.restless.len() {
            let stored = self.get_mut(self.restless[position]);
            let (shape, mut movement) = (&stored.shape, Movement::of(stored, dt));
            stored.pose = if from == 0.0 {
                shape.displacement()
            } else {
                let turn = movement.sweep.turn() * f64::from(from);
                Some(Pose {
                    pivot: shape.pivot.precise(),
                    rotation: turned::<S>(shape.angle, turn.rounded()).rotation(),
                    offset: shape.offset.precise() + movement.sweep.until(from.into()).offset,
                })
            };
            movement.sweep = movement.sweep.between(from.into(), to.into());
            stored.movement = Some(movement);
        }
    }

    /// Puts the shapes at the end of their movements, unless the step was refused.
    pub(crate) fn end_step(&mut self, was_taken: bool) {
        if was_taken {
            self.departures.clear();
            for &id in &self.restless {
                let shape = &self.at(id.0.index).shape;
                self.departures.push((id, (shape.offset, shape.angle)));
            }
        }
        for position in 0..self.restless.len() {
            let id = self.restless[position];
            let stored = self.get_mut(id);
            if let Some(Movement { end, .. }) = stored.movement.take().filter(|_| was_taken) {
                ((stored.shape.offset, stored.shape.angle), stored.goal) = (end, None);
                stored.pose = stored.shape.displacement();
                self.renew_digest(id);
            }
            self.update_bounds(id);
        }
    }

    /// A shape's offset and angle before the latest step, if that moved it.
    pub(crate) fn departure(&self, id: ShapeId) -> Option<(S::Vector, S::Angle)> {
        let position = self.departures.binary_search_by_key(&id, |&(id, _)| id);
        position.ok().map(|position| self.departures[position].1)
    }

    /// During a step.
    pub(crate) fn moving_shapes(&self) -> impl Iterator<Item = &StoredShape<S>> {
        self.restless.iter().map(|id| self.at(id.0.index))
    }
}

impl<S: Space> Movement<S> {
    fn of(StoredShape { shape, goal, .. }: &StoredShape<S>, dt: f32) -> Self {
        let (turn, end) = match *goal {
            Some(goal) => (shape.angle.turn_to(goal.1), goal),
            None => {
                let offset =
                    (shape.offset + shape.velocity * dt).map(|part| part.clamp(-HUGE, HUGE));
                let turn = shape.spin * dt;
                (turn.precise(), (offset, turned::<S>(shape.angle, turn)))
            }
        };
        let (pivot, start) = (shape.pivot.precise(), shape.offset.precise());
        Self {
            sweep: Sweep::new(pivot + start, turn, end.0.precise() - start),
            end,
        }
    }
}

fn turned<S: Space>(angle: S::Angle, turn: Spin<S>) -> S::Angle {
    if turn == Spin::<S>::ZERO {
        return angle;
    }
    let wide: WideAngle<Scalar, S> = S::Angle::turned(
        Scalar,
        Vector::splat(Scalar, angle),
        Vector::splat(Scalar, turn),
    );
    wide.first()
}
