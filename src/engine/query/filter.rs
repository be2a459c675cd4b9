//! What a query may find.

use crate::engine::model::{BodyId, Kind, Target};
use crate::engine::store::Role;

/// What a query may find. By default, every body and shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u32,
    sensors: bool,
    one_way: bool,
    ignored: Option<BodyId>,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: None,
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

    /// Leaves out what never pushes back.
    pub(super) fn solid_only(self) -> Self {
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
    }
}
