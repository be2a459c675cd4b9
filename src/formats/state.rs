//! States: the snapshots that `run --save` writes.

use std::io::Read;
use std::path::Path;

use super::bytes::{self, unreadable};
use super::error::{Error, Result};
use super::loaded::{DEFAULT_DT, LoadedWorld};
use crate::engine::{AnyWorld, with_world};

/// Whether a file starts as a state does.
pub(crate) fn is_state(path: &Path) -> bool {
    bytes::open(path).is_ok_and(|opened| opened.head.starts_with(&crate::Snapshot::MAGIC))
}

pub(crate) fn read_state(path: &Path) -> Result<LoadedWorld> {
    let mut bytes = Vec::new();
    (bytes::open(path)?.stream.read_to_end(&mut bytes))
        .map_err(|error| unreadable(path, &error))?;
    let damaged = |error: crate::Error| Error::new(path, error);
    let world = AnyWorld::from_snapshot(&bytes).map_err(damaged)?;
    let last_dt = with_world!(&world, world => world.last_dt());
    Ok(LoadedWorld {
        dt: last_dt.unwrap_or(DEFAULT_DT),
        world,
        warnings: Vec::new(),
    })
}
