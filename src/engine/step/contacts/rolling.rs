//! Rolling resistance: a torque against the relative spin of a contact's two sides, up to a share of its load.
//!
//! It is solved like friction, so it holds a body at rest as well as it slows one. Its batches lie beside those
//! of the contacts, and a world with none has none.

use std::array::from_fn;

use super::constraint::{Batch, NodeContacts, Opposite, RollingBatch, Side};
use crate::buffer::push;
use crate::count::{Components, Count};
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::level::Obstacle;
use crate::engine::step::scheduler::{BLOCK, Scheduler};
use crate::engine::step::solver_set::{Motion, RowIndices, SolverRows, SolverSet, WideSpin};
use crate::engine::store::{Collider, Column, Columns, RollingLoads, WallKey};
use crate::geometry::{Euclidean, Spin};
use crate::simd::{Indices, MAX_WIDTH, Packed, RecordColumn, Records, SimdLevel, Vector, dispatch};

/// Builds the rolling batches of a node whose contacts have just been built.
pub(super) fn build<S: Space>(
    contacts: &mut NodeContacts<S>,
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) {
    let NodeContacts {
        with_bodies,
        with_obstacles,
        obstacles,
        rolling,
        ..
    } = contacts;
    rolling.iter_mut().for_each(Vec::clear);
    if context.columns.rolling_resistance.is_used() || context.state.level.resisting > 0 {
        add(&mut rolling[0], with_bodies, obstacles, rows, context);
        add(&mut rolling[1], with_obstacles, obstacles, rows, context);
    }
}

/// One side of a contact.
#[derive(Clone, Copy)]
struct Roller {
    resistance: f32,
    /// 0 for a wall.
    curvature: f32,
    /// Its share of an impulse, or 0 if that cannot turn it.
    share: f32,
}

fn add<S: Space, O: Side<S>>(
    rolling: &mut Vec<RollingBatch<S>>,
    batches: &[Batch<S, O>],
    obstacles: &[Collider],
    rows: &SolverRows<'_, S>,
    context: &Context<'_, S>,
) {
    let (state, columns) = (context.state, context.columns);
    let roller = |slot: usize, share: f32| Roller {
        resistance: columns.rolling_resistance.at(slot),
        curvature: 1.0 / columns.radius[slot],
        share: if columns.fixed_rotation.at(slot) {
            0.0
        } else {
            share
        },
    };
    let recall = |slot: usize, other: Collider| {
        columns.rolling_loads.used()?[slot].find(state.serial(other))
    };
    for (index, batch) in batches.iter().enumerate() {
        let (mut new, len) = (RollingBatch::<S>::beside(index), batch.len());
        for lane in 0..len {
            let slot = rows.slot(batch.a[lane] as usize);
            let (a, b, its_spin, share) = match batch.side.opposite() {
                Opposite::Bodies(side) => {
                    let other = rows.slot(side.b[lane] as usize);
                    let [own, its] = [batch.a[lane], side.b[lane]]
                        .map(|row| rows.motions[row as usize].get().inverse_mass);
                    let mass = 1.0 / (own + its);
                    let share = recall(slot, Collider::Body(other as u32));
                    (
                        roller(slot, own * mass),
                        roller(other, its * mass),
                        Spin::<S>::ZERO,
                        share,
                    )
                }
                Opposite::Obstacles(side) => {
                    let other = obstacles[side.obstacle[lane] as usize];
                    let (b, its_share) = match other {
                        Collider::Body(other) => (
                            roller(other as usize, 0.0),
                            recall(other as usize, Collider::Body(slot as u32)),
                        ),
                        Collider::Wall(key) => {
                            let resistance = state.level.surface(key).rolling_resistance;
                            (
                                Roller {
                                    resistance,
                                    curvature: 0.0,
                                    share: 0.0,
                                },
                                None,
                            )
                        }
                    };
                    let spin = Obstacle::new(other, context).spin(context.parameters.dt);
                    (
                        roller(slot, side.share[lane]),
                        b,
                        spin,
                        recall(slot, other).or(its_share.map(|share| -share)),
                    )
                }
            };
            let radius = 1.0 / (a.curvature + b.curvature);
            let (resistance, mut mobility) = (a.resistance.max(b.resistance), 0.0);
            for (
                side,
                Roller {
                    curvature, share, ..
                },
            ) in [a, b].into_iter().enumerate()
            {
                new.arms[side][lane] = radius * curvature;
                new.gains[side][lane] = S::RIM_GAIN * share * radius * curvature;
                mobility += new.gains[side][lane] * new.arms[side][lane];
            }
            (new.resistance[lane], new.inertia[lane]) = if mobility > 1e-12 {
                (resistance, 1.0 / mobility)
            } else {
                (0.0, 0.0)
            };
            let impulse =
                share.unwrap_or_default() * (new.resistance[lane] * batch.normal_impulse[lane]);
            for axis in 0..S::SpinAxes::LEN {
                (new.impulse[axis][lane], new.its_speed[axis][lane]) =
                    (impulse.at(axis), its_spin.at(axis) * radius);
            }
        }
        if new.resistance != [0.0; MAX_WIDTH] {
            new.pad(len);
            push(rolling, new);
        }
    }
}

/// A bit for each body of a block that one of its contacts resists by more than `least`.
pub(crate) fn resisted<S: Space>(contacts: &NodeContacts<S>, least: f32) -> [u64; BLOCK / 64] {
    let mut bits = [0; BLOCK / 64];
    let mut mark = |rolling: &RollingBatch<S>, rows: &[u32; MAX_WIDTH]| {
        for (&row, resistance) in rows.iter().zip(rolling.resistance) {
            bits[row as usize / 64] |= u64::from(resistance > least) << (row % 64);
        }
    };
    for rolling in &contacts.rolling[0] {
        mark(rolling, &contacts.with_bodies[rolling.batch].a);
        mark(rolling, &contacts.with_bodies[rolling.batch].side.b);
    }
    (contacts.rolling[1].iter())
        .for_each(|rolling| mark(rolling, &contacts.with_obstacles[rolling.batch].a));
    bits
}

