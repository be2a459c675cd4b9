//! The little-endian values that a snapshot is made of. The order of the names here is the format.

use crate::count::{Components, Count};
use crate::engine::model::fields::{body_fields, link_fields, settings_fields, shape_fields};
use crate::engine::model::{
    Anchor, Body, BodyId, Choice, Combine, Error, Kind, Link, LinkId, LinkKind, Settings, Shape,
    ShapeId, Solver, Target,
};
#[cfg(feature = "3d")]
use crate::engine::space::three;
use crate::engine::space::{Space, two};
use crate::engine::store::{Cadence, ContactLoad};
use crate::geometry::generic::Aabb;
use crate::shared::Shared;

pub(crate) trait Storable: Space<Outline: Stored> {}
impl<S: Space<Outline: Stored>> Storable for S {}

/// What is wrong with a snapshot's content.
pub(super) fn invalid(cause: &str) -> Error {
    Error::InvalidSnapshot(cause.into())
}

pub(crate) trait Stored: Sized {
    fn put(&self, bytes: &mut Vec<u8>);
    /// Reads from the front of `bytes`, and moves past the value.
    fn take(bytes: &mut &[u8]) -> Result<Self, Error>;
}

macro_rules! numbers {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.extend(self.to_le_bytes());
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                let (value, rest) = bytes.split_first_chunk().ok_or_else(|| invalid("it ends early"))?;
                *bytes = rest;
                Ok(Self::from_le_bytes(*value))
            }
        }
    )*};
}
numbers!(u8, u32, u64);

impl<T: Components> Stored for T {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.components().for_each(|part| part.to_bits().put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        let mut parts = T::Count::repeat(0.0);
        for part in parts.as_mut() {
            *part = f32::from_bits(take(bytes)?);
        }
        Ok(T::from_fn(|index| parts[index]))
    }
}

impl Stored for [u32; 3] {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.iter().for_each(|corner| corner.put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        Ok([take(bytes)?, take(bytes)?, take(bytes)?])
    }
}

/// Stores a struct as its fields. One that is missing from the list does not compile.
macro_rules! structs {
    ($($type:ident $(<$space:ident>)? { $($field:ident),* })*) => {$(
        impl $(<$space: Storable>)? Stored for $type $(<$space>)? {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                Ok(Self { $($field: take(bytes)?),* })
            }
        }
    )*};
}
structs! {
    Aabb<S> { min, max }
    Cadence { dt, shorter_steps }
    ContactLoad<S> { normal, tangent }

}

/// A struct with fields that its first format did not have. They are stored apart, after all that it had.
pub(super) trait Extended: Stored {
    /// Whether any of those fields is not at its default.
    fn is_extended(&self) -> bool;
    /// These two serve the fields that one `format` added.
    fn put_extension(&self, bytes: &mut Vec<u8>, format: u32);
    fn take_extension(&mut self, bytes: &mut &[u8], format: u32) -> Result<(), Error>;
}

/// Stores a list of fields, after the struct's `own`.
macro_rules! stored {
    ({ $($own:ident),* } $name:ident
        $first_format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* }
        $($format:literal { $($(#[$later_doc:meta])* $later:ident: $later_type:ty = $later_default:expr $(, $later_limit:ident)? $(=> $later_setter:ident)?;)* })*
    ) => {
        impl<S: Storable> Stored for $name<S> {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$own.put(bytes);)*
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                Ok(Self { $($own: take(bytes)?,)* $($field: take(bytes)?,)* $($($later: Self::plain().$later,)*)* })
            }
        }

        #[allow(unused_variables, reason = "a struct may have no later fields")]
        impl<S: Storable> Extended for $name<S> {
            fn is_extended(&self) -> bool {
                false $($(|| self.$later != Self::plain().$later)*)*
            }

            fn put_extension(&self, bytes: &mut Vec<u8>, format: u32) {
                $(if format == $format {
                    $(self.$later.put(bytes);)*
                })*
            }

            fn take_extension(&mut self, bytes: &mut &[u8], format: u32) -> Result<(), Error> {
                $(if format == $format {
                    $(self.$later = take(bytes)?;)*
                })*
                Ok(())
            }
        }
    };
}
body_fields!(stored {});
shape_fields!(stored { outline });
link_fields!(stored { a, b });
settings_fields!(stored {});

/// Stores a [`Choice`] as its number, in a byte.
macro_rules! numbered {
    ($($type:ty),*) => {$(
        impl Stored for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                bytes.push(self.number() as u8);
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                let choice = Self::ALL.get(usize::from(u8::take(bytes)?));
                choice.copied().ok_or_else(|| invalid("a choice is out of range"))
            }
        }
    )*};
}
numbered!(Combine, Kind, LinkKind, Solver);

