//! What the shared tests need to know about space. `two.rs` describes the items.

pub use marbles::three::{
    Anchor, Body, Character, Link, Settings, Shape, Snapshot, Vec3 as Vector, World,
};

pub const AXES: usize = 3;
pub const LAYERS: usize = 3;
pub const RIM_GAIN: f32 = 2.5;
pub const GIANT: f32 = 1.8;
pub const PINNED: [u64; 7] = [
    0xa6da_a400_8197_0a49,
    0xdb39_22ed_b623_bc8c,
    0x91d9_5ee9_074a_0f51,
    0x9742_e76a_be4a_e1e1,
    0x9d6e_06fb_86ea_b8ab,
    0x1839_1a5b_2321_1ce3,
    0x90b9_bc8f_781d_988e,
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
