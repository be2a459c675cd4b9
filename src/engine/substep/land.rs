//! Writes the ends of the paths back to the bodies.

use std::f32::consts::TAU;

use super::flock::{CARRIED, Flock};
use super::scene::Rules;
use crate::engine::bodies::{Bodies, Region};
use crate::engine::columns::Columns;
use crate::engine::tuning::{BLOCK, SLEEP_SPEED, SLEEP_TIME};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, Records, dispatch};

/// x, y, vx, vy, ax, ay, angle, spin and still.
type Outputs<'a> = [&'a mut [f32]; 9];

#[inline(never)]
pub(super) fn land(flock: &Flock, region: Region, bodies: &mut Bodies, rules: &Rules) {
    let Columns {
        x,
        y,
        vx,
        vy,
        ax,
        ay,
        angle,
        spin,
        still,
        ..
    } = &mut bodies.columns;
    let outputs =
        [x, y, vx, vy, ax, ay, angle, spin, still].map(|column| &mut column[flock.slots.clone()]);
    land_rows(outputs, 0, flock, region, rules);
    bodies.disorder[region as usize] += flock
        .nodes
        .iter()
        .step_by(2)
        .fold(0.0, |sum, block| sum + block.drift);
}

fn land_rows(outputs: Outputs<'_>, start: usize, flock: &Flock, region: Region, rules: &Rules) {
    let half = (outputs[0].len() / 2).next_multiple_of(BLOCK);
    if rules.threads == 1 || outputs[0].len() <= BLOCK {
        return dispatch!(rules.simd, |lanes| land_lanes(
            lanes, outputs, start, flock, region, rules
        ));
    }
    let mut halves = outputs.map(|column| column.split_at_mut(half));
    let low = halves.each_mut().map(|(low, _)| std::mem::take(low));
    let high = halves.map(|(_, high)| high);
    rayon::join(
        || land_rows(low, start, flock, region, rules),
        || land_rows(high, start + half, flock, region, rules),
    );
}

#[inline(always)]
fn land_lanes<L: Records>(
    lanes: L,
    outputs: Outputs<'_>,
    start: usize,
    flock: &Flock,
    region: Region,
    rules: &Rules,
) {
    let [xs, ys, vxs, vys, axs, ays, angles, spins, stills] = outputs;
    let (zero, dt, turn) = (lanes.splat(0.0), lanes.splat(rules.dt), lanes.splat(TAU));
    let sleep_speed = lanes.splat(if region == Region::Kinematic {
        0.0
    } else {
        SLEEP_SPEED
    });
    // However weak gravity is, a body that gains most of what it adds is falling.
    let down = rules.gravity(region).normalize_or_zero();
    let falling = lanes.splat(0.5 * rules.gravity(region).length() * rules.dt);
    let (len, room) = (xs.len(), xs.len().next_multiple_of(L::WIDTH));

    let (ys, vxs, vys, angles, spins, stills) = (
        &mut ys[..len],
        &mut vxs[..len],
        &mut vys[..len],
        &mut angles[..len],
        &mut spins[..len],
        &mut stills[..len],
    );
    let (place, path, motion, supports) = (
        &flock.place[start..][..room],
        &flock.path[start..][..room],
        &flock.motion[start..][..room],
        &flock.support[start..][..room],
    );
    for row in (0..len).step_by(L::WIDTH) {
        let [x, y, radius, _] = lanes.load_records(&place[row..]);
        let [dx, dy, clock, _] = lanes.load_records(&path[row..]);
        let [vx, vy, rim, _] = lanes.load_records(&motion[row..]);
        let (rest, spin) = (lanes.splat(1.0) - clock, rim / radius);
        let (gained_x, gained_y) = (
            vx - lanes.load_or(&vxs[row..], 0.0),
            vy - lanes.load_or(&vys[row..], 0.0),
        );
        let falls = (gained_x * lanes.splat(down.x) + gained_y * lanes.splat(down.y)).gt(falling);
        store::<L>(x + dx * rest, &mut xs[row..]);
        store::<L>(y + dy * rest, &mut ys[row..]);
        store::<L>(vx, &mut vxs[row..]);
        store::<L>(vy, &mut vys[row..]);
        store::<L>(spin, &mut spins[row..]);
        let angle = lanes.load_or(&angles[row..], 0.0) + spin * dt;
        let wrapped = angle - (angle * lanes.splat(1.0 / TAU) + lanes.splat(0.5)).floor() * turn;
        store::<L>(
            wrapped.abs().le(turn).select(wrapped, zero),
            &mut angles[row..],
        );

        let (slow, support) = (radius * sleep_speed, lanes.load(&supports[row..]));
        let moves = (vx * vx + vy * vy).gt(slow * slow)
            | rim.abs().gt(slow)
            | dx.abs().max(dy.abs()).gt(slow * dt);
        let restless = moves | falls | support.eq(lanes.splat(CARRIED));
        let still = (lanes.load_or(&stills[row..], 0.0) + dt).min(lanes.splat(SLEEP_TIME));
        store::<L>(restless.select(zero, still), &mut stills[row..]);
    }
    axs.fill(0.0);
    ays.fill(0.0);
}

/// Stores as many lanes as there is room for.
#[inline(always)]
fn store<L: Lanes>(values: L::Floats, to: &mut [f32]) {
    if to.len() >= L::WIDTH {
        return values.store(to);
    }
    let mut all = [0.0; MAX_WIDTH];
    values.store(&mut all);
    to.copy_from_slice(&all[..to.len()]);
}
