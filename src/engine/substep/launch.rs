//! Gives each body its free flight for the step, and a box around it.

use super::flock::{FREE, Flock, Rows, Tab};
use super::partition::{Node, Visit, walk};
use super::scene::Scene;
use crate::engine::Error;
use crate::engine::bodies::Region;
use crate::engine::limits::HUGE;
use crate::engine::tuning::{CLUSTER, DRIFT, SKIN, SWEEP};
use crate::simd::{Floats, Mask, Records, dispatch};

#[inline(never)]
pub(super) fn launch(flock: &mut Flock, scene: &Scene<'_>) -> Result<(), Error> {
    let (nodes, mut rows) = flock.parts(&mut [], &mut []);
    walk(nodes, &mut rows, scene, &|visit, node, rows| {
        (node.start, node.tests, node.contacts) = (rows.start, 0, 0);
        node.sensed.clear();
        if visit == Visit::Block {
            dispatch!(scene.rules.simd, |lanes| launch_block(
                lanes, node, rows, scene
            ));
            node.drift = drift(rows);
        }
    });
    match nodes
        .iter()
        .find_map(|node| node.too_fast.map(|row| node.start + row))
    {
        Some(row) => Err(Error::TooFast(
            scene.bodies.columns.id[scene.first_slot + row],
        )),
        None => Ok(()),
    }
}

#[inline(always)]
fn launch_block<L: Records>(lanes: L, node: &mut Node, rows: &mut Rows<'_>, scene: &Scene<'_>) {
    let (rules, columns, first) = (
        scene.rules,
        &scene.bodies.columns,
        scene.first_slot + rows.start,
    );
    let (gravity, [undamped, unbraked]) =
        (rules.gravity(scene.region), rules.undamped(scene.region));
    let (zero, one, dt, half_dt) = (
        lanes.splat(0.0),
        lanes.splat(1.0),
        lanes.splat(rules.dt),
        lanes.splat(0.5 * rules.dt),
    );
    // Kinematic boxes never reach the broad phase, so they can cover the whole path.
    let sweep = lanes.splat(if scene.region == Region::Kinematic {
        f32::INFINITY
    } else {
        SWEEP
    });
    let top_speed = lanes.splat(HUGE / rules.dt.max(1.0));
    (node.too_fast, node.has_bullets) = (None, false);
    // Cut to known lengths out here, the columns share their bounds checks in the loop.
    let (len, room) = (rows.len, rows.place.len());
    macro_rules! cut {
        ($($name:ident)*) => { $(let $name = &columns.$name[first..];)* };
    }
    cut!(x y vx vy ax ay spin radius mass restitution friction);
    let [min_x, min_y, max_x, max_y] = rows.bounds.bodies_mut();
    let (min_x, min_y, max_x, max_y) = (
        &mut min_x[..room],
        &mut min_y[..room],
        &mut max_x[..room],
        &mut max_y[..room],
    );
    let (place, path, motion) = (
        &mut rows.place[..room],
        &mut rows.path[..room],
        &mut rows.motion[..room],
    );
    for row in (0..len).step_by(L::WIDTH) {
        macro_rules! load {
            ($column:ident, $padding:expr) => {
                lanes.load_or(&$column[..len][row..], $padding)
            };
        }
        let (x, y, radius) = (load!(x, 0.0), load!(y, 0.0), load!(radius, 1.0));
        let (ax, ay) = (
            lanes.splat(gravity.x) + load!(ax, 0.0),
            lanes.splat(gravity.y) + load!(ay, 0.0),
        );
        let (vx, vy) = (
            load!(vx, 0.0) * lanes.splat(undamped),
            load!(vy, 0.0) * lanes.splat(undamped),
        );
        let rim = load!(spin, 0.0) * lanes.splat(unbraked) * radius;
        // The exact parabola, since Euler's would drain a bouncing ball.
        let (dx, dy) = ((vx + ax * half_dt) * dt, (vy + ay * half_dt) * dt);
        let (end_vx, end_vy) = (vx + ax * dt, vy + ay * dt);
        let fastest = vx.abs() + vy.abs() + end_vx.abs() + end_vy.abs() + rim.abs();
        let too_fast = !fastest.le(top_speed) & lanes.first(len - row);
        if too_fast.any() {
            node.too_fast
                .get_or_insert(row + too_fast.bits().trailing_zeros() as usize);
        }

        let length = (dx * dx + dy * dy).sqrt();
        let covered = (sweep * radius / length).min(one);
        node.has_bullets |= covered.lt(one).any();

        let (swept_x, swept_y, padded) =
            (dx * covered, dy * covered, radius * lanes.splat(1.0 + SKIN));
        (x + (swept_x.min(zero) - padded)).store(&mut min_x[row..]);
        (y + (swept_y.min(zero) - padded)).store(&mut min_y[row..]);
        (x + (swept_x.max(zero) + padded)).store(&mut max_x[row..]);
        (y + (swept_y.max(zero) + padded)).store(&mut max_y[row..]);
        lanes.store_records([x, y, radius, load!(restitution, 0.0)], &mut place[row..]);
        lanes.store_records([dx, dy, zero, load!(friction, 0.0)], &mut path[row..]);
        lanes.store_records(
            [end_vx, end_vy, rim, one / load!(mass, 1.0)],
            &mut motion[row..],
        );
    }

    rows.support.fill(FREE);
    rows.tab.fill(Tab::default());
    rows.bounds.fit(rows.len);
}

/// How far the bodies move within their clusters, judged from two of each.
fn drift(rows: &Rows<'_>) -> f32 {
    let cluster_drift = |cluster: usize| {
        let [first, last] = [0, CLUSTER - 1].map(|row| rows.path[cluster * CLUSTER + row].0);
        let bounds = rows.bounds.cluster(cluster);
        let size = bounds.max - bounds.min;
        (((first[0] - last[0]).abs() + (first[1] - last[1]).abs()) / (size.x + size.y)).min(DRIFT)
    };
    (0..rows.len / CLUSTER)
        .map(cluster_drift)
        .fold(0.0, |sum, drift| sum + drift)
        * CLUSTER as f32
}
