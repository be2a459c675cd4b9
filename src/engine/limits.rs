//! The ranges of the numbers that a world accepts.
//!
//! They keep every square and product of the step finite in `f32`.

use super::Error;
use crate::Vec2;

/// The greatest radius, speed, or travel in one step.
pub(super) const HUGE: f32 = 1e15;

/// A closed range, and how an error words it.
#[derive(Clone, Copy)]
pub(super) struct Limit(f32, f32, &'static str);

pub(super) const FINITE: Limit = Limit(f32::MIN, f32::MAX, "a finite number");
pub(super) const NON_NEGATIVE: Limit = Limit(0.0, HUGE, "from 0 to 1e15");
pub(super) const SHARE: Limit = Limit(0.0, 1.0, "from 0 to 1");
pub(super) const RADIUS: Limit = Limit(1e-15, HUGE, "positive, from 1e-15 to 1e15");
pub(super) const MASS: Limit = Limit(1e-30, 1e31, "positive, from 1e-30 to 1e31");
pub(super) const DT: Limit = Limit(1e-15, 1e6, "0, or from 1e-15 to 1e6");
pub(super) const PASSES: Limit = Limit(1.0, 64.0, "from 1 to 64");
/// A relative acceleration that a contact carries.
pub(super) const LOAD: Limit = Limit(-HUGE, HUGE, "from -1e15 to 1e15");

impl Limit {
    pub(super) fn check(self, name: &'static str, value: f32) -> Result<(), Error> {
        let Self(min, max, expected) = self;
        if (min..=max).contains(&value) {
            Ok(())
        } else {
            Err(Error::InvalidValue {
                name,
                value,
                expected,
            })
        }
    }

    pub(super) fn check_vector(self, name: &'static str, value: Vec2) -> Result<(), Error> {
        self.check(name, value.x)?;
        self.check(name, value.y)
    }
}
