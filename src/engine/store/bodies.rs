//! Where each body is stored: the columns, cut into regions, behind stable handles.

use std::ops::Range;

use super::{Column, Columns, Handles, StoredBody};
use crate::arena::Arena;
use crate::buffer::reusing_buffers;
use crate::engine::model::{Body, BodyId, Error, Kind};
use crate::engine::space::Space;
use crate::geometry::Euclidean;
use crate::invariant::invariant;
use crate::spatial::BoxIndex;

/// The disorder that one misplaced body adds. It stretches the bounds of its neighbours too.
const MISPLACED: f32 = 5.0;

/// The regions of the columns, in storage order. A step visits the first three only.
///
/// A body that changes region reorders those in between. One-way bodies come last of the awake,
/// so that they can never reorder, and so never affect, the others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Region {
    Dynamic,
    Kinematic,
    OneWay,
    /// Static or asleep. No result depends on the order here.
    Resting,
}

impl Region {
    pub(crate) const AWAKE: [Self; 3] = [Self::Dynamic, Self::Kinematic, Self::OneWay];

    /// Where a body of this kind is stored unless it sleeps.
    pub(crate) fn of(kind: Kind) -> Self {
        match kind {
            Kind::Dynamic => Self::Dynamic,
            Kind::Kinematic => Self::Kinematic,
            Kind::OneWay => Self::OneWay,
            Kind::Static => Self::Resting,
        }
    }

    /// The part of `gravity` that its bodies feel.
    pub(crate) fn gravity<V: Euclidean>(self, gravity: V) -> V {
        match self {
            Self::Dynamic | Self::OneWay => gravity,
            Self::Kinematic | Self::Resting => V::ZERO,
        }
    }
}

reusing_buffers! {
    #[derive(Default)]
    pub(crate) struct Bodies<S: Space> {
        pub(crate) columns: Columns<S>,
        pub(crate) handles: Handles,
        /// The end of each awake region.
        pub(crate) ends: [usize; 3],
        /// For each awake region, about how many bodies have left their place in the spatial order.
        pub(crate) disorder: [f32; 3],
        /// The resting bodies, by the index of their handles.
        pub(crate) resting: BoxIndex<S>,
        /// Changes whenever a body changes its slot, its kind or its existence.
        pub(crate) layout: u64,
        statics: usize,
        /// The sensors that are not static.
        sensors: usize,
        /// The dynamic bodies whose role is not plain.
        filtered: usize,
    }
}

impl<S: Space> Bodies<S> {
    /// Rebuilds what a snapshot leaves out.
    pub(crate) fn from_parts(
        columns: Columns<S>,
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
        (0..bodies.columns.len()).for_each(|slot| bodies.count(slot, 1));
        bodies
            .range(Region::Resting)
            .for_each(|slot| bodies.index(slot));
        bodies
    }

    pub(crate) fn range(&self, region: Region) -> Range<usize> {
        let [dynamic, kinematic, one_way] = self.ends;
        let bounds = [0, dynamic, kinematic, one_way, self.columns.len()];
        bounds[region as usize]..bounds[region as usize + 1]
    }

    pub(crate) fn awake(&self) -> usize {
        self.ends[Region::OneWay as usize]
    }

    pub(crate) fn sleepers(&self) -> usize {
        self.range(Region::Resting).len() - self.statics
    }

    pub(crate) fn has_moving_sensors(&self) -> bool {
        self.sensors > 0
    }

    pub(crate) fn all_plain(&self) -> bool {
        self.filtered == 0
    }

    pub(crate) fn is_asleep(&self, slot: usize) -> bool {
        slot >= self.awake() && self.columns.role[slot].kind != Kind::Static
    }

    pub(crate) fn slot(&self, id: BodyId) -> Result<usize, Error> {
        self.handles.slot(id.0).ok_or(Error::StaleBody(id))
    }

    /// The slot of the live body whose handle has this index.
    #[inline]
    pub(crate) fn slot_at(&self, index: u32) -> usize {
        self.handles.slot_at(index)
    }

    pub(crate) fn insert(&mut self, body: Body<S>, serial: u64) -> BodyId {
        let slot = self.columns.len();
        let id = BodyId(self.handles.insert(slot));
        self.columns.add(StoredBody::new(body, id, serial));
        self.enter(slot);
        id
    }

    /// Adds a body of another store, under the handle that it has there. The layout stays, since the ends of the
    /// regions tell where that leaves the bodies of the first.
    pub(crate) fn admit(&mut self, stored: StoredBody<S>, rests: bool) {
        let (slot, layout) = (self.columns.len(), self.layout);
        self.handles.adopt(stored.id.0, slot);
        self.columns.add(stored);
        if rests {
            self.count(slot, 1);
            self.index(slot);
        } else {
            self.enter(slot);
        }
        self.layout = layout;
    }

    /// Becomes a copy of some bodies of one awake region of `source`, at a cost that follows their number. The
    /// caller changes the layout if they are not those of the last copy.
    pub(crate) fn copy_some(&mut self, source: &Self, slots: &[u32], region: Region) {
        for slot in self.range(Region::Resting) {
            self.resting.remove(self.columns.id[slot].0.index);
        }
        self.columns
            .id
            .iter()
            .for_each(|id| self.handles.disown(id.0));
        self.columns.gather(&source.columns, slots);
        (self.statics, self.sensors, self.filtered) = (0, 0, 0);
        for slot in 0..slots.len() {
            self.handles.adopt(self.columns.id[slot].0, slot);
            self.count(slot, 1);
        }
        self.ends = std::array::from_fn(|end| {
            if end < region as usize {
                0
            } else {
                slots.len()
            }
        });
    }

