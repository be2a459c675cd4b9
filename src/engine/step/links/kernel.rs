//! The impulses of links, by the same soft step as those of contacts.

use super::batch::{Batch, NodeLinks};
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::engine::step::context::Parameters;
use crate::engine::step::solver_set::SolverRows;
use crate::engine::step::tuning::{LINK_SWEEPS, ROLLING, UNLOADING, creep_speed};
use crate::geometry::Euclidean;
use crate::simd::{
    Floats, Indices, Lanes, MAX_WIDTH, Mask, RecordColumn, Records, Vector, dispatch,
};

#[derive(Clone, Copy)]
pub(crate) enum LinkPass {
    /// Applies the impulses of the last step.
    WarmStart,
    /// Solves the links as springs, which take their stretch out.
    Push,
    /// Measures them after so many seconds of the step, and takes back the speed that rods and ropes added.
    Relax { elapsed: f32 },
}

impl<S: Space> NodeLinks<S> {
    #[inline]
    pub(crate) fn run(
        &mut self,
        pass: LinkPass,
        rows: &mut SolverRows<'_, S>,
        parameters: &Parameters<S>,
    ) {
        if !self.is_empty() {
            self.solve(pass, rows, parameters);
        }
    }

    #[inline(never)]
    fn solve(&mut self, pass: LinkPass, rows: &mut SolverRows<'_, S>, parameters: &Parameters<S>) {
        let per_h = 1.0 / parameters.h;
        let sweeps = if let LinkPass::Push = pass {
            LINK_SWEEPS
        } else {
            1
        };
        dispatch!(parameters.simd, |lanes| {
            for _ in 0..sweeps {
                for batch in &mut self.paired {
                    batch.solve::<_, false>(lanes, pass, rows, per_h);
                }
                for batch in &mut self.anchored {
                    batch.solve::<_, true>(lanes, pass, rows, per_h);
                }
            }
        });
    }

    /// The links of a mesh resist turning slowly, as bodies resist rolling. Otherwise a cloth would flutter for ever.
    pub(crate) fn resist(&self, rows: &mut SolverRows<'_, S>, parameters: &Parameters<S>) {
        for batch in self
            .paired
            .iter()
            .filter(|batch| batch.meshed & !batch.springs != 0)
        {
            dispatch!(parameters.simd, |lanes| batch
                .resist(lanes, rows, parameters));
        }
    }

    pub(crate) fn end_substep(&mut self) {
        for batch in self.paired.iter_mut().chain(&mut self.anchored) {
            batch.total = std::array::from_fn(|lane| batch.total[lane] + batch.impulse[lane]);
        }
    }
}

impl<S: Space> Batch<S> {
    #[inline(always)]
    fn solve<L: Records, const ANCHORED: bool>(
        &mut self,
        lanes: L,
        pass: LinkPass,
        rows: &mut SolverRows<'_, S>,
        per_h: f32,
    ) {
        let (len, motions) = (rows.motions.len(), &mut *rows.motions);
        let paths = &rows.paths[..len];
        // Padding repeats the last link, which must not be solved again after its scatter.
        for lane in (0..self.len.min(MAX_WIDTH)).step_by(L::WIDTH) {
            let (of_a, of_b) = (
                &Indices::new(lanes, &self.a[lane..], len),
                &Indices::new(lanes, &self.b[lane..], len),
            );
            let mut a = motions.gather(lanes, of_a);
            let mut b = if ANCHORED {
                a
            } else {
                motions.gather(lanes, of_b)
            };
            if ANCHORED {
                b.velocity = Vector::load(lanes, &self.anchor_velocity, lane);
            }
            let (axis, stretch) = if let LinkPass::Relax { elapsed } = pass {
                let moved = if ANCHORED {
                    b.velocity * lanes.splat(elapsed)
                } else {
                    paths.gather(lanes, of_b).displacement
                };
                let offset = Vector::load(lanes, &self.offset, lane)
                    + (moved - paths.gather(lanes, of_a).displacement);
                self.measure(lanes, offset, lane)
            } else {
                (
                    Vector::load(lanes, &self.axis, lane),
                    lanes.load(&self.stretch[lane..]),
                )
            };
            let change = self.change(
                lanes,
                pass,
                lane,
                (axis, stretch),
                b.velocity - a.velocity,
                per_h,
            );
            if ANCHORED {
                a.velocity = a.velocity - change;
            } else {
                let mass = lanes.splat(1.0) / (a.inverse_mass + b.inverse_mass);
                a.velocity = a.velocity - change * (a.inverse_mass * mass);
                b.velocity = b.velocity + change * (b.inverse_mass * mass);
                motions.scatter(lanes, of_b, b);
            }
            motions.scatter(lanes, of_a, a);
        }
    }

