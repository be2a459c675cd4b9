//! Values, shapes and links as the words that a digest takes.

use super::digest::Digest;
use super::fields::{link_fields, shape_fields};
use super::{Anchor, Choice, Combine, Kind, Link, LinkId, LinkKind, Shape, ShapeId};
use crate::count::Components;
use crate::engine::space::{Boundary, Space};
use crate::geometry::{Facet, Primitive};

impl Digest {
    pub(crate) fn of_outline<S: Space>(outline: &S::Outline) -> u64 {
        let mut digest = Self::default();
        for piece in 0..outline.pieces() {
            match outline.piece(piece) {
                Primitive::Point(point) => digest.add_value(point),
                Primitive::Facet(facet) => {
                    facet.corners().for_each(|corner| digest.add_value(corner))
                }
                Primitive::Plane { normal, offset } => {
                    digest.add_value(normal);
                    digest.add_value(offset);
                }
            }
        }
        digest.finish()
    }

    /// With the digest of its `outline`.
    pub(crate) fn of_shape<S: Space>(id: ShapeId, shape: &Shape<S>, outline: u64) -> u64 {
        let mut digest = Self(outline);
        digest.add(id.index() as u64);
        digest.add_shape(shape);
        digest.finish()
    }

    pub(crate) fn of_link<S: Space>(id: LinkId, link: &Link<S>) -> u64 {
        let mut digest = Self(id.index() as u64);
        digest.add_link(link);
        link.bodies().for_each(|id| digest.add(id.index() as u64));
        if let Anchor::Point(point) = link.b {
            digest.add_value(point);
        }
        digest.finish()
    }

    #[inline(always)]
    fn add_value(&mut self, value: impl Words) {
        let mut words = value.words();
        while let Some(low) = words.next() {
            self.add(u64::from(words.next().unwrap_or(0)) << 32 | u64::from(low));
        }
    }
}

/// A value as words of 32 bits.
pub(crate) trait Words: Copy {
    fn words(self) -> impl Iterator<Item = u32>;
}

impl<T: Components> Words for T {
    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u32> {
        self.components().map(f32::to_bits)
    }
}

macro_rules! words {
    ($($type:ty: |$value:ident| $words:expr;)*) => {$(
        impl Words for $type {
            #[inline(always)]
            fn words(self) -> impl Iterator<Item = u32> {
                let $value = self;
                $words.into_iter()
            }
        }
    )*};
}
words! {
    bool: |flag| [flag.into()];
    u32: |word| [word];
    u64: |wide| [wide as u32, (wide >> 32) as u32];
    Kind: |kind| [kind.number()];
    LinkKind: |kind| [kind.number()];
    Combine: |rule| [rule.number()];
}

macro_rules! add_fields {
    ({ $function:ident } $name:ident $($format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*) => {
        impl Digest {
            fn $function<S: Space>(&mut self, item: &$name<S>) {
                $($(self.add_value(item.$field);)*)*
            }
        }
    };
}
shape_fields!(add_fields { add_shape });
link_fields!(add_fields { add_link });
