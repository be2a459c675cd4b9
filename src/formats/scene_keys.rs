//! The keys of a scene file, derived from the fields that they set, and their values.

use std::fmt;
use std::marker::PhantomData;

use serde::Deserialize;
use serde::de::value::MapAccessDeserializer;
use serde::de::{Deserializer, MapAccess, Visitor};
use toml::Spanned;

use super::error::Result;
use super::scene_source::Source;
use crate::broad::Strategy;
use crate::count::{Components, Count};
use crate::{Combine, Kind, LinkKind, Solver};

/// A key that may be left out. Most are, so it is boxed.
pub(super) type Key<T> = Option<Box<Spanned<T>>>;

/// Derives a table with a key for each field of a list, and then keys of its own.
macro_rules! keys {
    (
        { $(#[$table_doc:meta])* struct $table:ident { $($(#[$own_meta:meta])* $own:ident: $own_type:ty,)* } }
        $name:ident $($format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*
    ) => {
        $(#[$table_doc])*
        // Every dimension writes its values alike, so one is enough.
        #[derive(serde::Deserialize)]
        #[serde(deny_unknown_fields, bound = "")]
        pub(super) struct $table<S: Dimension = $crate::generic::D2> {
            $($($field: Key<<$type as Read>::Written>,)*)*
            $($(#[$own_meta])* pub(super) $own: $own_type,)*
            #[serde(skip)]
            space: std::marker::PhantomData<S>,
        }

        impl $table {
            #[allow(dead_code, reason = "only the top of a file needs its names")]
            const NAMES: &[&str] = &[$($(stringify!($field),)*)* $(stringify!($own)),*];

            /// Sets each field that has a key. A value out of range is refused on its own line, so the
            /// other fields must be valid already.
            fn set<S: Dimension>(&self, mut target: $name<S>, source: &Source<'_>) -> Result<$name<S>> {
                $($(if let Some(value) = &self.$field {
                    target.$field = source.read(value)?;
                    target.check_fields().map_err(|error| source.invalid(value, error))?;
                })*)*
                Ok(target)
            }
        }
    };
}
pub(super) use keys;

/// A derived struct would also take a list, with its fields in order.
pub(super) struct Table<T>(pub(super) T);

impl<'de, T: Deserialize<'de>> Deserialize<'de> for Table<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        struct Keys<T>(PhantomData<T>);

        impl<'de, T: Deserialize<'de>> Visitor<'de> for Keys<T> {
            type Value = T;

            fn expecting(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
                formatter.write_str("a table of keys")
            }

            fn visit_map<M: MapAccess<'de>>(self, map: M) -> std::result::Result<T, M::Error> {
                T::deserialize(MapAccessDeserializer::new(map))
            }
        }
        deserializer.deserialize_map(Keys(PhantomData)).map(Self)
    }
}

/// The tables written as `[[key]]`.
pub(super) type Tables<T> = Vec<Spanned<Table<T>>>;

#[derive(Deserialize)]
#[serde(
    untagged,
    expecting = "expected a number, or for a vector a list of numbers"
)]
pub(super) enum Numbers {
    One(f64),
    Several(Vec<f64>),
}

impl Numbers {
    pub(super) fn precise(&self) -> &[f64] {
        match self {
            Self::One(number) => std::slice::from_ref(number),
            Self::Several(numbers) => numbers,
        }
    }
}

/// The type of a field.
pub(super) trait Read: Sized {
    type Written: for<'de> Deserialize<'de>;

    fn read(written: &Self::Written) -> std::result::Result<Self, String>;
}

/// A number, a vector, a spin or an angle.
impl<V: Components> Read for V {
    type Written = Numbers;

    fn read(written: &Numbers) -> std::result::Result<Self, String> {
        let (numbers, len) = (written.precise(), V::Count::LEN);
        let form = [
            "expected a number, not a list",
            "the world is 2D, so a vector is [x, y]",
            "the world is 3D, so a vector is [x, y, z]",
            "an angle in 3D is a unit quaternion, [x, y, z, w]",
        ][len - 1];
        match (
            written,
            numbers.iter().find(|&&number| !(number as f32).is_finite()),
        ) {
            (Numbers::Several(_), _) if len == 1 => Err(form.to_owned()),
            (Numbers::One(_), _) if len > 1 => {
                Err(format!("expected a list in [brackets]: {form}"))
            }
            _ if numbers.len() != len => Err(format!(
                "{form}, but this one has {} numbers",
                numbers.len()
            )),
            (_, Some(number)) if number.is_finite() => {
                Err("the number is too large for a 32-bit float".to_owned())
            }
            (_, Some(_)) => Err("the number is NaN or infinite, and must be finite".to_owned()),
            (_, None) => Ok(V::from_fn(|index| numbers[index] as f32)),
        }
    }
}

macro_rules! read {
    ($($($type:ty),*: $written:ty => $read:expr;)*) => {$($(
        impl Read for $type {
            type Written = $written;

            fn read(written: &$written) -> std::result::Result<Self, String> {
                $read(written)
            }
        }
    )*)*};
}
read! {
    bool, u32, u64, usize: Self => |&value| Ok(value);
    Combine, Kind, LinkKind, Solver, Strategy: String => by_name;
}

/// In any letter case.
fn by_name<T: std::str::FromStr<Err: ToString>>(name: &str) -> std::result::Result<T, String> {
    name.to_lowercase()
        .parse()
        .map_err(|error: T::Err| error.to_string())
}

impl Source<'_> {
    pub(super) fn read<T: Read>(&self, value: &Spanned<T::Written>) -> Result<T> {
        T::read(value.get_ref()).map_err(|cause| self.invalid(value, cause))
    }

    pub(super) fn optional<T: Read>(&self, key: &Key<T::Written>) -> Result<Option<T>> {
        key.as_ref().map(|value| self.read(value)).transpose()
    }

    pub(super) fn non_negative(&self, key: &Key<Numbers>) -> Result<Option<f32>> {
        match (key, self.optional(key)?) {
            (Some(value), Some(..0.0)) => Err(self.invalid(value, "the number cannot be negative")),
            (_, number) => Ok(number),
        }
    }
}
