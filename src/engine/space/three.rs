//! Spheres in space, among triangles.

use std::f32::consts::PI;

use super::planes::{self, check_container, check_points, require};
use super::{Boundary, Space, Turning};
use crate::broad::BroadPhase;
use crate::count::{Components, Dim};
use crate::engine::model::Error;
use crate::engine::model::limits::{FINITE, UNIT};
use crate::geometry::three::{Quat, Triangle};
use crate::geometry::{Euclidean, Precise, Primitive, Rotation, Vec3, rotation};
use crate::shared::Shared;
use crate::simd::{Floats, Lanes, Vector};

impl Space for Dim<3> {
    type Angle = Quat;
    type Outline = Outline;
    type BroadPhase = dyn BroadPhase<3>;
    type Records = Dim<2>;
    type Alignment = wide::f32x8;
    type Touching = Dim<12>;

    const UNIT_BALL: f32 = 4.0 / 3.0 * PI;
    const RIM_GAIN: f32 = 2.5;
    const BALL_NAMES: [&str; 2] = ["the sphere's center", "the sphere's radius"];
}

impl Turning<Dim<3>> for Quat {
    fn check(self) -> Result<(), Error> {
        FINITE.check("angle", self)?;
        let squared: f32 = self.components().map(|part| part * part).sum();
        UNIT.check("the length of the angle's quaternion", squared.sqrt())
    }

    fn rotation(self) -> Rotation<Dim<3>> {
        let (axis, cosine) = (self.axis.precise(), f64::from(self.w));
        let unit = 1.0 / (axis.dot(axis) + cosine * cosine).sqrt();
        Rotation {
            axis: axis * unit,
            cosine: cosine * unit,
        }
    }

    fn turn_to(self, goal: Self) -> Precise<Dim<3>> {
        let (from, to) = (self.rotation(), goal.rotation());
        let cosine = to.cosine * from.cosine + to.axis.dot(from.axis);
        let axis = to.axis * from.cosine - from.axis * to.cosine - to.axis.cross(from.axis);
        let angle = 4.0 * rotation::arc_tangent(axis.length() / (1.0 + cosine.abs()));
        axis.direction()
            .map_or(axis, |axis| axis * angle.copysign(cosine))
    }

    #[inline(always)]
    fn turned<L: Lanes>(
        lanes: L,
        angle: Vector<L, Dim<4>>,
        turn: Vector<L, Dim<3>>,
    ) -> Vector<L, Dim<4>> {
        // Past this, `f32` no longer knows where in a whole turn it ends.
        let most = Vector::diagonal(lanes.splat(1e6));
        let turn = turn.min(most).max(-most);
        let length = turn.length().max(lanes.splat(1e-18));
        // A whole turn only changes the quaternion's sign, so half the angle is taken from -π/2 to π/2.
        let turns = (length * lanes.splat(0.5 / PI) + lanes.splat(0.5)).floor();
        let half = length * lanes.splat(0.5) - turns * lanes.splat(PI);
        let sine = half * series(lanes, half * half, [6.0, 20.0, 42.0, 72.0, 110.0]);
        let cosine = series(lanes, half * half, [2.0, 12.0, 30.0, 56.0, 90.0]);

        let [x, y, z, w] = angle.0;
        let (axis, step) = (Vector::<L, Dim<3>>([x, y, z]), turn * (sine / length));
        let [x, y, z] = (axis.combine(cosine, step) + step * w).0;
        let product = Vector([x, y, z, cosine * w - step.dot(axis)]);
        product * (lanes.splat(1.0) / product.length())
    }
}

/// `1 - x/a * (1 - x/b * ...)`: the Taylor series of a sine or a cosine, with the same bits everywhere.
#[inline(always)]
fn series<L: Lanes>(lanes: L, x: L::Floats, divisors: [f32; 5]) -> L::Floats {
    let mut sum = lanes.splat(1.0);
    for divisor in divisors.into_iter().rev() {
        sum = lanes.splat(1.0) - x * lanes.splat(1.0 / divisor) * sum;
    }
    sum
}

/// Where a shape is.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
#[non_exhaustive]
pub enum Outline {
    /// An endless floor, solid below.
    Floor {
        /// Its height.
        y: f32,
    },
    /// Six walls, solid outside.
    Container {
        /// The corner that is lowest on every axis.
        min: Vec3,
        /// The opposite corner.
        max: Vec3,
    },
    /// An endless plane, solid behind.
    Plane {
        /// Any point of it.
        point: Vec3,
        /// Toward the open side, at any length but 0.
        normal: Vec3,
    },
    /// Two-sided triangles. They need not be joined, closed or wound alike.
    Mesh {
        /// The corners.
        vertices: Shared<Vec<Vec3>>,
        /// Three positions in `vertices` for each.
        triangles: Shared<Vec<[u32; 3]>>,
    },
}

