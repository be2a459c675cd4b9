//! A segment in space, against a point or another segment.

use crate::count::Dim;
use crate::geometry::{Arrival, arrival_at_point};

pub(super) type Precise = crate::geometry::Precise<Dim<3>>;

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

    /// The part of `vector` that is square to the edge. It keeps its digits, however long the rest is.
    #[inline]
    fn across(self, vector: Precise) -> Precise {
        let span = self.span();
        span.cross(vector).cross(span) * (1.0 / span.dot(span))
    }

    #[inline]
    pub(super) fn closest_point(self, point: Precise) -> Precise {
        if (point - self.from).dot(self.span()) <= 0.0 {
            self.from
        } else if (point - self.to).dot(self.span()) >= 0.0 {
            self.to
        } else {
            let foot = point - self.across(point - self.from);
            foot.max(self.from.min(self.to)).min(self.from.max(self.to))
        }
    }

    /// A point of each that are as near as any.
    pub(super) fn closest_points(self, other: Self) -> (Precise, Precise) {
        let normal = self.span().cross(other.span());
        let along = (other.from - self.from).cross(other.span()).dot(normal) / normal.dot(normal);
        // Parallel edges give no number, and any start will do for them.
        let along = if along > 0.0 { along.min(1.0) } else { 0.0 };
        let on_other = other.closest_point(self.from + self.span() * along);
        let on_self = self.closest_point(on_other);
        (on_self, other.closest_point(on_self))
    }

    /// When `origin + t * delta` first comes within `reach`, for `t` from 0 to 1.
    /// The origin must start farther away than that.
    pub(super) fn arrival(
        self,
        origin: Precise,
        delta: Precise,
        reach: f64,
    ) -> Option<Arrival<Dim<3>>> {
        let at_end = |end: Precise| arrival_at_point(origin - end, delta, reach);
        let arrival = self.arrival_at_side(origin, delta, reach).or_else(|| {
            let ends = at_end(self.from).into_iter().chain(at_end(self.to));
            ends.min_by(|a, b| a.time.total_cmp(&b.time))
        });
        arrival.filter(|arrival| arrival.time <= 1.0)
    }

    /// When and where this edge, moving by `delta`, crosses another that is not parallel to it.
    pub(super) fn crossing(
        self,
        delta: Precise,
        other: Self,
    ) -> Option<(Arrival<Dim<3>>, Precise)> {
        let (across, offset) = (self.span().cross(other.span()), other.from - self.from);
        let time = offset.dot(across) / delta.dot(across);
        let share =
            |span: Precise| (offset - delta * time).cross(span).dot(across) / across.dot(across);
        let (own, others) = (share(other.span()), share(self.span()));
        let normal = across.direction()? * -delta.dot(across).signum();
        let meets = [time, own, others]
            .iter()
            .all(|share| (0.0..=1.0).contains(share));
        meets.then(|| (Arrival { time, normal }, other.from + other.span() * others))
    }

    /// Seen along the edge, its side is a circle.
    fn arrival_at_side(
        self,
        origin: Precise,
        delta: Precise,
        reach: f64,
    ) -> Option<Arrival<Dim<3>>> {
        if self.from == self.to {
            return None;
        }
        let arrival = arrival_at_point(self.across(origin - self.from), self.across(delta), reach)?;
        let along = |end: Precise| (origin - end + delta * arrival.time).dot(self.span());
        (along(self.from) >= 0.0 && along(self.to) <= 0.0).then_some(arrival)
    }
}
