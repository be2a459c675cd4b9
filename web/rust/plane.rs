//! What is particular to a world in the plane.

#[path = "world/mod.rs"]
mod world;

use marbles::geometry::Circle as Ball;
use marbles::{Error, Filter, Hit, Outline, Shape, Target, Vec2 as Vector, World};

use crate::call::{Outcome, Results};
pub use world::Simulation;

type Space = marbles::generic::D2;
const AXES: usize = 2;

/// `kind` counts as in `shapes.ts`.
fn shape(kind: u32, points: Vec<Vector>, _: Vec<u32>) -> Outcome<Shape> {
    match kind {
        2 => Ok(Shape::chain(points)),
        3 => Ok(Shape::polygon(points)),
        _ => Err("a world in 2D has no planes or meshes".into()),
    }
}

/// Its kind, and its count of points with those.
fn outline(shape: &Shape, results: &mut Results) {
    let (kind, points) = match &shape.outline {
        &Outline::Floor { y } => (0, &vec![Vector::new(0.0, y)]),
        &Outline::Container { min, max } => (1, &vec![min, max]),
        Outline::Chain(points) => (2, &**points),
        Outline::Polygon(points) => (3, &**points),
        _ => return,
    };
    results
        .put::<u32>(kind)
        .put(points.len())
        .put_all(points.iter().copied());
}

fn columns(world: &World) -> world::Columns<'_> {
    let circles = world.circles();
    world::Columns {
        ids: circles.ids,
        position: [circles.x, circles.y],
        previous: circles.previous,
        velocity: circles.velocity,
        radius: circles.radius,
    }
}

fn cast(world: &World, ball: Ball, motion: Vector, filter: Filter) -> Result<Option<Hit>, Error> {
    world.cast_circle(ball, motion, filter)
}

fn overlap(
    world: &World,
    ball: Ball,
    filter: Filter,
    found: &mut Vec<Target>,
) -> Result<(), Error> {
    world.overlap_circle_into(ball, filter, found)
}
