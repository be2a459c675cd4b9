//! A point against a segment, at rest and in motion. Everything else is built from these.

use super::{Arrival, Precise, Separation};
use crate::geometry::arrival_at_point;

/// A segment in double precision. With both ends equal it is a point.
#[derive(Clone, Copy, Debug)]
pub(super) struct Edge {
    pub(super) from: Precise,
    pub(super) to: Precise,
}

impl Edge {
    #[inline]
    pub(super) fn span(self) -> Precise {
        self.to - self.from
    }

    /// The end that is nearest to `point`, unless the nearest place lies between the ends.
    #[inline]
    fn nearest_end(self, point: Precise) -> Option<Precise> {
        if (point - self.from).dot(self.span()) <= 0.0 {
            Some(self.from)
        } else {
            ((point - self.to).dot(self.span()) >= 0.0).then_some(self.to)
        }
    }

    /// The edge's length times the height of `point` above its left side.
    #[inline]
    fn side(self, point: Precise) -> f64 {
        self.span().side_of(point - self.from)
    }

    #[inline]
    pub(super) fn closest_point(self, point: Precise) -> Precise {
        // Stepping across from the point keeps its digits, however long the edge is.
        let span = self.span();
        self.nearest_end(point).unwrap_or_else(|| {
            let foot = point - span.perp() * (self.side(point) / span.dot(span));
            let level = |axis: usize| if span.0[axis] == 0.0 { self.from } else { foot }.0[axis];
            Precise::from_fn(level)
        })
    }

    /// A point on the edge counts as lying to its left.
    #[inline]
    pub(super) fn separation(self, point: Precise) -> Separation {
        let left = || {
            self.span()
                .perp()
                .direction()
                .unwrap_or_else(Precise::right)
        };
        if let Some(end) = self.nearest_end(point) {
            let away = point - end;
            return Separation {
                distance: away.length(),
                normal: away.direction().unwrap_or_else(left),
            };
        }
        let height = self.side(point) / self.span().length();
        Separation {
            distance: height.abs(),
            normal: if height < 0.0 { -left() } else { left() },
        }
    }

    /// When `origin + t * delta` first comes within `reach`, for `t` from 0 to 1.
    /// The origin must start farther away than that.
    #[inline]
    pub(super) fn arrival(self, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival> {
        let at_end = |end: Precise| arrival_at_point(origin - end, delta, reach);
        let arrival = if self.from == self.to {
            at_end(self.from)
        } else {
            self.arrival_at_face(origin, delta, reach).or_else(|| {
                let ends = at_end(self.from).into_iter().chain(at_end(self.to));
                ends.min_by(|a, b| a.time.total_cmp(&b.time))
            })
        };
        arrival.filter(|arrival| arrival.time <= 1.0)
    }

    fn arrival_at_face(self, origin: Precise, delta: Precise, reach: f64) -> Option<Arrival> {
        let (span, side) = (self.span(), self.side(origin));
        let facing = if side < 0.0 { -1.0 } else { 1.0 };
        let approach = -facing * span.side_of(delta);
        let length = span.length();
        let gap = side.abs() / length - reach;
        if approach <= 0.0 || gap < 0.0 {
            return None;
        }
        // Two edges judge their shared end by the same number, so no ray slips through a seam.
        let normal = span.perp().direction()? * facing;
        let [from, to] =
            [self.from, self.to].map(|end| delta.side_of(end - origin + normal * reach));
        straddles(from, to).then(|| Arrival {
            time: gap * length / approach,
            normal,
        })
    }

    /// The point or the stretch that two edges share, running the way `self` does.
    pub(super) fn intersection(self, other: Self) -> Option<Self> {
        let (from, to) = (other.side(self.from), other.side(self.to));
        let (other_from, other_to) = (self.side(other.from), self.side(other.to));
        if !straddles(from, to) || !straddles(other_from, other_to) {
            return None;
        }
        let ends = [
            (self.from, other),
            (self.to, other),
            (other.from, self),
            (other.to, self),
        ];
        let shared_ends = ends
            .into_iter()
            .filter(|&(end, edge)| edge.separation(end).distance == 0.0)
            .map(|(end, _)| end);
        let along = |a: &Precise, b: &Precise| {
            (*a - *b)
                .dot(self.span())
                .partial_cmp(&0.0)
                .unwrap_or(std::cmp::Ordering::Equal)
        };
        match shared_ends
            .clone()
            .min_by(along)
            .zip(shared_ends.max_by(along))
        {
            Some((from, to)) => Some(Self { from, to }),
            None if from == to || other_from == other_to => None,
            // Interpolating along the shorter edge loses fewer digits.
            None if self.span().length() <= other.span().length() => {
                Some(self.point_at(from / (from - to)))
            }
            None => Some(other.point_at(other_from / (other_from - other_to))),
        }
    }

    fn point_at(self, share: f64) -> Self {
        let point = self.from + self.span() * share;
        Self {
            from: point,
            to: point,
        }
    }
}

fn straddles(a: f64, b: f64) -> bool {
    (a <= 0.0 && b >= 0.0) || (a >= 0.0 && b <= 0.0)
}
