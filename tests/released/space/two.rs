//! What differs for circles.

pub use marbles::{Anchor, Body, Link, Shape, Snapshot, World};
use marbles::{Outline, Vec2};

pub fn at(x: f32, y: f32) -> Vec2 {
    [x, y].into()
}

pub fn outline(outline: &Outline) -> String {
    let (name, points) = match outline {
        Outline::Floor { y } => return format!("floor {y:?}"),
        Outline::Container { min, max } => ("container", vec![*min, *max]),
        Outline::Chain(points) => ("chain", points.to_vec()),
        Outline::Polygon(points) => ("polygon", points.to_vec()),
        other => panic!("{other:?} needs a description"),
    };
    let points: Vec<_> = points.iter().map(|point| [point.x, point.y]).collect();
    format!("{name} {points:?}")
}
