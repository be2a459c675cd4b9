//! What only a world of circles has.

use marbles::{BodyId, Shape, Vec2, World};

/// The handles, positions and velocities, in storage order.
pub fn columns(world: &World) -> (&[BodyId], [[&[f32]; 2]; 2]) {
    let all = world.circles();
    (all.ids, [[all.x, all.y], all.velocity])
}

pub fn shape(kind: &str, points: Vec<Vec2>, _triangles: Vec<[u32; 3]>) -> Option<Shape> {
    match kind {
        "chain" => Some(Shape::chain(points)),
        "polygon" => Some(Shape::polygon(points)),
        _ => None,
    }
}
