//! Each body's path in free flight, and the box around that.
use super::flight::{Damping, Flight, FreeFlight, each, each_vector};
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Context;
use crate::engine::step::solver_set::{SolverRows, Support, WideBall, WideMotion, WidePath};
use crate::engine::step::tuning::{FAR, FAST_RADII, SENSED_RADII, SKIN, covered_radii};
use crate::engine::store::{Collider, Region};
use crate::simd::{Floats, Lanes, MAX_WIDTH, Mask, RecordColumn, Records, Vector, ones};
use crate::spatial::{larger, smaller};

/// What was found about a block on the way.
#[derive(Default)]
pub(super) struct Prediction {
    /// The slot of the first body that is out of range, if any.
    pub(super) too_fast: Option<usize>,
    /// Whether any of its bodies travels more than `FAST_RADII`.
    pub(super) is_fast: bool,
    /// Whether the box of any covers only a part of its path.
    pub(super) is_cut_short: bool,
    pub(super) longest_path: f32,
    pub(super) smallest_radius: f32,
    pub(super) lightest: f32,
    pub(super) heaviest: f32,
    /// Whether any has friction or a restitution below 1, and whether one of those bounces at all.
    pub(super) is_lossy: bool,
    pub(super) bounces: bool,
    /// The disorder that the block's motion adds.
    pub(super) drift: f32,
}

