//! The whole store, and what bodies and walls have in common.

use std::fmt;

use super::{
    Bodies, Cadence, Column, Level, Links, Listener, Relation, Role, StoredShape, Touches, WallKey,
};
use crate::buffer::reusing_buffers;
use crate::engine::model::{BodyId, Error, Link, Settings, Target};
use crate::engine::space::Space;
use crate::geometry::generic::Aabb;
use crate::geometry::{Euclidean, Primitive, RoundedBox, Solid};

/// The share of its size by which a sleeper may lie apart from what it rests on.
const HAIR: f32 = 0.05;

reusing_buffers! {
    /// All that decides a world's future, and so all that a snapshot holds.
    #[derive(Default)]
    pub(crate) struct State<S: Space> {
        pub(crate) settings: Settings<S>,
        pub(crate) bodies: Bodies<S>,
        pub(crate) level: Level<S>,
        pub(crate) links: Links<S>,
        pub(crate) touches: Touches<S>,
        /// Where edits have changed what sleepers rest on. The next step wakes them.
        pub(crate) disturbed: Vec<Aabb<S>>,
        /// The bodies that edits may have left inside a solid shape. The next step puts them out.
        pub(crate) placed: Vec<BodyId>,
        pub(crate) next_serial: u64,
        pub(crate) steps: u64,
        pub(crate) last_dt: Option<f32>,
        pub(crate) cadence: Cadence,
    }
}

/// Where a convex piece of the world is stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Collider {
    /// By slot.
    Body(u32),
    Wall(WallKey),
}

impl<S: Space> State<S> {
    /// For `Debug`.
    pub(crate) fn summary(&self, formatter: &mut fmt::Formatter<'_>, name: &str) -> fmt::Result {
        (formatter.debug_struct(name))
            .field("bodies", &self.bodies.columns.len())
            .field("steps", &self.steps)
            .field("settings", &self.settings)
            .finish_non_exhaustive()
    }

    #[inline]
    pub(crate) fn role(&self, collider: Collider) -> Role {
        match collider {
            Collider::Body(slot) => self.bodies.columns.role[slot as usize],
            Collider::Wall(key) => self.level.surface(key).role,
        }
    }

    #[inline]
    pub(crate) fn listener(&self, collider: Collider) -> Listener {
        let mask = match collider {
            Collider::Body(slot) => self.bodies.columns.event_mask.at(slot as usize),
            Collider::Wall(key) => self.level.surface(key).event_mask,
        };
        Listener {
            layers: self.role(collider).layers & self.settings.event_layers,
            mask,
        }
    }

    /// Whether a contact between the two has events.
    #[inline]
    pub(crate) fn reports(&self, a: Collider, b: Collider) -> bool {
        self.touches.enabled && self.listener(a).hears(self.listener(b))
    }

    /// The `user` value of a body or a shape that exists.
    pub(crate) fn user(&self, target: Target) -> Option<u64> {
        match target {
            Target::Body(id) => self
                .bodies
                .slot(id)
                .ok()
                .map(|slot| self.bodies.columns.user[slot]),
            Target::Shape(id) => self.level.get(id).ok().map(|stored| stored.shape.user),
        }
    }

    pub(crate) fn check_link(&self, link: &Link<S>) -> Result<(), Error> {
        link.bodies()
            .try_for_each(|id| self.bodies.slot(id).map(drop))?;
        link.check()
    }

    /// Has the next step wake a body that its links may no longer hold still.
    pub(crate) fn disturb(&mut self, id: BodyId) {
        let slot = self.bodies.slot_at(id.0.index);
        self.bodies.columns.sleep_time[slot] = 0.0;
        if self.bodies.is_asleep(slot) {
            let center = self.bodies.columns.position.at(slot);
            self.disturbed.push(Aabb::new(center, center));
        }
    }

    /// Visits the slot of each sleeper at a `region`, in no fixed order.
    pub(crate) fn sleepers_at(&self, region: Aabb<S>, mut visit: impl FnMut(usize)) {
        let margin = HAIR * (region.max - region.min).reduce(f32::max);
        let region = region.expanded(if margin.is_finite() { margin } else { 0.0 });
        self.bodies.resting.query(region, |index| {
            let slot = self.bodies.slot_at(index);
            if self.bodies.is_asleep(slot) {
                visit(slot);
            }
        });
    }

    /// The same, with repeats, for those that may feel a shape, or be reported by it.
    pub(crate) fn sleepers_on(&self, stored: &StoredShape<S>, mut visit: impl FnMut(usize)) {
        let (role, columns) = (Role::of_shape(&stored.shape), &self.bodies.columns);
        if self.bodies.sleepers() == 0
            || role.meets_nothing()
            || role.sensor && !self.touches.enabled
        {
            return;
        }
        stored.cover(self.bodies.resting.len(), |region| {
            self.sleepers_at(region, |slot| {
                let reach = RoundedBox::ball(
                    columns.position.at(slot),
                    (1.0 + HAIR) * columns.radius[slot],
                );
                if columns.role[slot].relation(role) != Relation::Ignore && stored.may_touch(reach)
                {
                    visit(slot);
                }
            });
        });
    }

    #[inline]
    pub(crate) fn serial(&self, collider: Collider) -> u64 {
        match collider {
            Collider::Body(slot) => self.bodies.columns.serial[slot as usize],
            Collider::Wall(key) => self.level.serial(key),
        }
    }

    #[inline]
    pub(crate) fn target(&self, collider: Collider) -> Target {
        match collider {
            Collider::Body(slot) => Target::Body(self.bodies.columns.id[slot as usize]),
            Collider::Wall(key) => Target::Shape(self.level.surface(key).id),
        }
    }

    #[inline]
    pub(crate) fn solid(&self, collider: Collider) -> Solid<S> {
        let columns = &self.bodies.columns;
        match collider {
            Collider::Body(slot) => Solid {
                core: Primitive::Point(columns.position.at(slot as usize)),
                radius: columns.radius[slot as usize].into(),
            },
            Collider::Wall(key) => Solid {
                core: self.level.wall(key).primitive,
                radius: self.level.surface(key).radius.into(),
            },
        }
    }
}
