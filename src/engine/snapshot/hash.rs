//! The hash of a world.

use super::digest::Digest;
use crate::count::Components;
use crate::engine::model::fields::{body_fields, link_fields, shape_fields};
use crate::engine::model::{Anchor, Body, Choice, Combine, Kind, Link, LinkKind, Shape};
use crate::engine::space::{Boundary, Space};
use crate::engine::store::State;
use crate::geometry::{Facet, Primitive};

/// A digest of every bit of every body, shape and link, and of which bodies are asleep.
pub(crate) fn hash<S: Space>(
    State {
        bodies,
        level,
        links,
        ..
    }: &State<S>,
) -> u64 {
    let mut digest = Digest::default();
    for slot in bodies.handles.slots() {
        add_body(&mut digest, &bodies.columns.body(slot), &Body::plain());
        digest.add(bodies.is_asleep(slot).into());
    }
    let plain = Shape::plain();
    for stored in level.handles.slots().map(|slot| &level.shapes[slot]) {
        add_shape(&mut digest, &stored.shape, &plain);
        digest.add(
            *stored
                .outline_hash
                .get_or_init(|| outline::<S>(&stored.shape.outline)),
        );
    }
    for (_, link) in links.handles.slots().map(|slot| &links.links[slot]) {
        add_link(&mut digest, link, &Link::plain());
        link.bodies().for_each(|id| digest.add(id.index() as u64));
        if let Anchor::Point(point) = link.b {
            add(&mut digest, point);
        }
    }
    digest.finish()
}

fn outline<S: Space>(outline: &S::Outline) -> u64 {
    let mut digest = Digest::default();
    for piece in 0..outline.pieces() {
        match outline.piece(piece) {
            Primitive::Point(point) => add(&mut digest, point),
            Primitive::Facet(facet) => facet.corners().for_each(|corner| add(&mut digest, corner)),
            Primitive::Plane { normal, offset } => {
                add(&mut digest, normal);
                add(&mut digest, offset);
            }
        }
    }
    digest.finish()
}

fn add(digest: &mut Digest, value: impl Words) {
    value.words().for_each(|word| digest.add(word.into()));
}

/// A value as words of 32 bits.
trait Words: Copy {
    fn words(self) -> impl Iterator<Item = u32>;
}

impl<T: Components> Words for T {
    fn words(self) -> impl Iterator<Item = u32> {
        self.components().map(f32::to_bits)
    }
}

macro_rules! words {
    ($($type:ty: |$value:ident| $words:expr;)*) => {$(
        impl Words for $type {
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
        /// Most words are at their defaults, so only the others are added, each with its place.
        #[inline(always)]
        fn $function<S: Space>(digest: &mut Digest, item: &$name<S>, plain: &$name<S>) {
            let mut place = 0_u64;
            $($(for (word, usual) in item.$field.words().zip(plain.$field.words()) {
                place += 1;
                if word != usual {
                    digest.add(place << 32 | u64::from(word));
                }
            })*)*
        }
    };
}
body_fields!(add_fields { add_body });
shape_fields!(add_fields { add_shape });
link_fields!(add_fields { add_link });
