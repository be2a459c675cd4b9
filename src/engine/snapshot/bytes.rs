//! The little-endian values that a snapshot is made of. The order of the names here is the format.

use crate::count::{Components, Count};
use crate::engine::model::{
    Anchor, Body, BodyId, Combine, Error, Kind, Link, LinkId, LinkKind, Settings, Shape, ShapeId,
    Solver, Target,
};
#[cfg(feature = "3d")]
use crate::engine::space::three;
use crate::engine::space::{Space, two};
use crate::engine::store::{Cadence, ContactLoad, LinkLoad};
use crate::geometry::generic::Aabb;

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
    Link<S> { a, b, kind, length, frequency, damping_ratio, breaking_force, user }
    LinkLoad { last, force }
}

/// A struct with fields that format 1 did not have. They are stored apart, after all that it had.
pub(super) trait Extended: Stored {
    /// Whether any of those fields is not at its default.
    fn is_extended(&self) -> bool;
    fn put_extension(&self, bytes: &mut Vec<u8>);
    fn take_extension(&mut self, bytes: &mut &[u8]) -> Result<(), Error>;
}

/// As `structs!`, with the later fields after a `+`.
macro_rules! extended {
    ($($type:ident { $($field:ident),* } + { $($later:ident),* })*) => {$(
        impl<S: Storable> Stored for $type<S> {
            fn put(&self, bytes: &mut Vec<u8>) {
                $(self.$field.put(bytes);)*
            }

            fn take(bytes: &mut &[u8]) -> Result<Self, Error> {
                Ok(Self { $($field: take(bytes)?,)* $($later: Self::plain().$later),* })
            }
        }

        impl<S: Storable> Extended for $type<S> {
            fn is_extended(&self) -> bool {
                $(self.$later != Self::plain().$later)||*
            }

            fn put_extension(&self, bytes: &mut Vec<u8>) {
                $(self.$later.put(bytes);)*
            }

            fn take_extension(&mut self, bytes: &mut &[u8]) -> Result<(), Error> {
                $(self.$later = take(bytes)?;)*
                Ok(())
            }
        }
    )*};
}

extended! {
    Body {
        position, velocity, angle, spin, radius, mass, restitution, friction, kind, layers, mask, sensor, user
    } + {
        restitution_rule, friction_rule, event_mask, linear_damping, angular_damping, gravity_scale, steady_force,
        max_speed, fixed_rotation
    }
    Shape { outline, restitution, friction, layers, mask, user } + {
        restitution_rule, friction_rule, event_mask, pivot, angle, offset, velocity, spin, surface_speed, one_sided
    }
    Settings {
        gravity, solver, substeps, iterations, sleep, bounce_threshold, continuous, linear_damping, angular_damping,
        correction, slop, pair_limit
    } + { event_layers }
}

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
    Solver { 0 => [Self::SinglePass], 1 => [Self::Substep], }
    Kind { 0 => [Self::Dynamic], 1 => [Self::Static], 2 => [Self::Kinematic], 3 => [Self::OneWay], }
    Combine { 0 => [Self::Min], 1 => [Self::Average], 2 => [Self::Multiply], 3 => [Self::Max], }
    LinkKind { 0 => [Self::Rod], 1 => [Self::Rope], 2 => [Self::Spring], }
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
