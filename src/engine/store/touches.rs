//! What touches what. Contact events are the difference from one step to the next.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::Bodies;
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{BodyId, ContactEvent, Phase, Target};
use crate::engine::space::Space;

reusing_buffers! {
    /// It is empty while events are off.
    #[derive(Default)]
    pub(crate) struct Touches<S: Space> {
        pub(crate) enabled: bool,
        /// Those that the next step will confirm or end. They may name what was just removed.
        pub(crate) awake: Vec<ContactEvent<S>>,
        /// Those among resting things, which no step looks at, under both their keys. Snapshots
        /// share the map until it changes.
        sleeping: Arc<BTreeMap<(BodyId, Target), ContactEvent<S>>>,
    }
}

impl<S: Space> Touches<S> {
    pub(crate) fn sleeping(&self) -> impl Iterator<Item = &ContactEvent<S>> {
        self.sleeping
            .iter()
            .filter(|(key, touch)| **key == touch.key())
            .map(|(_, touch)| touch)
    }

    pub(crate) fn add_sleeping(&mut self, touch: ContactEvent<S>) {
        Arc::make_mut(&mut self.sleeping).extend(touch.both_keys().map(|key| (key, touch)));
    }

    /// Hands the touches of a body that stops resting back to the step.
    pub(crate) fn wake(&mut self, id: BodyId) {
        let lowest = (id, Target::Body(BodyId::from_bits(0)));
        while let Some((_, &touch)) = self
            .sleeping
            .range(lowest..)
            .next()
            .filter(|(key, _)| key.0 == id)
        {
            for key in touch.both_keys() {
                Arc::make_mut(&mut self.sleeping).remove(&key);
            }
            self.awake.push(touch);
        }
    }

    /// Sets aside the touches among things that have come to rest.
    pub(crate) fn put_to_sleep(&mut self, bodies: &Bodies<S>) {
        let rests = |id: BodyId| bodies.slot_at(id.0.index) >= bodies.awake();
        let mut awake = std::mem::take(&mut self.awake);
        awake
            .extract_if(.., |touch| touch.both_keys().all(|(id, _)| rests(id)))
            .for_each(|touch| self.add_sleeping(touch));
        self.awake = awake;
    }

    /// Takes the touches that a step has `seen`, in any order, and writes what changed.
    pub(crate) fn update(
        &mut self,
        seen: &mut Vec<ContactEvent<S>>,
        events: &mut Vec<ContactEvent<S>>,
    ) {
        debug_assert!(self.enabled);
        // The hardest of several touches between two things gives the point and the normal.
        let bits = |touch: &ContactEvent<S>| {
            let numbers = touch.point.components().chain(touch.normal.components());
            numbers.map(f32::to_bits)
        };
        seen.sort_unstable_by(|a, b| {
            let harder = || {
                b.impulse
                    .total_cmp(&a.impulse)
                    .then_with(|| bits(a).cmp(bits(b)))
            };
            a.key().cmp(&b.key()).then_with(harder)
        });
        seen.dedup_by(|later, first| {
            let same = later.key() == first.key();
            if same {
                first.impulse = (first.impulse + later.impulse).min(f32::MAX);
            }
            same
        });
        let mut before = std::mem::take(&mut self.awake);
        before.sort_unstable_by_key(ContactEvent::key);
        events.extend(absent_from(&before, seen));
        let end = |touch: ContactEvent<S>| ContactEvent {
            phase: Phase::End,
            impulse: 0.0,
            ..touch
        };
        events.extend(absent_from(seen, &before).map(end));
        events.sort_unstable_by_key(ContactEvent::key);
        self.awake = std::mem::replace(seen, before);
        seen.clear();
    }
}

/// The `touches` whose pairs are not in `known`. Both are sorted.
fn absent_from<S: Space>(
    known: &[ContactEvent<S>],
    touches: &[ContactEvent<S>],
) -> impl Iterator<Item = ContactEvent<S>> {
    let mut known = known.iter().map(ContactEvent::key).peekable();
    touches.iter().copied().filter(move |touch| {
        while known.next_if(|&key| key < touch.key()).is_some() {}
        known.peek() != Some(&touch.key())
    })
}
