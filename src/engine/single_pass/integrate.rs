//! Semi-implicit Euler integration of columns.

use crate::count::{Components, Dim};
use crate::geometry::Coordinates;
use crate::simd::{Floats, Lanes, dispatch};
use crate::threads::join;
use crate::{SimdLevel, Vec2};

/// Fewer rows than this are done before another thread could start on them.
const ROWS_A_TASK: usize = 1 << 16;

/// `v += (gravity + a) * dt`, then `p += v * dt`, over columns of one length.
#[doc(hidden)]
#[inline(never)]
pub fn integrate_columns(
    level: SimdLevel,
    position: [&mut [f32]; 2],
    velocity: [&mut [f32]; 2],
    acceleration: [&[f32]; 2],
    gravity: Vec2,
    dt: f32,
) {
    integrate::<Dim<2>>(level, position, velocity, acceleration, gravity, dt);
}

/// The same in any dimension.
pub(super) fn integrate<S: Coordinates>(
    level: SimdLevel,
    mut position: S::Each<&mut [f32]>,
    mut velocity: S::Each<&mut [f32]>,
    acceleration: S::Of<&[f32]>,
    gravity: S::Vector,
    dt: f32,
) {
    for axis in 0..S::LEN {
        let (p, v) = (&mut *position[axis], &mut *velocity[axis]);
        integrate_axis(level, p, v, acceleration[axis], gravity.at(axis), dt);
    }
}

fn integrate_axis(
    level: SimdLevel,
    p: &mut [f32],
    v: &mut [f32],
    a: &[f32],
    gravity: f32,
    dt: f32,
) {
    if p.len() <= ROWS_A_TASK || crate::threads::count() == 1 {
        return dispatch!(level, |lanes| integrate_lanes(lanes, p, v, a, gravity, dt));
    }
    let half = (p.len() / 2).next_multiple_of(64);
    let (p, v, a) = (p.split_at_mut(half), v.split_at_mut(half), a.split_at(half));
    join(
        true,
        &mut || integrate_axis(level, p.0, v.0, a.0, gravity, dt),
        &mut || integrate_axis(level, p.1, v.1, a.1, gravity, dt),
    );
}

#[inline(always)]
fn integrate_lanes<L: Lanes>(
    lanes: L,
    p: &mut [f32],
    v: &mut [f32],
    a: &[f32],
    gravity: f32,
    dt: f32,
) {
    let (wide_gravity, wide_dt) = (lanes.splat(gravity), lanes.splat(dt));
    let rows = p
        .chunks_exact_mut(L::WIDTH)
        .zip(v.chunks_exact_mut(L::WIDTH))
        .zip(a.chunks_exact(L::WIDTH));
    for ((p, v), a) in rows {
        let velocity = lanes.load(v) + (wide_gravity + lanes.load(a)) * wide_dt;
        velocity.store(v);
        (lanes.load(p) + velocity * wide_dt).store(p);
    }
    for row in p.len() - p.len() % L::WIDTH..p.len() {
        v[row] += (gravity + a[row]) * dt;
        p[row] += v[row] * dt;
    }
}
