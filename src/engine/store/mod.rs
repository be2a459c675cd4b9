//! All that a world remembers between steps.

mod bodies;
mod cadence;
mod column;
mod columns;
mod contact_cache;
mod handles;
mod level;
mod role;
mod state;
mod touches;

pub(super) use bodies::{Bodies, Region};
pub(super) use cadence::Cadence;
pub(super) use column::Column;
pub(super) use columns::{Columns, StoredBody};
pub(super) use contact_cache::{CachedContacts, ContactCache, ContactLoad};
pub(super) use handles::Handles;
pub(super) use level::{Level, Wall};
pub(super) use role::{Relation, Role};
pub(super) use state::{Collider, State};
pub(super) use touches::Touches;
