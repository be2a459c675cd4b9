//! Snapshots, in memory and as bytes.

use super::boundary::array;
use super::declarations::opaque;
use super::export::{Out, export};
use super::held::{Held, MarblesWorld};
use crate::engine::{AnyWorld, snapshot_dimensions};
use crate::generic::{D2, D3, Snapshot};

enum MarblesSnapshot {
    Two(Box<Snapshot<D2>>),
    Three(Box<Snapshot<D3>>),
}
opaque!(MarblesSnapshot, "A world at one moment.");

export! {
    /// Copies a world's state. Free the copy with marbles_snapshot_free.
    fn marbles_world_snapshot(world: &MarblesWorld, snapshot: Out<'_, Option<Box<MarblesSnapshot>>>) {
        snapshot.set(Some(Box::new(match &world.0 {
            AnyWorld::Two(world) => MarblesSnapshot::Two(world.snapshot().into()),
            AnyWorld::Three(world) => MarblesSnapshot::Three(world.snapshot().into()),
        })))
    }

    /// Copies a world's state into the memory of an earlier snapshot of its dimension.
    fn marbles_world_snapshot_into(world: &MarblesWorld, snapshot: &mut MarblesSnapshot) {
        match snapshot {
            MarblesSnapshot::Two(snapshot) => D2::held(world).map(|world| world.snapshot_into(snapshot)),
            MarblesSnapshot::Three(snapshot) => D3::held(world).map(|world| world.snapshot_into(snapshot)),
        }
    }

    /// Puts any world of its dimension in a snapshot's state, from which it goes on bit for bit, with
    /// the same handles.
    fn marbles_world_restore(world: &mut MarblesWorld, snapshot: &MarblesSnapshot) {
        match snapshot {
            MarblesSnapshot::Two(snapshot) => D2::held_mut(world).map(|world| world.restore(snapshot)),
            MarblesSnapshot::Three(snapshot) => D3::held_mut(world).map(|world| world.restore(snapshot)),
        }
    }

    /// Lists the bytes of a snapshot, as `marbles run --save` writes them.
    fn marbles_snapshot_to_bytes(snapshot: &MarblesSnapshot; bytes: [u8]) {
        bytes.fill(match snapshot {
            MarblesSnapshot::Two(snapshot) => snapshot.to_bytes().into_iter(),
            MarblesSnapshot::Three(snapshot) => snapshot.to_bytes().into_iter(),
        })
    }

    /// Checks and opens the bytes of a snapshot. Free it with marbles_snapshot_free.
    fn marbles_snapshot_from_bytes(bytes: *const u8, count: usize, snapshot: Out<'_, Option<Box<MarblesSnapshot>>>) {
        // SAFETY: the header asks for `count` bytes.
        let bytes = unsafe { array("bytes", bytes, count) }?;
        snapshot.set(Some(Box::new(match snapshot_dimensions(bytes)? {
            3 => MarblesSnapshot::Three(Snapshot::from_bytes(bytes)?.into()),
            _ => MarblesSnapshot::Two(Snapshot::from_bytes(bytes)?.into()),
        })))
    }

    /// Frees a snapshot. Null is allowed.
    fn marbles_snapshot_free(snapshot: Option<Box<MarblesSnapshot>>) -> () {
        drop(snapshot);
    }
}
