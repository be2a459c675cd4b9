//! Snapshots, in memory and as bytes.

use std::mem::MaybeUninit;

use super::boundary::{Results, array, require};
use super::held::{Held, MarblesWorld};
use super::status::{MarblesStatus, guard};
use crate::engine::{AnyWorld, dimensions_of};
use crate::generic::{D2, D3, Snapshot};

/// A world at one moment.
pub enum MarblesSnapshot {
    Two(Box<Snapshot<D2>>),
    Three(Box<Snapshot<D3>>),
}

/// Copies a world's state. Free the copy with marbles_snapshot_free.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_snapshot(
    world: Option<&MarblesWorld>,
    snapshot: Option<&mut MaybeUninit<Box<MarblesSnapshot>>>,
) -> MarblesStatus {
    guard(|| {
        require!(world, snapshot);
        snapshot.write(Box::new(match &world.0 {
            AnyWorld::Two(world) => MarblesSnapshot::Two(world.snapshot().into()),
            AnyWorld::Three(world) => MarblesSnapshot::Three(world.snapshot().into()),
        }));
        Ok(())
    })
}

/// Puts any world of its dimension in a snapshot's state, from which it goes on bit for bit, with
/// the same handles.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_restore(
    world: Option<&mut MarblesWorld>,
    snapshot: Option<&MarblesSnapshot>,
) -> MarblesStatus {
    guard(|| {
        require!(world, snapshot);
        match snapshot {
            MarblesSnapshot::Two(snapshot) => D2::held_mut(world)?.restore(snapshot),
            MarblesSnapshot::Three(snapshot) => D3::held_mut(world)?.restore(snapshot),
        }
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
        let bytes = match snapshot {
            MarblesSnapshot::Two(snapshot) => snapshot.to_bytes(),
            MarblesSnapshot::Three(snapshot) => snapshot.to_bytes(),
        };
        results.fill(bytes.into_iter())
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
        snapshot.write(Box::new(match dimensions_of(bytes)? {
            3 => MarblesSnapshot::Three(Snapshot::from_bytes(bytes)?.into()),
            _ => MarblesSnapshot::Two(Snapshot::from_bytes(bytes)?.into()),
        }));
        Ok(())
    })
}

/// Frees a snapshot. Null is allowed.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_snapshot_free(snapshot: Option<Box<MarblesSnapshot>>) {
    drop(snapshot);
}

/// Copies a world's state into the memory of an earlier snapshot of its dimension.
#[unsafe(no_mangle)]
pub extern "C" fn marbles_world_snapshot_into(
    world: Option<&MarblesWorld>,
    snapshot: Option<&mut MarblesSnapshot>,
) -> MarblesStatus {
    guard(|| {
        require!(world, snapshot);
        match snapshot {
            MarblesSnapshot::Two(snapshot) => D2::held(world)?.snapshot_into(snapshot),
            MarblesSnapshot::Three(snapshot) => D3::held(world)?.snapshot_into(snapshot),
        }
        Ok(())
    })
}
