//! Who meets whom.

use crate::engine::model::{Body, Kind, Shape};
use crate::engine::space::Space;

/// The part that a body or a wall plays in collisions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Role {
    pub(crate) layers: u32,
    pub(crate) mask: u32,
    pub(crate) group: u32,
    pub(crate) kind: Kind,
    pub(crate) sensor: bool,
}

/// What happens when two things overlap.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Relation {
    Ignore,
    Sense,
    Collide,
}

impl Role {
    pub(crate) fn of_body<S: Space>(body: &Body<S>) -> Self {
        Self {
            layers: body.layers,
            mask: body.mask,
            group: body.group,
            kind: body.kind,
            sensor: body.sensor,
        }
    }

    pub(crate) fn of_shape<S: Space>(shape: &Shape<S>) -> Self {
        Self {
            layers: shape.layers,
            mask: shape.mask,
            group: 0,
            kind: Kind::Static,
            sensor: shape.sensor,
        }
    }

    pub(crate) fn relation(self, other: Self) -> Relation {
        let masked = self.layers & other.mask == 0 || other.layers & self.mask == 0;
        let alike = self.kind == other.kind && matches!(self.kind, Kind::Static | Kind::OneWay);
        let grouped = self.group != 0 && self.group == other.group;
        if masked || alike || grouped || (self.sensor && other.sensor) {
            Relation::Ignore
        } else if self.sensor || other.sensor {
            Relation::Sense
        } else if self.kind.is_pushed() || other.kind.is_pushed() {
            Relation::Collide
        } else {
            Relation::Ignore
        }
    }

    /// Whether a contact with `other` moves this one.
    pub(crate) fn yields_to(self, other: Self) -> bool {
        self.kind == Kind::OneWay || (self.kind == Kind::Dynamic && other.kind != Kind::OneWay)
    }

    pub(crate) fn meets_nothing(self) -> bool {
        self.layers == 0 || self.mask == 0
    }

    /// Two plain dynamic bodies always collide, so a world of them needs no filtering.
    pub(crate) fn is_plain(self) -> bool {
        !self.sensor && self.group == 0 && self.layers & self.mask & 1 != 0
    }
}

/// Whose contacts something has events for.
#[derive(Clone, Copy, Default)]
pub(crate) struct Listener {
    /// Those of its layers that have events.
    pub(crate) layers: u32,
    pub(crate) mask: u32,
}

impl Listener {
    #[inline]
    pub(crate) fn hears(self, other: Self) -> bool {
        (self.layers & other.mask != 0) & (other.layers & self.mask != 0)
    }

    /// Whether it hears anything at all.
    pub(crate) fn listens(self) -> bool {
        self.layers != 0 && self.mask != 0
    }
}
