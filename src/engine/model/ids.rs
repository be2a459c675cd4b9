//! Handles, which stay valid until what they name is removed.

/// An entry of a table of handles, and which of its occupants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(crate) struct Handle {
    pub(crate) index: u32,
    pub(crate) generation: u32,
}

macro_rules! handle_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
        pub struct $name(pub(crate) Handle);

        impl $name {
            /// A small number that no other live handle of this type has, for indexing your own
            /// arrays. Until something is removed, it is the order of adding.
            pub fn index(self) -> usize {
                self.0.index as usize
            }

            /// The handle as a number, which is never 0.
            pub fn to_bits(self) -> u64 {
                u64::from(self.0.generation) << 32 | u64::from(self.0.index)
            }

            /// The inverse of [`to_bits`](Self::to_bits). Any other number gives a stale handle.
            pub fn from_bits(bits: u64) -> Self {
                Self(Handle { index: bits as u32, generation: (bits >> 32) as u32 })
            }
        }
    };
}

handle_type! {
    /// A body of a world. It outlives steps, edits and snapshots, until the body is removed.
    ///
    /// It does not know its world. In another, it names the body that has the same handle, if any.
    BodyId
}
handle_type! {
    /// A shape of a world's level. It is valid until the shape is removed.
    ShapeId
}

handle_type! {
    /// A link of a world. It is valid until the link breaks, or it or one of its bodies is removed.
    LinkId
}

/// A body, or a part of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Target {
    /// A body.
    Body(BodyId),
    /// A shape of the level.
    Shape(ShapeId),
}
