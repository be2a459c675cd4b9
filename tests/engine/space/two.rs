//! What the shared tests need to know about the plane.

pub use marbles::{
    Anchor, Body, Character, ContactEvent, Link, Settings, Shape, Snapshot, Vec2 as Vector, World,
};

pub const AXES: usize = 2;
/// How many bodies deep a crowd is.
pub const LAYERS: usize = 1;
/// Mass times the square of the radius, over the moment of inertia.
pub const RIM_GAIN: f32 = 2.0;
/// The radius of a body that fits a room, and dwarfs the rest.
pub const GIANT: f32 = 5.0;
/// The medley, the gas, the crash, the hot medley, the jar, and the single-pass medley.
pub const PINNED: [u64; 7] = [
    0xc662_cacb_de0a_e0b6,
    0xaa20_4c62_d87e_37c7,
    0xe9c8_214f_95ce_ed99,
    0xd68b_4607_3ccd_79ba,
    0xe6c3_fcfb_53fd_5d87,
    0x88c0_6e9e_1168_1385,
    0xc6e4_ed10_ef92_7d2b,
];

/// A spin about z.
pub fn spin(rate: f32) -> f32 {
    rate
}

pub fn spin_rate(body: Body) -> f32 {
    body.spin
}

pub fn turned(mut body: Body) -> Body {
    body.angle = 1.0;
    body
}

pub fn is_angle_valid(body: Body) -> bool {
    body.angle.is_finite()
}

pub fn chain(points: impl IntoIterator<Item = Vector>) -> Shape {
    Shape::chain(points)
}

/// In space it reaches at least so far along z, both ways.
pub fn chain_across(points: impl IntoIterator<Item = Vector>, _reach: f32) -> Shape {
    chain(points)
}

pub fn polygon(points: &[Vector]) -> Shape {
    Shape::polygon(points.iter().copied())
}

/// A polygon whose outline is where another now is.
pub fn placed(shape: &Shape) -> Shape {
    let marbles::Outline::Polygon(points) = &shape.outline else {
        panic!("no polygon")
    };
    Shape::polygon(points.iter().map(|&point| shape.place(point)))
}

/// About z.
pub fn angle(radians: f32) -> f32 {
    radians
}

/// A one-sided wall whose front is to the left.
pub fn ledge(from: Vector, to: Vector) -> Shape {
    chain([from, to]).with_one_sided(true)
}

/// The surface speed of a level belt that runs along x.
pub fn along_x(speed: f32) -> f32 {
    speed
}

pub fn bad_shape() -> Shape {
    Shape::polygon([[0.0, 0.0], [1.0, 1.0]])
}

/// The world's own columns: whose each row is, and its centre.
pub fn rows(world: &World) -> Vec<(marbles::BodyId, Vector)> {
    let all = world.circles();
    (0..all.ids.len())
        .map(|row| (all.ids[row], Vector::new(all.x[row], all.y[row])))
        .collect()
}

#[cfg(feature = "lab")]
/// The corners of a box, anticlockwise, and its two ends in z.
pub fn box_of(outline: &marbles::Outline) -> (Vec<marbles::Vec2>, [f32; 2]) {
    use marbles::Outline;
    let corners = match outline {
        &Outline::Container { min, max } => {
            vec![min, [max.x, min.y].into(), max, [min.x, max.y].into()]
        }
        Outline::Polygon(corners) => corners.to_vec(),
        other => panic!("{other:?} is no box"),
    };
    (corners, [-1.0, 1.0])
}

#[cfg(feature = "lab")]
pub fn generated(options: &marbles::lab::scenes::Options) -> World {
    marbles::lab::scenes::Scene::Ordinary
        .world(options)
        .unwrap()
}

/// A solid polygon.
pub fn block(points: &[Vector]) -> Shape {
    polygon(points).with_solid(true)
}

/// The angle of a row, now and before the latest step.
pub fn angles(world: &World, row: usize) -> [f32; 2] {
    let all = world.circles();
    [all.angle[row], all.previous_angle[row]]
}
