//! What the shared tests need to know about space. `two.rs` describes the items.

pub use marbles::three::{
    Anchor, Body, Character, ContactEvent, Link, Settings, Shape, Snapshot, Vec3 as Vector, World,
};

pub const AXES: usize = 3;
pub const LAYERS: usize = 3;
pub const RIM_GAIN: f32 = 2.5;
pub const GIANT: f32 = 1.8;
pub const PINNED: [u64; 7] = [
    0x04f0_fe45_3716_1735,
    0xb40f_d369_cd27_f8ac,
    0x1bd2_9676_2f7d_6b8e,
    0xae11_c81b_8e97_9be8,
    0xc1e7_5e6d_713f_2a24,
    0xa3b4_40de_0526_430d,
    0xc051_fc0c_1b5d_e20a,
];

pub fn spin(rate: f32) -> Vector {
    Vector::new(0.0, 0.0, rate)
}

pub fn spin_rate(body: Body) -> f32 {
    body.spin.z
}

pub fn turned(mut body: Body) -> Body {
    body.angle = [0.6, 0.0, 0.0, 0.8].into();
    body
}

pub fn is_angle_valid(body: Body) -> bool {
    (body.angle.axis.length().hypot(body.angle.w) - 1.0).abs() < 1e-5
}

/// Each link is drawn out along z, as two triangles whose shared edge crosses z = 0.
pub fn chain(points: impl IntoIterator<Item = Vector>) -> Shape {
    chain_across(points, 40.0)
}

pub fn chain_across(points: impl IntoIterator<Item = Vector>, reach: f32) -> Shape {
    let ends = |point: Vector| [-reach, 1.5 * reach].map(|z| Vector { z, ..point });
    let vertices: Vec<Vector> = points.into_iter().flat_map(ends).collect();
    let link = |k: u32| [[k, k + 2, k + 3], [k, k + 3, k + 1]];
    let triangles = (0..vertices.len() as u32 - 2).step_by(2).flat_map(link);
    Shape::mesh(vertices, triangles)
}

pub fn polygon(points: &[Vector]) -> Shape {
    chain(points.iter().chain(&points[..1]).copied())
}

pub fn placed(shape: &Shape) -> Shape {
    let marbles::three::Outline::Mesh {
        vertices,
        triangles,
    } = &shape.outline
    else {
        panic!("no mesh")
    };
    Shape::mesh(
        vertices.iter().map(|&point| shape.place(point)),
        triangles.clone(),
    )
}

pub fn angle(radians: f32) -> marbles::three::Quat {
    marbles::three::Quat::from_axis_angle([0.0, 0.0, 2.0], radians)
}

pub fn ledge(from: Vector, to: Vector) -> Shape {
    chain([to, from]).with_one_sided(true)
}

pub fn along_x(speed: f32) -> Vector {
    Vector::new(speed, 0.0, 0.0)
}

pub fn bad_shape() -> Shape {
    Shape::plane([0.0; 3], [0.0; 3])
}

pub fn rows(world: &World) -> Vec<(marbles::BodyId, Vector)> {
    let all = world.spheres();
    (0..all.ids.len())
        .map(|row| {
            (
                all.ids[row],
                Vector::new(all.x[row], all.y[row], all.z[row]),
            )
        })
        .collect()
}

#[cfg(feature = "lab")]
pub fn box_of(outline: &marbles::three::Outline) -> (Vec<marbles::Vec2>, [f32; 2]) {
    use marbles::three::Outline;
    match outline {
        Outline::Container { min, max } => {
            let corners = [
                [min.x, min.y],
                [max.x, min.y],
                [max.x, max.y],
                [min.x, max.y],
            ];
            (corners.map(Into::into).into(), [min.z, max.z])
        }
        Outline::Mesh { vertices, .. } => {
            let near = vertices
                .iter()
                .step_by(2)
                .map(|corner| [corner.x, corner.y].into());
            (near.collect(), [vertices[0].z, vertices[1].z])
        }
        other => panic!("{other:?} is no box"),
    }
}

#[cfg(feature = "lab")]
pub fn generated(options: &marbles::lab::scenes::Options) -> World {
    marbles::lab::scenes::Scene::Ordinary
        .world_3d(options)
        .unwrap()
}

/// A solid prism, far deeper than it is wide. Each cap is a fan.
pub fn block(points: &[Vector]) -> Shape {
    let (len, reach) = (points.len() as u32, Vector::new(0.0, 0.0, 500.0));
    let vertices = points
        .iter()
        .flat_map(|&point| [point - reach, point + reach]);
    let side = |k: u32| {
        let (a, b) = (2 * k, 2 * ((k + 1) % len));
        [[a, b, b + 1], [a, b + 1, a + 1]]
    };
    let caps = (1..len - 1).flat_map(|k| [0, 1].map(|end| [end, 2 * k + end, 2 * k + 2 + end]));
    Shape::mesh(vertices, (0..len).flat_map(side).chain(caps)).with_solid(true)
}

pub fn angles(world: &World, row: usize) -> [marbles::three::Quat; 2] {
    let all = world.spheres();
    [all.angle, all.previous_angle].map(|columns| columns.map(|column| column[row]).into())
}
