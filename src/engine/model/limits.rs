//! The ranges of the numbers that a world accepts.
//!
//! They keep every square and product of the step finite in `f32`.

use super::Error;
use crate::count::Components;

/// The greatest radius, speed, or travel in one step.
pub(crate) const HUGE: f32 = 1e15;

/// The most slices of a step.
pub(crate) const MOST_SLICES: u32 = 4096;

/// A closed range, and how an error words it.
#[derive(Clone, Copy)]
pub(crate) struct Limit {
    min: f32,
    max: f32,
    expected: &'static str,
}

pub(crate) const FINITE: Limit = Limit::new(f32::MIN, f32::MAX, "a finite number");
pub(crate) const NON_NEGATIVE: Limit = Limit::new(0.0, HUGE, "from 0 to 1e15");
pub(crate) const SHARE: Limit = Limit::new(0.0, 1.0, "from 0 to 1");
pub(crate) const RADIUS: Limit = Limit::new(1e-15, HUGE, "positive, from 1e-15 to 1e15");
pub(crate) const MASS: Limit = Limit::new(1e-30, 1e31, "positive, from 1e-30 to 1e31");
pub(crate) const DT: Limit = Limit::new(1e-15, 1e6, "0, or from 1e-15 to 1e6");
pub(crate) const SLOPE: Limit = Limit::new(0.0, 1.5, "from 0 to 1.5 radians");
pub(crate) const COUNT: Limit = Limit::new(1.0, f32::MAX, "1 or more");
pub(crate) const PASSES: Limit = Limit::new(1.0, 64.0, "from 1 to 64");
#[cfg(feature = "3d")]
pub(crate) const UNIT: Limit = Limit::new(0.99, 1.01, "1, within 0.01");
pub(crate) const CEILING: Limit = Limit::new(0.0, f32::MAX, "a finite number from 0 up");
/// Faster than this, following a shape's turn through a step would take too long.
pub(crate) const SHAPE_SPIN: Limit = Limit::new(-1e4, 1e4, "from -10,000 to 10,000");
pub(crate) const SIGNED: Limit = Limit::new(-HUGE, HUGE, "from -1e15 to 1e15");

impl Limit {
    const fn new(min: f32, max: f32, expected: &'static str) -> Self {
        Self { min, max, expected }
    }

    pub(crate) fn check(self, name: &'static str, value: impl Numbers) -> Result<(), Error> {
        let Self { min, max, expected } = self;
        let mut numbers = value.numbers().into_iter();
        match numbers.find(|number| !(min..=max).contains(number)) {
            Some(value) => Err(Error::InvalidValue {
                name,
                value,
                expected,
            }),
            None => Ok(()),
        }
    }
}

/// A value whose numbers a [`Limit`] can check.
pub(crate) trait Numbers {
    fn numbers(self) -> impl IntoIterator<Item = f32>;
}

impl<T: Components> Numbers for T {
    fn numbers(self) -> impl IntoIterator<Item = f32> {
        self.components()
    }
}

impl Numbers for u32 {
    fn numbers(self) -> impl IntoIterator<Item = f32> {
        [self as f32]
    }
}

/// Declares the struct of a list of fields, after those that only it has. It gains `plain`, with the
/// defaults, the setters, and `check_fields`.
macro_rules! checked_struct {
    ({ $(#[$meta:meta])* pub struct { $($own:tt)* } } $name:ident $($format:literal { $($fields:tt)* })*) => {
        checked_struct! { $(#[$meta])* $name { $($own)* $($($fields)*)* } }
    };
    ($(#[$meta:meta])* $name:ident {$(
        $(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;
    )*}) => {
        $(#[$meta])*
        #[non_exhaustive]
        pub struct $name<S: Space> {
            $($(#[$doc])* pub $field: $type,)*
        }

        impl<S: Space> $name<S> {
            pub(crate) fn plain() -> Self {
                Self { $($field: $default,)* }
            }

            $($(
                #[doc = concat!("Sets [`", stringify!($field), "`](Self::", stringify!($field), ").")]
                #[must_use]
                pub fn $setter(self, $field: $type) -> Self {
                    Self { $field, ..self }
                }
            )?)*

            pub(crate) fn check_fields(&self) -> Result<(), Error> {
                $($($limit.check(stringify!($field), self.$field)?;)?)*
                Ok(())
            }
        }
    };
}
pub(super) use checked_struct;
