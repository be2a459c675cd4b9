//! All that a world remembers between steps.

mod bodies;
mod cadence;
mod column;
mod columns;
mod contact_cache;
mod handles;
mod level;
mod links;
mod movement;
mod role;
mod sparse;
mod state;
mod touches;
mod wall;

pub(super) use bodies::{Bodies, Region};
pub(super) use cadence::Cadence;
pub(super) use column::Column;
pub(super) use columns::{Columns, StoredBody};
pub(super) use contact_cache::{CachedContacts, ContactCache, ContactLoad};
pub(super) use handles::Handles;
pub(super) use level::Level;
#[cfg(feature = "gpu")]
pub(super) use level::StoredShape;
pub(super) use links::{LinkLoad, Links};
pub(super) use role::{Listener, Relation, Role};
pub(super) use sparse::Sparse;
pub(super) use state::{Collider, State};
pub(super) use touches::{Touch, TouchGroup, Touches};
pub(super) use wall::Wall;
