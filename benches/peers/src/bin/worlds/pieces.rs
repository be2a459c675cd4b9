//! A level as the convex pieces and meshes that the peers take. The plane is space at z = 0.

use std::collections::BTreeMap;

use marbles::generic::{D2, D3, Dimension, Shape};
use marbles::three::{self, Quat, Vec3};
use marbles::{Outline, Vec2};

/// A closed, convex shape with more faces than this is left as it is, even if it holds all the bodies.
const MOST_WALLS: usize = 64;
const AXES: [Vec3; 3] = [
    Vec3::new(1.0, 0.0, 0.0),
    Vec3::new(0.0, 1.0, 0.0),
    Vec3::new(0.0, 0.0, 1.0),
];

pub enum Piece {
    /// A turned box.
    Block {
        center: Vec3,
        half_size: Vec3,
        turn: Quat,
    },
    Segment([Vec3; 2]),
    /// In the plane. The peers are quicker with one solid shape than with its three sides.
    Triangle([Vec3; 3]),
    Mesh {
        vertices: Vec<Vec3>,
        triangles: Vec<[u32; 3]>,
    },
}

/// A shape where it is now: planes, or faces.
#[derive(Default)]
pub struct Surface {
    /// A point and the normal toward the open side.
    planes: Vec<[Vec3; 2]>,
    pub corners: Vec<Vec3>,
    /// Segments or triangles among the corners.
    pub faces: Vec<Vec<u32>>,
}

/// A dimension in which the peers race.
pub trait Raced: Dimension {
    const AXES: usize;

    fn lift(vector: Self::Vector) -> Vec3;
    fn lower(vector: Vec3) -> Self::Vector;
    /// Before the shape's angle and offset apply.
    fn outline(outline: &Self::Outline) -> Surface;

    fn is_moving(shape: &Shape<Self>) -> bool {
        shape.velocity != Default::default() || shape.spin != Default::default()
    }

    fn surface(shape: &Shape<Self>) -> Surface {
        let mut surface = Self::outline(&shape.outline);
        let place = |point: Vec3| Self::lift(shape.place(Self::lower(point)));
        (surface.corners.iter_mut()).for_each(|corner| *corner = place(*corner));
        for [point, normal] in &mut surface.planes {
            (*point, *normal) = (
                place(*point),
                (place(*normal) - place(Vec3::ZERO)).normalize_or_zero(),
            );
        }
        surface
    }
}

impl Raced for D2 {
    const AXES: usize = 2;

    fn lift(Vec2 { x, y }: Vec2) -> Vec3 {
        Vec3::new(x, y, 0.0)
    }

    fn lower(vector: Vec3) -> Vec2 {
        Vec2::new(vector.x, vector.y)
    }

    fn outline(outline: &Outline) -> Surface {
        let chain = |points: &[Vec2], len: usize| Surface {
            corners: points.iter().copied().map(Self::lift).collect(),
            faces: (0..len)
                .map(|from| vec![from as u32, ((from + 1) % points.len()) as u32])
                .collect(),
            planes: Vec::new(),
        };
        match outline {
            &Outline::Floor { y } => Surface::plane(AXES[1] * y, AXES[1]),
            &Outline::Container { min, max } => {
                Surface::container(Self::lift(min), Self::lift(max), 2)
            }
            Outline::Chain(points) => chain(points, points.len() - 1),
            Outline::Polygon(points) => chain(points, points.len()),
            other => unreachable!("the peers are built with the marbles that has {other:?}"),
        }
    }
}

impl Raced for D3 {
    const AXES: usize = 3;

    fn lift(vector: Vec3) -> Vec3 {
        vector
    }

    fn lower(vector: Vec3) -> Vec3 {
        vector
    }

    fn outline(outline: &three::Outline) -> Surface {
        match outline {
            &three::Outline::Floor { y } => Surface::plane(AXES[1] * y, AXES[1]),
            &three::Outline::Plane { point, normal } => Surface::plane(point, normal),
            &three::Outline::Container { min, max } => Surface::container(min, max, 3),
            three::Outline::Mesh {
                vertices,
                triangles,
            } => Surface {
                corners: vertices.to_vec(),
                faces: triangles.iter().map(|corners| corners.to_vec()).collect(),
                planes: Vec::new(),
            },
            other => unreachable!("the peers are built with the marbles that has {other:?}"),
        }
    }
}

/// The corners of a box.
pub fn corners(min: Vec3, max: Vec3) -> Vec<Vec3> {
    let ends = [min, max].map(<[f32; 3]>::from);
    (0..8)
        .map(|bits| [0, 1, 2].map(|axis| ends[bits >> axis & 1][axis]).into())
        .collect()
}

impl Surface {
    fn plane(point: Vec3, normal: Vec3) -> Self {
        Self {
            planes: vec![[point, normal]],
            ..Self::default()
        }
    }