    pub(crate) fn remove(&mut self, slot: usize) {
        let (slot, last) = (self.leave(slot), self.columns.len() - 1);
        self.swap(slot, last);
        self.handles.remove(self.columns.id[last].0);
        self.columns.remove_last();
    }

    /// Overwrites a body, which wakes it. Forces and torques already applied to it still act.
    pub(crate) fn replace(&mut self, slot: usize, body: Body<S>) {
        let old = self.columns.at(slot);
        let mut new = StoredBody::new(body, old.id, old.serial);
        if body.kind.is_pushed() {
            new.acceleration = old.acceleration * old.body.mass / body.mass;
            (new.contacts, new.is_tangled) = (old.contacts, old.is_tangled);
            new.rolling_loads = old.rolling_loads;
            new.ballast = if body.mass == old.body.mass {
                old.ballast
            } else {
                0.0
            };
            if !body.fixed_rotation {
                let inertia = |body: &Body<S>| {
                    f64::from(body.mass) * f64::from(body.radius) * f64::from(body.radius)
                };
                let scale = inertia(&old.body) / inertia(&body);
                new.angular_acceleration = (old.angular_acceleration.precise() * scale).saturated();
            }
        }
        // No step would bring a static body's up to date.
        if body.position == old.body.position && body.kind != Kind::Static {
            (new.previous, new.residual) = (old.previous, old.residual);
        }
        if body.angle == old.body.angle && body.kind != Kind::Static {
            new.previous_angle = old.previous_angle;
        }
        if body.kind == Kind::Dynamic {
            new.dissipation = old.dissipation;
        }
        if slot >= self.awake() || old.body.kind != body.kind {
            let slot = self.leave(slot);
            self.columns.set(slot, new);
            return self.enter(slot);
        }
        if (body.position - old.body.position).length() > body.radius {
            self.disorder[Region::of(body.kind) as usize] += MISPLACED;
        }
        self.amend(slot, new);
    }

    /// Overwrites a body that stays in its region and, if it rests, in its place.
    pub(crate) fn amend(&mut self, slot: usize, stored: StoredBody<S>) {
        self.count(slot, -1);
        self.columns.set(slot, stored);
        self.count(slot, 1);
    }

    /// Moves a sleeper to the end of its awake region, and returns its new slot.
    pub(crate) fn wake(&mut self, slot: usize) -> usize {
        invariant!(self.is_asleep(slot));
        self.resting.remove(self.columns.id[slot].0.index);
        self.shift(slot, Region::of(self.columns.role[slot].kind))
    }

    pub(crate) fn put_to_sleep(&mut self, slot: usize) {
        invariant!(slot < self.awake());
        let slot = self.shift(slot, Region::Resting);
        self.columns.velocity.set(slot, S::Vector::ZERO);
        self.columns.spin.set(slot, Euclidean::ZERO);
        self.columns.dissipation[slot] = 0;
        self.columns.is_tangled.set(slot, false);
        self.columns
            .previous
            .set(slot, self.columns.position.at(slot));
        (self.columns.previous_angle).set(slot, self.columns.angle.at(slot));
        self.index(slot);
    }

    /// Reorders an awake region: its `k`th body becomes the one that was its `sources[k]`th.
    pub(crate) fn permute(&mut self, region: Region, sources: &[u32], arena: &Arena) {
        let range = self.range(region);
        invariant!(sources.len() == range.len());
        self.layout += 1;
        self.columns.permute(range.start, sources, arena);
        range.for_each(|slot| self.handles.set_slot(self.columns.id[slot].0, slot));
    }

    /// Files a body that is stored among the resting, but not yet counted or indexed.
    fn enter(&mut self, slot: usize) {
        self.count(slot, 1);
        match Region::of(self.columns.role[slot].kind) {
            Region::Resting => self.index(slot),
            region => drop(self.shift(slot, region)),
        }
    }

    /// The inverse of `enter`. Returns the body's new slot.
    fn leave(&mut self, slot: usize) -> usize {
        self.count(slot, -1);
        self.resting.remove(self.columns.id[slot].0.index);
        self.shift(slot, Region::Resting)
    }

    fn index(&mut self, slot: usize) {
        self.resting.insert(
            self.columns.id[slot].0.index,
            self.columns.ball(slot).bounds(),
        );
    }

    fn count(&mut self, slot: usize, change: isize) {
        let role = self.columns.role[slot];
        if role.sensor && role.kind != Kind::Static {
            self.sensors = self.sensors.wrapping_add_signed(change);
        }
        match role.kind {
            Kind::Static => self.statics = self.statics.wrapping_add_signed(change),
            Kind::Dynamic if !role.is_plain() => {
                self.filtered = self.filtered.wrapping_add_signed(change)
            }
            _ => {}
        }
    }

    /// Moves a body to another region by one swap at each border, and returns its new slot.
    fn shift(&mut self, mut slot: usize, to: Region) -> usize {
        let (from, to) = (self.ends.partition_point(|&end| end <= slot), to as usize);
        self.layout += 1;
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
        invariant!(self.ends.is_sorted() && self.awake() <= self.columns.len());
        slot
    }

    /// Returns `to`.
    fn swap(&mut self, from: usize, to: usize) -> usize {
        if from != to {
            self.columns.exchange(from, to);
            self.handles.set_slot(self.columns.id[from].0, from);
            self.handles.set_slot(self.columns.id[to].0, to);
        }
        to
    }
}
