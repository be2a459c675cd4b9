//! What touches what. Contact events are the difference from one step to the next.
//!
//! Touches are kept in groups, and in a step a pair turns up in one group only. Each group is compared
//! with what it held before, on any thread. Only the differences are then brought together, where those
//! of a pair that merely changed its group cancel.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Bodies;
use super::touch::Touch;
use super::touch_group::{KnownTouches, TouchGroup};
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{BodyId, ContactEvent, Phase, Target};
use crate::engine::space::Space;

reusing_buffers! {
    /// It is empty while events are off.
    #[derive(Default)]
    pub(crate) struct Touches<S: Space> {
        pub(crate) enabled: bool,
        /// Those that the next step will confirm or end. They may name what was just removed. No
        /// result depends on their groups.
        pub(crate) groups: Vec<KnownTouches<S>>,
        /// The same for those in no group: the woken, and those of a snapshot.
        pub(crate) loose: Vec<Touch<S>>,
        /// Those among resting things, which no step looks at, under both their pairs. Snapshots
        /// share the map until it changes.
        sleeping: Arc<BTreeMap<(BodyId, Target), Touch<S>>>,
        /// The `user` values of what has been removed since the last step.
        pub(crate) removed: Vec<(Target, u64)>,
    }
}

impl<S: Space> Touches<S> {
    /// Those that the next step will confirm or end, in an order that does not depend on their groups.
    pub(crate) fn awake(&self) -> Vec<Touch<S>> {
        let mut touches: Vec<_> = self.groups.iter().flat_map(KnownTouches::iter).collect();
        touches.sort_unstable_by_key(Touch::pair);
        touches.extend(&self.loose);
        touches
    }

    pub(crate) fn sleeping(&self) -> impl Iterator<Item = &Touch<S>> {
        let once = self
            .sleeping
            .iter()
            .filter(|(pair, touch)| **pair == touch.pair());
        once.map(|(_, touch)| touch)
    }

    pub(crate) fn add_sleeping(&mut self, touch: Touch<S>) {
        Arc::make_mut(&mut self.sleeping).extend(touch.both_pairs().map(|pair| (pair, touch)));
    }

    /// Hands the touches of a body that stops resting back to the step.
    pub(crate) fn wake(&mut self, id: BodyId) {
        let lowest = (id, Target::Body(BodyId::from_bits(0)));
        while let Some((_, &touch)) = self
            .sleeping
            .range(lowest..)
            .next()
            .filter(|(pair, _)| pair.0 == id)
        {
            for pair in touch.both_pairs() {
                Arc::make_mut(&mut self.sleeping).remove(&pair);
            }
            self.loose.push(touch);
        }
    }

    pub(crate) fn note_removal(&mut self, target: Target, user: u64) {
        self.removed.extend(self.enabled.then_some((target, user)));
    }

    /// Sets aside the touches among things that have come to rest.
    pub(crate) fn put_to_sleep(&mut self, bodies: &Bodies<S>) {
        let rests = |id: BodyId| bodies.slot_at(id.0.index) >= bodies.awake();
        let mut groups = std::mem::take(&mut self.groups);
        for group in &mut groups {
            group.remove_if(|&touch| {
                let is_resting = touch.both_pairs().all(|(id, _)| rests(id));
                if is_resting {
                    self.add_sleeping(touch);
                }
                is_resting
            });
        }
        self.groups = groups;
    }

    /// Writes what changed in all the `groups`, which have been compared, but for the `user` values.
    pub(crate) fn report(
        &mut self,
        groups: &mut [TouchGroup<S>],
        events: &mut Vec<ContactEvent<S>>,
    ) {
        let Some((all, rest)) = groups.split_first_mut() else {
            return;
        };
        all.ended.append(&mut self.loose);
        for group in rest {
            all.begun.append(&mut group.begun);
            all.ended.append(&mut group.ended);
        }
        let bits = |touch: &Touch<S>| {
            let measures = [touch.time, touch.impulse, touch.speed].into_iter();
            measures.chain(touch.normal.components()).map(f32::to_bits)
        };
        (all.begun)
            .sort_unstable_by(|a, b| (a.pair().cmp(&b.pair())).then_with(|| bits(a).cmp(bits(b))));
        all.ended.sort_unstable_by_key(Touch::pair);
        let mut ended = all.ended.drain(..).peekable();
        let mut last: Option<Touch<S>> = None;
        for touch in all.begun.drain(..) {
            while let Some(old) = ended.next_if(|old| old.pair() < touch.pair()) {
                events.push(old.event(Phase::End));
            }
            let old = (last.replace(touch).filter(|last| last.key == touch.key))
                .or_else(|| ended.next_if(|old| old.key == touch.key));
            if old.is_none() || touch.is_blow {
                events.extend(old.map(|old| old.event(Phase::End)));
                events.push(touch.event(Phase::Begin));
            }
        }
        events.extend(ended.map(|old| old.event(Phase::End)));
    }
}
