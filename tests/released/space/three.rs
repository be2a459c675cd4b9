//! What differs for spheres.

pub use marbles::three::{Anchor, Body, Link, Shape, Snapshot, World};
use marbles::three::{Outline, Vec3};

pub fn at(x: f32, y: f32) -> Vec3 {
    [x, y, 1.0].into()
}

pub fn outline(outline: &Outline) -> String {
    let (name, points) = match outline {
        Outline::Floor { y } => return format!("floor {y:?}"),
        Outline::Container { min, max } => ("container".into(), vec![*min, *max]),
        Outline::Plane { point, normal } => ("plane".into(), vec![*point, *normal]),
        Outline::Mesh {
            vertices,
            triangles,
        } => (format!("mesh {triangles:?}"), vertices.to_vec()),
        other => panic!("{other:?} needs a description"),
    };
    let points: Vec<_> = points
        .iter()
        .map(|point| [point.x, point.y, point.z])
        .collect();
    format!("{name} {points:?}")
}
