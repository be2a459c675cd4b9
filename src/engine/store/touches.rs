//! What touches what. Contact events are the difference from one step to the next.
//!
//! Touches are kept in groups, and in a step a pair turns up in one group only. Each group is compared
//! with what it held before, on any thread. Only the differences are then brought together, where those
//! of a pair that merely changed its group cancel.

use std::collections::BTreeMap;
use std::sync::Arc;

use bumpalo::Bump;

use super::Bodies;
use crate::buffer::reusing_buffers;
use crate::count::Components;
use crate::engine::model::{BodyId, ContactEvent, Phase, ShapeId, Target};
use crate::engine::space::Space;

/// Marks a shape's handle. No table has so many entries.
const SHAPE: u64 = 1 << 31;

/// Two things that touched during a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Touch<S: Space> {
    /// The bits of the two handles. Of two bodies, the lower is first.
    key: [u64; 2],
    pub(crate) point: S::Vector,
    /// Toward the second.
    pub(crate) normal: S::Vector,
    impulse: f32,
    pub(crate) sensor: bool,
    pub(crate) bounced: bool,
}

impl<S: Space> Touch<S> {
    /// Of solid things, in either order.
    #[inline]
    pub(crate) fn new(
        body: BodyId,
        other: Target,
        point: S::Vector,
        normal: S::Vector,
        impulse: f32,
    ) -> Self {
        let (key, sign) = match other {
            Target::Body(other) => {
                let (own, others) = (body.to_bits(), other.to_bits());
                std::hint::select_unpredictable(
                    other.0.index < body.0.index,
                    ([others, own], -1.0),
                    ([own, others], 1.0),
                )
            }
            Target::Shape(id) => ([body.to_bits(), id.to_bits() | SHAPE], 1.0),
        };
        Self {
            key,
            point,
            normal: normal * sign,
            impulse,
            sensor: false,
            bounced: false,
        }
    }

    pub(crate) fn pair(&self) -> (BodyId, Target) {
        let other = match self.key[1] {
            bits if bits & SHAPE == 0 => Target::Body(BodyId::from_bits(bits)),
            bits => Target::Shape(ShapeId::from_bits(bits & !SHAPE)),
        };
        (BodyId::from_bits(self.key[0]), other)
    }

    /// The pair as each of its bodies sees it.
    pub(crate) fn both_pairs(&self) -> impl Iterator<Item = (BodyId, Target)> + use<S> {
        let (body, other) = self.pair();
        let mirrored = match other {
            Target::Body(other) => Some((other, Target::Body(body))),
            Target::Shape(_) => None,
        };
        [(body, other)].into_iter().chain(mirrored)
    }

    /// Leaves one touch for each pair among those from `start` on, in the order of their first. Gives a
    /// hash table of their positions.
    pub(crate) fn merge_repeats<'a>(
        touches: &mut Vec<Self>,
        start: usize,
        arena: &'a Bump,
    ) -> &'a [u32] {
        let (table, mut len) = (
            arena.alloc_slice_fill_copy((4 * (touches.len() - start)).next_power_of_two(), VACANT),
            start,
        );
        for index in start..touches.len() {
            let touch = touches[index];
            let entry = entry_of(table, touches, touch.key);
            if table[entry] == VACANT {
                (table[entry], touches[len]) = (len as u32, touch);
                len += 1;
            } else {
                touches[table[entry] as usize].merge(&touch);
            }
        }
        touches.truncate(len);
        table
    }

    /// Takes in another touch of the same pair. The harder gives the point and the normal. Touches with no
    /// impulse come in any order, so their bits decide.
    fn merge(&mut self, other: &Self) {
        let bits = |touch: &Self| {
            touch
                .point
                .components()
                .chain(touch.normal.components())
                .map(f32::to_bits)
        };
        let harder = other.impulse.total_cmp(&self.impulse);
        if harder.then_with(|| bits(self).cmp(bits(other))).is_gt() {
            (self.point, self.normal) = (other.point, other.normal);
        }
        self.impulse += other.impulse;
        self.bounced |= other.bounced;
    }

    fn event(&self, phase: Phase) -> ContactEvent<S> {
        let (body, other) = self.pair();
        let impulse = if phase == Phase::Begin {
            self.impulse.min(f32::MAX)
        } else {
            0.0
        };
        let Self {
            point,
            normal,
            sensor,
            ..
        } = *self;
        ContactEvent {
            phase,
            body,
            other,
            point,
            normal,
            impulse,
            sensor,
            body_user: 0,
            other_user: 0,
        }
    }
}