    #[inline(always)]
    fn resist<L: Records>(
        &self,
        lanes: L,
        rows: &mut SolverRows<'_, S>,
        parameters: &Parameters<S>,
    ) {
        let (len, gravity) = (rows.motions.len(), parameters.settings.gravity.length());
        for lane in (0..self.len.min(MAX_WIDTH)).step_by(L::WIDTH) {
            let (of_a, of_b) = (
                &Indices::new(lanes, &self.a[lane..], len),
                &Indices::new(lanes, &self.b[lane..], len),
            );
            let (mut a, mut b) = (
                rows.motions.gather(lanes, of_a),
                rows.motions.gather(lanes, of_b),
            );
            let (velocity, creep) = (
                b.velocity - a.velocity,
                creep_speed(lanes, lanes.load(&self.length[lane..]), gravity),
            );
            let creeps =
                lanes.mask((self.meshed & !self.springs) >> lane) & velocity.is_shorter(creep);
            let loss = velocity.limited(
                lanes,
                lanes.splat((2.0 * ROLLING * gravity * parameters.dt).min(HUGE)),
            );
            let (loss, mass) = (
                Vector::select(creeps, loss, Vector::zero(lanes)),
                lanes.splat(1.0) / (a.inverse_mass + b.inverse_mass),
            );
            a.velocity = a.velocity + loss * (a.inverse_mass * mass);
            b.velocity = b.velocity - loss * (b.inverse_mass * mass);
            rows.motions.scatter(lanes, of_a, a);
            rows.motions.scatter(lanes, of_b, b);
        }
    }

    /// Accumulates an impulse, and returns the change in `velocity`, which is the other end's as seen from `a`.
    #[inline(always)]
    fn change<L: Lanes>(
        &mut self,
        lanes: L,
        pass: LinkPass,
        lane: usize,
        (axis, stretch): (Vector<L, S>, L::Floats),
        velocity: Vector<L, S>,
        per_h: f32,
    ) -> Vector<L, S> {
        let (zero, old) = (lanes.splat(0.0), lanes.load(&self.impulse[lane..]));
        let (applied, is_rope) = (
            Vector::<L, S>::load(lanes, &self.applied, lane),
            lanes.mask(self.ropes >> lane),
        );
        // The speed that would just take up a rope's slack in this sub-step.
        let slack = is_rope.select(stretch.min(zero) * lanes.splat(per_h), zero);
        let (turn, excess) = match pass {
            LinkPass::WarmStart => {
                (axis * old).store(&mut self.applied, lane);
                return axis * old;
            }
            LinkPass::Push => {
                // A sub-step starts by repeating the last one's impulse, and the link has turned since.
                let turn = axis * old - applied;
                let (speed, most) = (
                    (velocity + turn).dot(axis),
                    lanes.load(&self.max_bias[lane..]),
                );
                let bias = (stretch * lanes.load(&self.stiffness[lane..]))
                    .min(most)
                    .max(-most);
                // Moving across a rod lengthens it. Ahead of that, it pulls its ends onto their arc.
                let (across, length) = (
                    (velocity + turn).length_squared() - speed * speed,
                    lanes.load(&self.length[lane..]) + stretch,
                );
                let arc = (across / (length * lanes.splat(2.0 * per_h)))
                    .min(length * lanes.splat(0.5 * per_h));
                let bias =
                    bias + (length.gt(zero) & !lanes.mask(self.springs >> lane)).select(arc, zero);
                let give = (old - speed) * lanes.load(&self.compliance[lane..]);
                slack
                    .lt(zero)
                    .select(slack, bias)
                    .store(&mut self.target[lane..]);
                (turn, speed + slack.lt(zero).select(slack, bias + give))
            }
            LinkPass::Relax { .. } => {
                slack.store(&mut self.target[lane..]);
                (
                    Vector::zero(lanes),
                    lanes
                        .mask(self.springs >> lane)
                        .select(zero, velocity.dot(axis) + slack),
                )
            }
        };
        // As with contacts, unloading faster than loading keeps a long chain from bouncing.
        let is_unloading = (excess * old).gt(zero) & !lanes.mask(self.springs >> lane);
        let excess = is_unloading.select(excess * lanes.splat(UNLOADING), excess);
        let impulse = is_rope.select((old - excess).min(zero), old - excess);
        let change = turn + axis * (impulse - old);
        impulse.store(&mut self.impulse[lane..]);
        (applied + change).store(&mut self.applied, lane);
        change
    }
}
