//! The touches of a node's solid pairs, picked out in lanes.

use super::collector::Collector;
use crate::count::Components;
use crate::engine::model::Target;
use crate::engine::space::Space;
use crate::engine::step::colour::PerLane;
use crate::engine::step::contacts::{Batch, NodeContacts, Opposite, Side};
use crate::engine::step::level::ObstaclePair;
use crate::engine::step::scheduler::Node;
use crate::engine::step::solver_set::Other;
use crate::engine::step::tuning::TOUCH;
use crate::engine::store::{Listener, Touch};
use crate::simd::{
    Floats, Indices, MAX_WIDTH, Mask, RecordColumn, Records, Vector, dispatch, ones,
};

impl<S: Space> Collector<'_, S> {
    pub(super) fn solid(
        &mut self,
        node: Node,
        contacts: &NodeContacts<S>,
        obstacles: &[ObstaclePair],
    ) {
        let (state, totals) = (
            self.context.state,
            contacts.total_impulses.split_at(contacts.with_bodies.len()),
        );
        let is_choosy =
            self.context.columns.event_mask.is_used() || state.settings.event_layers != u32::MAX;
        let has_pairs = !is_choosy || !node.is_block() || self.may_hear_each_other();
        let first_with_obstacle = dispatch!(self.context.parameters.simd, |lanes| {
            if has_pairs {
                self.soft(lanes, contacts, &contacts.with_bodies, totals.0, is_choosy);
                self.unconstrained(lanes, &contacts.unconstrained);
            }
            let first = self.touches.len();
            // Any shape may have opted out.
            self.soft(lanes, contacts, &contacts.with_obstacles, totals.1, true);
            first
        });
        // Things can overlap with neither a soft contact nor an impact, as when they fly apart.
        for pair in obstacles {
            self.overlapping(pair.row, Other::Obstacle(pair.obstacle), false);
        }
        // Without repeats, a quiet node's list is that of the last step, which is quick to see.
        Touch::merge_repeats(self.touches, first_with_obstacle, &self.context.arena());
    }

    /// False if no two of a block's solid bodies report their contact.
    fn may_hear_each_other(&self) -> bool {
        let state = self.context.state;
        let solid = self
            .rows()
            .map(|row| self.collider(Other::Row(row)))
            .filter(|&body| !state.role(body).sensor);
        let listeners = solid
            .map(|body| state.listener(body))
            .filter(|listener| listener.listens());
        let all = listeners.fold(Listener::default(), |all, one| Listener {
            layers: all.layers | one.layers,
            mask: all.mask | one.mask,
        });
        all.hears(all)
    }

    /// A soft contact touched if it pushed, or if next to no gap is left.
    #[inline(always)]
    fn soft<L: Records, O: Side<S>>(
        &mut self,
        lanes: L,
        contacts: &NodeContacts<S>,
        batches: &[Batch<S, O>],
        totals: &[PerLane<f32>],
        is_choosy: bool,
    ) {
        let (set, ids) = (self.set, &self.context.columns.id[self.slot(0)..]);
        let (balls, paths, motions) = (
            &set.balls[self.start..],
            &set.paths[self.start..],
            &set.motions[self.start..],
        );
        for (batch, totals) in batches.iter().zip(totals) {
            let mut wanted = u32::MAX >> (32 - batch.len());
            if is_choosy {
                let is_silent =
                    |&lane: &usize| !self.reports(batch.a[lane], contacts.other(batch, lane));
                wanted = ones(wanted)
                    .filter(is_silent)
                    .fold(wanted, |bits, lane| bits ^ 1 << lane);
                if wanted == 0 {
                    continue;
                }
            }
            let (mut points, mut impulses, mut touching) =
                (S::repeat([0.0; MAX_WIDTH]), [0.0; MAX_WIDTH], 0);
            for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
                let a = &Indices::new(lanes, &batch.a[lane..], balls.len());
                let (ball, path, total) = (
                    balls.gather(lanes, a),
                    paths.gather(lanes, a),
                    lanes.load(&totals[lane..]),
                );
                let mut inverse_mass = motions.gather(lanes, a).inverse_mass;
                if let Opposite::Bodies(side) = batch.side.opposite() {
                    let b = &Indices::new(lanes, &side.b[lane..], balls.len());
                    inverse_mass = inverse_mass + motions.gather(lanes, b).inverse_mass;
                }
                let end = ball.center + path.displacement * (lanes.splat(1.0) - path.start);
                (end + Vector::load(lanes, &batch.normal, lane) * ball.radius)
                    .store(&mut points, lane);
                (total / inverse_mass).store(&mut impulses[lane..]);
                let is_close = lanes
                    .load(&batch.separation[lane..])
                    .le(ball.radius * lanes.splat(TOUCH));
                touching |= (total.gt(lanes.splat(0.0)) | is_close).bits() << lane;
            }
            for lane in ones(touching & wanted).map(|lane| lane % MAX_WIDTH) {
                let other = match contacts.other(batch, lane) {
                    Other::Row(row) => Target::Body(ids[row as usize]),
                    Other::Obstacle(collider) => self.context.state.target(collider),
                };
                let (point, normal) = (
                    S::Vector::from_fn(|axis| points[axis][lane]),
                    S::Vector::from_fn(|axis| batch.normal[axis][lane]),
                );
                self.touches.push(Touch::new(
                    ids[batch.a[lane] as usize],
                    other,
                    point,
                    normal,
                    impulses[lane],
                ));
            }
        }
    }

    /// Of the pairs with no soft contact, few end the step near enough to be worth an exact look.
    #[inline(always)]
    fn unconstrained<L: Records>(&mut self, lanes: L, [a, b]: &[Vec<u32>; 2]) {
        let trajectories = self.set.trajectories(self.start);
        for first in (0..a.len()).step_by(L::WIDTH) {
            let pair = trajectories.gather(lanes, &a[first..], &b[first..]);
            let ((start, path), reach) =
                (pair.since_later_start(), pair.reach() * lanes.splat(1.001));
            let is_near = path
                .at(lanes.splat(1.0) - start)
                .length_squared()
                .le(reach * reach);
            for pair in ones(is_near.bits())
                .map(|lane| first + lane)
                .filter(|&pair| a[pair] != b[pair])
            {
                self.overlapping(a[pair], Other::Row(b[pair]), false);
            }
        }
    }
}
