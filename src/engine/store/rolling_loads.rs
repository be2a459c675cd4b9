//! The torques with which contacts resisted rolling at the end of the last step, to warm-start the next from.

use std::fmt;

use crate::count::Count;
use crate::engine::space::Space;
use crate::geometry::Spin;

/// Those that one body keeps, as it does their loads. Each is the torque on it, as a share of the most that the
/// contact could give.
#[derive(Clone, Copy)]
pub(crate) struct RollingLoads<S: Space> {
    len: usize,
    /// With the low bits of the other party's serial number.
    entries: <S::Touching as Count>::Of<(u32, Spin<S>)>,
}

impl<S: Space> RollingLoads<S> {
    pub(crate) fn entries(&self) -> &[(u32, Spin<S>)] {
        &self.entries.as_ref()[..self.len]
    }

    #[inline]
    pub(crate) fn find(&self, serial: u64) -> Option<Spin<S>> {
        let found = self.entries().iter().find(|entry| entry.0 == serial as u32);
        found.map(|entry| entry.1)
    }

    /// Keeps one, if there is room.
    #[inline]
    pub(crate) fn insert(&mut self, serial: u64, share: Spin<S>) {
        if self.len < S::Touching::LEN {
            self.entries[self.len] = (serial as u32, share);
            self.len += 1;
        }
    }

    #[inline]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<S: Space> Default for RollingLoads<S> {
    fn default() -> Self {
        Self {
            len: 0,
            entries: S::Touching::repeat(Default::default()),
        }
    }
}

impl<S: Space> PartialEq for RollingLoads<S> {
    fn eq(&self, other: &Self) -> bool {
        self.entries() == other.entries()
    }
}

impl<S: Space> fmt::Debug for RollingLoads<S> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.entries().fmt(formatter)
    }
}
