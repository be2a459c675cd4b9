//! Handles that stay valid while their rows move, and go stale when they are removed.

/// An entry of a [`Handles`] table, and which of its occupants is meant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Handle {
    pub(super) index: u32,
    generation: u32,
}

macro_rules! handle_type {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(pub(super) Handle);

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
    BodyId
}
handle_type! {
    /// A shape of a world's level. It is valid until the shape is removed.
    ShapeId
}

/// A body, or a part of the level.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Target {
    /// A body.
    Body(BodyId),
    /// A shape of the level.
    Shape(ShapeId),
}

pub(super) const VACANT: u32 = u32::MAX;

/// Maps handles to rows.
#[derive(Clone, Debug, Default)]
pub(super) struct Handles {
    pub(super) rows: Vec<u32>,
    pub(super) generations: Vec<u32>,
    pub(super) free: Vec<u32>,
}

impl Handles {
    pub(super) fn insert(&mut self, row: usize) -> Handle {
        let index = self.free.pop().unwrap_or_else(|| {
            self.rows.push(VACANT);
            self.generations.push(0);
            self.rows.len() as u32 - 1
        });
        self.rows[index as usize] = row as u32;
        self.generations[index as usize] += 1;
        Handle {
            index,
            generation: self.generations[index as usize],
        }
    }

    pub(super) fn remove(&mut self, handle: Handle) {
        self.rows[handle.index as usize] = VACANT;
        // An entry that has run out of generations is retired, so that no old handle revives.
        if handle.generation < u32::MAX {
            self.free.push(handle.index);
        }
    }

    pub(super) fn row(&self, handle: Handle) -> Option<usize> {
        let row = *self.rows.get(handle.index as usize)?;
        let current = row != VACANT && self.generations[handle.index as usize] == handle.generation;
        current.then_some(row as usize)
    }

    pub(super) fn set_row(&mut self, handle: Handle, row: usize) {
        self.rows[handle.index as usize] = row as u32;
    }

    /// The occupied rows, in the order of their handles.
    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows
            .iter()
            .filter(|&&row| row != VACANT)
            .map(|&row| row as usize)
    }
}
