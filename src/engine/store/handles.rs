//! The table behind handles, which stay valid while their slots change.

use crate::buffer::{push, reusing_buffers};
use crate::engine::model::Handle;
use crate::invariant::invariant;

const VACANT: u32 = u32::MAX;

reusing_buffers! {
    /// Maps handles to slots.
    #[derive(Default)]
    pub(crate) struct Handles {
        slots: Vec<u32>,
        pub(crate) generations: Vec<u32>,
        pub(crate) free: Vec<u32>,
    }
}

impl Handles {
    /// A table in which no handle has a slot yet.
    pub(crate) fn vacant(generations: Vec<u32>, free: Vec<u32>) -> Self {
        Self {
            slots: vec![VACANT; generations.len()],
            generations,
            free,
        }
    }

    pub(crate) fn insert(&mut self, slot: usize) -> Handle {
        let index = self.free.pop().unwrap_or_else(|| {
            push(&mut self.slots, VACANT);
            push(&mut self.generations, 0);
            self.slots.len() as u32 - 1
        });
        invariant!(self.slots[index as usize] == VACANT);
        self.slots[index as usize] = slot as u32;
        self.generations[index as usize] += 1;
        let generation = self.generations[index as usize];
        Handle { index, generation }
    }

    pub(crate) fn remove(&mut self, handle: Handle) {
        invariant!(self.slot(handle).is_some());
        self.slots[handle.index as usize] = VACANT;
        // An entry that has run out of generations is retired, so that no old handle revives.
        if handle.generation < u32::MAX {
            self.free.push(handle.index);
        }
    }

    /// Enters a handle that another table gave out.
    pub(crate) fn adopt(&mut self, Handle { index, generation }: Handle, slot: usize) {
        let index = index as usize;
        if index >= self.slots.len() {
            self.slots.resize(index + 1, VACANT);
            self.generations.resize(index + 1, 0);
        }
        (self.slots[index], self.generations[index]) = (slot as u32, generation);
    }

    pub(crate) fn disown(&mut self, handle: Handle) {
        self.slots[handle.index as usize] = VACANT;
    }

    /// `None` if the handle is stale.
    pub(crate) fn slot(&self, handle: Handle) -> Option<usize> {
        let slot = *self.slots.get(handle.index as usize)?;
        let live = slot != VACANT && self.generations[handle.index as usize] == handle.generation;
        live.then_some(slot as usize)
    }

    /// The slot of the live handle that has this index.
    #[inline]
    pub(crate) fn slot_at(&self, index: u32) -> usize {
        invariant!(self.slots[index as usize] != VACANT);
        self.slots[index as usize] as usize
    }

    pub(crate) fn set_slot(&mut self, handle: Handle, slot: usize) {
        self.slots[handle.index as usize] = slot as u32;
    }

    /// Whether this table ever gave the handle out.
    pub(crate) fn has_issued(&self, handle: Handle) -> bool {
        let latest = self.generations.get(handle.index as usize);
        latest.is_some_and(|&latest| (1..=latest).contains(&handle.generation))
    }

    /// The occupied slots, in the order of their handles.
    pub(crate) fn slots(&self) -> impl Iterator<Item = usize> {
        let occupied = self.slots.iter().filter(|&&slot| slot != VACANT);
        occupied.map(|&slot| slot as usize)
    }
}
