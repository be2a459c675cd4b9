//! Points, segments, circles and boxes.

mod aabb;
mod circle;
mod precise;
mod segment;
mod vec2;

pub use aabb::Aabb;
pub use circle::Circle;
pub use segment::Segment;
pub use vec2::Vec2;
