//! What only a world of spheres has.

use marbles::BodyId;
use marbles::three::{Shape, Vec3, World};

/// The handles, positions and velocities, in storage order.
pub fn columns(world: &World) -> (&[BodyId], [[&[f32]; 3]; 2]) {
    let all = world.spheres();
    (all.ids, [[all.x, all.y, all.z], all.velocity])
}

pub fn shape(kind: &str, points: Vec<Vec3>, triangles: Vec<[u32; 3]>) -> Option<Shape> {
    match (kind, &points[..]) {
        ("plane", &[point, normal]) => Some(Shape::plane(point, normal)),
        ("mesh", _) => Some(Shape::mesh(points, triangles)),
        _ => None,
    }
}
