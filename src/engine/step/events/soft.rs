//! The touches of a node's solid pairs, picked out in lanes.

use super::collector::Collector;
use crate::engine::space::Space;
use crate::engine::step::colour::PerLane;
use crate::engine::step::contacts::{Batch, NodeContacts, Opposite, Side};
use crate::engine::step::level::ObstaclePair;
use crate::engine::step::scheduler::Node;
use crate::engine::step::solver_set::{Motion, Other};
use crate::engine::step::tuning::TOUCH;
use crate::engine::store::{KnownTouches, Listener, Touch, TouchLanes};
use crate::simd::{
    Floats, Indices, MAX_WIDTH, Mask, Packed, RecordColumn, Records, Vector, dispatch, ones,
    prefetch,
};

/// How many batches are fetched in advance. A large world's have left the cache since they were solved.
const AHEAD: usize = 4;

impl<S: Space> Collector<'_, S> {
    /// Adds the touches of solid pairs to those of the node's impacts. `known` is what its group held a step ago.
    pub(super) fn solid(
        &mut self,
        node: Node,
        contacts: &NodeContacts<S>,
        obstacles: &[ObstaclePair<S>],
        known: &mut KnownTouches<S>,
    ) {
        let (context, impacts) = (self.context, self.group.seen.len());
        let (ids, motions) = (
            &context.columns.id[self.slot(0)..],
            &self.set.motions[self.start..],
        );
        let totals = contacts.total_impulses.split_at(contacts.with_bodies.len());
        let is_choosy = context.columns.event_mask.is_used()
            || !self.set.slices.is_empty()
            || context.state.settings.event_layers != u32::MAX;
        dispatch!(context.parameters.simd, |lanes| {
            for (batch, totals) in contacts.with_obstacles.iter().zip(totals.1) {
                // Any shape may have opted out.
                let wanted = self.reporting(contacts, batch);
                if wanted == 0 {
                    continue;
                }
                let touches = self.soft(lanes, batch, totals, wanted);
                for lane in ones(touches.touching) {
                    let other = context
                        .state
                        .target(self.collider(contacts.other(batch, lane)));
                    let (body, impulse) = (
                        ids[batch.a[lane] as usize],
                        impulse(motions, batch, totals, lane),
                    );
                    let mut touch = touches.touch(lane, body, other, impulse);
                    touch.is_blow = batch.side.open >> lane & 1 != 0;
                    self.group.seen.push(touch);
                }
            }
        });
        // Things can overlap with neither a soft contact nor an impact, as when they fly apart.
        for pair in obstacles {
            self.overlapping(pair.row, Other::Obstacle(pair.obstacle), false);
        }
        // Without repeats, a quiet node's list is that of the last step, which is quick to see.
        Touch::merge_repeats(
            &mut self.group.seen,
            impacts,
            &mut self.group.begun,
            &context.arena(),
        );

        if is_choosy && node.is_block() && !self.may_hear_each_other() {
            return;
        }
        // One new contact moves most others to another lane. And an impact may repeat a soft pair.
        let stays_in_lanes = self.group.is_quiet && impacts == 0;
        if node.is_block() && !contacts.with_bodies.is_empty() {
            let rows = self.start..self.start + self.rows().len();
            context.preload(&self.set.balls[rows.clone()]);
            context.preload(&self.set.paths[rows.clone()]);
            context.preload(&ids[..rows.len()]);
        }
        dispatch!(context.parameters.simd, |lanes| {
            self.unconstrained(lanes, &contacts.unconstrained);
            for (index, (batch, totals)) in contacts.with_bodies.iter().zip(totals.0).enumerate() {
                if let Some(next) = contacts.with_bodies.get(index + AHEAD) {
                    prefetch(&next.a);
                    prefetch(next.normal.as_ref());
                    prefetch(&next.separation);
                    prefetch(&next.side.b);
                    prefetch(&contacts.total_impulses[index + AHEAD]);
                    known.prefetch(index + AHEAD);
                }
                let wanted = match is_choosy {
                    true => self.reporting(contacts, batch),
                    false => batch.filled(),
                };
                if wanted == 0 {
                    continue;
                }
                let touches = self.soft(lanes, batch, totals, wanted);
                let pair =
                    |lane: usize| [batch.a[lane], batch.side.b[lane]].map(|row| ids[row as usize]);
                let impulse = |lane: usize| impulse(motions, batch, totals, lane);
                if stays_in_lanes {
                    self.group.renew(known, touches, pair, impulse);
                } else {
                    self.group
                        .seen
                        .extend(touches.touches(u32::MAX, pair, impulse));
                }
            }
        });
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

    /// The lanes whose contacts are reported.
    #[inline(always)]
    fn reporting<O: Side<S>>(&self, contacts: &NodeContacts<S>, batch: &Batch<S, O>) -> u32 {
        ones(batch.filled())
            .filter(|&lane| self.reports(batch.a[lane], contacts.other(batch, lane)))
            .fold(0, |bits, lane| bits | 1 << lane)
    }

    /// A soft contact touched if it pushed, or if next to no gap is left.
    #[inline(always)]
    fn soft<L: Records, O: Side<S>>(
        &self,
        lanes: L,
        batch: &Batch<S, O>,
        totals: &PerLane<f32>,
        wanted: u32,
    ) -> TouchLanes<S> {
        let (balls, paths) = (&self.set.balls[self.start..], &self.set.paths[self.start..]);
        let (mut points, mut touching) = (S::repeat([0.0; MAX_WIDTH]), 0);
        for lane in (0..MAX_WIDTH).step_by(L::WIDTH) {
            let a = &Indices::new(lanes, &batch.a[lane..], balls.len());
            let (ball, path) = (balls.gather(lanes, a), paths.gather(lanes, a));
            let end = ball.center + path.displacement * (lanes.splat(1.0) - path.start);
            (end + Vector::load(lanes, &batch.normal, lane) * ball.radius).store(&mut points, lane);
            let has_pushed = lanes.load(&totals[lane..]).gt(lanes.splat(0.0));
            let is_close = lanes
                .load(&batch.separation[lane..])
                .le(lanes.load(&batch.radius[lane..]) * lanes.splat(TOUCH));
            touching |= (has_pushed | is_close).bits() << lane;
        }
        TouchLanes {
            points,
            normals: batch.normal,
            touching: touching & wanted,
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

/// What a lane's contact gave over the step. Its total is a change of relative velocity.
#[inline(always)]
fn impulse<S: Space, O: Side<S>>(
    motions: &[Packed<Motion<S>>],
    batch: &Batch<S, O>,
    totals: &PerLane<f32>,
    lane: usize,
) -> f32 {
    let inverse_mass = |row: u32| motions[row as usize].get().inverse_mass;
    let own = inverse_mass(batch.a[lane]);
    match batch.side.opposite() {
        Opposite::Bodies(side) => totals[lane] / (own + inverse_mass(side.b[lane])),
        Opposite::Obstacles(side) => totals[lane] * side.share[lane] / own,
    }
}
