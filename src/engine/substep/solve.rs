//! The sub-steps, which bend the paths of the bodies that have soft contacts.

use super::batch::{self, Pass, Spring};
use super::contacts::remember;
use super::flock::{FREE, Rows};
use super::partition::{Node, Visit, each_block, walk};
use super::scene::Scene;
use crate::engine::limits::HUGE;
use crate::engine::tuning::{CREEP_SPIN, ROLLING, STIFFNESS, WALL_STIFFNESS};
use crate::simd::{Floats, Mask, Record, Records, dispatch};

/// Applies the loads that a node's new contacts start from. It follows the nodes below it.
pub(super) fn start(visit: Visit, node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    if visit == Visit::Block {
        dispatch!(scene.rules.simd, |lanes| begin(lanes, node, rows, scene));
    }
    warm_start(node, rows, scene);
}

#[inline(never)]
pub(super) fn solve(nodes: &mut [Node], rows: &mut Rows<'_>, scene: &Scene<'_>) {
    if nodes.iter().all(|node| node.contacts == 0) {
        return;
    }
    let settings = &scene.rules.settings;
    for substep in 1..=settings.substeps {
        if substep > 1 {
            each_block(nodes, rows, scene, |node, rows| repeat(node, rows, scene));
        }
        // One walk does the last push, the move and the first relaxation, while a block is in cache.
        let middle = settings.iterations - 1;
        for pass in 0..=2 * middle {
            walk(nodes, rows, scene, &|visit, node, rows| {
                if pass <= middle && visit != Visit::Up {
                    push_apart(node, rows, scene);
                }
                if pass == middle && visit == Visit::Block {
                    advance(node, rows, scene);
                }
                if pass >= middle && visit != Visit::Down {
                    relax(node, rows, scene, substep as f32 * scene.rules.h);
                }
                if pass == 2 * middle && visit != Visit::Down {
                    add_to_totals(node);
                    if substep == settings.substeps {
                        finish(visit, node, rows, scene);
                    }
                }
            });
        }
    }
}

fn finish(visit: Visit, node: &Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    if visit == Visit::Block && node.is_active {
        dispatch!(scene.rules.simd, |lanes| brake(lanes, rows, scene));
    }
    remember(node, rows, scene);
}

/// Winds a block's paths back to their start, and its velocities to the first sub-step's free fall.
#[inline(always)]
fn begin<L: Records>(lanes: L, node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    rows.warm_len.fill(0);
    node.is_active = rows
        .support
        .iter()
        .fold(false, |any, &support| any | (support != FREE));
    if !node.is_active {
        return;
    }
    let (rules, columns, first) = (
        scene.rules,
        &scene.bodies.columns,
        scene.first_slot + rows.start,
    );
    let (gravity, undamped, h) = (
        rules.settings.gravity,
        lanes.splat(rules.undamped(scene.region)[0]),
        lanes.splat(rules.h),
    );
    let (len, room) = (rows.len, rows.motion.len());
    let [vx, vy, ax, ay] =
        [&columns.vx, &columns.vy, &columns.ax, &columns.ay].map(|column| &column[first..]);
    let (motion, before, path, support) = (
        &mut rows.motion[..room],
        &mut rows.before[..room],
        &mut rows.path[..room],
        &rows.support[..room],
    );
    for row in (0..len).step_by(L::WIDTH) {
        macro_rules! load {
            ($column:ident) => {
                lanes.load_or(&$column[..len][row..], 0.0)
            };
        }
        let [.., rim, weight] = lanes.load_records(&motion[row..]);
        let (vx, vy) = (load!(vx) * undamped, load!(vy) * undamped);
        let (ax, ay) = (
            lanes.splat(gravity.x) + load!(ax),
            lanes.splat(gravity.y) + load!(ay),
        );
        lanes.store_records([vx, vy, rim, weight], &mut before[row..]);
        lanes.store_records([vx + ax * h, vy + ay * h, rim, weight], &mut motion[row..]);
        // A free body starts behind by what the sub-steps overshoot its parabola.
        let free = lanes.load(&support[row..]).eq(lanes.splat(FREE));
        let lag = free.select(lanes.splat(-0.5 * rules.dt * rules.h), lanes.splat(0.0));
        let [_, _, clock, friction] = lanes.load_records(&path[row..]);
        lanes.store_records([ax * lag, ay * lag, clock, friction], &mut path[row..]);
    }
}