/// Stores a choice as a byte, and then the fields of that choice.
macro_rules! choices {
    ($($type:ty { $($tag:literal => [$($choice:tt)*] $($field:ident)*,)* })*) => {$(
        impl Stored for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                match self {
                    $($($choice)* => { bytes.push($tag); $($field.put(bytes);)* })*
                }
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                match u8::take(bytes)? {
                    $($tag => { $(let $field = take(bytes)?;)* Ok($($choice)*) })*
                    _ => Err(invalid("a choice is out of range")),
                }
            }
        }
    )*};
}
choices! {
    bool { 0 => [false], 1 => [true], }
    Target { 0 => [Self::Body(id)] id, 1 => [Self::Shape(id)] id, }
    two::Outline {
        0 => [Self::Floor { y }] y,
        1 => [Self::Container { min, max }] min max,
        2 => [Self::Chain(points)] points,
        3 => [Self::Polygon(points)] points,
    }
}

#[cfg(feature = "3d")]
choices! {
    three::Outline {
        0 => [Self::Floor { y }] y,
        1 => [Self::Container { min, max }] min max,
        2 => [Self::Plane { point, normal }] point normal,
        3 => [Self::Mesh { vertices, triangles }] vertices triangles,
    }
}

impl<S: Storable> Stored for Anchor<S> {
    fn put(&self, bytes: &mut Vec<u8>) {
        match *self {
            Self::Body(id) => (false, id).put(bytes),
            Self::Point(point) => (true, point).put(bytes),
        }
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        Ok(if take(bytes)? {
            Self::Point(take(bytes)?)
        } else {
            Self::Body(take(bytes)?)
        })
    }
}

impl<A: Stored, B: Stored> Stored for (A, B) {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.0.put(bytes);
        self.1.put(bytes);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        Ok((take(bytes)?, take(bytes)?))
    }
}

/// Stores a value as a `u64`.
macro_rules! words {
    ($($type:ty: $to_word:expr, $from_word:expr;)*) => {$(
        impl Stored for $type {
            fn put(&self, bytes: &mut Vec<u8>) {
                $to_word(*self).put(bytes);
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                u64::take(bytes).map($from_word)
            }
        }
    )*};
}
words! {
    BodyId: Self::to_bits, Self::from_bits;
    ShapeId: Self::to_bits, Self::from_bits;
    LinkId: Self::to_bits, Self::from_bits;
    usize: |count: usize| count as u64, |word| word.try_into().unwrap_or(usize::MAX);
}

impl<T: Stored> Stored for Vec<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        self.len().put(bytes);
        self.iter().for_each(|item| item.put(bytes));
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        list(bytes, T::take)
    }
}

impl<T: Stored> Stored for Shared<T> {
    fn put(&self, bytes: &mut Vec<u8>) {
        T::put(self, bytes);
    }

    fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
        T::take(bytes).map(Self::from)
    }
}

pub(super) fn take<T: Stored>(bytes: &mut &[u8]) -> Result<T, Error> {
    T::take(bytes)
}

/// A count, then the items. Memory follows the items really there, whatever the count claims.
pub(super) fn list<T>(
    bytes: &mut &[u8],
    mut item: impl FnMut(&mut &[u8]) -> Result<T, Error>,
) -> Result<Vec<T>, Error> {
    (0..u64::take(bytes)?).map(|_| item(bytes)).collect()
}