#[inline(always)]
pub(super) fn predict_block<L: Records, S: Space>(
    lanes: L,
    rows: &mut SolverRows<'_, S>,
    context: &Context<'_, S>,
) -> Prediction {
    let (parameters, columns, slots) = (context.parameters, context.columns, rows.slots.clone());
    let (zero, one) = (lanes.splat(0.0), lanes.splat(1.0));
    let dt = lanes.splat(parameters.dt);
    let own_damping = columns.angular_damping.slice(slots.clone());
    let spin_damping = Damping::new(
        lanes,
        parameters.settings.angular_damping,
        own_damping,
        context,
    );
    let ballast = columns.ballast.slice(slots.clone());
    let torques = columns.angular_acceleration.slice(slots.clone());
    let has_rules = columns.restitution_rule.is_used() | columns.friction_rule.is_used();
    let roles = (context.state.bodies.has_moving_sensors()).then(|| &columns.role[slots.clone()]);
    let covered_radii = lanes.splat(covered_radii(context.region, &parameters.settings));
    let top_speed = lanes.splat(HUGE / parameters.dt.max(1.0));
    // Cut to known lengths out here, the columns share their bounds checks in the loop.
    let flight = FreeFlight::new(lanes, slots.clone(), context);
    let position = columns.position.slices(slots.clone());
    let (spin, radius) = (
        columns.spin.slices(slots.clone()),
        &columns.radius[slots.clone()],
    );
    let (mass, friction) = (
        &columns.mass[slots.clone()],
        &columns.friction[slots.clone()],
    );
    let restitution = &columns.restitution[slots.clone()];
    let (len, padded) = (rows.len(), rows.balls.len());
    let (balls, paths) = (&mut rows.balls[..padded], &mut rows.paths[..padded]);
    let (motions, boxes) = (&mut rows.motions[..padded], &mut rows.boxes.bodies);
    let mut min = S::slices_mut(boxes.min.as_mut(), 0..padded);
    let mut max = S::slices_mut(boxes.max.as_mut(), 0..padded);

    let (mut block, mut longest, mut smallest) = (Prediction::default(), zero, lanes.splat(HUGE));
    let (mut lightest, mut heaviest) = (lanes.splat(f32::MAX), zero);
    let [mut fast, mut cut_short, mut lossy, mut bouncing, mut far] = [lanes.mask(0); 5];
    for row in (0..len).step_by(L::WIDTH) {
        let ball = WideBall::<L, S> {
            center: Vector::load_or(lanes, &position, row, 0.0),
            radius: lanes.load_or(&radius[row..], 1.0),
            restitution: lanes.load_or(&restitution[row..], 0.0),
        };
        let Flight {
            velocity,
            lead,
            acceleration,
        } = flight.at(row);
        let path = WidePath::<L, S> {
            displacement: (velocity + lead) * dt,
            start: zero,
            friction: lanes.load_or(&friction[row..], 0.0),
        };
        let mass = lanes.load_or(&mass[row..], 1.0);
        let mut spin =
            Vector::load_or(lanes, &spin, row, 0.0) * spin_damping.share_left(lanes, row);
        if let Some(torques) = torques {
            let gain = each_vector(lanes, &torques[row..]);
            spin = Vector::select(gain.max_norm().gt(zero), spin + gain * dt, spin);
        }
        let motion = WideMotion::<L, S> {
            velocity: velocity + acceleration * dt,
            rim_speed: spin * ball.radius,
            inverse_mass: one
                / match ballast {
                    Some(ballast) => mass + mass * lanes.load_or(&ballast[row..], 0.0),
                    None => mass,
                },
        };
        let speeds = velocity.sum_norm() + motion.velocity.sum_norm() + motion.rim_speed.sum_norm();
        let too_fast = !speeds.le(top_speed) & lanes.first(len - row);
        if too_fast.any() {
            let lane = too_fast.bits().trailing_zeros() as usize;
            block.too_fast.get_or_insert(slots.start + row + lane);
        }

        let (length, mut is_real) = (path.displacement.length(), lanes.first(len - row));
        let is_fast = length.gt(ball.radius * lanes.splat(FAST_RADII));
        let (most, mut covered) = (covered_radii * ball.radius, one);
        if length.gt(most).any() {
            covered = (most / length).min(one);
        }
        // A sensor has no say in how the others are solved. The events sweep a fast one that is not listed.
        if let Some(roles) = roles {
            let is_sensor = each(
                lanes,
                &roles[row..],
                #[inline(always)]
                |role| f32::from(role.sensor),
            )
            .gt(zero);
            let mut is_swept = is_sensor & is_fast;
            if context.region == Region::Kinematic && parameters.events {
                let is_short = length.le(ball.radius * lanes.splat(SENSED_RADII));
                let mut listed = 0;
                for lane in ones((is_swept & is_short).bits()) {
                    let sensor = Collider::Body((slots.start + row + lane) as u32);
                    listed |= u32::from(context.state.listener(sensor).listens()) << lane;
                }
                is_swept = is_swept & !lanes.mask(listed);
            }
            (is_real, covered) = (is_real & !is_sensor, is_swept.select(zero, covered));
        }
        let is_lossy = (ball.restitution.lt(one) | path.friction.gt(zero)) & is_real;
        (lossy, bouncing) = (
            lossy | is_lossy,
            bouncing | is_lossy & ball.restitution.gt(zero),
        );
        fast = fast | is_fast & is_real;
        far = far | ball.center.max_norm().gt(ball.radius * lanes.splat(FAR)) & is_real;
        cut_short = cut_short | covered.lt(one) & is_real;
        longest = longest.max(is_real.select(length, zero));
        lightest = lightest.min(is_real.select(mass, lightest));
        heaviest = heaviest.max(is_real.select(mass, zero));
        smallest = smallest.min(is_real.select(ball.radius, smallest));

        let (swept, still) = (path.displacement * covered, Vector::zero(lanes));
        let margin = Vector::diagonal(ball.radius * lanes.splat(1.0 + SKIN));
        (ball.center + (swept.min(still) - margin)).store(&mut min, row);
        (ball.center + (swept.max(still) + margin)).store(&mut max, row);
        balls.store(lanes, row, ball);
        paths.store(lanes, row, path);
        motions.store(lanes, row, motion);
    }
    drop((min, max));
    if has_rules {
        for (row, slot) in slots.clone().enumerate() {
            let [restitution, friction] = columns.material(slot);
            rows.balls[row].update(|ball| ball.restitution = restitution);
            rows.paths[row].update(|path| path.friction = friction);
        }
    }
    rows.supports.fill(Support::Free);
    rows.dissipation[..len].copy_from_slice(&columns.dissipation[slots]);
    rows.boxes.fit(len);
    rows.is_far.0[0] = far.any();
    (block.is_fast, block.is_lossy, block.bounces) = (fast.any(), lossy.any(), bouncing.any());
    block.is_cut_short = cut_short.any();
    block.longest_path = fold::<L>(longest, larger);
    block.smallest_radius = fold::<L>(smallest, smaller);
    block.lightest = fold::<L>(lightest, smaller);
    block.heaviest = fold::<L>(heaviest, larger);
    block
}

#[inline(always)]
fn fold<L: Lanes>(values: L::Floats, outer: fn(f32, f32) -> f32) -> f32 {
    let mut all = [0.0; MAX_WIDTH];
    values.store(&mut all);
    all[..L::WIDTH].iter().copied().fold(all[0], outer)
}
