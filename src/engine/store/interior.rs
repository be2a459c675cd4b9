//! The inside of solid shapes: what lies there, and the way out.

use super::level::Level;
use super::shape::StoredShape;
use super::wall::{Surface, WallKey};
use crate::engine::space::{Boundary, Space};
use crate::geometry::generic::{Aabb, Ball};
use crate::geometry::{Euclidean, Facet, Precise, Primitive, RoundedBox, Separation};

/// The direction in which crossings are counted. No drawn level has two corners in line with it and a point.
const SKEW: [f64; 3] = [
    0.137_702_391_847_5,
    0.914_376_552_013_7,
    0.218_919_364_725_3,
];
/// How far a way out is sought, in sizes of the shape that holds a ball. Others may surround that one.
const FARTHEST: f32 = 1024.0;

/// Where a ball is put to be out of the solids.
pub(crate) struct Exit<S: Space> {
    pub(crate) wall: WallKey,
    pub(crate) center: Precise<S>,
    /// That of the wall, outward.
    pub(crate) normal: Precise<S>,
}

impl<S: Space> StoredShape<S> {
    /// Whether it is solid at a point: if a line from there to far away crosses it an odd number of times.
    pub(crate) fn holds(&self, point: Precise<S>) -> bool {
        let from = self.pose.map_or(point, |pose| pose.undo(point));
        let (Aabb { min, max }, near) = (self.bounds, from.rounded());
        if !self.shape.solid || !self.bounds.overlaps(Aabb::new(near, near)) {
            return false;
        }
        let length = 2.0 * (max.precise() - min.precise()).max_norm();
        let (delta, mut is_inside) = (Precise::from_fn(|axis| SKEW[axis] * length), false);
        let mut cross = |piece: u32| {
            let piece = self.shape.outline.piece(piece as usize);
            is_inside ^=
                matches!(piece, Primitive::Facet(facet) if facet.is_crossed(from, from + delta));
            1.0
        };
        match &self.own_index {
            Some(facets) => {
                let rounding = 4.0 * f32::EPSILON * (from.max_norm() + length) as f32;
                facets.cast(Ball::new(near, rounding), delta.rounded(), 1.0, cross);
            }
            None => (0..self.shape.outline.pieces() as u32).for_each(|piece| _ = cross(piece)),
        }
        is_inside
    }

    /// The same, where the shape ends the step.
    pub(crate) fn holds_at_end(&self, point: Precise<S>) -> bool {
        self.holds(
            self.sweep()
                .map_or(point, |sweep| sweep.until(1.0).undo(point)),
        )
    }
}

impl<S: Space> Level<S> {
    /// Visits, in no fixed order, each solid shape whose box meets `region` in this step.
    pub(crate) fn solids_near<'a>(
        &'a self,
        region: Aabb<S>,
        mut visit: impl FnMut(&'a StoredShape<S>, WallKey),
    ) {
        for index in [&self.still.interiors, &self.apart]
            .into_iter()
            .filter(|_| self.solids > 0)
        {
            index.query(region, |shape| {
                let key = WallKey { shape, piece: 0 };
                if self.surface(key).is_solid {
                    visit(self.at(shape), key);
                }
            });
        }
    }

    /// The oldest shape that `stops` a point and holds it.
    pub(crate) fn solid_at(
        &self,
        point: Precise<S>,
        stops: impl Fn(&Surface<S>) -> bool,
    ) -> Option<&StoredShape<S>> {
        let mut oldest: Option<&StoredShape<S>> = None;
        self.solids_near(
            Aabb::new(point.rounded(), point.rounded()),
            |stored, key| {
                if oldest.is_none_or(|other| stored.serial < other.serial)
                    && stops(self.surface(key))
                    && stored.holds(point)
                {
                    oldest = Some(stored);
                }
            },
        );
        oldest
    }

    /// For a ball whose centre lies in a solid: the nearest way into the open. Only what `stops` it counts.
    pub(crate) fn way_out(
        &self,
        ball: Ball<S>,
        stops: impl Fn(&Surface<S>) -> bool + Copy,
    ) -> Option<Exit<S>> {
        let center = ball.center.precise();
        let Aabb { min, max } = self.solid_at(center, stops)?.bounds;
        let size = (max - min).reduce(f32::max);
        let rounding = 4.0 * f32::EPSILON * (center.max_norm() as f32 + size);
        let (clearance, mut walls) = (f64::from(ball.radius.max(rounding)), Vec::new());
        let (mut searched, mut reach) = (f64::NEG_INFINITY, ball.radius.max(size / FARTHEST));
        while searched < f64::from(FARTHEST) * f64::from(size) {
            self.facets_near(RoundedBox::ball(ball.center, reach), |key| {
                let wall = self.wall(key);
                let separation = wall.primitive.separation(center);
                let is_new = searched < separation.distance && separation.distance <= reach.into();
                if is_new && wall.surface.is_solid && stops(wall.surface) {
                    walls.push((separation, self.serial(key), key));
                }
            });
            walls.sort_unstable_by(|a, b| {
                (a.0.distance.total_cmp(&b.0.distance)).then(a.1.cmp(&b.1))
            });
            for (Separation { distance, normal }, _, wall) in walls.drain(..) {
                let beyond = distance + f64::from(self.surface(wall).radius) + clearance;
                // From a centre on the wall itself, either side may be the outer one.
                for normal in [-normal, normal]
                    .into_iter()
                    .take(1 + usize::from(distance == 0.0))
                {
                    let end = center + normal * beyond;
                    if self.solid_at(end, stops).is_none()
                        && !self.is_walled_off(center, end, stops)
                    {
                        return Some(Exit {
                            wall,
                            center: end,
                            normal,
                        });
                    }
                }
            }
            (searched, reach) = (reach.into(), 2.0 * reach);
        }
        None
    }

    /// Whether a hollow wall lies between two points, or the second is behind a plane.
    fn is_walled_off(
        &self,
        from: Precise<S>,
        to: Precise<S>,
        stops: impl Fn(&Surface<S>) -> bool,
    ) -> bool {
        let mut is_walled_off = false;
        self.query(Aabb::new(from.rounded(), to.rounded()), |key| {
            let wall = self.wall(key);
            is_walled_off |= stops(wall.surface)
                && match wall.primitive {
                    Primitive::Facet(facet) => {
                        !wall.surface.is_solid
                            && !wall.lets_through(from, 0.0)
                            && facet.is_crossed(from, to)
                    }
                    plane => plane.separation(to).distance < 0.0,
                };
        });
        is_walled_off
    }
}
