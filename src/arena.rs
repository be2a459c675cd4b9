//! Scratch memory that a step reuses.

use std::sync::{Mutex, MutexGuard};

use bumpalo::Bump;

use crate::buffer::with_headroom;
use crate::threads::lock;

/// A bump arena that may be shared between threads, though only one uses it at a time.
#[derive(Debug, Default)]
pub(crate) struct Arena(Mutex<Bump>);

impl Arena {
    /// The arena, emptied. It keeps its largest block, so a steady load soon stops allocating.
    pub(crate) fn fresh(&self) -> MutexGuard<'_, Bump> {
        let mut bump = lock(&self.0);
        bump.reset();
        bump
    }

    /// The same, in one block of at least `bytes`. Growing by itself, it would overshoot by double.
    pub(crate) fn with_room(&self, bytes: usize) -> MutexGuard<'_, Bump> {
        let mut bump = self.fresh();
        if bump.chunk_capacity() < bytes {
            *bump = Bump::new();
            *bump = Bump::with_capacity(with_headroom(bytes));
        }
        bump
    }
}
