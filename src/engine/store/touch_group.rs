//! Compares a group of touches with what it held a step ago.

use std::array::from_fn;
use std::mem::{swap, take};

use bumpalo::Bump;

use super::touch::{Touch, TouchLanes, entry_of};
use crate::buffer::reusing_buffers;
use crate::engine::model::BodyId;
use crate::engine::space::Space;
use crate::simd::{MAX_WIDTH, ones, prefetch};

/// Soft contacts of two bodies stay in the solver's lanes, so that one that lasts costs little.
#[derive(Clone, Copy)]
struct TouchBatch<S: Space> {
    pairs: [[BodyId; 2]; MAX_WIDTH],
    lanes: TouchLanes<S>,
}

impl<S: Space> TouchBatch<S> {
    /// With no impulse, which only a new touch needs.
    #[inline(always)]
    fn touches(&self, lanes: u32) -> impl Iterator<Item = Touch<S>> {
        self.lanes.touches(lanes, |lane| self.pairs[lane], |_| 0.0)
    }
}

reusing_buffers! {
    /// What a group holds between steps: one touch for each of its pairs.
    #[derive(Default)]
    pub(crate) struct KnownTouches<S: Space> {
        batches: Vec<TouchBatch<S>>,
        singles: Vec<Touch<S>>,
    }
}

impl<S: Space> KnownTouches<S> {
    pub(super) fn iter(&self) -> impl Iterator<Item = Touch<S>> {
        let in_lanes = self
            .batches
            .iter()
            .flat_map(|batch| batch.touches(u32::MAX));
        in_lanes.chain(self.singles.iter().copied())
    }

    #[inline(always)]
    pub(crate) fn prefetch(&self, batch: usize) {
        prefetch(self.batches.get(batch..=batch).unwrap_or_default());
    }

    /// Removes those that `take` accepts.
    pub(super) fn remove_if(&mut self, mut take: impl FnMut(&Touch<S>) -> bool) {
        for batch in &mut self.batches {
            for lane in ones(batch.lanes.touching) {
                let is_taken = batch.touches(1 << lane).all(|touch| take(&touch));
                batch.lanes.touching ^= u32::from(is_taken) << lane;
            }
        }
        self.singles.retain(|touch| !take(touch));
    }

    /// Keeps so many batches, and makes singles of the rest.
    fn unpack_from(&mut self, first: usize) {
        for batch in self.batches.drain(first..) {
            self.singles.extend(batch.touches(u32::MAX));
        }
    }
}

/// One group's part in a step.
#[derive(Default)]
pub(crate) struct TouchGroup<S: Space> {
    /// In any order, with repeats.
    pub(crate) seen: Vec<Touch<S>>,
    /// The touches of sensors that turned up with those. They belong to another group.
    pub(crate) sensed: Vec<Touch<S>>,
    /// Whether it saw the same pairs in the same order when it was last compared.
    pub(crate) is_quiet: bool,
    /// The batches that were renewed, and how many touches they put at the end of `seen`.
    batches: usize,
    from_batches: usize,
    /// The touches that are new to the group or are blows, and those that it had.
    pub(crate) begun: Vec<Touch<S>>,
    pub(super) ended: Vec<Touch<S>>,
}

impl<S: Space> TouchGroup<S> {
    /// Puts a batch in the place of the next known one. Only the lanes that differ are left to be
    /// compared. Batches come after all else that the group sees, and repeat none of its pairs.
    #[inline(always)]
    pub(crate) fn renew(
        &mut self,
        known: &mut KnownTouches<S>,
        lanes: TouchLanes<S>,
        pair: impl Fn(usize) -> [BodyId; 2],
        impulse: impl Fn(usize) -> f32,
    ) {
        if self.batches == known.batches.len() {
            known.batches.push(TouchBatch {
                pairs: [pair(0); MAX_WIDTH],
                lanes: TouchLanes {
                    touching: 0,
                    ..lanes
                },
            });
        }
        let old = &mut known.batches[self.batches];
        let mut differences = u64::from(old.lanes.touching ^ lanes.touching);
        for (lane, old) in old.pairs.iter().enumerate() {
            let new = pair(lane);
            differences |=
                old[0].to_bits() ^ new[0].to_bits() | old[1].to_bits() ^ new[1].to_bits();
        }
        if differences != 0 {
            let (pairs, before): ([_; MAX_WIDTH], _) = (from_fn(pair), self.seen.len());
            let changed = (0..MAX_WIDTH).fold(old.lanes.touching ^ lanes.touching, |bits, lane| {
                bits | u32::from(old.pairs[lane] != pairs[lane]) << lane
            });
            known.singles.extend(old.touches(changed));
            self.seen
                .extend(lanes.touches(changed, |lane| pairs[lane], impulse));
            self.from_batches += self.seen.len() - before;
            old.pairs = pairs;
        }
        old.lanes = lanes;
        self.batches += 1;
    }

    /// Notes how what was seen differs from `known`, and then puts it there.
    pub(crate) fn compare(&mut self, known: &mut KnownTouches<S>, arena: &Bump) {
        known.unpack_from(take(&mut self.batches));
        let known = &mut known.singles;
        let is_same = |(old, new): (&Touch<S>, &Touch<S>)| (old.key == new.key) & !new.is_blow;
        self.is_quiet = known.len() == self.seen.len() && known.iter().zip(&self.seen).all(is_same);
        if !self.is_quiet {
            self.compare_in_any_order(known, arena);
        }
        self.seen
            .truncate(self.seen.len() - take(&mut self.from_batches));
        swap(known, &mut self.seen);
        self.seen.clear();
    }

    fn compare_in_any_order(&mut self, known: &[Touch<S>], arena: &Bump) {
        let table = Touch::merge_repeats(&mut self.seen, 0, &mut self.begun, arena);
        let (seen, len) = (&self.seen, self.seen.len());
        let lasts = arena.alloc_slice_fill_copy(len, false);
        for touch in known {
            let position = table[entry_of(table, seen, touch.key)] as usize;
            match seen.get(position) {
                Some(now) if !now.is_blow => lasts[position] = true,
                _ => self.ended.push(*touch),
            }
        }
        let begun = seen.iter().zip(lasts).filter(|(_, lasts)| !**lasts);
        self.begun.extend(begun.map(|(touch, _)| touch));
    }

    /// Forgets what changed, and gives the touches that began.
    pub(crate) fn take_begun(&mut self) -> impl Iterator<Item = Touch<S>> {
        self.ended.clear();
        self.begun.drain(..)
    }

    /// Ends all of `known`.
    pub(crate) fn abandon(&mut self, known: &mut KnownTouches<S>) {
        known.unpack_from(0);
        self.ended.append(&mut known.singles);
    }
}