#[cfg(feature = "cli")]
impl Outline {
    /// With each point replaced, to be drawn.
    pub(crate) fn map(&self, place: impl Fn(Vec3) -> Vec3) -> Self {
        let plane = |point: Vec3, normal: Vec3| Self::Plane {
            point: place(point),
            normal: place(point + normal) - place(point),
        };
        match *self {
            Self::Floor { y } => plane(Vec3::along(1, y), Vec3::along(1, 1.0)),
            Self::Plane { point, normal } => plane(point, normal.normalize_or_zero()),
            Self::Container { min, max } => {
                let corner =
                    |index: usize| Vec3::from_fn(|axis| [min, max][index >> axis & 1].at(axis));
                let sides = [0, 7].into_iter().flat_map(|base: u32| {
                    [[1, 2], [2, 4], [4, 1]].map(|[a, b]| {
                        [
                            [base, base ^ a, base ^ b],
                            [base ^ a, base ^ b, base ^ a ^ b],
                        ]
                    })
                });
                Self::Mesh {
                    vertices: (0..8).map(corner).map(place).collect(),
                    triangles: sides.flatten().collect(),
                }
            }
            Self::Mesh {
                ref vertices,
                ref triangles,
            } => Self::Mesh {
                vertices: vertices.iter().copied().map(place).collect(),
                triangles: triangles.clone(),
            },
        }
    }
}

impl Boundary<Dim<3>> for Outline {
    fn floor(y: f32) -> Self {
        Self::Floor { y }
    }

    fn container(min: Vec3, max: Vec3) -> Self {
        Self::Container { min, max }
    }

    fn is_floor(&self) -> bool {
        matches!(self, Self::Floor { .. })
    }

    fn check(&self) -> Result<(), Error> {
        match self {
            Self::Floor { y } => FINITE.check("y", *y),
            Self::Container { min, max } => check_container(*min, *max),
            Self::Plane { point, normal } => {
                check_points(&[*point])?;
                FINITE.check("normal", *normal)?;
                require(*normal != Vec3::ZERO, "a plane's normal must not be zero")?;
                FINITE.check(
                    "a plane's distance from the origin",
                    plane(*point, *normal).1,
                )
            }
            Self::Mesh {
                vertices,
                triangles,
            } => {
                check_points(vertices)?;
                require(!triangles.is_empty(), "a mesh needs at least 1 triangle")?;
                let is_known = |corners: &[u32; 3]| {
                    corners
                        .iter()
                        .all(|&corner| (corner as usize) < vertices.len())
                };
                match triangles.iter().position(|corners| !is_known(corners)) {
                    Some(triangle) => Err(Error::UnknownVertex {
                        triangle,
                        vertices: vertices.len(),
                    }),
                    None => Ok(()),
                }
            }
        }
    }

    /// Each edge is shared by an even number of triangles. Files repeat vertices, so they are told by their places.
    fn is_closed(&self) -> bool {
        let Self::Mesh {
            vertices,
            triangles,
        } = self
        else {
            return false;
        };
        let place = |corner: u32| {
            [0, 1, 2].map(|axis| (vertices[corner as usize].at(axis) + 0.0).to_bits())
        };
        let edges = triangles
            .iter()
            .flat_map(|&[a, b, c]| [[a, b], [b, c], [c, a]]);
        let ends = edges
            .map(|ends| ends.map(place))
            .filter(|[from, to]| from != to);
        let mut edges = Vec::from_iter(ends.map(|[from, to]| [from.min(to), from.max(to)]));
        edges.sort_unstable();
        edges
            .chunk_by(PartialEq::eq)
            .all(|alike| alike.len() % 2 == 0)
    }

    fn pieces(&self) -> usize {
        match self {
            Self::Floor { .. } | Self::Plane { .. } => 1,
            Self::Container { .. } => 6,
            Self::Mesh { triangles, .. } => triangles.len(),
        }
    }

    #[inline]
    fn piece(&self, index: usize) -> Primitive<Dim<3>> {
        match self {
            Self::Floor { y } => planes::floor(*y),
            Self::Container { min, max } => planes::container(*min, *max, index),
            Self::Plane { point, normal } => {
                let (normal, offset) = plane(*point, *normal);
                Primitive::Plane { normal, offset }
            }
            Self::Mesh {
                vertices,
                triangles,
            } => Primitive::Facet(Triangle {
                corners: triangles[index].map(|corner| vertices[corner as usize]),
            }),
        }
    }
}

/// Its unit normal, and its distance from the origin along that.
fn plane(point: Vec3, normal: Vec3) -> (Vec3, f32) {
    let normal = normal.normalize_or_zero();
    (normal, normal.precise().dot(point.precise()) as f32)
}
