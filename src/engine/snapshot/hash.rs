//! The hash of a world's bodies.

use super::digest::Digest;
use crate::count::Components;
use crate::engine::model::fields::body_fields;
use crate::engine::model::{Body, Choice, Combine, Kind};
use crate::engine::space::Space;
use crate::engine::store::Bodies;

/// A digest of every bit of every body, and of which are asleep.
pub(crate) fn hash<S: Space>(bodies: &Bodies<S>) -> u64 {
    let mut digest = Digest::default();
    for slot in bodies.handles.slots() {
        add_body(&mut digest, &bodies.columns.body(slot));
        digest.add(bodies.is_asleep(slot).into());
    }
    digest.finish()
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
    Combine: |rule| [rule.number()];
}

macro_rules! add_body {
    ({} Body $($format:literal { $($(#[$doc:meta])* $field:ident: $type:ty = $default:expr $(, $limit:ident)? $(=> $setter:ident)?;)* })*) => {
        /// Most words are at their defaults, so only the others are added, each with its place.
        #[inline(always)]
        fn add_body<S: Space>(digest: &mut Digest, body: &Body<S>) {
            let (plain, mut place) = (Body::<S>::plain(), 0_u64);
            $($(for (word, usual) in body.$field.words().zip(plain.$field.words()) {
                place += 1;
                if word != usual {
                    digest.add(place << 32 | u64::from(word));
                }
            })*)*
        }
    };
}
body_fields!(add_body {});
