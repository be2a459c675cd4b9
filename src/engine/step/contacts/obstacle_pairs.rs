//! The constraints between a block's bodies and their obstacles.

use bumpalo::Bump;

use super::constraint::{ContactRows, NodeContacts};
use super::manifolds::{self, Manifold};
use crate::buffer::{push, resize};
use crate::count::{Components, Count};
use crate::engine::model::Combine;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::colour::{PerLane, batch_contacts};
use crate::engine::step::context::Context;
use crate::engine::step::level::{Obstacle, ObstaclePair, is_moving, pushed_sleeper};
use crate::engine::step::solver_set::Support;
use crate::engine::step::tuning::TOUCH;
use crate::engine::store::Column;
use crate::geometry::Euclidean;

pub(super) fn build<S: Space>(
    contacts: &mut NodeContacts<S>,
    pairs: &[ObstaclePair<S>],
    rows: &mut ContactRows<'_, S>,
    context: &Context<'_, S>,
    arena: &Bump,
) {
    let (bodies, parameters) = (&mut rows.bodies, context.parameters);
    let felt = manifolds::felt(pairs, bodies, context, arena);
    contacts.count += felt.len();
    contacts.obstacles.clear();
    for manifold in &felt {
        push(&mut contacts.obstacles, manifold.pair.obstacle);
    }

    let owners = arena.alloc_slice_fill_iter(felt.iter().map(|manifold| [manifold.pair.row; 2]));
    let members = batch_contacts(owners, rows.colours, arena);
    resize(&mut contacts.with_obstacles, members.len());
    for (batch, members) in contacts.with_obstacles.iter_mut().zip(members) {
        batch.side.open = 0;
        for (lane, &contact) in members.contacts[..members.len].iter().enumerate() {
            let Manifold {
                pair,
                point,
                normal,
                ..
            } = felt[contact as usize];
            let (row, normal) = (pair.row as usize, -normal);
            let (body, obstacle) = (
                bodies.trajectory(row),
                Obstacle::new(pair.obstacle, context),
            );
            let touched = point - normal * obstacle.radius;
            let obstacle = obstacle.near(touched, parameters.dt);
            let (columns, slot) = (context.columns, bodies.slot(row));
            let mut center = body.at(0.0) + columns.residual.at(slot).precise();
            let mut load = rows.cached[row].find(rows.cached_lens[row], pair.serial as u32);
            let (mut share, mut radius) = (1.0, body.radius);
            if let Some(sleeper) = pushed_sleeper(context.state, pair.obstacle, columns.role[slot])
            {
                center = center - columns.residual.at(sleeper).precise();
                share = (columns.reduced_mass([slot, sleeper]) / columns.inertia(slot))
                    .clamp(f32::EPSILON, 1_f32.next_down());
                radius = obstacle.smaller_radius(radius);
                if load.normal == 0.0 {
                    load = rows.resting.find(sleeper, columns.serial[slot]);
                }
            }
            let separation = (point - center).dot(normal) - body.radius - obstacle.radius;
            let velocity = obstacle.displacement * (1.0 / f64::from(parameters.dt));
            // Filling to the end leaves the last contact in the spare lanes.
            batch.a[lane..].fill(pair.row);
            batch.side.obstacle[lane] = contact;
            let is_open =
                obstacle.is_wall() && load.normal == 0.0 && separation > f64::from(TOUCH) * radius;
            batch.side.open |= u32::from(is_open) << lane;
            let is_last = lane + 1 == members.len;
            let put = |field: &mut PerLane<f32>, value: f32| {
                field[lane] = value;
                if is_last {
                    field[lane..].fill(value);
                }
            };
            for axis in 0..S::LEN {
                put(&mut batch.normal[axis], normal.0[axis] as f32);
            }
            put(&mut batch.base_separation, (separation as f32).max(-HUGE));
            put(
                &mut batch.friction,
                Combine::tagged(body.friction, obstacle.friction),
            );
            put(&mut batch.radius, radius as f32);
            put(&mut batch.side.share, share);
            put(&mut batch.normal_impulse, load.normal * parameters.h);
            put(&mut batch.side.normal_velocity, velocity.dot(normal) as f32);
            let rim_speed = normal.without_twist(obstacle.rim_speed(-normal)).rounded();
            let sliding = normal.cross(velocity).rounded() - rim_speed;
            for axis in 0..S::SpinAxes::LEN {
                put(
                    &mut batch.tangent_impulse[axis],
                    load.tangent.at(axis) * parameters.h,
                );
                put(&mut batch.side.tangent_velocity[axis], sliding.at(axis));
            }
            let carried = is_moving(context.state, pair.obstacle);
            let support = if carried {
                Support::Carried
            } else {
                Support::Held
            };
            bodies.supports[row] = bodies.supports[row].max(support);
        }
        batch.separation = batch.base_separation;
    }
}
