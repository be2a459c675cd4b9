//! Where each body is stored: the columns, cut into regions, behind stable handles.

use std::ops::Range;

use super::arena::Arena;
use super::columns::{Columns, Row};
use super::handles::Handles;
use super::index::BoxIndex;
use super::tuning::MISPLACED;
use super::{Body, BodyId, Error, Kind};

/// The regions of the columns, in storage order. A step visits the first three only.
///
/// A body that changes region reorders those in between. One-way bodies come last of the awake,
/// so that they can never reorder, and so never affect, the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Region {
    Dynamic,
    Kinematic,
    OneWay,
    /// Static or asleep. No result depends on the order here.
    Resting,
}

impl Region {
    pub(super) const AWAKE: [Self; 3] = [Self::Dynamic, Self::Kinematic, Self::OneWay];

    /// Where a body of this kind is stored unless it sleeps.
    pub(super) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Dynamic => Self::Dynamic,
            Kind::Kinematic => Self::Kinematic,
            Kind::OneWay => Self::OneWay,
            Kind::Static => Self::Resting,
        }
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub(super) columns: Columns,
    pub(super) handles: Handles,
    /// The end of each awake region.
    pub(super) ends: [usize; 3],
    /// For each awake region, about how many bodies have left their place in the spatial order.
    pub(super) disorder: [f32; 3],
    /// The resting bodies, by the index of their handles.
    pub(super) resting: BoxIndex,
    statics: usize,
    /// The dynamic bodies whose role is not plain.
    choosy: usize,
}

impl Bodies {
    /// Rebuilds what a snapshot leaves out.
    pub(super) fn from_parts(
        columns: Columns,
        handles: Handles,
        ends: [usize; 3],
        disorder: [f32; 3],
    ) -> Self {
        let mut bodies = Self {
            columns,
            handles,
            ends,
            disorder,
            ..Self::default()
        };
        (0..bodies.columns.len()).for_each(|slot| bodies.tally(slot, 1));
        bodies
            .range(Region::Resting)
            .for_each(|slot| bodies.index(slot));
        bodies
    }

    pub(super) fn range(&self, region: Region) -> Range<usize> {
        let [dynamic, kinematic, one_way] = self.ends;
        let bounds = [0, dynamic, kinematic, one_way, self.columns.len()];
        bounds[region as usize]..bounds[region as usize + 1]
    }

    pub(super) fn awake(&self) -> usize {
        self.ends[Region::OneWay as usize]
    }

    pub(super) fn sleepers(&self) -> usize {
        self.range(Region::Resting).len() - self.statics
    }

    pub(super) fn all_plain(&self) -> bool {
        self.choosy == 0
    }

    pub(super) fn is_asleep(&self, slot: usize) -> bool {
        slot >= self.awake() && self.columns.role[slot].kind != Kind::Static
    }

    pub(super) fn slot(&self, id: BodyId) -> Result<usize, Error> {
        self.handles.row(id.0).ok_or(Error::StaleBody(id))
    }

    /// The slot of the live body whose handle has this index.
    #[inline]
    pub(super) fn slot_at(&self, index: u32) -> usize {
        self.handles.rows[index as usize] as usize
    }

    pub(super) fn insert(&mut self, body: &Body, serial: u64) -> BodyId {
        let slot = self.columns.len();
        let id = BodyId(self.handles.insert(slot));
        self.columns.push(Row::new(body, id, serial));
        self.enter(slot);
        id
    }

    pub(super) fn remove(&mut self, slot: usize) {
        let (slot, last) = (self.leave(slot), self.columns.len() - 1);
        self.swap(slot, last);
        self.handles.remove(self.columns.id[last].0);
        self.columns.pop();
    }

    /// Overwrites a body, which wakes it. Forces already applied to it still act.
    pub(super) fn replace(&mut self, slot: usize, body: &Body) {
        let old = self.columns.row(slot);
        let mut new = Row::new(body, old.id, old.serial);
        if body.kind.is_pushed() {
            (new.ax, new.ay) = (old.ax * old.mass / new.mass, old.ay * old.mass / new.mass);
            (new.warm, new.warm_len) = (old.warm, old.warm_len);
        }
        if slot >= self.awake() || old.role.kind != body.kind {
            let slot = self.leave(slot);
            self.columns.set_row(slot, new);
            return self.enter(slot);
        }
        if (body.position - self.columns.position(slot)).length() > body.radius {
            self.disorder[Region::of(body.kind) as usize] += MISPLACED;
        }
        self.tally(slot, -1);
        self.columns.set_row(slot, new);
        self.tally(slot, 1);
    }

    /// Moves a sleeper to the end of its awake region, and returns its new slot.
    pub(super) fn wake(&mut self, slot: usize) -> usize {
        self.resting.remove(self.columns.id[slot].0.index);
        self.shift(slot, Region::of(self.columns.role[slot].kind))
    }

    pub(super) fn put_to_sleep(&mut self, slot: usize) {
        let slot = self.shift(slot, Region::Resting);
        let columns = &mut self.columns;
        (columns.vx[slot], columns.vy[slot], columns.spin[slot]) = (0.0, 0.0, 0.0);
        self.index(slot);
    }

    /// Reorders an awake region: its `k`th body becomes the one that was its `sources[k]`th.
    pub(super) fn permute(&mut self, region: Region, sources: &[u32], arena: &Arena) {
        let range = self.range(region);
        self.columns.permute(range.start, sources, arena);
        range.for_each(|slot| self.handles.set_row(self.columns.id[slot].0, slot));
    }

    /// Files a row that is stored among the resting, but not yet counted or indexed.
    fn enter(&mut self, slot: usize) {
        self.tally(slot, 1);
        match Region::of(self.columns.role[slot].kind) {
            Region::Resting => self.index(slot),
            region => drop(self.shift(slot, region)),
        }
    }

    /// The inverse of `enter`. Returns the row's new slot.
    fn leave(&mut self, slot: usize) -> usize {
        self.tally(slot, -1);
        self.resting.remove(self.columns.id[slot].0.index);
        self.shift(slot, Region::Resting)
    }

    fn index(&mut self, slot: usize) {
        self.resting.insert(
            self.columns.id[slot].0.index,
            self.columns.circle(slot).bounds(),
        );
    }

    fn tally(&mut self, slot: usize, change: isize) {
        let role = self.columns.role[slot];
        match role.kind {
            Kind::Static => self.statics = self.statics.wrapping_add_signed(change),
            Kind::Dynamic if !role.is_plain() => {
                self.choosy = self.choosy.wrapping_add_signed(change)
            }
            _ => {}
        }
    }

    /// Moves a row to another region by one swap at each border, and returns its new slot.
    fn shift(&mut self, mut slot: usize, to: Region) -> usize {
        let (from, to) = (self.ends.partition_point(|&end| end <= slot), to as usize);
        for border in from..to {
            self.ends[border] -= 1;
            slot = self.swap(slot, self.ends[border]);
        }
        for border in (to..from).rev() {
            slot = self.swap(slot, self.ends[border]);
            self.ends[border] += 1;
        }
        for disorder in &mut self.disorder[from.min(to)..] {
            *disorder += MISPLACED;
        }
        slot
    }

    /// Returns `to`.
    fn swap(&mut self, from: usize, to: usize) -> usize {
        if from != to {
            self.columns.swap(from, to);
            self.handles.set_row(self.columns.id[from].0, from);
            self.handles.set_row(self.columns.id[to].0, to);
        }
        to
    }
}
