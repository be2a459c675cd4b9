//! Resolves plain bounces in lanes, in groups in which no body takes part twice.
//!
//! This is the common case of `time_of_impact` and `exact`: two bodies a short way apart that
//! bounce. Whatever it passes over is left to those.

use super::law::Encounter;
use crate::count::Components;
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::pair::{RelativePath, WidePair};
use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::DEPTH;
use crate::simd::{Floats, Indices, Ints, Lanes, MAX_WIDTH, Mask, RecordColumn, Records, Vector};

/// The longest relative path, in the sum of two radii, on which single precision places a touch well.
const LONGEST: f32 = 64.0;

/// A pair of rows, in order of when it touches, to a 256th of the step, and then of its rows.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Meeting(u64);

impl Meeting {
    const ROW_BITS: u32 = crate::broad::MAX_BODIES.ilog2();
    const TICKS: f32 = (1 << (u64::BITS - 2 * Self::ROW_BITS)) as f32;

    #[inline(always)]
    fn new(tick: u32, a: u32, b: u32) -> Self {
        let rows = u64::from(a) << Self::ROW_BITS | u64::from(b);
        Self(u64::from(tick) << (2 * Self::ROW_BITS) | rows)
    }

    #[inline(always)]
    pub(crate) fn rows(self) -> [u32; 2] {
        [self.0 >> Self::ROW_BITS, self.0].map(|row| row as u32 % (1 << Self::ROW_BITS))
    }
}

/// What became of one vector of pairs.
pub(crate) struct Bounced<S: Space> {
    /// A bit for each pair that bounced.
    pub(crate) lanes: u32,
    normal: S::Of<[f32; MAX_WIDTH]>,
    pub(crate) impulse: [f32; MAX_WIDTH],
    pub(crate) speed: [f32; MAX_WIDTH],
}

impl<S: Space> Bounced<S> {
    /// It points at the first body of the pair.
    pub(crate) fn normal(&self, lane: usize) -> S::Vector {
        S::Vector::from_fn(|axis| self.normal[axis][lane])
    }
}

/// The first touch of two paths that are known to meet.
struct Touch<L: Lanes, S: Space> {
    time: L::Floats,
    /// From `b` to `a`.
    normal: Vector<L, S>,
    /// From the later start of the two on, in the sum of their radii.
    path: RelativePath<L, S>,
}

impl<L: Lanes, S: Space> Touch<L, S> {
    #[inline(always)]
    fn new(lanes: L, pair: &WidePair<L, S>) -> Self {
        let (start, path) = pair.since_later_start();
        let path = path.in_units_of(lanes, pair.reach());
        let delay = path.first_touch(lanes);
        // The factor takes the length away from 1, where rounding is lopsided and normals would be long enough to heat a gas.
        let offset = path.at(delay) * lanes.splat(-1.37);
        let length = offset.length();
        Self {
            time: start + delay,
            normal: offset / length,
            path,
        }
    }

    #[inline(always)]
    fn is_precise(&self, lanes: L) -> L::Mask {
        let longest = lanes.splat(LONGEST * LONGEST);
        self.path.displacement.length_squared().le(longest)
    }
}

/// Writes those of the first `len` `pairs` whose touch may be an impact to `meetings`, and counts them.
#[inline(always)]
pub(crate) fn time<L: Records, S: Space>(
    lanes: L,
    [a, b]: [&[u32]; 2],
    len: usize,
    rows: &SolverRows<'_, S>,
    parameters: &Parameters<S>,
    meetings: &mut [Meeting],
) -> usize {
    let (mut count, zero) = (0, lanes.splat(0.0));
    for first in (0..len).step_by(L::WIDTH) {
        let (a, b) = (&a[first..][..L::WIDTH], &b[first..][..L::WIDTH]);
        let pair = rows.trajectories().gather(lanes, a, b);
        let of_a = &Indices::new(lanes, a, rows.motions.len());
        let of_b = &Indices::new(lanes, b, rows.motions.len());
        let velocity =
            rows.motions.gather(lanes, of_b).velocity - rows.motions.gather(lanes, of_a).velocity;
        let touch = Touch::new(lanes, &pair);
        // A little generous, so that rounding loses no impact.
        let bounces = pair.restitution(lanes).gt(zero)
            & velocity.dot(touch.normal).gt(lanes.splat(0.99)
                * parameters.bounce_speeds(lanes, parameters.settings.gravity, touch.normal, zero));
        let depth = lanes.splat(0.99 * DEPTH) * pair.smaller_radius() / pair.reach();
        let may_sink = touch.path.displacement.length_squared().gt(depth * depth);
        let keeps = (bounces | may_sink) & lanes.first(len - first);
        let mut ticks = [0; MAX_WIDTH];
        let tick = (touch.time * lanes.splat(Meeting::TICKS)).max(zero);
        (tick.min(lanes.splat(Meeting::TICKS - 1.0)).truncate()).store(&mut ticks);
        for lane in 0..L::WIDTH {
            meetings[count] = Meeting::new(ticks[lane], a[lane], b[lane]);
            count += (keeps.bits() >> lane & 1) as usize;
        }
    }
    count
}

