//! What a query may find.

use crate::engine::model::{BodyId, Error, Kind, ShapeId, Target};
use crate::engine::store::Role;

const MOST_IGNORED: usize = 8;

/// What a query may find. By default, every body and shape but the sensors.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Filter {
    mask: u32,
    sensors: bool,
    one_way: bool,
    /// The last is the engine's own.
    ignored: [Option<Target>; MOST_IGNORED + 1],
    ignores_too_many: bool,
    pub(super) skips_start: bool,
    pub(super) skips_leaving: bool,
}

impl Default for Filter {
    fn default() -> Self {
        Self {
            mask: u32::MAX,
            sensors: false,
            one_way: true,
            ignored: [None; MOST_IGNORED + 1],
            ignores_too_many: false,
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

    /// Also leaves out a body, such as the one that is asking. A query refuses a filter that names more than
    /// eight bodies and shapes: use layers for those.
    #[must_use]
    pub fn ignoring(self, body: BodyId) -> Self {
        self.without(Target::Body(body))
    }

    /// The same for a shape.
    #[must_use]
    pub fn ignoring_shape(self, shape: ShapeId) -> Self {
        self.without(Target::Shape(shape))
    }

    fn without(mut self, target: Target) -> Self {
        let mut places = self.ignored[..MOST_IGNORED].iter_mut();
        match places.find(|place| place.is_none_or(|other| other == target)) {
            Some(place) => *place = Some(target),
            None => self.ignores_too_many = true,
        }
        self
    }

    pub(crate) fn check(&self) -> Result<(), Error> {
        let error = Error::InvalidValue {
            name: "the count of what the filter ignores",
            value: (MOST_IGNORED + 1) as f32,
            expected: "at most 8; use layers for more",
        };
        if self.ignores_too_many {
            Err(error)
        } else {
            Ok(())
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

    pub(crate) fn also_ignoring(mut self, target: Target) -> Self {
        self.ignored[MOST_IGNORED] = Some(target);
        self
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
    pub(crate) fn admits(&self, target: Target, role: Role) -> bool {
        role.layers & self.mask != 0
            && (self.sensors || !role.sensor)
            && (self.one_way || role.kind != Kind::OneWay)
            && self.ignored[MOST_IGNORED] != Some(target)
            && !self
                .ignored
                .iter()
                .map_while(|&ignored| ignored)
                .any(|ignored| ignored == target)
    }
}
