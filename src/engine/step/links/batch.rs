//! Links, laid out for lanes.
//!
//! As with contacts, an impulse is the change in relative velocity that it causes. One that pulls is negative.

use bumpalo::Bump;
use bumpalo::collections::Vec as ArenaVec;

use super::plan::{Entry, LinkPlan};
use crate::count::Components;
use crate::engine::model::limits::HUGE;
use crate::engine::model::{Anchor, LinkId, LinkKind};
use crate::engine::space::Space;
use crate::engine::step::colour::{PerLane, batch_contacts};
use crate::engine::step::context::{Context, Parameters};
use crate::engine::step::level::{Obstacle, is_moving};
use crate::engine::step::pair::Residuals;
use crate::engine::step::scheduler::Node;
use crate::engine::step::solver_set::{SolverRows, Support};
use crate::engine::step::tuning::{
    LINK_BIAS, LINK_COMPLIANCE, LINK_MISFIT, LINK_RECOVERY, PEAK_TIME, SPRING_ANGLE,
};
use crate::engine::store::{Collider, Column, LinkLoad, Links};
use crate::geometry::Euclidean;
use crate::simd::{
    Floats, Indices, Lanes, MAX_WIDTH, Mask, RecordColumn, Records, Vector, dispatch,
};
use crate::spatial::{larger, smaller};

/// Links that share no body. Spare lanes repeat the last, and so write what it writes.
#[repr(C, align(64))]
pub(super) struct Batch<S: Space> {
    pub(super) a: PerLane<u32>,
    pub(super) b: PerLane<u32>,
    /// From `a` to the other end, at the start of the step.
    pub(super) offset: S::Of<PerLane<f32>>,
    /// The direction of that after the latest sub-step, and by how much it is then too long.
    pub(super) axis: S::Of<PerLane<f32>>,
    pub(super) stretch: PerLane<f32>,
    /// Accumulated in the current sub-step: along the axis, and as the vector that was applied.
    pub(super) impulse: PerLane<f32>,
    pub(super) applied: S::Of<PerLane<f32>>,
    /// The speed of shortening that the latest pass aimed for.
    pub(super) target: PerLane<f32>,
    /// The sum over the sub-steps.
    pub(super) total: PerLane<f32>,
    pub(super) length: PerLane<f32>,
    /// The speed that a stretch of 1 asks for, and the most that any does.
    pub(super) stiffness: PerLane<f32>,
    pub(super) max_bias: PerLane<f32>,
    /// The share of its impulse that it holds back.
    pub(super) compliance: PerLane<f32>,
    /// A bit for each of those kinds.
    pub(super) ropes: u32,
    pub(super) springs: u32,
    /// And for each that is part of a mesh, such as a cloth.
    pub(super) meshed: u32,
    pub(super) len: usize,
    /// Of an end that does not yield.
    pub(super) anchor_velocity: S::Of<PerLane<f32>>,
    pub(super) slot: PerLane<u32>,
    frequency: PerLane<f32>,
    damping_ratio: PerLane<f32>,
    breaking_force: PerLane<f32>,
    /// The reduced mass of the two ends.
    mass: PerLane<f32>,
}

/// The links of one node of the scheduler.
#[derive(Default)]
pub(crate) struct NodeLinks<S: Space> {
    /// Those between two rows, and those with an end that does not yield.
    pub(super) paired: Vec<Batch<S>>,
    pub(super) anchored: Vec<Batch<S>>,
    /// The number of the plan that they were batched by.
    plan: u64,
}

impl<S: Space> NodeLinks<S> {
    #[inline]
    pub(crate) fn is_empty(&self) -> bool {
        self.paired.is_empty() && self.anchored.is_empty()
    }

    /// The two rows of each link that has two.
    pub(crate) fn pairs(&self) -> impl Iterator<Item = (u32, u32)> {
        self.paired
            .iter()
            .flat_map(|batch| batch.a.into_iter().zip(batch.b).take(batch.len))
    }

