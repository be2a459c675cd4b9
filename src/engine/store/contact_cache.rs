//! The loads that contacts carried at the end of the last step, to warm-start the next from.
//!
//! A load is kept by the smaller of its two bodies, and moves with it through sorting and sleep.

use super::Column;
use crate::arena::Arena;
use crate::buffer::reusing_buffers;
use crate::count::Count;
use crate::engine::model::limits::HUGE;
use crate::engine::space::Space;
use crate::geometry::{Euclidean, Spin};
use crate::simd::u32x4;

/// A contact's force, as the relative acceleration that it causes.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct ContactLoad<S: Space> {
    pub(crate) normal: f32,
    /// About the axis that it turns the bodies by.
    pub(crate) tangent: Spin<S>,
}

/// One body's loads. How many are in use is kept apart, so that clearing them all is quick.
///
/// A contact that finds no room is still solved: it only starts from zero.
#[derive(Clone, Copy)]
pub(crate) struct CachedContacts<S: Space> {
    /// The low bits of the other party's serial number.
    pub(crate) others: <S::Touching as Count>::Of<u32>,
    pub(crate) loads: <S::Touching as Count>::Of<ContactLoad<S>>,
}

impl<S: Space> Default for CachedContacts<S> {
    fn default() -> Self {
        Self {
            others: S::Touching::repeat(0),
            loads: S::Touching::repeat(ContactLoad::default()),
        }
    }
}

impl<S: Space> CachedContacts<S> {
    pub(crate) const CAPACITY: usize = S::Touching::LEN;

    /// The load against `other` among the first `len`, or zero.
    #[inline(always)]
    pub(crate) fn find(&self, len: u8, other: u32) -> ContactLoad<S> {
        let (load, is_found) = self.probe(len, other);
        if is_found {
            load
        } else {
            ContactLoad::default()
        }
    }

    /// The same without a branch: some load, and whether it is that one.
    #[inline(always)]
    pub(crate) fn probe(&self, len: u8, other: u32) -> (ContactLoad<S>, bool) {
        let four = |first: usize| {
            let others = u32x4::from_array(std::array::from_fn(|k| self.others[first + k]));
            others.simd_eq(u32x4::splat(other)).to_bitmask() << first
        };
        let fours =
            (0..Self::CAPACITY.div_ceil(4)).map(|group| four((4 * group).min(Self::CAPACITY - 4)));
        let matches = fours.fold(0, |all, four| all | four) & !(u32::MAX << len);
        let entry = (matches | 1 << (Self::CAPACITY - 1)).trailing_zeros() as usize;
        (self.loads[entry], matches != 0)
    }

    /// Keeps a load that pushes, if there is room.
    #[inline(always)]
    pub(crate) fn insert(&mut self, len: &mut u8, other: u32, load: ContactLoad<S>) {
        let entry = usize::from(*len);
        if entry < Self::CAPACITY {
            self.others[entry] = other;
            self.loads[entry] = load;
            *len += u8::from(load.normal > 0.0);
        }
    }

    /// Scales the load against `other` among the first `len`, or all of those.
    pub(crate) fn scale(&mut self, len: u8, other: Option<u32>, factor: f32) {
        let Self { others, loads } = self;
        for entry in
            (0..len.into()).filter(|&entry| other.is_none_or(|other| others[entry] == other))
        {
            let (ContactLoad { normal, tangent }, scaled) =
                (loads[entry], |load: f32| (load * factor).clamp(-HUGE, HUGE));
            loads[entry] = ContactLoad {
                normal: scaled(normal),
                tangent: tangent.map(scaled),
            };
        }
    }
}

reusing_buffers! {
    #[derive(Default)]
    pub(crate) struct ContactCache<S: Space> {
        pub(crate) entries: Vec<CachedContacts<S>>,
        pub(crate) lens: Vec<u8>,
    }
}

impl<S: Space> ContactCache<S> {
    /// A body's loads, each with the low bits of the other party's serial.
    pub(crate) fn of(&self, slot: usize) -> impl Iterator<Item = (u32, ContactLoad<S>)> {
        let CachedContacts { others, loads } = &self.entries[slot];
        (0..self.lens[slot].into()).map(|entry| (others[entry], loads[entry]))
    }

    /// A body's load against what has this serial, or zero.
    pub(crate) fn find(&self, slot: usize, serial: u64) -> ContactLoad<S> {
        self.entries[slot].find(self.lens[slot], serial as u32)
    }
}

impl<S: Space> Column for ContactCache<S> {
    type Item = (CachedContacts<S>, u8);

    fn at(&self, slot: usize) -> Self::Item {
        (self.entries[slot], self.lens[slot])
    }

    fn set(&mut self, slot: usize, item: Self::Item) {
        (self.entries[slot], self.lens[slot]) = item;
    }

    fn add(&mut self, (entries, len): Self::Item) {
        self.entries.add(entries);
        self.lens.add(len);
    }

    fn remove_last(&mut self) {
        self.entries.pop();
        self.lens.pop();
    }

    fn gather(&mut self, source: &Self, slots: &[u32]) {
        self.entries.gather(&source.entries, slots);
        self.lens.gather(&source.lens, slots);
    }

    fn permute(&mut self, start: usize, sources: &[u32], arena: &Arena) {
        // The entries are half of a body's bytes, and a gas has none in use.
        let lens = &self.lens[start..][..sources.len()];
        if lens.iter().any(|&len| len > 0) {
            self.entries.permute(start, sources, arena);
            self.lens.permute(start, sources, arena);
        }
    }
}
