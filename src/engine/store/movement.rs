//! Moves the level's shapes through a step.

use std::sync::Arc;

use super::level::{Level, Movement, StoredShape};
use super::wall::Wall;
use crate::count::Components;
use crate::engine::model::limits::HUGE;
use crate::engine::model::{Error, ShapeId};
use crate::engine::space::{Space, Turning, WideAngle};
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Primitive, Spin, Sweep};
use crate::simd::{Floats, Scalar, Vector};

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
            let stored = Arc::make_mut(&mut self.shapes[self.handles.slot_at(id.0.index)]);
            (stored.shape.velocity, stored.shape.spin, stored.goal) = (velocity, spin, goal);
            self.restless.push(id);
        }
        Ok(())
    }

    /// Plans the movements of a step, and grows the bounds of their walls to hold them.
    pub(crate) fn begin_step(&mut self, dt: f32) {
        self.restless.sort_unstable();
        self.restless.dedup();
        let (shapes, handles) = (&self.shapes, &self.handles);
        let stored = |id: ShapeId| &shapes[handles.slot_at(id.0.index)];
        self.restless
            .retain(|&id| stored(id).goal.is_some() || stored(id).shape.is_moving());
        for (index, &id) in (0..).zip(&self.restless) {
            let movement = Movement::of(stored(id), dt);
            for &key in &stored(id).keys {
                let wall = &mut self.walls[key as usize];
                wall.movement = Some(index);
                wall.bounds = Aabb::default().expanded(f32::MAX);
                if let Primitive::Facet(facet) = wall.primitive {
                    wall.bounds = movement.sweep.bounds(facet);
                    self.facets.insert(key, wall.bounds);
                }
            }
            self.movements.push(movement);
        }
        self.facets.refresh();
    }

    /// Puts the walls at the end of their movements, or back at the start if the step was refused.
    pub(crate) fn end_step(&mut self, was_taken: bool) {
        for Movement { shape: id, end, .. } in self.movements.drain(..) {
            let stored = Arc::make_mut(&mut self.shapes[self.handles.slot_at(id.0.index)]);
            if was_taken {
                ((stored.shape.offset, stored.shape.angle), stored.goal) = (end, None);
            }
            for (wall, &key) in Wall::all(id, &stored.shape, stored.serial).zip(&stored.keys) {
                self.walls[key as usize] = wall;
                if let Primitive::Facet(_) = wall.primitive {
                    self.facets.insert(key, wall.bounds);
                }
            }
        }
    }

    /// How a wall moves in this step, if it does.
    #[inline]
    pub(crate) fn sweep(&self, wall: &Wall<S>) -> Option<&Sweep<S>> {
        wall.movement
            .map(|index| &self.movements[index as usize].sweep)
    }

    /// As [`Primitive::may_cross`], at any time of the step.
    #[inline]
    pub(crate) fn may_cross(&self, wall: &Wall<S>, region: Aabb<S>) -> bool {
        let region = self
            .sweep(wall)
            .map_or(region, |sweep| sweep.reaching(region));
        wall.primitive.may_cross(region)
    }

    pub(crate) fn moving_walls(&self) -> impl Iterator<Item = &Wall<S>> {
        let keys = |movement: &Movement<S>| {
            &self.shapes[self.handles.slot_at(movement.shape.0.index)].keys
        };
        self.movements
            .iter()
            .flat_map(keys)
            .map(|&key| self.wall(key))
    }
}

impl<S: Space> Movement<S> {
    fn of(
        StoredShape {
            id, shape, goal, ..
        }: &StoredShape<S>,
        dt: f32,
    ) -> Self {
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
            shape: *id,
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
    S::Angle::from_fn(|index| {
        let mut part = [0.0];
        wide.0[index].store(&mut part);
        part[0]
    })
}
