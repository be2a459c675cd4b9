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
mod shape;
mod sparse;
mod state;
mod still_facets;
mod touch;
mod touch_group;
mod touches;
mod wall;
mod wall_search;

pub(super) use bodies::{Bodies, Region};
pub(super) use cadence::Cadence;
pub(super) use column::Column;
pub(super) use columns::{Columns, StoredBody};
pub(super) use contact_cache::{CachedContacts, ContactCache, ContactLoad};
pub(super) use handles::Handles;
pub(super) use level::Level;
pub(super) use links::{LinkLoad, Links};
pub(super) use role::{Listener, Relation, Role};
#[cfg(feature = "gpu")]
pub(super) use shape::StoredShape;
pub(super) use sparse::Sparse;
pub(super) use state::{Collider, State};
pub(super) use touch::{Touch, TouchLanes};
pub(super) use touch_group::{KnownTouches, TouchGroup};
pub(super) use touches::Touches;
pub(super) use wall::{Wall, WallKey};
