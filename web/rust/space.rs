//! What is particular to a world in space.

#[path = "world/mod.rs"]
mod world;

use marbles::three::geometry::Sphere as Ball;
use marbles::three::{Hit, Outline, Shape, Vec3 as Vector, World};
use marbles::{Error, Filter, Target};

use crate::call::{Outcome, Results};
pub use world::Simulation;

type Space = marbles::generic::D3;
const AXES: usize = 3;

/// `kind` counts as in `shapes.ts`.
fn shape(kind: u32, points: Vec<Vector>, corners: Vec<u32>) -> Outcome<Shape> {
    match (kind, &points[..]) {
        (4, &[point, normal]) => Ok(Shape::plane(point, normal)),
        (5, _) => Ok(Shape::mesh(points, corners.as_chunks().0.iter().copied())),
        _ => Err("a world in 3D has no chains or polygons; use a mesh".into()),
    }
}

/// Its kind, its count of points with those, and the corners of any triangles.
fn outline(shape: &Shape, results: &mut Results) {
    let (kind, points, triangles) = match &shape.outline {
        &Outline::Floor { y } => (0, &vec![Vector::new(0.0, y, 0.0)], &[][..]),
        &Outline::Container { min, max } => (1, &vec![min, max], &[][..]),
        &Outline::Plane { point, normal } => (4, &vec![point, normal], &[][..]),
        Outline::Mesh {
            vertices,
            triangles,
        } => (5, &**vertices, &triangles[..]),
        _ => return,
    };
    results
        .put::<u32>(kind)
        .put(points.len())
        .put_all(points.iter().copied());
    results.put_all(triangles.as_flattened().iter().copied());
}

fn columns(world: &World) -> world::Columns<'_> {
    let spheres = world.spheres();
    world::Columns {
        ids: spheres.ids,
        position: [spheres.x, spheres.y, spheres.z],
        previous: spheres.previous,
        velocity: spheres.velocity,
        radius: spheres.radius,
    }
}

fn cast(world: &World, ball: Ball, motion: Vector, filter: Filter) -> Result<Option<Hit>, Error> {
    world.cast_sphere(ball, motion, filter)
}

fn overlap(
    world: &World,
    ball: Ball,
    filter: Filter,
    found: &mut Vec<Target>,
) -> Result<(), Error> {
    world.overlap_sphere_into(ball, filter, found)
}
