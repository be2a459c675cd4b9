//! Snapshots, in memory and as bytes.

use std::mem::MaybeUninit;

use super::boundary::{Results, array, require};
use super::status::{MarblesStatus, guard};
use super::world::MarblesWorld;
use crate::Snapshot;

/// A world at one moment.
pub struct MarblesSnapshot(Snapshot);

/// Copies a world's state. Free the copy with marbles_snapshot_free.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_snapshot(
    world: Option<&MarblesWorld>,
    snapshot: Option<&mut MaybeUninit<Box<MarblesSnapshot>>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, snapshot);
        snapshot.write(Box::new(MarblesSnapshot(world.0.snapshot())));
        Ok(())
    })
}

/// Puts any world in a snapshot's state, from which it goes on bit for bit, with the same handles.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_restore(
    world: Option<&mut MarblesWorld>,
    snapshot: Option<&MarblesSnapshot>,
) -> MarblesStatus {
    guard(|| {
        require!(world, snapshot);
        world.0.restore(&snapshot.0);
        Ok(())
    })
}

/// Lists the bytes of a snapshot, as `marbles run --save` writes them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_snapshot_to_bytes(
    snapshot: Option<&MarblesSnapshot>,
    bytes: *mut u8,
    capacity: usize,
    count: Option<&mut MaybeUninit<usize>>,
) -> MarblesStatus {
    guard(|| {
        require!(snapshot);
        // SAFETY: the header asks for room for `capacity` items.
        let results = unsafe { Results::new(bytes, capacity, count) }?;
        results.fill(snapshot.0.to_bytes().into_iter())
    })
}

/// Checks and opens the bytes of a snapshot. Free it with marbles_snapshot_free.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn marbles_snapshot_from_bytes(
    bytes: *const u8,
    count: usize,
    snapshot: Option<&mut MaybeUninit<Box<MarblesSnapshot>>>,
) -> MarblesStatus {
    guard(|| {
        require!(snapshot);
        // SAFETY: the header asks for `count` bytes.
        let bytes = unsafe { array("bytes", bytes, count) }?;
        snapshot.write(Box::new(MarblesSnapshot(Snapshot::from_bytes(bytes)?)));
        Ok(())
    })
}

/// Frees a snapshot. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_snapshot_free(snapshot: Option<Box<MarblesSnapshot>>) {
    drop(snapshot);
}
