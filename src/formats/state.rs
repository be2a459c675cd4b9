//! States: the snapshots that `run --save` writes.

use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

use super::error::{Error, Result};
use super::loaded::{DEFAULT_DT, LoadedWorld};
use crate::{Snapshot, World};

/// Whether a file starts as a state does.
pub(crate) fn is_state(path: &Path) -> bool {
    let mut head = [0; Snapshot::MAGIC.len()];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut head))
        .is_ok()
        && head == Snapshot::MAGIC
}

pub(crate) fn read_state(path: &Path) -> Result<LoadedWorld> {
    let bytes =
        fs::read(path).map_err(|error| Error::new(path, format!("cannot be read: {error}")))?;
    let snapshot = Snapshot::from_bytes(&bytes).map_err(|error| Error::new(path, error))?;
    let mut world = World::default();
    world.restore(&snapshot);
    Ok(LoadedWorld {
        dt: world.last_dt().unwrap_or(DEFAULT_DT),
        world,
        warnings: Vec::new(),
    })
}