    #[inline(never)]
    pub(crate) fn build(
        &mut self,
        plan: &LinkPlan,
        node: Node,
        rows: &mut SolverRows<'_, S>,
        colours: &mut [u32],
        context: &Context<'_, S>,
        arena: &Bump,
    ) {
        let links = &context.state.links;
        if std::mem::replace(&mut self.plan, plan.number) != plan.number {
            for (batches, is_anchored) in [(&mut self.paired, false), (&mut self.anchored, true)] {
                let entries = plan
                    .of(context.region, node)
                    .filter(|entry| (entry.rows[0] == entry.rows[1]) == is_anchored);
                let entries = ArenaVec::from_iter_in(entries, arena);
                let ends = arena.alloc_slice_fill_iter(entries.iter().map(|entry| entry.rows));
                batches.clear();
                batches.extend(batch_contacts(ends, colours, arena).map(|members| {
                    let entries = members.contacts.map(|member| entries[member as usize]);
                    let is_meshed = |entry: &Entry| {
                        entry
                            .rows
                            .iter()
                            .all(|&row| plan.trees.is_in_mesh(rows.slot(row as usize)))
                    };
                    Batch {
                        meshed: entries
                            .iter()
                            .rfold(0, |bits, entry| bits << 1 | u32::from(is_meshed(entry))),
                        ..Batch::new(
                            entries.map(|entry| entry.slot),
                            entries.map(|entry| entry.rows),
                            members.len,
                            links,
                        )
                    }
                }));
            }
        }
        if self.is_empty() {
            return;
        }
        for batch in &mut self.anchored {
            (0..MAX_WIDTH).for_each(|lane| batch.find_anchor(lane, rows, context));
        }
        let residuals = Residuals::of(rows, context.columns);
        dispatch!(context.parameters.simd, |lanes| {
            for (batches, is_anchored) in [(&mut self.paired, false), (&mut self.anchored, true)] {
                for batch in batches {
                    for lane in 0..MAX_WIDTH {
                        let is_rigid = plan.trees.mass(batch.slot[lane] as usize).is_some();
                        batch.compliance[lane] = if is_rigid { 0.0 } else { LINK_COMPLIANCE };
                        batch.impulse[lane] =
                            -links.loads[batch.slot[lane] as usize].last * context.parameters.h;
                        let is_meshed = (batch.meshed & !batch.springs) >> lane & 1 == 1;
                        let given = if is_meshed {
                            Support::Held
                        } else {
                            Support::Linked
                        };
                        for row in [batch.a[lane], batch.b[lane]] {
                            let support = &mut rows.supports[row as usize];
                            *support = given.max(*support);
                        }
                    }
                    batch.prepare(lanes, is_anchored, rows, residuals, context.parameters);
                }
            }
        });
    }

    /// Keeps what the links carried in the step, and notes those for which that was too much.
    pub(crate) fn store(
        &self,
        links: &mut Links<S>,
        parameters: &Parameters<S>,
        overloaded: &mut Vec<LinkId>,
    ) {
        if !parameters.renews_loads() {
            return;
        }
        let (per_h, per_dt) = (1.0 / parameters.h, 1.0 / parameters.dt);
        let lasting = 1.0 / (1.0 + parameters.dt / PEAK_TIME);
        for batch in self.paired.iter().chain(&self.anchored) {
            for lane in 0..batch.len.min(MAX_WIDTH) {
                let slot = batch.slot[lane] as usize;
                let force =
                    (-batch.total[lane] * per_dt * batch.mass[lane]).clamp(f32::MIN, f32::MAX);
                let last = (-batch.impulse[lane] * per_h).clamp(-HUGE, HUGE);
                let old = links.loads[slot].peak;
                let peak = larger(
                    smaller(2.0 * last.abs(), old),
                    larger(old * lasting, last.abs()),
                );
                links.loads[slot] = LinkLoad { last, force, peak };
                if force.abs() > batch.breaking_force[lane] {
                    overloaded.push(links.links[slot].0);
                }
            }
        }
    }
}

impl<S: Space> Batch<S> {
    fn new(slot: PerLane<u32>, rows: PerLane<[u32; 2]>, len: usize, links: &Links<S>) -> Self {
        let (zero, links) = (
            [0.0; MAX_WIDTH],
            slot.map(|slot| &links.links[slot as usize].1),
        );
        let bits = |kind: LinkKind| {
            links
                .iter()
                .rfold(0, |bits, link| bits << 1 | u32::from(link.kind == kind))
        };
        Self {
            a: rows.map(|[a, _]| a),
            b: rows.map(|[_, b]| b),
            offset: S::repeat(zero),
            axis: S::repeat(zero),
            stretch: zero,
            impulse: zero,
            applied: S::repeat(zero),
            target: zero,
            total: zero,
            length: links.map(|link| link.length),
            stiffness: zero,
            max_bias: zero,
            compliance: zero,
            ropes: bits(LinkKind::Rope),
            springs: bits(LinkKind::Spring),
            meshed: 0,
            len,
            anchor_velocity: S::repeat(zero),
            slot,
            frequency: links.map(|link| link.frequency),
            damping_ratio: links.map(|link| link.damping_ratio),
            breaking_force: links.map(|link| link.breaking_force),
            mass: zero,
        }
    }

    /// Fills in where an end that does not yield is, and how it moves.
    fn find_anchor(&mut self, lane: usize, rows: &mut SolverRows<'_, S>, context: &Context<'_, S>) {
        let (state, row) = (context.state, self.a[lane] as usize);
        let link = &state.links.links[self.slot[lane] as usize].1;
        let (point, velocity) = match link.b {
            Anchor::Point(point) => (point, S::Vector::ZERO),
            Anchor::Body(b) => {
                let other = if b == context.columns.id[rows.slot(row)] {
                    link.a
                } else {
                    b
                };
                let slot = state.bodies.slot_at(other.0.index);
                if is_moving(state, Collider::Body(slot as u32)) {
                    rows.supports[row] = Support::Carried;
                }
                let displacement = Obstacle::new(Collider::Body(slot as u32), context).displacement;
                (
                    context.columns.position.at(slot),
                    displacement.rounded() / context.parameters.dt,
                )
            }
        };
        let offset =
            point - rows.balls[row].get().center - context.columns.residual.at(rows.slot(row));
        for axis in 0..S::LEN {
            (self.offset[axis][lane], self.anchor_velocity[axis][lane]) =
                (offset.at(axis), velocity.at(axis));
        }
    }