const VACANT: u32 = u32::MAX;

/// Where a hash table of positions in `touches` has a key, or would have it.
#[inline]
fn entry_of<S: Space>(table: &[u32], touches: &[Touch<S>], key: [u64; 2]) -> usize {
    let hash = (key[0] << 32 ^ key[1]).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    let mut entry = ((u128::from(hash) * table.len() as u128) >> 64) as usize;
    while table[entry] != VACANT && touches[table[entry] as usize].key != key {
        entry = (entry + 1) & (table.len() - 1);
    }
    entry
}

/// One group's part in a step.
#[derive(Default)]
pub(crate) struct TouchGroup<S: Space> {
    /// In any order, with repeats.
    pub(crate) seen: Vec<Touch<S>>,
    /// The touches that are new to the group or that bounced, and those that it had.
    begun: Vec<Touch<S>>,
    ended: Vec<Touch<S>>,
}

impl<S: Space> TouchGroup<S> {
    /// Notes how what was seen differs from `known`, and then puts it there.
    pub(crate) fn compare(&mut self, known: &mut Vec<Touch<S>>, arena: &Bump) {
        let is_same = |(old, new): (&Touch<S>, &Touch<S>)| (old.key == new.key) & !new.bounced;
        if known.len() != self.seen.len() || !known.iter().zip(&self.seen).all(is_same) {
            self.compare_in_any_order(known, arena);
        }
        std::mem::swap(known, &mut self.seen);
        self.seen.clear();
    }

    fn compare_in_any_order(&mut self, known: &[Touch<S>], arena: &Bump) {
        let table = Touch::merge_repeats(&mut self.seen, 0, arena);
        let (seen, len) = (&self.seen, self.seen.len());
        let lasts = arena.alloc_slice_fill_copy(len, false);
        for touch in known {
            let position = table[entry_of(table, seen, touch.key)] as usize;
            match seen.get(position) {
                Some(now) if !now.bounced => lasts[position] = true,
                _ => self.ended.push(*touch),
            }
        }
        let begun = seen.iter().zip(lasts).filter(|(_, lasts)| !**lasts);
        self.begun.extend(begun.map(|(touch, _)| touch));
    }

    /// Ends all of `known`.
    pub(crate) fn abandon(&mut self, known: &mut Vec<Touch<S>>) {
        self.ended.append(known);
    }
}

reusing_buffers! {
    /// It is empty while events are off.
    #[derive(Default)]
    pub(crate) struct Touches<S: Space> {
        pub(crate) enabled: bool,
        /// Those that the next step will confirm or end. They may name what was just removed. No
        /// result depends on their groups.
        pub(crate) groups: Vec<Vec<Touch<S>>>,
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
        let mut touches = self.groups.concat();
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
            let resting = group.extract_if(.., |touch| touch.both_pairs().all(|(id, _)| rests(id)));
            resting.for_each(|touch| self.add_sleeping(touch));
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
        all.abandon(&mut self.loose);
        for group in rest {
            all.begun.append(&mut group.begun);
            all.ended.append(&mut group.ended);
        }
        all.begun.sort_unstable_by_key(Touch::pair);
        all.ended.sort_unstable_by_key(Touch::pair);
        let mut ended = all.ended.drain(..).peekable();
        for touch in all.begun.drain(..) {
            while let Some(old) = ended.next_if(|old| old.pair() < touch.pair()) {
                events.push(old.event(Phase::End));
            }
            let old = ended.next_if(|old| old.key == touch.key);
            if old.is_none() || touch.bounced {
                events.extend(old.map(|old| old.event(Phase::End)));
                events.push(touch.event(Phase::Begin));
            }
        }
        events.extend(ended.map(|old| old.event(Phase::End)));
    }
}
