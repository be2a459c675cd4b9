//! Asking the store what is where: casts, overlaps and slides.

mod awake;
mod contacts;
mod escape;
mod filter;
mod forces;
mod planes;
mod search;
mod slide;

pub(super) use awake::AwakeIndex;
pub(super) use contacts::contacts;
pub use filter::Filter;
pub use forces::ContactForce;
pub(super) use forces::{contact_forces, force_on};
pub use search::Hit;
pub(super) use search::Search;
pub use slide::Slide;
pub(super) use slide::move_and_slide;