/// Bounces those of `len` pairs that do so by the time `end`. Later, an obstacle may come first.
/// No two share a body, and spare lanes repeat the last.
#[inline(always)]
pub(crate) fn bounce<L: Records, S: Space>(
    lanes: L,
    [a, b]: [&[u32; MAX_WIDTH]; 2],
    len: usize,
    end: f32,
    rows: &mut SolverRows<'_, S>,
    parameters: &Parameters<S>,
) -> Bounced<S> {
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    let mut bounced = Bounced::<S> {
        lanes: 0,
        normal: S::repeat([0.0; MAX_WIDTH]),
        impulse: [0.0; MAX_WIDTH],
        speed: [0.0; MAX_WIDTH],
    };
    for lane in (0..len).step_by(L::WIDTH) {
        let pair = rows.trajectories().gather(lanes, &a[lane..], &b[lane..]);
        let of_a = &Indices::new(lanes, &a[lane..], rows.balls.len());
        let of_b = &Indices::new(lanes, &b[lane..], rows.balls.len());
        let motion_a = rows.motions.gather(lanes, of_a);
        let motion_b = rows.motions.gather(lanes, of_b);
        let touch = Touch::new(lanes, &pair);

        let (normal, velocity) = (touch.normal, motion_a.velocity - motion_b.velocity);
        let closing = -velocity.dot(normal);
        let blow = Encounter::<L, S> {
            normal,
            velocity,
            rim_speed: motion_a.rim_speed + motion_b.rim_speed,
            restitution: pair.restitution(lanes),
            friction: pair.friction(lanes),
            turning: one,
        }
        .blow(lanes);
        let turn = blow.velocity * lanes.splat(parameters.dt);
        let parts = (pair.path_a.displacement - pair.path_b.displacement + turn).dot(normal);
        let lag = closing
            + (pair.path_a.displacement - pair.path_b.displacement).dot(normal)
                * lanes.splat(1.0 / parameters.dt);
        let bounces = pair.restitution(lanes).gt(zero)
            & closing.gt(parameters.bounce_speeds(lanes, parameters.settings.gravity, normal, lag))
            & parts.gt(zero)
            & touch.time.le(lanes.splat(end))
            & touch.is_precise(lanes);

        let mass = one / (motion_a.inverse_mass + motion_b.inverse_mass);
        for (of, mut ball, mut path, mut motion, sign) in [
            (of_a, pair.a, pair.path_a, motion_a, one),
            (of_b, pair.b, pair.path_b, motion_b, -one),
        ] {
            let share = motion.inverse_mass * mass;
            let center = ball.center + path.displacement * (touch.time - path.start);
            ball.center = Vector::select(bounces, center, ball.center);
            let displacement = path.displacement + turn * (sign * share);
            path.displacement = Vector::select(bounces, displacement, path.displacement);
            path.start = bounces.select(touch.time, path.start);
            let velocity = motion.velocity + blow.velocity * (sign * share);
            motion.velocity = Vector::select(bounces, velocity, motion.velocity);
            let spun = motion.rim_speed + blow.rim_speed * share;
            motion.rim_speed = Vector::select(bounces, spun, motion.rim_speed);
            rows.balls.scatter(lanes, of, ball);
            rows.paths.scatter(lanes, of, path);
            rows.motions.scatter(lanes, of, motion);
        }
        bounced.lanes |= (bounces & lanes.first(len - lane)).bits() << lane;
        closing.store(&mut bounced.speed[lane..]);
        normal.store(&mut bounced.normal, lane);
        (blow.along_normal * mass).store(&mut bounced.impulse[lane..]);
    }
    bounced
}
