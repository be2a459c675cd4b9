//! A data-oriented SIMD engine for worlds of circles, and the lab that measures it.

pub mod broad;
mod clock;
mod engine;
pub mod geometry;
mod simd;

#[cfg(feature = "cli")]
pub mod cli;
#[cfg(feature = "cli")]
mod draw;
#[cfg(feature = "ffi")]
mod ffi;
#[cfg(feature = "formats")]
mod formats;
#[cfg(feature = "lab")]
pub mod lab;

pub use engine::*;
#[cfg(all(fuzzing, feature = "formats"))]
pub use formats::fuzz;
pub use geometry::Vec2;

pub use simd::SimdLevel;
