//! All that differs between a world in the plane and one in space, behind the trait [`Space`].

mod planes;
#[cfg(feature = "3d")]
pub(crate) mod three;
mod traits;
pub(crate) mod two;

pub(crate) use planes::require;
pub(crate) use traits::{Boundary, Finder, Space, Turning, WideAngle};
