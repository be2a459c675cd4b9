//! Triangles, and a point against one, at rest and in motion.

use crate::count::Dim;
use crate::geometry::aabb::Aabb;
use crate::geometry::{Arrival, Euclidean, Facet, Geometry, Separation, Vec3};

use super::edge::{Edge, Precise};

/// A two-sided triangle with no thickness. With its corners in a line it is a segment, or a point.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Triangle {
    /// In either order.
    pub corners: [Vec3; 3],
}

impl Triangle {
    /// The triangle between three points.
    #[inline]
    pub fn new(a: impl Into<Vec3>, b: impl Into<Vec3>, c: impl Into<Vec3>) -> Self {
        Self {
            corners: [a.into(), b.into(), c.into()],
        }
    }

    /// The smallest box that holds the triangle.
    pub fn bounds(self) -> Aabb<Dim<3>> {
        let [a, b, c] = self.corners;
        Aabb::new(a, b).union(Aabb::new(c, c))
    }

    /// The point of the triangle nearest to `point`.
    pub fn closest_point(self, point: impl Into<Vec3>) -> Vec3 {
        self.nearest(point.into().precise()).rounded()
    }

    #[inline]
    pub(super) fn edges(self) -> [Edge; 3] {
        let [a, b, c] = self.corners;
        let (a, b, c) = (a.precise(), b.precise(), c.precise());
        [
            Edge { from: a, to: b },
            Edge { from: b, to: c },
            Edge { from: c, to: a },
        ]
    }

    /// The nearest point of the border, unless `point` lies over the face.
    #[inline]
    fn nearest_border(self, point: Precise, normal: Precise) -> Option<Precise> {
        let is_flat = normal == Precise::zero();
        let mut nearest: Option<(f64, Precise)> = None;
        for edge in self.edges() {
            if is_flat || edge.span().cross(point - edge.from).dot(normal) < 0.0 {
                let on_edge = edge.closest_point(point);
                let squared = (point - on_edge).dot(point - on_edge);
                if nearest.is_none_or(|(least, _)| squared < least) {
                    nearest = Some((squared, on_edge));
                }
            }
        }
        nearest.map(|(_, on_edge)| on_edge)
    }

    /// Whether the line through `origin` along `delta` meets the triangle. Two triangles judge their
    /// shared edge by the same number, so no line slips between them.
    #[inline]
    fn is_pierced(self, origin: Precise, delta: Precise) -> bool {
        let side = |edge: Edge| (edge.from - origin).cross(edge.to - origin).dot(delta);
        let sides = self.edges().map(side);
        sides.iter().all(|&side| side >= 0.0) || sides.iter().all(|&side| side <= 0.0)
    }
}

impl Geometry for Dim<3> {
    type SpinAxes = Self;
    type Sides = Dim<6>;
    type Facet = Triangle;
}

impl Facet<Dim<3>> for Triangle {
    fn at_point(point: Vec3) -> Self {
        Self {
            corners: [point; 3],
        }
    }

    #[inline]
    fn corners(self) -> impl Iterator<Item = Vec3> {
        self.corners.into_iter()
    }

    fn map(self, corner: impl Fn(Vec3) -> Vec3) -> Self {
        Self {
            corners: self.corners.map(corner),
        }
    }

    /// A sliver whose normal would be mostly rounding has no face. Its edges cover it.
    #[inline]
    fn face_normal(self) -> Precise {
        let [first, second, _] = self.edges();
        let (a, b) = (first.span(), second.span());
        let normal = a.cross(b);
        let has_face = normal.max_norm() > 1e-10 * a.max_norm() * b.max_norm();
        if has_face { normal } else { Precise::zero() }
    }

    fn nearest(self, point: Precise) -> Precise {
        let (normal, corner) = (self.face_normal(), self.corners[0].precise());
        self.nearest_border(point, normal).unwrap_or_else(|| {
            let foot = point - normal * ((point - corner).dot(normal) / normal.dot(normal));
            // On a face that is square to an axis, that coordinate is exact.
            let Aabb { min, max } = self.bounds();
            foot.max(min.precise()).min(max.precise())
        })
    }

    #[inline]
    fn separation(self, point: Precise) -> Separation<Dim<3>> {
        let normal = self.face_normal();
        let front = || normal.direction().unwrap_or_else(Precise::right);
        if let Some(on_border) = self.nearest_border(point, normal) {
            let away = point - on_border;
            return Separation {
                distance: away.length(),
                normal: away.direction().unwrap_or_else(front),
            };
        }
        let front = front();
        let height = (point - self.corners[0].precise()).dot(front);
        Separation {
            distance: height.abs(),
            normal: if height < 0.0 { -front } else { front },
        }
    }

    fn arrival(self, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival<Dim<3>>> {
        if let Some(front) = self.face_normal().direction() {
            let height = (origin - self.corners[0].precise()).dot(front);
            let normal = if height < 0.0 { -front } else { front };
            let (gap, approach) = (height.abs() - reach, -normal.dot(delta));
            if gap > approach.max(0.0) {
                return None;
            }
            if approach > 0.0 && gap >= 0.0 && self.is_pierced(origin - normal * reach, delta) {
                let time = gap / approach;
                return Some(Arrival { time, normal });
            }
        }
        let edges = self.edges().into_iter();
        let arrivals = edges.filter_map(|edge| edge.arrival(origin, delta, reach));
        arrivals.min_by(|a, b| a.time.total_cmp(&b.time))
    }

    fn nearest_on_path(self, from: Precise, to: Precise) -> Precise {
        let path = Edge { from, to };
        let ends = [from, to].map(|end| (end, self.nearest(end)));
        let passes = self.edges().map(|edge| path.closest_points(edge));
        let squared = |(a, b): &(Precise, Precise)| (*a - *b).dot(*a - *b);
        let pairs = ends.into_iter().chain(passes);
        let nearest = pairs.min_by(|a, b| squared(a).total_cmp(&squared(b)));
        nearest.map_or(from, |(on_path, _)| on_path)
    }

    fn is_crossed(self, from: Precise, to: Precise) -> bool {
        self.separation(from).distance == 0.0 || self.arrival(from, to - from, 0.0).is_some()
    }

    #[inline]
    fn is_border(self, normal: Precise) -> bool {
        let face = self.face_normal();
        let tilt = face.cross(normal);
        tilt.dot(tilt) >= 1e-12 * face.dot(face)
    }

    /// They are apart if an axis of the box, the triangle's normal, or a line square to an edge of
    /// each separates them.
    fn overlaps(self, region: Aabb<Dim<3>>) -> bool {
        let (min, max) = (region.min.precise(), region.max.precise());
        let separates = |line: Precise| {
            let end = |sign: f64| {
                Precise::from_fn(|axis| {
                    if sign * line.0[axis] < 0.0 {
                        max.0[axis]
                    } else {
                        min.0[axis]
                    }
                })
            };
            let beyond = |sign: f64| {
                self.corners()
                    .all(|corner| sign * (corner.precise() - end(sign)).dot(line) < 0.0)
            };
            beyond(1.0) || beyond(-1.0)
        };
        let across = |edge: Edge| {
            (0..3).map(move |axis| edge.span().cross(Vec3::along(axis, 1.0).precise()))
        };
        let mut lines = self
            .edges()
            .into_iter()
            .flat_map(across)
            .chain([self.face_normal()]);
        self.bounds().overlaps(region) && !lines.any(separates)
    }
}
