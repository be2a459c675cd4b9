//! How the restitution or the friction of two sides gives that of their contact.

use std::fmt;
use std::str::FromStr;

use super::Error;

/// How a contact's restitution or friction follows from those of its two sides. Where their rules
/// differ, the later in this list applies.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Combine {
    /// The smaller.
    #[default]
    Min,
    /// The mean.
    Average,
    /// The product.
    Multiply,
    /// The larger, so that a bumper throws even a dead ball.
    Max,
}

impl Combine {
    pub(crate) const ALL: [Self; 4] = [Self::Min, Self::Average, Self::Multiply, Self::Max];

    /// The name used in scene files.
    pub fn name(self) -> &'static str {
        ["min", "average", "multiply", "max"][self as usize]
    }

    /// One float for a coefficient and its rule, so that the solver's records need no more room.
    /// Any rule but the usual one makes it negative, and takes its two lowest bits.
    #[inline]
    pub(crate) fn tag(self, value: f32) -> f32 {
        match self {
            Self::Min => value,
            _ => -f32::from_bits(value.abs().to_bits() & !3 | self as u32),
        }
    }

    /// The coefficient of a contact, from the tagged ones of its sides.
    #[inline]
    pub(crate) fn tagged(a: f32, b: f32) -> f32 {
        let least = a.min(b);
        if least >= 0.0 {
            return least;
        }
        let split = |tagged: f32| match tagged < 0.0 {
            true => (
                Self::ALL[tagged.to_bits() as usize & 3],
                f32::from_bits((-tagged).to_bits() & !3),
            ),
            false => (Self::Min, tagged),
        };
        let ((rule, a), (other, b)) = (split(a), split(b));
        match rule.max(other) {
            Self::Min => a.min(b),
            Self::Average => 0.5 * (a + b),
            Self::Multiply => (a * b).min(super::limits::HUGE),
            Self::Max => a.max(b),
        }
    }
}

impl fmt::Display for Combine {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Combine {
    type Err = Error;

    fn from_str(name: &str) -> Result<Self, Error> {
        let found = Self::ALL.into_iter().find(|rule| rule.name() == name);
        found.ok_or_else(|| Error::UnknownName {
            name: name.into(),
            expected: "min, average, multiply or max",
        })
    }
}
