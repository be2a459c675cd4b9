//! What only a world of circles has.

use std::path::Path;

use marbles::geometry::Circle;
use marbles::{BodyId, Error, Filter, Hit, Shape, Vec2, World, scene_file};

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

pub fn mesh_file(_path: &Path, _scale: f32) -> Option<Result<Shape, scene_file::Error>> {
    None
}

pub fn cast(
    world: &World,
    ball: Circle,
    motion: Vec2,
    filter: Filter,
) -> Result<Option<Hit>, Error> {
    world.cast_circle(ball, motion, filter)
}