    #[inline(always)]
    fn prepare<L: Records>(
        &mut self,
        lanes: L,
        is_anchored: bool,
        rows: &SolverRows<'_, S>,
        residuals: Option<Residuals<'_, S>>,
        parameters: &Parameters<S>,
    ) {
        let (one, huge, per_h) = (lanes.splat(1.0), lanes.splat(HUGE), 1.0 / parameters.h);
        for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let a = &Indices::new(lanes, &self.a[lane..], rows.balls.len());
            let (ball, mut inverse_mass) = (
                rows.balls.gather(lanes, a),
                rows.motions.gather(lanes, a).inverse_mass,
            );
            let mut offset = Vector::<L, S>::load(lanes, &self.offset, lane);
            if !is_anchored {
                let b = &Indices::new(lanes, &self.b[lane..], rows.balls.len());
                offset = rows.balls.gather(lanes, b).center - ball.center;
                if let Some(residuals) = residuals {
                    offset = offset + residuals.between(lanes, &self.a[lane..], &self.b[lane..]);
                }
                inverse_mass = inverse_mass + rows.motions.gather(lanes, b).inverse_mass;
            }
            let offset = offset
                .min(Vector::diagonal(huge))
                .max(Vector::diagonal(-huge));
            offset.store(&mut self.offset, lane);
            self.measure(lanes, offset, lane);
            (one / inverse_mass).store(&mut self.mass[lane..]);

            // A spring is explicit, which keeps its energy, until it is so stiff that it must be implicit.
            let angle = lanes.load(&self.frequency[lane..])
                * lanes.splat(std::f32::consts::TAU * parameters.h);
            let angle = angle.min(lanes.splat(SPRING_ANGLE));
            let (squared, ratio) = (angle * angle, lanes.load(&self.damping_ratio[lane..]));
            let compliance = one
                / (one + (ratio + ratio) * angle + squared * (squared * lanes.splat(4.0)).min(one));
            let is_spring = lanes.mask(self.springs >> lane);
            let rod = LINK_BIAS * parameters.dt_ratio * per_h;
            let (length, gives) = (
                lanes.load(&self.length[lane..]),
                lanes.load(&self.compliance[lane..]),
            );
            let mut most = (length + ball.radius)
                * lanes.splat(LINK_MISFIT * rod / parameters.part.count as f32);
            // Finer slices make a link stiffer, and would turn the stretch of a whole cloth into speed.
            if !is_anchored && parameters.part.count > 1 {
                let slowly = (offset.length() - length).abs() * lanes.splat(LINK_RECOVERY);
                most = gives.gt(lanes.splat(0.0)).select(most.min(slowly), most);
            }
            let most = most + lanes.load(&self.impulse[lane..]).abs() * gives;
            is_spring
                .select(squared * compliance * lanes.splat(per_h), lanes.splat(rod))
                .store(&mut self.stiffness[lane..]);
            is_spring
                .select(huge, most.min(huge))
                .store(&mut self.max_bias[lane..]);
            is_spring
                .select(compliance, gives)
                .store(&mut self.compliance[lane..]);
        }
        self.total = [0.0; MAX_WIDTH];
    }

    /// Accounts for an impulse that its bodies have been given.
    pub(super) fn add_impulse(&mut self, lane: usize, change: f32) {
        let end = if lane + 1 == self.len {
            MAX_WIDTH
        } else {
            lane + 1
        };
        for lane in lane..end {
            self.impulse[lane] += change;
            (0..S::LEN).for_each(|axis| self.applied[axis][lane] += self.axis[axis][lane] * change);
        }
    }

    /// Sets the axis and the stretch from the vector between the ends, and returns them.
    #[inline(always)]
    pub(super) fn measure<L: Lanes>(
        &mut self,
        lanes: L,
        offset: Vector<L, S>,
        lane: usize,
    ) -> (Vector<L, S>, L::Floats) {
        let (distance, right) = (
            offset.length(),
            Vector::splat(lanes, S::Vector::along(0, 1.0)),
        );
        let axis = Vector::select(
            distance.gt(lanes.splat(1e-18)),
            offset * (lanes.splat(1.0) / distance),
            right,
        );
        let stretch = distance - lanes.load(&self.length[lane..]);
        axis.store(&mut self.axis, lane);
        stretch.store(&mut self.stretch[lane..]);
        (axis, stretch)
    }
}