/// Starts a later sub-step. What the last one did to a velocity is its gravity plus the impulses
/// that the contacts now hold, so doing it again warm-starts them all without visiting any.
fn repeat(node: &Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    if node.is_active {
        dispatch!(scene.rules.simd, |_lanes| {
            for (Record(now), Record(before)) in rows.motion.iter_mut().zip(&mut *rows.before) {
                (*now, *before) = (
                    std::array::from_fn(|field| now[field] + (now[field] - before[field])),
                    *now,
                );
            }
        });
    }
}

fn advance(node: &Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    if node.is_active {
        let times = [scene.rules.h, scene.rules.h, 0.0, 0.0];
        dispatch!(scene.rules.simd, |_lanes| {
            for (Record(path), Record(motion)) in rows.path.iter_mut().zip(&*rows.motion) {
                *path = std::array::from_fn(|field| path[field] + motion[field] * times[field]);
            }
        });
    }
}

/// Applies rolling resistance to the bodies that creep.
#[inline(always)]
fn brake<L: Records>(lanes: L, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    // Friction passes two thirds of what a rolling rim loses back to it from the centre.
    let most = lanes
        .splat((3.0 * ROLLING * scene.rules.settings.gravity.length() * scene.rules.dt).min(HUGE));
    for row in (0..rows.len).step_by(L::WIDTH) {
        let ([_, _, radius, _], [.., friction]) = (
            lanes.load_records(&rows.place[row..]),
            lanes.load_records(&rows.path[row..]),
        );
        let [vx, vy, rim, weight] = lanes.load_records(&rows.motion[row..]);
        let gripped =
            lanes.load(&rows.support[row..]).gt(lanes.splat(FREE)) & friction.gt(lanes.splat(0.0));
        let creeps = gripped & rim.abs().lt(radius * lanes.splat(CREEP_SPIN));
        let rim = creeps.select(rim - rim.min(most).max(-most), rim);
        lanes.store_records([vx, vy, rim, weight], &mut rows.motion[row..]);
    }
}

/// Obstacles come last, so that they have the last word.
macro_rules! run {
    ($node:expr, $rows:expr, $scene:expr, $for_pairs:expr, $for_surfaces:expr) => {
        if $node.contacts > 0 {
            dispatch!($scene.rules.simd, |lanes| {
                batch::run(
                    lanes,
                    $for_pairs,
                    $scene.rules.h,
                    &mut $node.pairs,
                    $rows.motion,
                    $rows.path,
                );
                batch::run(
                    lanes,
                    $for_surfaces,
                    $scene.rules.h,
                    &mut $node.surfaces,
                    $rows.motion,
                    $rows.path,
                );
            });
        }
    };
}

#[inline(never)]
fn warm_start(node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    run!(node, rows, scene, Pass::Warm, Pass::Warm);
}

#[inline(never)]
fn push_apart(node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    run!(
        node,
        rows,
        scene,
        Pass::Spring(Spring::new(STIFFNESS)),
        Pass::Spring(Spring::new(WALL_STIFFNESS))
    );
}

#[inline(never)]
fn relax(node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>, elapsed: f32) {
    run!(
        node,
        rows,
        scene,
        Pass::Relax { elapsed },
        Pass::Relax { elapsed }
    );
}

fn add_to_totals(node: &mut Node) {
    let impulses = node
        .pairs
        .iter()
        .map(|batch| &batch.impulse[0])
        .chain(node.surfaces.iter().map(|batch| &batch.impulse[0]));
    for (totals, impulses) in node.totals.iter_mut().zip(impulses) {
        totals
            .iter_mut()
            .zip(impulses)
            .for_each(|(total, impulse)| *total += impulse);
    }
}
