//! Walls that are drawn in the plane, and in space run along z from 0 to a depth.

use crate::generic::{D2, D3, Dimension, Shape};

pub(super) trait Walls: Dimension {
    fn segment(ends: [[f32; 2]; 2], depth: f32) -> Shape<Self>;
    /// It is convex. In space it is closed at both ends.
    fn polygon(corners: &[[f32; 2]], depth: f32) -> Shape<Self>;
    /// A chain and its mirror image. In space, the chain turned all the way about the y axis.
    fn revolved(profile: &[[f32; 2]]) -> Vec<Shape<Self>>;
}

impl Walls for D2 {
    fn segment([from, to]: [[f32; 2]; 2], _: f32) -> Shape<Self> {
        Shape::segment(from, to)
    }

    fn polygon(corners: &[[f32; 2]], _: f32) -> Shape<Self> {
        Shape::polygon(corners.iter().copied())
    }

    fn revolved(profile: &[[f32; 2]]) -> Vec<Shape<Self>> {
        let side = |sign: f32| Shape::chain(profile.iter().map(|&[x, y]| [sign * x, y]));
        vec![side(1.0), side(-1.0)]
    }
}

impl Walls for D3 {
    fn segment(ends: [[f32; 2]; 2], depth: f32) -> Shape<Self> {
        Shape::mesh(vertices(&ends, depth), side(0, 1))
    }

    fn polygon(corners: &[[f32; 2]], depth: f32) -> Shape<Self> {
        let len = corners.len() as u32;
        let sides = (0..len).flat_map(|corner| side(corner, (corner + 1) % len));
        let ends = (2..len).flat_map(|corner| {
            [0, 1].map(|end| [0, corner - 1, corner].map(|corner| 2 * corner + end))
        });
        Shape::mesh(vertices(corners, depth), sides.chain(ends))
    }

    fn revolved(profile: &[[f32; 2]]) -> Vec<Shape<Self>> {
        const SECTORS: u32 = 64;
        // Toward points around a square, since sines differ between platforms.
        let direction = |sector: u32| {
            let along = (8 * (sector % (SECTORS / 4))) as f32 / SECTORS as f32 - 1.0;
            let ends = [[1.0, along], [-along, 1.0], [-1.0, -along], [along, -1.0]];
            ends[(4 * sector / SECTORS) as usize].map(|part| part / (1.0 + along * along).sqrt())
        };
        let ring = |&[radius, y]: &[f32; 2]| {
            (0..SECTORS)
                .map(direction)
                .map(move |[x, z]| [radius * x, y, radius * z])
        };
        let quad = |corner: u32| {
            let next = corner - corner % SECTORS + (corner + 1) % SECTORS;
            [
                [corner, next, next + SECTORS],
                [corner, next + SECTORS, corner + SECTORS],
            ]
        };
        let triangles = (0..SECTORS * (profile.len() as u32 - 1)).flat_map(quad);
        vec![Shape::mesh(profile.iter().flat_map(ring), triangles)]
    }
}

/// Two for each corner: the near one, and then the far one.
fn vertices(corners: &[[f32; 2]], depth: f32) -> impl Iterator<Item = [f32; 3]> {
    corners
        .iter()
        .flat_map(move |&[x, y]| [[x, y, 0.0], [x, y, depth]])
}

fn side(from: u32, to: u32) -> [[u32; 3]; 2] {
    [
        [2 * from, 2 * to, 2 * to + 1],
        [2 * from, 2 * to + 1, 2 * from + 1],
    ]
}