/// Applies the impulses that the contacts hold if `is_warm_start`, and else solves them once.
#[inline(never)]
pub(crate) fn run<S: Space>(
    is_warm_start: bool,
    contacts: &mut NodeContacts<S>,
    rows: &mut SolverRows<'_, S>,
    simd: SimdLevel,
) {
    let [with_bodies, with_obstacles] = &mut contacts.rolling;
    if !(with_bodies.is_empty() && with_obstacles.is_empty()) {
        dispatch!(simd, |lanes| {
            run_batches(
                lanes,
                is_warm_start,
                with_bodies,
                &contacts.with_bodies,
                rows.motions,
            );
            run_batches(
                lanes,
                is_warm_start,
                with_obstacles,
                &contacts.with_obstacles,
                rows.motions,
            );
        });
    }
}

#[inline(always)]
fn run_batches<L: Records, S: Space, O: Side<S>>(
    lanes: L,
    is_warm_start: bool,
    rolling: &mut [RollingBatch<S>],
    batches: &[Batch<S, O>],
    motions: &mut [Packed<Motion<S>>],
) {
    for rolling in rolling {
        let batch = &batches[rolling.batch];
        for lane in (0..batch.len()).step_by(L::WIDTH) {
            let of_a: RowIndices<L, S> = Indices::new(lanes, &batch.a[lane..], motions.len());
            let mut a = motions.gather(lanes, &of_a);
            let (b, its_speed) = match batch.side.opposite() {
                Opposite::Bodies(side) => {
                    let of_b: RowIndices<L, S> =
                        Indices::new(lanes, &side.b[lane..], motions.len());
                    let b = motions.gather(lanes, &of_b);
                    let speed = b.rim_speed * lanes.load(&rolling.arms[1][lane..]);
                    (Some((of_b, b)), speed)
                }
                Opposite::Obstacles(_) => (None, Vector::load(lanes, &rolling.its_speed, lane)),
            };
            let mut change = WideSpin::<L, S>::load(lanes, &rolling.impulse, lane);
            if !is_warm_start {
                let speed = a.rim_speed * lanes.load(&rolling.arms[0][lane..]) - its_speed;
                let wanted = change - speed * lanes.load(&rolling.inertia[lane..]);
                let limit = lanes.load(&batch.normal_impulse[lane..])
                    * lanes.load(&rolling.resistance[lane..]);
                let normal = Vector::<L, S>::load(lanes, &batch.normal, lane);
                let impulse = normal.without_twist(wanted).limited(lanes, limit);
                impulse.store(&mut rolling.impulse, lane);
                change = impulse - change;
            }
            a.rim_speed = a.rim_speed + change * lanes.load(&rolling.gains[0][lane..]);
            motions.scatter(lanes, &of_a, a);
            if let Some((of_b, mut b)) = b {
                b.rim_speed = b.rim_speed - change * lanes.load(&rolling.gains[1][lane..]);
                motions.scatter(lanes, &of_b, b);
            }
        }
    }
}

/// Keeps the torques of a set's contacts for the next step.
pub(crate) fn store<S: Space>(
    nodes: &[NodeContacts<S>],
    set: &SolverSet<S>,
    columns: &mut Columns<S>,
    wall_serial: impl Fn(WallKey) -> u64,
) {
    let has_any = nodes
        .iter()
        .flat_map(|node| &node.rolling)
        .any(|batches| !batches.is_empty());
    if !has_any && !columns.rolling_loads.is_used() {
        return;
    }
    let (loads, serials) = (
        &mut columns.rolling_loads.in_full()[set.slots.clone()],
        &columns.serial,
    );
    loads.iter_mut().for_each(|loads| loads.clear());
    for (node, contacts) in Scheduler::new(set.slots.len(), 1).nodes().zip(nodes) {
        let loads = &mut loads[node.start..];
        for rolling in &contacts.rolling[1] {
            let batch = &contacts.with_obstacles[rolling.batch];
            store_batch(rolling, batch, loads, |lane| {
                match contacts.obstacles[batch.side.obstacle[lane] as usize] {
                    Collider::Body(slot) => serials[slot as usize],
                    Collider::Wall(key) => wall_serial(key),
                }
            });
        }
        for rolling in &contacts.rolling[0] {
            let (batch, serials) = (
                &contacts.with_bodies[rolling.batch],
                &serials[set.slots.start + node.start..],
            );
            store_batch(rolling, batch, loads, |lane| {
                serials[batch.side.b[lane] as usize]
            });
        }
    }
}

#[inline(always)]
fn store_batch<S: Space, O>(
    rolling: &RollingBatch<S>,
    batch: &Batch<S, O>,
    loads: &mut [RollingLoads<S>],
    serial: impl Fn(usize) -> u64,
) {
    let limits: [f32; MAX_WIDTH] =
        from_fn(|lane| rolling.resistance[lane] * batch.normal_impulse[lane]);
    for lane in (0..batch.len()).filter(|&lane| limits[lane] > 0.0) {
        let share = Spin::<S>::from_fn(|axis| {
            (rolling.impulse[axis][lane] / limits[lane]).clamp(-1.0, 1.0)
        });
        loads[batch.a[lane] as usize].insert(serial(lane), share);
    }
}
