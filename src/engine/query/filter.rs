//! What a query may find.

use crate::engine::model::{BodyId, Kind, ShapeId, Target};
use crate::engine::store::Role;

/// What a query may find. By default, every body and shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u32,
    sensors: bool,
    one_way: bool,
    ignored: Option<BodyId>,
    ignored_shape: Option<ShapeId>,
    also_ignored: Option<Target>,
    pub(super) skips_start: bool,
    pub(super) skips_leaving: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: None,
            ignored_shape: None,
            also_ignored: None,
            skips_start: false,
            skips_leaving: false,
        }
    }
}

impl Filter {
    /// Finds only what is on one of these layers.
    #[must_use]
    pub fn with_mask(self, mask: u32) -> Self {
        Self { mask, ..self }
    }

    /// Sets whether sensors are found.
    #[must_use]
    pub fn with_sensors(self, sensors: bool) -> Self {
        Self { sensors, ..self }
    }

    /// Leaves out one body, such as the one that is asking.
    #[must_use]
    pub fn ignoring(self, body: BodyId) -> Self {
        Self {
            ignored: Some(body),
            ..self
        }
    }

    /// Leaves out one shape.
    #[must_use]
    pub fn ignoring_shape(self, shape: ShapeId) -> Self {
        Self {
            ignored_shape: Some(shape),
            ..self
        }
    }

    /// Has a cast pass whatever it starts in or on, such as the body that shoots.
    #[must_use]
    pub fn ignoring_start(self) -> Self {
        Self {
            skips_start: true,
            ..self
        }
    }

    /// Has a cast pass only what it moves away from or along, such as the ground under a jump.
    #[must_use]
    pub fn ignoring_what_it_leaves(self) -> Self {
        Self {
            skips_leaving: true,
            ..self
        }
    }

    pub(crate) fn also_ignoring(self, target: Target) -> Self {
        Self {
            also_ignored: Some(target),
            ..self
        }
    }

    /// Leaves out what never pushes back.
    pub(crate) fn solid_only(self) -> Self {
        Self {
            sensors: false,
            one_way: false,
            ..self
        }
    }

    #[inline]
    pub(super) fn admits(self, target: Target, role: Role) -> bool {
        role.layers & self.mask != 0
            && (self.sensors || !role.sensor)
            && (self.one_way || role.kind != Kind::OneWay)
            && self.ignored.map(Target::Body) != Some(target)
            && self.ignored_shape.map(Target::Shape) != Some(target)
            && self.also_ignored != Some(target)
    }
}
