//! Contact events: the difference between what touches now and what touched a step ago.

use std::collections::BTreeMap;

use super::bodies::Bodies;
use super::{BodyId, Target};
use crate::Vec2;

/// Which end of a contact an event marks.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Phase {
    /// The two touched in this step, and not in the one before.
    Begin,
    /// The two no longer touch, or one of them was removed.
    End,
}

/// Two things began or ceased to touch.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ContactEvent {
    /// Whether the contact began or ended.
    pub phase: Phase,
    /// Of two bodies, the one with the lower handle. It may be stale at an end.
    pub body: BodyId,
    /// What it touched.
    pub other: Target,
    /// Where they touched; at an end, where they last did.
    pub point: Vec2,
    /// The unit vector from `body` toward `other`.
    pub normal: Vec2,
    /// The impulse along the normal during the step. It is 0 at an end, and for a sensor.
    pub impulse: f32,
    /// Whether one of the two is a sensor.
    pub sensor: bool,
}

impl ContactEvent {
    /// A contact between solid things, in either order.
    pub(super) fn touch(
        body: BodyId,
        other: Target,
        point: Vec2,
        normal: Vec2,
        impulse: f32,
    ) -> Self {
        let (body, other, normal) = match other {
            Target::Body(other) if other < body => (other, Target::Body(body), -normal),
            _ => (body, other, normal),
        };
        Self {
            phase: Phase::Begin,
            body,
            other,
            point,
            normal,
            impulse: impulse.min(f32::MAX),
            sensor: false,
        }
    }

    pub(super) fn sensed(self) -> Self {
        Self {
            sensor: true,
            ..self
        }
    }

    pub(super) fn key(&self) -> (BodyId, Target) {
        (self.body, self.other)
    }

    /// The pair as each of its bodies sees it.
    fn both_keys(&self) -> impl Iterator<Item = (BodyId, Target)> + use<> {
        let mirrored = match self.other {
            Target::Body(other) => Some((other, Target::Body(self.body))),
            Target::Shape(_) => None,
        };
        [self.key()].into_iter().chain(mirrored)
    }
}

/// What touches what. It is empty while events are off.
#[derive(Clone, Debug, Default)]
pub(super) struct Touches {
    pub(super) enabled: bool,
    /// Those that the next step will confirm or end.
    pub(super) live: Vec<ContactEvent>,
    /// Those among resting things, which no step looks at, under both their keys.
    dormant: BTreeMap<(BodyId, Target), ContactEvent>,
}

impl Touches {
    pub(super) fn dormant(&self) -> impl Iterator<Item = &ContactEvent> {
        self.dormant
            .iter()
            .filter(|(key, touch)| **key == touch.key())
            .map(|(_, touch)| touch)
    }

    pub(super) fn add_dormant(&mut self, touch: ContactEvent) {
        self.dormant
            .extend(touch.both_keys().map(|key| (key, touch)));
    }

    /// Hands the touches of a body that stops resting back to the step.
    pub(super) fn rouse(&mut self, id: BodyId) {
        let lowest = (id, Target::Body(BodyId::from_bits(0)));
        while let Some((_, &touch)) = self
            .dormant
            .range(lowest..)
            .next()
            .filter(|(key, _)| key.0 == id)
        {
            for key in touch.both_keys() {
                self.dormant.remove(&key);
            }
            self.live.push(touch);
        }
    }

    /// Sets aside the touches among things that have come to rest.
    pub(super) fn lull(&mut self, bodies: &Bodies) {
        let rests = |id: BodyId| bodies.slot_at(id.0.index) >= bodies.awake();
        let mut live = std::mem::take(&mut self.live);
        live.extract_if(.., |touch| touch.both_keys().all(|(id, _)| rests(id)))
            .for_each(|touch| self.add_dormant(touch));
        self.live = live;
    }

    /// Takes the touches that a step has `seen`, in any order, and writes what changed.
    pub(super) fn update(&mut self, seen: &mut Vec<ContactEvent>, events: &mut Vec<ContactEvent>) {
        // The hardest of several touches between two things gives the point and the normal.
        let place = |touch: &ContactEvent| {
            [touch.point.x, touch.point.y, touch.normal.x, touch.normal.y].map(f32::to_bits)
        };
        seen.sort_unstable_by(|a, b| {
            let harder = || {
                b.impulse
                    .total_cmp(&a.impulse)
                    .then_with(|| place(a).cmp(&place(b)))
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
        let mut before = std::mem::take(&mut self.live);
        before.sort_unstable_by_key(ContactEvent::key);
        events.extend(absent_from(&before, seen));
        let end = |touch: ContactEvent| ContactEvent {
            phase: Phase::End,
            impulse: 0.0,
            ..touch
        };
        events.extend(absent_from(seen, &before).map(end));
        events.sort_unstable_by_key(ContactEvent::key);
        self.live = std::mem::replace(seen, before);
        seen.clear();
    }
}

/// The `touches` whose pairs are not in `known`. Both are sorted.
fn absent_from(
    known: &[ContactEvent],
    touches: &[ContactEvent],
) -> impl Iterator<Item = ContactEvent> {
    let mut known = known.iter().map(ContactEvent::key).peekable();
    touches.iter().copied().filter(move |touch| {
        while known.next_if(|&key| key < touch.key()).is_some() {}
        known.peek() != Some(&touch.key())
    })
}
