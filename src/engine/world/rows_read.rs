//! Whether the rows that a caller has read are still those of the world.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use crate::engine::model::Error;

/// One more than the layout in which the caller last read the rows, or 0 if it has not since the latest step.
#[derive(Default)]
pub(super) struct RowsRead(AtomicU64);

impl RowsRead {
    pub(super) fn note(&self, layout: u64) {
        self.0.store(layout + 1, Relaxed);
    }

    pub(super) fn check(&self, layout: u64) -> Result<(), Error> {
        let holds = [0, layout + 1].contains(&self.0.load(Relaxed));
        if holds { Ok(()) } else { Err(Error::StaleRows) }
    }
}