    fn container(min: Vec3, max: Vec3, axes: usize) -> Self {
        Self {
            planes: AXES[..axes]
                .iter()
                .flat_map(|&axis| [[min, axis], [max, -axis]])
                .collect(),
            corners: corners(min, max),
            faces: Vec::new(),
        }
    }

    /// The peers have no endless planes, and let a crowd through a thin wall. So they get a block of some `thickness`
    /// behind each plane, and behind each face of a room. A lone plane reaches as far as the corners of the `horizon`.
    pub fn pieces(
        &self,
        centers: &[Vec3],
        may_be_room: bool,
        horizon: &[Vec3],
        thickness: f32,
    ) -> Vec<Piece> {
        let room = self.room(centers).filter(|_| may_be_room);
        let planes = room.as_ref().unwrap_or(&self.planes);
        let corners = if self.corners.is_empty() {
            horizon
        } else {
            &self.corners
        };
        let corner = |index: &u32| self.corners[*index as usize];
        match &self.faces[..] {
            _ if !planes.is_empty() => planes
                .iter()
                .map(|&plane| block(plane, corners, thickness))
                .collect(),
            [first, ..] if first.len() == 3 => vec![Piece::Mesh {
                vertices: self.corners.clone(),
                triangles: self
                    .faces
                    .iter()
                    .map(|face| [face[0], face[1], face[2]])
                    .collect(),
            }],
            [_, _, _]
                if self.corners.len() == 3
                    && centers.iter().all(|&center| self.room(&[center]).is_none()) =>
            {
                vec![Piece::Triangle([0, 1, 2].each_ref().map(corner))]
            }
            faces => faces
                .iter()
                .map(|face| Piece::Segment([&face[0], &face[1]].map(corner)))
                .collect(),
        }
    }

    /// Its planes, if it is closed and convex, and holds all the `centers`.
    fn room(&self, centers: &[Vec3]) -> Option<Vec<[Vec3; 2]>> {
        if !(3..=MOST_WALLS).contains(&self.faces.len()) {
            return None;
        }
        let middle = self
            .corners
            .iter()
            .fold(Vec3::ZERO, |sum, &corner| sum + corner)
            / self.corners.len() as f32;
        let slack = 1e-4 * (self.corners[0] - middle).length();
        let (mut planes, mut borders) = (Vec::<[Vec3; 2]>::new(), BTreeMap::new());
        for face in &self.faces {
            let corner =
                |index: usize| face.get(index).map(|&corner| self.corners[corner as usize]);
            let point = corner(0)?;
            let normal = (corner(1)? - point)
                .cross(corner(2).map_or(AXES[2], |third| third - point))
                .normalize_or_zero();
            let normal = normal * (middle - point).dot(normal).signum();
            if self
                .corners
                .iter()
                .chain(centers)
                .any(|&other| (other - point).dot(normal) < -slack)
            {
                return None;
            }
            if planes.iter().all(|[_, known]| known.dot(normal) < 0.999_99) {
                planes.push([point, normal]);
            }
            for left_out in face {
                let mut border = Vec::from_iter(face.iter().filter(|corner| *corner != left_out));
                border.sort();
                *borders.entry(border).or_insert(0) += 1;
            }
        }
        borders.values().all(|&faces| faces == 2).then_some(planes)
    }
}

fn block([point, normal]: [Vec3; 2], corners: &[Vec3], thickness: f32) -> Piece {
    let axis = AXES[1].cross(normal);
    let turn = Quat::from_axis_angle(
        if axis == Vec3::ZERO { AXES[2] } else { axis },
        axis.length().atan2(normal.y),
    );
    let (mut center, mut half_size) = (
        normal * (point.dot(normal) - thickness / 2.0),
        [thickness / 2.0; 3],
    );
    for axis in [0, 2] {
        let along = turn.rotate(AXES[axis]);
        let reach = |side: f32| {
            corners
                .iter()
                .map(|corner| side * corner.dot(along))
                .fold(f32::MIN, f32::max)
        };
        center += along * ((reach(1.0) - reach(-1.0)) / 2.0);
        half_size[axis] = (reach(1.0) + reach(-1.0)) / 2.0 + thickness;
    }
    Piece::Block {
        center,
        half_size: half_size.into(),
        turn,
    }
}

/// The angle in the plane.
pub fn about_z(turn: Quat) -> f32 {
    2.0 * turn.axis.z.atan2(turn.w)
}

/// Each triangle and its mirror image, for the peers whose meshes have one side.
pub fn both_sides(triangles: &[[u32; 3]]) -> impl Iterator<Item = [u32; 3]> {
    triangles
        .iter()
        .flat_map(|&[a, b, c]| [[a, b, c], [a, c, b]])
}
