//! What only a world of spheres has.

use std::path::Path;

use marbles::three::geometry::Sphere;
use marbles::three::{Hit, Shape, Vec3, World};
use marbles::{BodyId, Error, Filter, scene_file};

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

pub fn mesh_file(path: &Path, scale: f32) -> Option<Result<Shape, scene_file::Error>> {
    Some(scene_file::read_mesh(path, scale))
}

pub fn cast(
    world: &World,
    ball: Sphere,
    motion: Vec3,
    filter: Filter,
) -> Result<Option<Hit>, Error> {
    world.cast_sphere(ball, motion, filter)
}
